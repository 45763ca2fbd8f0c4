// A game on a board at one moment: its settings, what the core says of it, and the document that holds it.

import { ask } from "../../lib/api.js";
import { documents } from "../../lib/documents.js";
import { capital } from "../../lib/format.js";
import { gameSpec, linkedGame } from "../../lib/game.js";
import { pgnOf } from "../../lib/pgn.js";
import { link, oneOf } from "../../lib/router.js";
import { remarkOnFen } from "../../ui/fen-notes.js";
import { note, noted } from "./tab.js";
import { redone, undoneAfter } from "./undone.js";
import { VARIANTS } from "./variants.js";

/** @import { Color, GameAction, GameState, PlayedGame } from "#core" */
/** @import { PlayedContent, Undone } from "../../lib/contents.js" */
/** @import { Saved } from "../../lib/documents.js" */
/** @import { LinkParams, Params } from "../../lib/router.js" */

/**
 * @typedef {object} Seats
 * @property {Color | "none"} side The person's.
 * @property {string} program As a link names it.
 * @property {string} against Black's program, if there is no person.
 * @property {string} speed
 */

const DEFAULT_SPEED = "600x";
/** The fields of an address that say which game it is, and how far it has gone. */
const GAME_FIELDS = ["variant", "fen", "odds", "moves", "side", "program", "against", "resigned"];

/** @param {LinkParams} params */
const identityOf = (params) =>
  link("", Object.fromEntries(GAME_FIELDS.map((name) => [name, params[name]])));

/** @param {Seats} seats
 * @param {PlayedGame} game */
const seated = ({ side }, game) => ({ game, person: side === "none" ? null : side });

/** @param {Saved<"game">} [saved] */
const undoneIn = (saved) => (saved?.content.kind === "played" && saved.content.undone) || [];

export class Match {
  /** @param {Seats} seats
   * @param {GameState} state
   * @param {Saved<"game">} [saved]
   * @param {Undone[]} undone What Redo can put back. */
  constructor(seats, state, saved, undone = undoneIn(saved)) {
    this.seats = seats;
    this.state = state;
    this.saved = saved;
    this.undone = undone;
  }

  /** The game that an address names. Nothing is written.
   * @param {Params} params
   * @param {AbortSignal} signal */
  static async open(params, signal) {
    /** @type {(seats: Seats, game: PlayedGame, saved?: Saved<"game">) => Promise<Match>} */
    const referee = async (seats, game, saved) =>
      new Match(seats, await ask("game.change", { seated: seated(seats, game) }, signal), saved);

    const saved = params.doc ? documents.get("game", params.doc) : undefined;
    if (saved?.content.kind === "played") {
      const { side, program, against, speed, game } = saved.content;
      return referee({ side, program, against, speed }, game, saved);
    }
    const view = await ask("games.view", { game: linkedGame(params) }, signal);
    await remarkOnFen(params.fen, signal);
    if (params.speed) await ask("speed.check", params.speed, signal);
    const seats = {
      side: oneOf(params, "side", ["white", "black", "none"]),
      program: params.program ?? view.program,
      against: params.against ?? view.program,
      speed: params.speed ?? DEFAULT_SPEED,
    };
    const linked = await referee(seats, {
      variant: view.variant,
      fen: view.fen,
      resigned: "resigned" in params,
      moves: view.plies.map(({ move }) => ({ move, by: "given" })),
    });
    // A game that was played here is known by its moves, with who made them.
    const own = documents.list("game").find((each) => linked.#isHeldBy(each));
    const known = own?.content.kind === "played" ? own.content.game : noted(linked.identity).game;
    return known ? referee(seats, known, own) : linked;
  }

  /** @param {Saved<"game">} saved */
  #isHeldBy({ content }) {
    if (content.kind !== "played" || content.game.moves.length === 0) return false;
    /** @type {(seats: Seats, game: PlayedGame) => string} */
    const outline = ({ side, program, against }, { variant, fen, resigned, moves }) => {
      const second = side === "none" && against;
      return JSON.stringify([
        side,
        program,
        second,
        variant,
        fen,
        resigned,
        moves.map(({ move }) => move),
      ]);
    };
    return outline(content, content.game) === outline(this.seats, this.state.game);
  }

  get game() {
    return this.state.view;
  }

  get seated() {
    return seated(this.seats, this.state.game);
  }

  /** It always names the variant, since an address with no fields is that of the latest game. */
  get address() {
    const { side, program, against, speed } = this.seats;
    const usual = this.game.program;
    return {
      doc: this.documentId,
      ...gameSpec(this.game),
      variant: this.game.variant,
      side: side !== "white" && side,
      program: program !== usual && program,
      against: side === "none" && against !== usual && against,
      speed: speed !== DEFAULT_SPEED && speed,
      resigned: this.state.game.resigned && 1,
    };
  }

  /** The same for any two matches that have the same players and moves. */
  get identity() {
    return identityOf(this.address);
  }

  /** Whether it began with a link's position or moves, and the visitor has not made it her own. */
  get isAnothers() {
    const { fen, moves } = this.state.game;
    const isSetUp = fen !== null && !this.game.odds;
    return !this.saved && (isSetUp || moves.some(({ by }) => by === "given"));
  }

  get documentId() {
    return (documents.holderOf(this.saved) ?? this.saved)?.id;
  }

  get isDeleted() {
    const id = this.documentId;
    return id !== undefined && !documents.get("game", id);
  }

  /** Whether its document has been changed or deleted since it was read. */
  get isStale() {
    return this.saved !== undefined && !documents.holderOf(this.saved);
  }

  /** @param {Params} params */
  isNamedBy(params) {
    if (this.saved) return params.doc === this.documentId && !this.isStale;
    const speed = params.speed ?? DEFAULT_SPEED;
    return !params.doc && identityOf(params) === this.identity && speed === this.seats.speed;
  }

  /** The program that has a side, or that would have the person's.
   * @param {Color} side */
  programName(side) {
    const { seats } = this;
    return seats.side === "none" && side === "black" ? seats.against : seats.program;
  }

  /** What the machine said of a move, if it made it.
   * @param {number} ply */
  decisionAt(ply) {
    const by = this.state.game.moves[ply]?.by;
    return typeof by === "object" ? by.machine : undefined;
  }

  /** What the person's action would come to.
   * @param {GameAction | "redo"} action
   * @param {AbortSignal} signal */
  try(action, signal) {
    if (action !== "redo") return ask("game.change", { seated: this.seated, action }, signal);
    const game = redone(this.state.game, this.undone);
    return ask("game.change", { seated: seated(this.seats, game) }, signal);
  }

  /** The match after a change, written to its document if it has one.
   * @param {{state?: GameState, speed?: string}} changes */
  with({ state = this.state, speed = this.seats.speed }) {
    const undone = undoneAfter(this.state.game, state.game, this.undone);
    const next = new Match({ ...this.seats, speed }, state, this.saved, undone);
    if (this.saved) return next.kept();
    note(next.identity, { game: state.game });
    return next;
  }

  /** What its document should hold.
   * @returns {PlayedContent} */
  get #content() {
    const { game } = this.state;
    const { undone } = this;
    const before = this.saved?.content;
    const migrated = before?.kind === "played" ? (before.migratedPlies ?? 0) : 0;
    const plies = [game, ...undone].flatMap(({ moves }) => moves).length;
    const migratedPlies = Math.min(migrated, plies);
    return {
      kind: "played",
      ...this.seats,
      game,
      ...(undone.length > 0 && { undone }),
      ...(migratedPlies > 0 && { migratedPlies }),
    };
  }

  /** The same match in a document, which is made if there is none. */
  kept() {
    const { seats, state } = this;
    const content = this.#content;
    const part = seats.side === "none" ? "watched" : `as ${capital(seats.side)}`;
    const saved = this.saved
      ? documents.save(this.saved, content)
      : documents.create("game", `${VARIANTS[this.game.variant].label}, ${part}`, content);
    return new Match(seats, state, saved);
  }

  pgn() {
    return pgnOf(this.#content);
  }
}
