// The form for a tournament's settings.

import { h } from "../../lib/dom.js";
import { attempt, clearRefusal, menu } from "../../ui/controls.js";
import { readTerm } from "./content.js";

/** @import { Admission } from "#core" */
/** @import { NumericTerm, Terms, TournamentContent } from "./content.js" */

/** Each with its label, and what it is when left empty.
 * @type {[NumericTerm, string, string][]} */
const NUMBERS = [
  ["games", "Games for each pair", ""],
  ["minutes", "Minutes for a move", "the usual"],
  ["ideas", "Most ideas", "any number"],
  ["seed", "Seed of the openings", ""],
];
const EVERYONE = "all";

export class TermsForm {
  /** @type {Map<NumericTerm, HTMLInputElement>} */
  #inputs = new Map();
  #system;
  #adjudicate = h("input", { type: "checkbox" });

  /** @param {(changes: Partial<Terms>) => void} onChange
   * @param {(entry: number) => void} onChallenger Called to make it that entry's gauntlet. */
  constructor(onChange, onChallenger) {
    const fields = NUMBERS.map(([name, label, placeholder]) => {
      const input = h("input", { inputmode: "decimal", placeholder: placeholder || null });
      input.onchange = () =>
        attempt(input, () => onChange({ [name]: readTerm(name, input.value) }), {
          outlastsAddress: true,
        });
      this.#inputs.set(name, input);
      return h("div", {}, h("label", { class: "field" }, h("span", {}, label), input));
    });
    this.#system = menu("Who plays whom", (value) =>
      value === EVERYONE ? onChange({ gauntlet: false }) : onChallenger(Number(value)),
    );
    this.#adjudicate.onchange = () => onChange({ adjudicate: this.#adjudicate.checked });
    this.element = h(
      "div",
      { class: "tournament-terms card" },
      fields,
      this.#system.element,
      h(
        "label",
        { class: "check" },
        this.#adjudicate,
        "Give a drawn game to a side that is well ahead",
      ),
      h(
        "p",
        { class: "note" },
        "The minutes are the machine’s, as in 1956. An entry that takes longer loses that game, " +
          "and one with too many ideas is left out.",
      ),
    );
  }

  /** @param {TournamentContent} content
   * @param {TournamentContent} [before] What was shown last. A field that is the same is left alone,
   *   since the visitor may be typing in it. */
  show(content, before) {
    const { terms, shelf } = content;
    for (const [name, input] of this.#inputs) {
      if (before?.shelf === shelf && before.terms[name] === terms[name]) continue;
      input.value = String(terms[name] ?? "");
      clearRefusal(input);
    }
    this.#adjudicate.checked = terms.adjudicate;
    this.offerChallengers(content);
  }

  /** @param {TournamentContent} content
   * @param {Admission[]} [admissions] What the core made of each entry, once that is known. */
  offerChallengers({ terms, entries }, admissions) {
    /** @type {[string, string][]} */
    const options = [[EVERYONE, "Each against every other"]];
    if (terms.gauntlet && entries.length === 0) options.push(["0", "The first against the rest"]);
    entries.forEach((entry, index) => {
      const isChallenger = terms.gauntlet && index === 0;
      const fate = admissions?.[index] ?? entry;
      if ("reason" in fate && !isChallenger) return;
      options.push([String(index), `${fate.name} against the rest`]);
    });
    this.#system.show(options, terms.gauntlet ? "0" : EVERYONE);
  }
}
