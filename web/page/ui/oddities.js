// Says which of the program's fitted oddities a move depends on, by thinking again without each.

import { oneAtATime, run } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { Problem } from "./controls.js";
import { term } from "./glossary.js";

/** @import { Dependence, ThinkRequest } from "#core" */

/** They come before the decisions of plies that are not on the screen. */
const RANK = 0.5;

export class Oddities {
  #nextSignal = oneAtATime();
  #problem = new Problem();
  #notes = h("div", { class: "oddities" });
  element = h("div", {}, this.#problem.element, this.#notes);

  clear() {
    this.#problem.clear();
    fill(this.#notes);
    return this.#nextSignal();
  }

  /** @param {ThinkRequest} question */
  async show(question) {
    const options = { signal: this.clear(), rank: () => RANK };
    try {
      const { oddities, more } = await run("think", { ...question, oddities: true }, options);
      fill(
        this.#notes,
        oddities.map((oddity, index) => note(oddity, more.oddity_notes[index])),
      );
    } catch (error) {
      this.#problem.show(error, () => this.show(question));
    }
  }
}

/** @param {Dependence} oddity
 * @param {string} inFull With the name of its switch. */
function note({ description, without_san }, inFull) {
  return h(
    "div",
    {},
    h(
      "p",
      { class: "prose" },
      "This choice rests on a ",
      term("fitted"),
      ` guess about the lost program: that ${description}. Without it the machine plays ${without_san}.`,
    ),
    h(
      "details",
      { class: "no-kiosk" },
      h("summary", {}, "How to turn it off"),
      h("p", { class: "note" }, inFull),
    ),
  );
}
