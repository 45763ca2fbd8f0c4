// One tournament as the core has arranged it: playing its games, and asking for their results.

import { WORKERS, ask, warmUp } from "../../lib/api.js";
import { ContestGames } from "../../lib/contest-games.js";
import { Shelf } from "../../lib/shelf.js";
import { contestOf } from "./content.js";

/** @import { Arrangement, LiveTournament, Tally, TournamentFormat } from "#core" */
/** @import { TournamentContent } from "./content.js" */

/** The least and the most time between two drawings of the standings, in milliseconds. */
const LEAST_GAP = 1000;
const MOST_GAP = 3000;
/** Between those, the drawing takes one part in so many of the time. */
const PATIENCE = 12;
/** The browser takes longer to paint a large table, so each square adds so many milliseconds. */
const GAP_FOR_A_SQUARE = 1;

export class Contest {
  /** The standings. There are none while too few entries can play.
   * @type {LiveTournament | undefined} */
  live;
  /** @type {Tally[]} */
  #tallies = [];
  /** How many of the tallies `live` knows of. */
  #counted = 0;
  #request;

  /** @param {TournamentContent} content
   * @param {Arrangement} arrangement */
  constructor(content, arrangement) {
    this.content = content;
    this.arrangement = arrangement;
    this.shelf = new Shelf(content.shelf, arrangement.header);
    this.#request = contestOf(content);
  }

  /** A tournament, with the games that it has already played.
   * @param {TournamentContent} content
   * @param {AbortSignal} signal */
  static async open(content, signal) {
    const contest = new Contest(content, await ask("contest.arrange", contestOf(content), signal));
    if (contest.arrangement.unplayable) return contest;
    contest.#tallies = await contest.shelf.tallies();
    await contest.count(signal);
    if (contest.live?.waiting.length) warmUp("contest.arrange", contest.#request);
    return contest;
  }

  /** The tally of the game that finished last. */
  get latest() {
    return this.#tallies.at(-1);
  }

  /** @param {number} place As `live.played` has it. */
  tallyAt(place) {
    return this.#tallies[place];
  }

  /** Brings `live` up to date.
   * @param {AbortSignal} [signal] */
  async count(signal) {
    const games = [...this.#tallies];
    const live = await ask("contest.standings", { contest: this.#request, games }, signal);
    if (games.length < this.#counted) return;
    this.live = live;
    this.#counted = games.length;
  }

  /** Plays the games that are left, on every worker.
   * @param {() => void} onStandings Called when `live` has changed.
   * @param {AbortSignal} stop */
  async play(onStandings, stop) {
    const over = new AbortController();
    const { signal } = over;
    stop.addEventListener("abort", () => over.abort(stop.reason), { signal });
    await this.count(stop);
    const waiting = (this.live?.waiting ?? []).entries();
    const games = new ContestGames(this.#request, signal);
    const playOn = async () => {
      for (const [turn, index] of waiting) {
        const result = await games.play(index, turn);
        await this.shelf.add(result);
        this.#tallies.push(result.tally);
      }
    };
    // One more than there are workers, so that none waits while a game is being put away.
    const lanes = Promise.all(Array.from({ length: WORKERS + 1 }, playOn));
    try {
      await Promise.race([lanes, this.#keepCounting(onStandings, signal)]);
    } finally {
      over.abort();
    }
  }

  /** @param {() => void} onStandings
   * @param {AbortSignal} signal */
  async #keepCounting(onStandings, signal) {
    while (!signal.aborted) {
      const began = performance.now();
      if (this.#counted < this.#tallies.length) {
        await this.count(signal);
        onStandings();
      }
      const { entries = [], columns = [] } = this.live ?? {};
      const leastGap = LEAST_GAP + GAP_FOR_A_SQUARE * entries.length * columns.length;
      const gap = Math.max(leastGap, PATIENCE * (performance.now() - began));
      await new Promise((resolve) => setTimeout(resolve, Math.min(gap, MOST_GAP)));
    }
  }

  /** A finished game, with all that is needed to show it.
   * @param {Tally} tally
   * @param {[white: string, black: string]} names
   * @param {AbortSignal} signal */
  async game(tally, [white, black], signal) {
    const { kept, opening_plies } = await this.shelf.game(tally);
    const game = { variant: this.arrangement.variant, moves: kept.moves };
    const linked = { game, white, black, result: kept.result, termination: kept.reason };
    const view = await ask("games.view", linked, signal);
    return { view, openingPlies: opening_plies, reason: kept.reason };
  }

  /** What `maniac tournament` would print.
   * @param {TournamentFormat} format */
  async report(format) {
    const games = (await this.shelf.games()).map(({ kept }) => kept);
    return ask("contest.download", { contest: this.#request, games, format });
  }
}
