// The search behind one of the machine's moves, and its reason in a sentence.

import { fill, goToSection, h } from "../../lib/dom.js";
import { term } from "../../ui/glossary.js";
import { reasonText } from "../../ui/reason.js";
import { Tree } from "../../ui/tree.js";

export class Search {
  #tree;
  #title = h("h2", { tabindex: -1 });
  #reason = h("div", { class: "prose" });

  /** @param {(branch: string[]) => void} onPick */
  constructor(onPick) {
    this.#tree = new Tree(onPick, () => this.#explain());
    this.element = h(
      "section",
      { class: "section" },
      this.#title,
      this.#reason,
      h(
        "p",
        { class: "note" },
        "The machine tries a move, then each answer, and so on, one ",
        term("ply"),
        " after another. It scores the end of each line, and passes the scores back by ",
        term("minimax"),
        ". Everything here is read from its ",
        term("store"),
        " as it runs. A star marks the best, and the small figure counts the positions under a move.",
      ),
      this.#tree.element,
    );
  }

  /** @param {string} title
   * @param {import("../../ui/tree.js").Subject} [subject] With none, there is no tree.
   * @param {string[]} [branch] */
  show(title, subject, branch = []) {
    fill(this.#title, title);
    if (subject) this.#tree.show(subject, branch);
    else this.#tree.clear();
    this.#explain();
  }

  reveal() {
    goToSection(this.element, this.#title);
  }

  #explain() {
    const { result } = this.#tree;
    fill(this.#reason, result && reasonText("The emulated machine chooses", result));
  }
}
