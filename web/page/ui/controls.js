// Small controls that many views have.

import { onServerBack } from "../lib/core.js";
import { DeletedError } from "../lib/documents.js";
import { fill, h, set } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { amend, onLeave } from "../lib/router.js";

/** @import { Attributes, Child } from "../lib/dom.js" */

let namesGiven = 0;

/** @param {string} stem */
function uniqueName(stem) {
  namesGiven += 1;
  return `${stem}-${namesGiven}`;
}

/** @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** For buttons that change what is under the pointer, so that the second click of a double click
 * would press something that was never meant.
 * @template {HTMLElement} Scope
 * @param {Scope} scope */
export function ignoringDoubleClicks(scope) {
  /** @param {MouseEvent} event */
  function ignoreSecond(event) {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  scope.addEventListener("click", ignoreSecond, { capture: true });
  return scope;
}

/** A row of radio buttons, of which one is chosen.
 * @param {Child | Child[]} legend
 * @param {[value: string, label: string][]} options
 * @param {(value: string) => void} onChange */
export function choices(legend, options, onChange) {
  const name = uniqueName("choice");
  const inputs = options.map(([value]) =>
    h("input", { type: "radio", name, value, onchange: () => onChange(value) }),
  );
  const labels = options.map(([, label], index) => h("label", {}, inputs[index], label));
  return {
    element: h("fieldset", { class: "choices" }, h("legend", {}, legend), h("div", {}, labels)),
    /** @param {string} value */
    choose(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

/** A menu with its label.
 * @param {string} label
 * @param {(value: string) => void} onChange */
export function menu(label, onChange) {
  const select = h("select");
  select.onchange = () => onChange(select.value);
  return {
    element: h("label", { class: "field" }, h("span", {}, label), select),
    /** @param {string} value */
    choose(value) {
      select.value = value;
    },
    /** @param {[value: string, label: string][]} options
     * @param {string} chosen It is added if it is not among them. */
    show(options, chosen) {
      const known = options.some(([value]) => value === chosen);
      const all = known ? options : [...options, [chosen, chosen]];
      fill(
        select,
        all.map(([value, text]) => h("option", { value }, text)),
      );
      select.value = chosen;
    },
  };
}

/** Simulated seconds for each real one, as the core names them.
 * @type {[string, string][]} */
export const SPEEDS = [
  ["real", "As in 1956"],
  ["10x", "10 times as fast"],
  ["60x", "A minute a second"],
  ["600x", "Ten minutes a second"],
  ["max", "Flat out"],
];

/** The usual speed for a program that has something in its store to watch. */
export const WATCHING_SPEED = "600x";

/** Where a view says what went wrong. One cause, such as a server that has gone, may stop several
 * jobs: only the latest says so, and its button tries them all again. */
export class Problem {
  /** Those with something to say, the latest first. @type {Problem[]} */
  static #raised = [];

  element = h("div", { class: "problem", role: "alert" });
  #text = "";
  /** @type {(() => unknown) | undefined} */
  #retry;

  /** @param {unknown} error One that only says that a job was abandoned is not shown.
   * @param {() => unknown} [retry] */
  show(error, retry) {
    if (isAbandoned(error)) return;
    const text = messageOf(error);
    const isNews = text !== this.#text || !this.element.hasChildNodes();
    this.#text = text;
    this.#retry = retry;
    fill(this.element, worded(text), this.#wayOn(error));
    Problem.#raised = [this, ...Problem.#raised.filter((each) => each !== this)];
    Problem.#hideRepeats();
    if (isNews) this.element.scrollIntoView({ block: "nearest" });
  }

  clear() {
    fill(this.element);
    this.element.hidden = false;
    Problem.#raised = Problem.#raised.filter((each) => each !== this);
    Problem.#hideRepeats();
  }

  /** @param {unknown} error */
  #wayOn(error) {
    if (!(error instanceof DeletedError)) {
      return this.#retry && button("Try again", () => this.#tryAgain());
    }
    return button("Bring it back", () => {
      error.restore();
      this.#tryAgain();
      amend({});
    });
  }

  /** Those on the page that have this one's message, and a way to try again. */
  #alike() {
    return Problem.#raised.filter(
      (each) => each.#text === this.#text && each.#retry && each.element.isConnected,
    );
  }

  #tryAgain() {
    for (const each of this.#alike()) {
      each.clear();
      each.#retry?.();
    }
  }

  static #hideRepeats() {
    for (const each of Problem.#raised) each.element.hidden = each.#alike().indexOf(each) > 0;
  }
}

/**
 * @typedef {object} RefusalOptions
 * @property {boolean} [outlastsAddress] For a field whose refused text would otherwise pass for a
 *   setting in force. Its view takes the message down.
 */

/** The way to take down each control's message. @type {WeakMap<Element, AbortController>} */
const refusals = new WeakMap();

/** Says beside a control why what was done with it failed. The message goes at its next input,
 * when the address is left, or when a server that had gone is back.
 * @param {HTMLElement} control
 * @param {unknown} error One that only says that a job was abandoned is not shown.
 * @param {RefusalOptions} [options] */
export function refuse(control, error, { outlastsAddress = false } = {}) {
  if (isAbandoned(error)) return;
  clearRefusal(control);
  const id = uniqueName("refusal");
  const message = h(
    "div",
    { id, class: "problem beside", role: "alert" },
    worded(messageOf(error)),
  );
  const describedBy = control.getAttribute("aria-describedby");
  const isField = control.matches("input, select, textarea");
  (control.closest("label, .field, .choices") ?? control).after(message);
  set(control, {
    "aria-invalid": isField ? true : null,
    "aria-describedby": describedBy ? `${describedBy} ${id}` : id,
  });
  message.scrollIntoView({ block: "nearest" });

  const ending = new AbortController();
  refusals.set(control, ending);
  control.addEventListener("input", () => ending.abort(), { signal: ending.signal });
  if (!outlastsAddress) {
    onLeave(() => ending.abort(), ending.signal);
    onServerBack(error, () => ending.abort());
  }
  ending.signal.addEventListener("abort", () => {
    message.remove();
    set(control, { "aria-invalid": null, "aria-describedby": describedBy });
  });
}

/** Takes down the message that `refuse` put beside a control, if there is one.
 * @param {HTMLElement} control */
export function clearRefusal(control) {
  refusals.get(control)?.abort();
}

/** Does what a control asks for, and says whether that worked. If not, the reason is beside it.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 * @param {RefusalOptions} [options] */
export async function attempt(control, action, options) {
  clearRefusal(control);
  try {
    await action();
    return true;
  } catch (error) {
    refuse(control, error, options);
    return false;
  }
}

/** @param {unknown} error */
const isAbandoned = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** A message of several lines points at a place in source, and keeps its columns.
 * @param {string} text */
const worded = (text) =>
  text.includes("\n") ? h("pre", { tabindex: 0 }, text) : h("p", {}, sentence(text));

/** Leaves a message that begins with a name, such as a file's, as it is.
 * @param {string} text */
const sentence = (text) => (/^[a-z]+ /.test(text) ? capital(text) : text);
