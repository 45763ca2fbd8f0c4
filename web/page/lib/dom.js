// Making elements. Strings are always text, never markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {string | number | boolean | null | undefined} AttributeValue
 * @typedef {{[Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => unknown}} Listeners
 * @typedef {Listeners & Record<string, AttributeValue | ((event: never) => unknown)>} Attributes
 */

/** How long a download's contents are held for the browser to save them, in milliseconds. */
const DOWNLOAD_LIFE = 60_000;

/** @type {(name: string, text: string) => void} */
let afterDownload = () => {};

/** Sets attributes. `onclick` and its like take functions; false, null and undefined remove.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/** Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const all = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child || child === 0) all.append(child instanceof Node ? child : String(child));
  }
  element.replaceChildren(all);
  return element;
}

/** An HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/** An SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/** What the builder of a single file put in it, or null on the server's page. */
export function embeddedData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "null");
}

/** Scrolls `box`, and not the page, until `inner` is in view.
 * @param {Element} box
 * @param {Element} inner */
export function reveal(box, inner) {
  const outer = box.getBoundingClientRect();
  const { top, bottom, height } = inner.getBoundingClientRect();
  if (top - height < outer.top) box.scrollTop += top - height - outer.top;
  else if (bottom + height > outer.bottom) box.scrollTop += bottom + height - outer.bottom;
}

/** Scrolls the page to a section. It is given a screen's height, since its content may be still to come.
 * @param {HTMLElement} section
 * @param {HTMLElement} heading It takes the focus. */
export function goToSection(section, heading) {
  section.style.minHeight = "100vh";
  section.scrollIntoView();
  heading.focus({ preventScroll: true });
}

/** Has the browser save `text` as a file.
 * @param {string} name
 * @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE);
  afterDownload(name, text);
}

/** @param {typeof afterDownload} listener */
export function onDownload(listener) {
  afterDownload = listener;
}

/** Whether a key is free to be a shortcut: no field, dialog or modifier has a claim on it.
 * @param {KeyboardEvent} event */
export function isShortcut(event) {
  const { target, altKey, ctrlKey, metaKey, shiftKey, defaultPrevented } = event;
  const claimed = target instanceof Element && target.closest("input, textarea, select, dialog");
  return !(claimed || altKey || ctrlKey || metaKey || shiftKey || defaultPrevented);
}
