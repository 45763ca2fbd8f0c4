// The games of a match or a tournament, played in the background on every core.

import { ApiError, Session, inBackground } from "./api.js";

/** @import { ChosenContest, ContestGameProgress, ContestGameResult } from "#core" */
/** @import { Core } from "./core.js" */

/** Each core is sent the contest's programs once, and after that only the index of each game. */
export class ContestGames {
  #contest;
  #signal;
  /** @type {Map<Core, Session<"contest.game">>} */
  #sessions = new Map();

  /** @param {ChosenContest} contest
   * @param {AbortSignal} signal Stops the games, and lets the cores forget them. */
  constructor(contest, signal) {
    this.#contest = contest;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#sessions.forEach((session) => session.close()));
  }

  /** @param {number} index In the contest's schedule.
   * @param {number} turn Of the games that wait, that with the lowest is played first.
   * @param {(progress: ContestGameProgress) => void} [onProgress] */
  play(index, turn, onProgress) {
    return inBackground(
      (core) => this.#playOn(core, index, onProgress),
      () => turn,
      this.#signal,
    );
  }

  /** If the core has lost the contest, it is sent again.
   * @param {Core} core
   * @param {number} index
   * @param {(progress: ContestGameProgress) => void} [onProgress]
   * @returns {Promise<ContestGameResult>} */
  async #playOn(core, index, onProgress) {
    const signal = this.#signal;
    const held = this.#sessions.get(core);
    const session = held ?? new Session("contest.game", core);
    this.#sessions.set(core, session);
    try {
      if (held) await session.ask("contest.game.turn_to", index, signal);
      else await session.open({ contest: this.#contest, index }, signal);
      return await session.run({ onProgress, signal });
    } catch (error) {
      if (!(error instanceof ApiError && error.gone)) throw error;
      this.#sessions.delete(core);
      return this.#playOn(core, index, onProgress);
    }
  }
}
