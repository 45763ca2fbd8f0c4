// What an address asks to see of a match: a ply, and the answer to Why? or Hint.

import { oneOf, wholeNumber } from "../../lib/router.js";

/** @import { Params } from "../../lib/router.js" */
/** @import { Match } from "./match.js" */

export class Look {
  /** @param {Match} match
   * @param {Params} params */
  constructor(match, params) {
    const length = match.game.plies.length;
    const wanted = "ply" in params ? wholeNumber(params, "ply", Number.MAX_SAFE_INTEGER) : length;
    /** How many plies have been played on the board. */
    this.count = Math.min(wanted, length);
    this.isLatest = this.count === length;
    this.canMove = this.isLatest && match.state.legal.length > 0;

    const shown = match.game.plies.slice(0, this.count);
    const last = shown.findLastIndex(({ side }) => side !== match.seats.side);
    /** The last move of the machine's side among those shown. */
    this.lastThought = last < 0 ? undefined : last;

    // Hexapawn is there for its tree.
    const usual = match.game.variant === "hexapawn" ? "tree" : "none";
    const ask = oneOf({ ask: usual, ...params }, "ask", ["why", "hint", "tree", "none"]);
    this.ask = ask === "hint" && !this.canMove ? usual : ask;
    /** How many plies come before the thought that is asked about. */
    this.askedPly = {
      why: this.lastThought,
      tree: this.lastThought,
      hint: length,
      none: undefined,
    }[this.ask];
    this.branch = this.askedPly === undefined ? [] : (params.branch?.split(",") ?? []);

    /** The fields that ask for just this. @type {Params} */
    this.params = {
      ...(!this.isLatest && { ply: String(this.count) }),
      ...(this.ask !== usual && { ask: this.ask }),
      ...(this.branch.length > 0 && { branch: this.branch.join() }),
    };
  }
}
