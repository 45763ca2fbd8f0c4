// The name of the page, and the way to each view. A visitor's few are in the bar, and the rest are
// one press further.

import { documents } from "../lib/documents.js";
import { h, set } from "../lib/dom.js";
import { namesMissingWork } from "../lib/programs.js";
import { link } from "../lib/router.js";
import { tabStore } from "../lib/storage.js";
import { button } from "./controls.js";
import { themeButton } from "./theme.js";

/** @import { Route } from "../lib/router.js" */

/**
 * @typedef {object} Destination
 * @property {string} view
 * @property {string} title
 * @property {"always" | "wide" | "never"} inBar On which screens it is in the bar, and not in the menu.
 * @property {string} [short] For the bar on a narrow screen.
 * @property {string} [about] For the menu.
 */

/** @type {Destination[]} */
const DESTINATIONS = [
  { view: "story", title: "The story", short: "Story", inBar: "always" },
  { view: "games", title: "The games", short: "Games", inBar: "always" },
  { view: "play", title: "Play", inBar: "always" },
  { view: "tree", title: "The search", inBar: "wide", about: "How it chooses, on a small tree" },
  { view: "machine", title: "The machine", short: "Machine", inBar: "always" },
  { view: "workshop", title: "The workshop", inBar: "wide", about: "Change the program" },
  { view: "lesson", title: "The lesson", inBar: "never", about: "For a teacher and a class" },
  { view: "tournament", title: "Tournament", inBar: "never", about: "Programs play one another" },
  { view: "evidence", title: "The evidence", inBar: "never", about: "What is known, and how" },
  { view: "saved", title: "Saved work", inBar: "never", about: "Your games and programs" },
];

/** @param {string} view */
export const titleOf = (view) => DESTINATIONS.find((each) => each.view === view)?.title ?? view;

/** Where this tab left a view.
 * @param {string} view
 * @returns {Route["params"]} */
export const lastPlace = (view) => tabStore.load(`place.${view}`, {});

export class Masthead {
  #summary = h("summary", {}, "More");
  #menu = h("details", { class: "more no-kiosk" }, this.#summary);
  /** @type {{view: string, anchor: HTMLAnchorElement}[]} */
  #links = [];

  /** @param {string[]} views Those that there are. The first is the page's home.
   * @param {() => void} skip Moves the focus to the content. */
  constructor(views, skip) {
    const destinations = DESTINATIONS.filter(({ view }) => views.includes(view));
    const inBar = destinations.filter(({ inBar }) => inBar !== "never");
    const inMenu = destinations.filter(({ inBar }) => inBar !== "always");
    const menuItems = inMenu.map((each) => this.#menuItem(each));
    const barItems = inBar.map((each) => this.#barItem(each));
    this.#menu.append(h("div", { class: "card" }, menuItems));
    this.element = h(
      "header",
      { class: "masthead" },
      h(
        "div",
        {},
        button("Skip to the content", skip, { class: "skip" }),
        h("p", { class: "name" }, "MANIAC I", h("small", {}, "Los Alamos, 1956")),
        h("nav", { "aria-label": "Views" }, barItems, this.#menu),
        themeButton(),
      ),
    );
    this.#closeMenuWhenLeft();
    documents.onChange(() => this.#aimLinks());
  }

  /** Marks the view that is shown.
   * @param {string} shown */
  show(shown) {
    this.#menu.open = false;
    for (const { view, anchor } of this.#links) {
      set(anchor, { "aria-current": view === shown ? "page" : null });
    }
    this.#aimLinks();
    const current = DESTINATIONS.find(({ view }) => view === shown);
    set(this.#summary, { "data-current": current?.inBar });
  }

  /** Makes a view's link lead back to where it was left, in this tab.
   * @param {Route} route */
  keepPlace({ view, params }) {
    tabStore.save(`place.${view}`, params);
    this.#aimLinks();
  }

  /** No link leads to work that has been deleted. */
  #aimLinks() {
    for (const { view, anchor } of this.#links) {
      const place = lastPlace(view);
      anchor.href = link(view, namesMissingWork(place) ? {} : place);
    }
  }

  /** @param {Destination} destination */
  #barItem({ view, title, short = title, inBar }) {
    const anchor = h(
      "a",
      { class: inBar === "wide" ? "when-wide no-kiosk" : null },
      h("span", { class: "long" }, title),
      h("span", { class: "short" }, short),
    );
    this.#links.push({ view, anchor });
    return anchor;
  }

  /** @param {Destination} destination */
  #menuItem({ view, title, about, inBar }) {
    const attributes = { class: inBar === "wide" ? "when-narrow" : null };
    const anchor = h("a", attributes, title, " ", h("small", {}, about));
    this.#links.push({ view, anchor });
    return anchor;
  }

  #closeMenuWhenLeft() {
    const menu = this.#menu;
    for (const type of ["pointerdown", "focusin"]) {
      addEventListener(type, ({ target }) => {
        if (target instanceof Node && !menu.contains(target)) menu.open = false;
      });
    }
    menu.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      menu.open = false;
      this.#summary.focus();
    });
  }
}
