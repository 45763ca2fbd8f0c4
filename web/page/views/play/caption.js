// The card beside the board: whose move it is, who made the last, and what the machine says of it.

import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { numbered } from "../../lib/game.js";
import { effort } from "../../ui/decision.js";
import { spoken } from "../../ui/men.js";

/** @import { Match } from "./match.js" */

export class Caption {
  element = h("div", { class: "caption card", "aria-live": "polite" });

  /** @param {Match} match
   * @param {number} count How many plies have been played on the board.
   * @param {boolean} isStopped
   * @param {{text?: HTMLElement, isOfAnotherThought: boolean}} answer To Why? or Hint. */
  show(match, count, isStopped, answer) {
    const decision = !answer.isOfAnotherThought && match.decisionAt(count - 1);
    const card = h(
      "div",
      {},
      h("h2", {}, heading(match, count, isStopped)),
      answer.text ?? h("p", {}, lastMove(match, count)),
      decision && effort(decision),
    );
    // A screen reader says it again each time that it is filled.
    if (card.textContent !== this.element.textContent) fill(this.element, [...card.childNodes]);
  }
}

/** @param {Match} match
 * @param {number} count
 * @param {boolean} isStopped */
function heading({ game, seats, state }, count, isStopped) {
  if (count < game.plies.length) return "Looking back";
  if (game.verdict) return game.verdict;
  if (!state.is_machine_to_move) return game.plies.at(-1)?.check ? "Check. Your move" : "Your move";
  if (isStopped) return "Stopped";
  return `${seats.side === "none" ? capital(game.turn) : "MANIAC"} is thinking…`;
}

/** @param {Match} match
 * @param {number} count */
function lastMove({ game, seats, state }, count) {
  const ply = game.plies[count - 1];
  if (!ply) {
    if (seats.side === "none") return "";
    return `You have ${capital(seats.side)}. Tap a man and then a square, or drag it.`;
  }
  const move = [
    h("b", { "aria-hidden": true }, numbered(ply)),
    h("span", { class: "unseen" }, spoken(ply.san)),
  ];
  const { by } = state.game.moves[count - 1];
  if (by === "given") return [...move, " came with the link."];
  return [`${by === "person" ? "You" : by.machine.name} played `, ...move];
}
