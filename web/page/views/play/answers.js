// Why? and Hint: the machine's reason in a sentence and in arrows, and under them its whole search.

import { fill, goToSection, h } from "../../lib/dom.js";
import { gameSpec, numbered } from "../../lib/game.js";
import { programNamed } from "../../lib/programs.js";
import { fieldsOf } from "../../lib/router.js";
import { Problem } from "../../ui/controls.js";
import { reasonArrows, reasonText } from "../../ui/reason.js";
import { Tree } from "../../ui/tree.js";

/** @import { Match } from "./match.js" */
/** @import { Look } from "./look.js" */

export class Answers {
  #tree;
  #title = h("h2", { tabindex: -1 });
  #problem = new Problem();
  /** What is asked, and of the position after how many plies.
   * @type {{match: Match, look: Look, ply: number} | undefined} */
  #asked;

  /** @param {(branch: string[]) => void} onPick
   * @param {() => void} onChange Called when `text` and `arrows` may have changed. */
  constructor(onPick, onChange) {
    this.#tree = new Tree(onPick, onChange);
    this.element = h(
      "section",
      { class: "section" },
      this.#title,
      this.#problem.element,
      this.#tree.element,
    );
  }

  /** @param {Match} match
   * @param {Look} look */
  show(match, look) {
    const ply = look.askedPly;
    const asked = ply === undefined ? undefined : { match, look, ply };
    this.#asked = asked;
    this.element.hidden = !asked;
    this.#problem.clear();
    if (!asked) return this.#tree.clear();

    const { game, seats } = match;
    const played = game.plies.at(asked.ply);
    fill(
      this.#title,
      played ? `The search at ${numbered(played)}` : "What it would play in your place",
    );
    const name = match.programName(played?.side ?? game.turn);
    const spec = gameSpec(game, asked.ply);
    try {
      const question = { program: programNamed(name), game: spec };
      const play = fieldsOf({ ...match.address, ply: look.count, ask: look.ask });
      const machine = { program: name, ...spec, play };
      this.#tree.show({ question, flipped: seats.side === "black", machine }, look.branch);
    } catch (error) {
      this.#tree.clear();
      this.#problem.show(error);
    }
  }

  reveal() {
    goToSection(this.element, this.#title);
  }

  /** What the thought came to, if Why? or Hint has asked. */
  get #result() {
    return this.#asked?.look.ask === "tree" ? undefined : this.#tree.result;
  }

  /** Whether the answer is from some other thought than one that made a move of this game. */
  get isOfAnotherThought() {
    const result = this.#result;
    if (!this.#asked || !result) return false;
    const { match, ply } = this.#asked;
    const made = match.decisionAt(ply);
    const isSameMove = result.move === match.game.plies.at(ply)?.move;
    return !(isSameMove && result.score === made?.score && result.orders === made.orders);
  }

  /** The answer in words, once there is one. */
  get text() {
    if (!this.#asked) return undefined;
    const { match, ply } = this.#asked;
    const result = this.#result;
    if (!result) return undefined;
    const played = match.game.plies.at(ply);
    if (!played) return reasonText("In your place MANIAC would play", result);
    if (!match.decisionAt(ply)) {
      return reasonText(`${numbered(played)} came with the link. There MANIAC chooses`, result);
    }
    if (!this.isOfAnotherThought) return reasonText("MANIAC chose", result);
    const choice = result.move === played.move ? "but would still choose" : "and would now choose";
    return reasonText(`The program has changed since, ${choice}`, result);
  }

  /** They are drawn on the position that was thought about, or on the one just after it. */
  get arrows() {
    const result = this.#result;
    if (!this.#asked || !result || this.#asked.look.count > this.#asked.ply + 1) return [];
    return reasonArrows(result);
  }
}
