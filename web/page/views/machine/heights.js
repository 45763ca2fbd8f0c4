// The upper rungs of the scale. The debugger cannot know how long its move or its game will take, so
// those are run to their ends on other machines, in the background.

import { ask, oneAtATime, run } from "../../lib/api.js";
import { counted } from "../../lib/format.js";
import { gameSpec, players } from "../../lib/game.js";

/** @import { ChosenGame, ChosenProgram, DebugFrame, DebugListing, GameView, UpperRungs } from "#core" */

/**
 * @typedef {{program: ChosenProgram, game: ChosenGame | null, numbers: string | undefined}} Machine
 * @typedef {object} GameRung The game that the position on the tape comes from.
 * @property {GameView} game The whole of it, if it is a recorded one; otherwise as far as this position.
 * @property {boolean} isRecorded
 * @property {number} ply The plies before this position.
 * @property {number[]} asked The plies at which the machine's side moves.
 * @property {number} [microseconds] Of those moves, but for this one if the game ends here.
 */

/** In a run, the least time between two looks at where the search is, in milliseconds. */
const GAP = 700;

/** @param {GameRung} rung */
export function describeGame({ game, isRecorded, asked }) {
  const moves = counted(asked.length, "move");
  return isRecorded
    ? {
        title: players(game),
        about: `This position arose in a game of 1956. This program thinks for so long over its ${moves} in it.`,
      }
    : { title: "This game", about: `This program thinks for so long over its ${moves} so far.` };
}

export class Heights {
  isOpen = false;
  /** Where the search was at `orders`. @type {{orders: number, rungs: UpperRungs} | undefined} */
  trail;
  /** @type {GameRung | undefined} */
  game;
  /** The fields of the address in Play that led here, if one did. @type {string | undefined} */
  play;
  /** @type {Machine | undefined} */
  #machine;
  #nextTrail = oneAtATime();
  #nextGame = oneAtATime();
  /** The orders of the moment that is being traced. @type {number | undefined} */
  #tracing;
  #lastTraced = -Infinity;
  /** The time of the last game to be measured, under the JSON of its request. */
  #measured = { request: "", microseconds: 0 };

  /** @param {() => void} onChange
   * @param {(error: unknown) => void} onFailure */
  constructor(onChange, onFailure) {
    this.onChange = onChange;
    this.onFailure = onFailure;
  }

  /** What is on the tape, if it was given as numbers. */
  get numbers() {
    return this.#machine?.numbers;
  }

  /** It must be opened again if it was of a game that came from elsewhere.
   * @param {string | undefined} play */
  comeFrom(play) {
    if (play !== this.play) this.close();
    this.play = play;
  }

  /** Stops all work. What is known is forgotten. */
  close() {
    this.#nextTrail();
    this.#nextGame();
    this.isOpen = false;
    this.#machine = undefined;
    this.#tracing = undefined;
    this.trail = undefined;
    this.game = undefined;
  }

  /** @param {Machine} machine
   * @param {DebugListing} listing */
  open(machine, listing) {
    this.close();
    this.isOpen = true;
    if (listing.variant || listing.has_search) this.#machine = machine;
    if (!listing.variant) return;
    const game = { ...machine.game, variant: listing.variant };
    const signal = this.#nextGame();
    this.#measureGame(machine.program, game, signal).catch((error) => this.#fail(error, signal));
  }

  /** Finds where in the tree a frame is, unless that is known.
   * @param {DebugFrame} frame
   * @param {DebugListing} listing */
  follow({ status, changes }, listing) {
    const { orders } = status;
    if (!this.#machine || changes || this.trail?.orders === orders) return;
    if (this.#tracing === orders) return;
    if (status.is_running) {
      const isRested = this.#tracing === undefined && performance.now() - this.#lastTraced > GAP;
      if (!isRested || (listing.keeps_line && this.trail)) return;
    }
    const signal = this.#nextTrail();
    this.#trace(this.#machine, orders, signal).catch((error) => this.#fail(error, signal));
  }

  /** @param {Machine} machine
   * @param {number} orders
   * @param {AbortSignal} signal */
  async #trace(machine, orders, signal) {
    this.#tracing = orders;
    const rungs = await run("trail", { ...machine, orders }, { signal });
    this.#tracing = undefined;
    this.#lastTraced = performance.now();
    this.trail = { orders, rungs };
    this.onChange();
  }

  /** @param {ChosenProgram} program
   * @param {ChosenGame} spec
   * @param {AbortSignal} signal */
  async #measureGame(program, spec, signal) {
    const soFar = await ask("games.view", { game: spec }, signal);
    // The visitor's own game may begin as a recorded one does.
    const recorded = this.play === undefined && (await recordedWith(soFar, signal));
    const rung = recorded || unrecorded(soFar);
    this.game = rung;
    this.onChange();
    const plies = rung.asked.filter((ply) => ply < rung.game.plies.length);
    const request = { program, game: gameSpec(rung.game), plies };
    const key = JSON.stringify(request);
    if (key !== this.#measured.request) {
      // A program that fails at another move has no time for the game, and is no worse to step through.
      const rows = await run("replay", request, { signal, rank: () => 0 }).catch(() => undefined);
      if (!rows) return;
      const seconds = rows.reduce((sum, row) => sum + row.simulated_seconds, 0);
      this.#measured = { request: key, microseconds: Math.round(seconds * 1e6) };
    }
    rung.microseconds = this.#measured.microseconds;
    this.onChange();
  }

  /** @param {unknown} error
   * @param {AbortSignal} signal */
  #fail(error, signal) {
    if (!signal.aborted) this.onFailure(error);
  }
}

/** A recorded game in which the machine came to the end of this one.
 * @param {GameView} soFar
 * @param {AbortSignal} signal
 * @returns {Promise<GameRung | undefined>} */
async function recordedWith(soFar, signal) {
  const { games } = await ask("games.recorded", null, signal);
  const ply = soFar.plies.length;
  const name = JSON.stringify(gameSpec(soFar));
  const game = games.find(
    (game) => game.asked.includes(ply) && JSON.stringify(gameSpec(game, ply)) === name,
  );
  return game && { game, isRecorded: true, ply, asked: game.asked };
}

/** @param {GameView} game
 * @returns {GameRung} */
function unrecorded(game) {
  const ply = game.plies.length;
  const earlier = [...game.plies.keys()].filter((each) => game.plies[each].side === game.turn);
  return { game, isRecorded: false, ply, asked: [...earlier, ply] };
}
