// The program's settings as a form. It holds nothing itself: each change is written into the source.

import { ApiError } from "../../lib/api.js";
import { fill, h, set } from "../../lib/dom.js";
import { button } from "../../ui/controls.js";

/** @import { CheckedDraft as Checked, FormField as Setting } from "#core" */

/** Gives a setting another value. If the core refuses the value it fails, and the source goes back to
 * what it had before this spell of typing.
 * @typedef {(name: string, value: string, typing: {before: string}) => Promise<unknown>} Change */

/** The pause in typing, in milliseconds, after which a refused value is remarked on. */
const PATIENCE = 700;

/** The least width of a field, and what it has beyond its text, in characters. */
const LEAST_WIDTH = 12;
const SPARE_WIDTH = 3;

let fields = 0;

class Field {
  #input;
  #note;
  #undo = h("span");
  #refusal = h("small", { class: "workshop-bad", role: "alert" });
  /** Changes that are on their way to the source, which is behind the field until they arrive. */
  #pending = 0;
  #timer = 0;
  /** What the source has. */
  #written = "";
  /** From the first keystroke until the field is left. @type {{before: string} | undefined} */
  #typing;
  /** Why the source does not have what was typed, if it does not. */
  refusal = "";
  /** Whether that is only because the core could not be reached. */
  isUnsent = false;

  /** @param {Setting} setting
   * @param {Change} change */
  constructor({ name, is_switch: isSwitch }, change) {
    this.name = name;
    this.isSwitch = isSwitch;
    this.change = change;
    fields += 1;
    this.#note = h("small", { id: `workshop-note-${fields}` });
    this.#input = h("input", {
      id: `workshop-field-${fields}`,
      type: isSwitch ? "checkbox" : "text",
      "aria-describedby": this.#note.id,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: () => this.send(),
      onblur: () => {
        if (!this.refusal) this.#typing = undefined;
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#step(event),
    });
    this.element = h(
      "div",
      { class: "workshop-field" },
      h("div", {}, h("label", { for: this.#input.id }, name), this.#undo, this.#note),
      this.#input,
      this.#refusal,
    );
  }

  /** @param {Setting} setting */
  show({ written, was, value, comment }) {
    if (this.#pending > 0) return;
    // An edit to the source itself is the later word.
    if (this.#typing && written !== this.#written.trim()) this.dropTyping();
    this.#written = written;
    if (this.isSwitch) {
      if (value ?? /^[01]$/.test(written)) this.#input.checked = (value ?? written) === "1";
    } else if (!this.refusal && this.#input.value.trim() !== written) this.#input.value = written;
    if (!this.isSwitch) {
      this.#input.style.width = `${Math.max(LEAST_WIDTH, written.length + SPARE_WIDTH)}ch`;
    }
    const isWorkedOut = !this.isSwitch && value !== null && /[g-wyz_*/+(]/i.test(written);
    fill(this.#note, [isWorkedOut && `comes to ${value}`, comment].filter(Boolean).join("; "));
    const shown = (this.isSwitch && { 0: "off", 1: "on" }[was ?? ""]) || was;
    const reset = () => {
      this.#input.focus();
      if (!this.isSwitch) this.#input.value = was ?? "";
      this.send(was ?? "");
    };
    const label = { class: "workshop-link", "aria-label": `Reset to ${shown}: ${this.name}` };
    // A button that is replaced between the press and the release of the mouse is not clicked.
    const text = was === null ? "" : `Reset to ${shown}`;
    if (this.#undo.textContent !== text) fill(this.#undo, text && button(text, reset, label));
  }

  async send(value = this.isSwitch ? String(Number(this.#input.checked)) : this.#input.value) {
    this.#pending++;
    this.isUnsent = false;
    clearTimeout(this.#timer);
    const typing = this.#typing ?? { before: this.#written };
    if (!this.isSwitch) this.#typing = typing;
    try {
      await this.change(this.name, value, typing);
      this.#written = value;
      this.refusal = "";
      this.#showRefusal();
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      this.refusal = `${cause.replace(/\.$/, "")}. The source still has ${typing.before}.`;
      this.isUnsent = error instanceof ApiError && error.isUnreachable;
      this.#written = typing.before;
      this.#timer = setTimeout(() => this.#showRefusal(), PATIENCE);
    }
    this.#pending--;
  }

  /** Lets the source have the last word, whatever was being typed. */
  dropTyping() {
    this.#typing = undefined;
    this.refusal = "";
    this.isUnsent = false;
    this.#showRefusal();
  }

  focus() {
    this.#showRefusal();
    this.#input.focus();
  }

  #showRefusal() {
    fill(this.#refusal, this.refusal);
    set(this.#input, { "aria-invalid": this.refusal !== "" || null });
    if (this.refusal && this.#input === document.activeElement) {
      this.#refusal.scrollIntoView({ block: "nearest" });
    }
  }

  /** Up and Down count, as in a field for numbers.
   * @param {KeyboardEvent} event */
  #step(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || event.isComposing || this.isSwitch || !/^-?\d{1,15}$/.test(this.#input.value))
      return;
    event.preventDefault();
    this.#input.value = String(Number(this.#input.value) + step);
    this.send();
  }
}

export class SettingsForm {
  /** @type {Field[]} */
  #fields = [];
  #outline = "";
  #list = h("div", { class: "workshop-fields" });
  #error = h("p", { class: "workshop-bad" });
  element = h(
    "section",
    { class: "workshop-settings card" },
    h("h2", {}, "Settings"),
    this.#list,
    this.#error,
  );

  /** @param {Change} change */
  constructor(change) {
    this.change = change;
  }

  /** Forgets what was typed for another program. */
  clear() {
    this.#fields = [];
    this.#outline = "";
  }

  /** @param {Checked} checked */
  show({ settings, problems }) {
    const outline = JSON.stringify(settings.map(({ name, heading }) => [name, heading]));
    // The fields stay as they are while one is typed in, though a switch's value may not be known.
    const isStale = (/** @type {Setting} */ { is_switch, value }, /** @type {number} */ index) =>
      value !== null && is_switch !== this.#fields[index].isSwitch;
    const isInUse = this.#list.contains(document.activeElement);
    if (outline !== this.#outline || (!isInUse && settings.some(isStale))) this.#build(settings);
    this.#outline = outline;
    settings.forEach((setting, index) => this.#fields[index].show(setting));
    const error = problems.find((each) => each.is_error);
    fill(this.#error, error && `It does not assemble: ${error.message}.`);
  }

  /** Call it when a change has been undone or redone. */
  dropTyping() {
    for (const field of this.#fields) field.dropTyping();
  }

  /** Sends again each value that did not reach the core. One that it refused stays refused. */
  resend() {
    return Promise.all(this.#fields.filter((field) => field.isUnsent).map((field) => field.send()));
  }

  /** Takes the visitor to a value that was refused, and says whether there is one. */
  showRefused() {
    const refused = this.#fields.find((field) => field.refusal);
    refused?.focus();
    return refused !== undefined;
  }

  /** @param {Setting[]} settings */
  #build(settings) {
    const focused = this.#fields.find((field) => field.element.contains(document.activeElement));
    this.#fields = settings.map((setting) => new Field(setting, this.change));
    const rows = settings.flatMap(({ heading }, index) => [
      heading && h("p", { class: "note" }, heading),
      this.#fields[index].element,
    ]);
    const none = [
      "A constant that is written as ",
      h("code", {}, ".default NAME = 1"),
      " appears here.",
    ];
    fill(this.#list, rows.length > 0 ? rows : h("p", { class: "note" }, none));
    this.#fields.find((field) => field.name === focused?.name)?.focus();
  }
}
