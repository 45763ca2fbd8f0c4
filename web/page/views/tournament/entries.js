// Who takes part: the ways to add an entry, and the list of them.

import { fill, h } from "../../lib/dom.js";
import { builtInPrograms, programNamed, programTitle, savedOptions } from "../../lib/programs.js";
import { attempt, button, ignoringDoubleClicks } from "../../ui/controls.js";
import { entriesLinkedIn } from "./content.js";
import { chosen, dropped, entriesAmong } from "./hand-ins.js";

/** @import { Admission, EntrySpec } from "#core" */
/** @import { Delivery } from "./hand-ins.js" */

/** The entry for a program as a link names it. A saved program is copied as it now stands.
 * @param {string} address
 * @returns {EntrySpec} */
export const entryAt = (address) => ({
  name: programTitle(address),
  program: programNamed(address),
});

const HIDDEN_NAMES =
  'From a dropped folder, this browser hides any name that has a sign such as ? : or ", or that ends in a ' +
  "dot or a space. If a student’s work is missing, use “Choose a folder”.";

export class EntriesPanel {
  #onAdd;
  #onRemove;
  #reading = h("p", { class: "note", role: "status" });
  #zone = h(
    "div",
    { class: "tournament-drop" },
    h("p", {}, h("b", {}, "Drop the class’s files here"), " or anywhere on the page"),
    h(
      "p",
      { class: "note" },
      "Files, a folder, or the zip from Moodle, Canvas or Google Classroom, just as it came.",
    ),
    h(
      "div",
      { class: "row" },
      this.#chooser("Choose files or a zip", { multiple: true }),
      this.#chooser("Choose a folder", { webkitdirectory: true }),
    ),
    this.#reading,
  );
  #links = h("textarea", { rows: 1, spellcheck: "false" });
  #program = h("select");
  #heading = h("h2", { class: "label", tabindex: -1 });
  #list = ignoringDoubleClicks(h("ul", { class: "tournament-entries" }));

  element = h(
    "div",
    { class: "stack" },
    this.#zone,
    h(
      "div",
      { class: "tournament-adders" },
      this.#adder("Links from the workshop", this.#links, "Add the links", () => this.#addLinks()),
      this.#adder("A built-in or saved program", this.#program, "Add the program", () =>
        this.#onAdd([entryAt(this.#program.value)]),
      ),
    ),
    this.#heading,
    this.#list,
  );

  /** @param {(entries: EntrySpec[]) => void} onAdd
   * @param {(index: number) => void} onRemove */
  constructor(onAdd, onRemove) {
    this.#onAdd = onAdd;
    this.#onRemove = onRemove;
    /** @param {DragEvent} event */
    const accept = (event) => {
      const transfer = event.dataTransfer;
      if (!this.element.isConnected || !transfer?.types.includes("Files")) return;
      event.preventDefault();
      this.#zone.classList.toggle("over", event.type === "dragover");
      if (event.type === "drop") this.#addFiles(dropped(transfer));
    };
    addEventListener("dragover", accept);
    addEventListener("dragleave", accept);
    addEventListener("drop", accept);
  }

  /** @param {string} label
   * @param {{multiple?: boolean, webkitdirectory?: boolean}} kind */
  #chooser(label, kind) {
    const input = h("input", { type: "file", hidden: true, ...kind });
    input.onchange = () => {
      if (input.files?.length) this.#addFiles(chosen([...input.files]));
      input.value = "";
    };
    return h(
      "span",
      {},
      button(label, () => input.click()),
      input,
    );
  }

  /** @param {string} label
   * @param {HTMLElement} control
   * @param {string} action
   * @param {() => unknown} add */
  #adder(label, control, action, add) {
    return h(
      "div",
      { class: "row" },
      h("label", { class: "field" }, h("span", {}, label), control),
      button("Add", () => attempt(control, add), { "aria-label": action }),
    );
  }

  /** @param {Delivery | Promise<Delivery>} delivery */
  async #addFiles(delivery) {
    const setup = this.element.closest("details");
    if (setup) setup.open = true;
    fill(this.#reading, "Reading the files…");
    const { brought, closed, mayLackFiles } = await delivery;
    await attempt(this.#zone, async () => {
      const faults = closed.map(
        (name) => `The browser will not open the dropped folder “${name}”. Use “Choose a folder”.`,
      );
      try {
        if (brought.length > 0 || closed.length === 0) this.#onAdd(await entriesAmong(brought));
      } catch (error) {
        if (faults.length === 0 || !(error instanceof Error)) throw error;
        faults.push(`As for the rest: ${error.message}`);
      }
      if (faults.length > 0) throw new Error(faults.join(" "));
    });
    fill(this.#reading, mayLackFiles && HIDDEN_NAMES);
  }

  #addLinks() {
    const entries = entriesLinkedIn(this.#links.value, entryAt);
    if (entries.length === 0) {
      throw new Error("Paste one or more links that carry a program. The workshop makes them.");
    }
    this.#onAdd(entries);
    this.#links.value = "";
  }

  /** @param {string} variant The game that the tournament plays. Its programs are offered first. */
  async offerPrograms(variant) {
    const players = (await builtInPrograms()).filter(({ plays }) => plays && plays !== "pennies");
    /** @param {string} label
     * @param {string[][]} options */
    const group = (label, options) =>
      options.length > 0 &&
      h(
        "optgroup",
        { label },
        options.map(([value, text]) => h("option", { value }, text ?? value)),
      );
    const names = (/** @type {boolean} */ playsIt) =>
      players.filter(({ plays }) => (plays === variant) === playsIt).map(({ name }) => [name]);
    const picked = this.#program.value;
    fill(
      this.#program,
      group("Built in", names(true)),
      group("Saved", savedOptions()),
      group("For other games", names(false)),
    );
    if ([...this.#program.options].some(({ value }) => value === picked)) {
      this.#program.value = picked;
    }
  }

  /** @param {EntrySpec[]} entries
   * @param {Admission[]} admissions What the core made of each, if it could arrange a tournament. */
  show(entries, admissions) {
    const fates = entries.map((entry, index) => admissions[index] ?? entry);
    const leftOut = fates.filter((fate) => "reason" in fate).length;
    const players = fates.length - leftOut;
    fill(
      this.#heading,
      players === 1 ? "1 entry" : `${players} entries`,
      leftOut > 0 && `, and ${leftOut} left out`,
    );
    const hadFocus = this.#list.contains(document.activeElement);
    fill(
      this.#list,
      fates.map((fate, index) =>
        h(
          "li",
          { class: "reason" in fate ? "left-out" : null },
          h("span", {}, h("b", {}, fate.name), "reason" in fate && ` is left out: ${fate.reason}`),
          button("×", () => this.#onRemove(index), {
            class: "quiet",
            "aria-label": `Remove ${fate.name}`,
          }),
        ),
      ),
    );
    if (hadFocus) this.#heading.focus({ preventScroll: true });
  }
}
