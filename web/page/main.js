// The shell: the masthead, and one view at a time, drawn from the address.

import { ApiError, oneAtATime } from "./lib/api.js";
import { documents } from "./lib/documents.js";
import { fill, h } from "./lib/dom.js";
import { mayShow, watchForIdleness } from "./lib/kiosk.js";
import { migrate, migratePlaces } from "./lib/migration.js";
import {
  LINK_VERSION,
  go,
  isKiosk,
  link,
  onRemember,
  onRoute,
  redirect,
  route,
} from "./lib/router.js";
import { browserStore, keepNothing, tabStore } from "./lib/storage.js";
import { Problem } from "./ui/controls.js";
import { footer } from "./ui/footer.js";
import { adaptToFrame } from "./ui/framed.js";
import { closeMeaning } from "./ui/glossary.js";
import { Masthead, titleOf } from "./ui/masthead.js";
import { notices } from "./ui/notices.js";
import { watchDocuments } from "./ui/saved.js";
import { VIEWS } from "./views/index.js";

/** @import { Route } from "./lib/router.js" */
/** @import { View } from "./lib/types.js" */

const [HOME] = Object.keys(VIEWS);

/** A view is made when first wanted, and then kept, so that its work goes on.
 * @type {Map<string, View>} */
const made = new Map();
/** @type {View | undefined} */
let shown;
const nextSignal = oneAtATime();
/** Whether the visitor has used the view since the address last changed. */
let hasMovedOn = false;

if (route().params.kiosk === "1") keepNothing();

// The footer copies the page as it came, so it is made first.
const foot = footer();
/** Only the style sheet hides it. */
const unstyled = h(
  "p",
  { class: "if-unstyled" },
  "The site that holds this page forbids its styles. Press “Save a copy of this page”, at the " +
    "foot, and open the copy from your disk.",
);
const problem = new Problem();
const main = h("main", { tabindex: -1 }, problem.element);
const masthead = new Masthead(Object.keys(VIEWS), () => main.focus());

/** Puts a view on the screen.
 * @param {string} name */
function bringForward(name) {
  const view = made.get(name) ?? VIEWS[name]();
  made.set(name, view);
  if (view !== shown) {
    shown?.hide?.();
    fill(main, problem.element, view.element);
    if (shown) main.focus({ preventScroll: true });
    scrollTo(0, 0);
    shown = view;
  }
  document.title = `${titleOf(name)} · MANIAC I`;
  masthead.show(name);
  return view;
}

/** @param {Route} place */
function keepPlace({ view, params }) {
  masthead.keepPlace({ view, params: made.get(view)?.isAside?.() ? {} : params });
}

/** What is wrong with an address, whichever view it is for.
 * @param {Route} address */
function faultOf({ view, params }) {
  const isNewer = Number(params.v ?? LINK_VERSION) !== LINK_VERSION;
  if (isNewer) return "This link was made by a later version of the page.";
  if (!Object.hasOwn(VIEWS, view)) return `The link names the view “${view}”, and there is none.`;
  return undefined;
}

/** @param {Route} address */
async function show(address) {
  if (isKiosk()) keepNothing();
  document.documentElement.toggleAttribute("data-kiosk", isKiosk());
  const signal = nextSignal();
  if (!mayShow(address.view)) return go(HOME);
  const name = Object.hasOwn(VIEWS, address.view) ? address.view : HOME;
  if (name !== address.view) redirect(name);
  const view = bringForward(name);
  const fault = faultOf(address);
  closeMeaning();
  problem.clear();
  hasMovedOn = false;
  if (fault) problem.show(fault);
  try {
    await view.show(fault ? {} : address.params, signal);
    if (!signal.aborted && !fault) keepPlace(route());
  } catch (error) {
    if (!signal.aborted) explain(error, name);
  }
}

/** Says why a view could not be shown, with a way on.
 * @param {unknown} error
 * @param {string} name */
function explain(error, name) {
  if (error instanceof ApiError && error.isUnreachable) {
    problem.show(error, () => show(route()));
    return;
  }
  problem.show(error);
  const hasFields = link(name, route().params) !== link(name);
  if (hasFields && problem.element.hasChildNodes()) {
    const afresh = h("a", { class: "button", href: link(name) }, "Go on without this link");
    problem.element.append(afresh);
  }
}

/** Follows the page's own links by the router, so that they work in any frame, and even when the
 * address is already the link's.
 * @param {MouseEvent} event */
function followLink(event) {
  const { target, button, altKey, ctrlKey, metaKey, shiftKey, defaultPrevented } = event;
  if (button !== 0 || altKey || ctrlKey || metaKey || shiftKey || defaultPrevented) return;
  const anchor = target instanceof Element && target.closest("a[href^='#']:not([target])");
  if (!anchor) return;
  event.preventDefault();
  const { view, params } = route(anchor.getAttribute("href") ?? "");
  go(view, params);
}

document.body.prepend(unstyled, masthead.element, watchDocuments(), main, foot, notices);
if (migrate(browserStore, documents)) migratePlaces(browserStore, tabStore);
addEventListener("click", followLink);
for (const type of ["pointerdown", "keydown"]) {
  main.addEventListener(type, () => {
    hasMovedOn = true;
  });
}
onRemember((place) => {
  keepPlace(place);
  if (hasMovedOn && place.view === route().view) problem.clear();
});
adaptToFrame();
onRoute(HOME, show);
document.getElementById("unstarted")?.remove();
watchForIdleness();
