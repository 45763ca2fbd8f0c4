// The choice of program: one of the visitor's, a built-in one, her files, a friend's link, or a new one.

import { ask } from "../../lib/api.js";
import { documents } from "../../lib/documents.js";
import { fill, h } from "../../lib/dom.js";
import { acceptDrops, fileButton, readWork } from "../../lib/files.js";
import { linksIn, programOf } from "../../lib/pasted-links.js";
import { savedAddress, savedOptions } from "../../lib/programs.js";
import { go, link } from "../../lib/router.js";
import { attempt, button } from "../../ui/controls.js";
import { paramsFor } from "./address.js";

/** @import { CatalogEntry } from "#core" */
/** @import { ProgramOption } from "../../lib/programs.js" */
/** @import { Project } from "./project.js" */

const TEMPLATE = `; A new program. It adds two numbers, and prints the sum.
; Put the caret on an order to see what it does. You may type -> for the arrow.

        .default FIRST  = 2
        .default SECOND = 3

start:  m→Ac    =FIRST                  ; clear the accumulator, and add
        m→Ah    =SECOND                 ; hold what it has, and add
        A→m     sum
        Print   sum
        Stop

sum:    .word   0
`;

/** The built-in programs that the menu has. The rest are in the list under it.
 * @type {ProgramOption[]} */
const FIRST_CHOICES = [
  ["entry", "A chess player to make your own"],
  ["chess", "The chess program of 1956, reconstructed"],
  ["hexapawn", "Hexapawn: three pawns a side"],
  ["sum", "A first program: a sum"],
];

/** @param {{id: string}} saved */
const open = (saved) => go("workshop", { program: savedAddress(saved) });

/** A link that was made from a file on someone else's disk leads nowhere, but can be pasted here. */
export function linkOpener() {
  const input = h("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    attempt(input, () => {
      const [pasted = ""] = linksIn(input.value);
      go("workshop", { program: programOf(pasted) });
      input.value = "";
      element.open = false;
    });
  }
  const element = h(
    "details",
    { class: "workshop-catalog" },
    h("summary", {}, "Open a friend’s link"),
    h(
      "form",
      { class: "row", onsubmit: submit },
      h("label", { class: "field" }, h("span", {}, "Paste it here"), input),
      h("button", {}, "Open the link"),
    ),
  );
  return element;
}

export class ProgramChooser {
  #listed = "";
  /** @type {HTMLSelectElement} */
  select = h("select", { onchange: () => go("workshop", paramsFor(this.select.value)) });
  #open = fileButton("Open a file", (files) => this.#import(files), { multiple: true });
  #catalog = h("dl");
  /** Every built-in program, a step further than the menu. */
  all = h(
    "details",
    { class: "workshop-catalog" },
    h("summary", {}, "All the built-in programs"),
    this.#catalog,
  );
  element = h(
    "div",
    { class: "row workshop-programs" },
    h("label", { class: "field" }, h("span", {}, "Program"), this.select),
    this.#open,
    button("New program", () => {
      const content = { name: "new.asm", files: { "new.asm": TEMPLATE } };
      open(documents.create("program", "New program", content));
    }),
  );

  /** @param {HTMLElement} view */
  takeDrops(view) {
    acceptDrops(view, (files) => this.#import(files));
  }

  /** @param {CatalogEntry[]} catalog */
  showCatalog(catalog) {
    if (this.#catalog.hasChildNodes()) return;
    const onclick = () => {
      this.all.open = false;
      this.select.focus();
    };
    /** @param {CatalogEntry} entry */
    const row = ({ name, summary }) => {
      const href = link("workshop", paramsFor(name));
      return h("div", {}, h("dt", {}, h("a", { href, onclick }, name)), h("dd", {}, summary));
    };
    fill(this.#catalog, catalog.map(row));
  }

  /** @param {Project | undefined} project The one that is open. */
  show(project) {
    const chosen = project?.address ?? "";
    // By name, so that the menu does not change its order at each keystroke.
    const yours = savedOptions().sort(([, one], [, other]) => one.localeCompare(other));
    const isListed = [...yours, ...FIRST_CHOICES].some(([address]) => address === chosen);
    const other = isListed ? [] : [[chosen, project?.name ?? "Choose a program"]];
    const listed = JSON.stringify([other, yours]);
    if (listed !== this.#listed) {
      this.#listed = listed;
      fill(
        this.select,
        other.map(option),
        yours.length > 0 && h("optgroup", { label: "Yours" }, yours.map(option)),
        h("optgroup", { label: "Built in" }, FIRST_CHOICES.map(option)),
      );
    }
    this.select.value = chosen;
  }

  /** Files that are a saved program already open that, and replace nothing.
   * @param {File[]} chosen */
  #import(chosen) {
    return attempt(this.#open.querySelector("button") ?? this.#open, async () => {
      const texts = await Promise.all(
        chosen.map(async (file) => [file.name, await readWork(file)]),
      );
      const draft = await ask("assemble.import", Object.fromEntries(texts));
      const name = (chosen.length === 1 ? chosen[0].name : draft.name).replace(ENDINGS, "");
      const same = documents
        .list("program")
        .find(
          (saved) => saved.name === name && JSON.stringify(saved.content) === JSON.stringify(draft),
        );
      open(same ?? documents.create("program", name, draft));
    });
  }
}

const ENDINGS = /(\.(asm|tape|txt))+$/i;

/** @param {string[]} option Its value and its text. */
const option = ([value, text]) => h("option", { value }, text);
