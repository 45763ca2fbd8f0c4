// Games to go through: the choice of game, the board, the moves and the chart.
// The games view and the HTML reports are both made of it.

import { fill, h, set } from "../lib/dom.js";
import { capital, counted } from "../lib/format.js";
import { diagramAt, numbered, players } from "../lib/game.js";
import { Board } from "./board.js";
import { MinutesChart } from "./chart.js";
import { button, menu } from "./controls.js";
import { comparison, effort } from "./decision.js";
import { term } from "./glossary.js";
import { MoveList } from "./moves.js";
import { Stepper } from "./stepper.js";

/** @import { GameView, ReplayRow } from "#core" */

/** More games than this are chosen from a menu. */
const MOST_BUTTONS = 4;

export class Viewer {
  /** @type {GameView[]} */
  games = [];
  /** @type {GameView | undefined} */
  game;
  /** How many plies have been played on the board. */
  count = 0;
  flipped = false;
  /** The minutes a move that the sources give, with who gives them. @type {[number, string][]} */
  sources = [];
  /** What to say after some of the moves, by the move as `numbered` writes it. @type {Record<string, string>} */
  turningPoints = {};
  /** The plies at the start that neither player chose. */
  randomPlies = 0;
  /** The plies at which the machine is asked for its move, and its decisions so far.
   * @type {Pick<GameView, "asked" | "decisions">} */
  #replayed = { asked: [], decisions: [] };

  #board = new Board("The board", { animated: true });
  #moves = new MoveList((count) => this.#pickPly(count));
  #chart = new MinutesChart((index) => this.#pickPly(this.#replayed.asked[index] + 1));
  #stepper = new Stepper((count) => this.#pick(this.game, count));
  #menu = menu("Game", (index) => this.#pick(this.games[Number(index)], 0));
  #picker = h("div", { class: "picker" });
  #caption = h("div", { class: "caption card", "aria-live": "polite" });
  #key = h("p", { class: "key" });
  #nextMiss = button("Next difference", () => this.#pickPly(this.#missAfter(this.count) + 1), {
    hidden: true,
  });
  #nextTurning = button(
    "Next turning point",
    () => this.#pickPly(this.#turningAfter(this.count) + 1),
    { hidden: true },
  );
  #minutes = h("section", { class: "minutes" }, h("h2", {}, "Minutes a move"), this.#chart.element);
  #captioned = "";

  /** For the owner to fill: above the choice of game, just under it, beside the board, and under the moves. */
  intro = h("div", { class: "intro" });
  remarks = h("div", { class: "remarks" });
  notes = h("div", { class: "notes stack" });
  actions = h("div", { class: "row" }, this.#nextMiss);

  element = h(
    "div",
    { class: "viewer" },
    h("div", { class: "lead" }, this.intro, this.#picker, this.remarks),
    h(
      "div",
      { class: "table stack" },
      this.#board.element,
      this.#stepper.element,
      this.#nextTurning,
      this.#key,
    ),
    h("div", { class: "score stack" }, this.#caption, this.#moves.element, this.actions),
    this.notes,
    this.#minutes,
  );

  /** @param {() => void} onPick Called when the visitor has changed the game, the ply or the side. */
  constructor(onPick) {
    this.onPick = onPick;
    const flip = () => {
      this.flipped = !this.flipped;
      this.#pick(this.game, this.count);
    };
    this.#stepper.element.append(button("Turn", flip, { "aria-label": "Turn the board round" }));
  }

  /** The decision about the last move shown, if there is one. */
  get decision() {
    return this.#replayed.decisions.find((row) => row.more.ply === this.count - 1);
  }

  /** @param {GameView[]} games */
  offer(games) {
    this.games = games;
    const buttons = games.slice(0, MOST_BUTTONS).map((game) => {
      const length = counted(Math.ceil(game.plies.length / 2), "move");
      const result = game.result && [" · ", h("span", {}, game.result)];
      const details = h("small", {}, game.name && `${game.name} · `, length, result);
      return button([players(game), details], () => this.#pick(game, 0));
    });
    fill(this.#picker, games.length > MOST_BUTTONS ? this.#menu.element : buttons);
    this.#menu.show(
      games.map((game, index) => [
        String(index),
        `${index + 1}. ${players(game)} ${game.result ?? ""}`,
      ]),
      "0",
    );
    this.game = undefined;
  }

  /** @param {GameView} game
   * @param {number} count */
  show(game, count) {
    const isNew = game !== this.game;
    const index = this.games.indexOf(game);
    this.game = game;
    this.count = count;
    if (isNew) {
      this.#moves.show(game.plies);
      this.#picker.querySelectorAll("button").forEach((each, number) => {
        set(each, { "aria-current": number === index || null });
      });
      this.#menu.choose(String(index));
      this.showDecisions(game);
    } else this.#showPosition(game);
    this.#moves.select(count);
  }

  /** Shows these in place of the decisions that came with the game.
   * @param {Pick<GameView, "asked" | "decisions">} replayed */
  showDecisions(replayed) {
    const game = this.game;
    if (!game) return;
    for (const ply of this.#replayed.asked) this.#moves.annotate(ply, "");
    this.#replayed = replayed;
    const rows = new Map(replayed.decisions.map((row) => [row.more.ply, row]));
    const bars = replayed.asked.map((ply) => {
      const row = rows.get(ply);
      this.#moves.annotate(ply, row ? annotation(row) : "", row?.match === false);
      return { label: String(game.plies[ply].number), ...(row && bar(row)) };
    });
    const references = game.variant === "losalamos" ? this.sources : [];
    this.#chart.show(
      bars,
      references.map(([minutes, label]) => ({ minutes, label })),
    );
    this.#minutes.hidden = bars.length === 0;
    this.#key.hidden = bars.length === 0;
    this.#nextTurning.hidden = this.#turningAfter(0) < 0;
    this.#nextMiss.hidden = this.#missAfter(0) < 0;
    this.#showPosition(game);
  }

  /** @param {GameView} game */
  #showPosition(game) {
    const { count, decision, flipped } = this;
    /** @type {import("./board.js").Arrow[]} */
    const arrows = decision
      ? [
          { move: game.plies[count - 1].move, kind: "record" },
          { move: decision.played, kind: "machine" },
        ]
      : [];
    this.#board.show({ ...diagramAt(game, count), flipped, arrows });
    this.#stepper.show(count, game.plies.length);
    this.#chart.select(this.#replayed.asked.indexOf(count - 1));
    fill(
      this.#key,
      h("span", {}, "the record"),
      h("span", { class: "machine" }, "the emulated machine"),
    );
    // A screen reader says it again each time that it is filled.
    const caption = h("div", {}, this.#captionOf(game));
    if (caption.textContent !== this.#captioned) fill(this.#caption, [...caption.childNodes]);
    this.#captioned = this.#caption.textContent;
  }

  /** @param {GameView} game */
  #captionOf(game) {
    const { count, decision } = this;
    const ply = game.plies[count - 1];
    const end = count === game.plies.length && game.verdict;
    const ending = end && h("p", {}, h("b", {}, end));
    if (!ply) {
      const odds = game.odds && [`${capital(game.odds)} gives `, term("queen odds"), ". "];
      const how =
        game.plies.length > 0 ? "Go through the game with the arrows." : "It has no moves.";
      return [h("h2", {}, players(game)), h("p", {}, odds, how), ending];
    }
    const turningPoint = this.turningPoints[numbered(ply)];
    const isAsked = this.#replayed.asked.includes(count - 1);
    const mover = count <= this.randomPlies ? "at random" : (game[ply.side] ?? capital(ply.side));
    return [
      h("h2", {}, numbered(ply), h("small", {}, ` ${mover}`)),
      ending,
      turningPoint && h("p", { class: "turning-point" }, turningPoint),
      isAsked &&
        h("p", {}, decision ? comparison(decision) : "The emulated machine has not yet answered."),
      decision && effort(decision.more.figures),
    ];
  }

  /** The next ply at which the machine differs from the record, going round; or -1.
   * @param {number} count */
  #missAfter(count) {
    const misses = this.#replayed.decisions.filter((row) => !row.match);
    const plies = misses.map((row) => row.more.ply).sort((one, other) => one - other);
    return plies.find((ply) => ply >= count) ?? plies[0] ?? -1;
  }

  /** The next ply that has something said of it, going round; or -1.
   * @param {number} count */
  #turningAfter(count) {
    const plies = this.game?.plies ?? [];
    const told = [...plies.keys()].filter((ply) => numbered(plies[ply]) in this.turningPoints);
    return told.find((ply) => ply >= count) ?? told[0] ?? -1;
  }

  /** @param {number} count */
  #pickPly(count) {
    this.#pick(this.game, count);
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {GameView | undefined} game
   * @param {number} count */
  #pick(game, count) {
    if (!game) return;
    this.show(game, count);
    this.onPick();
  }
}

/** What stands beside a move in the list.
 * @param {ReplayRow} row */
const annotation = (row) =>
  row.match ? `${(row.simulated_seconds / 60).toFixed(1)} min` : `≠ ${row.played_san}`;

/** @param {ReplayRow} row */
const bar = ({ match, axis, more: { figures } }) => ({
  axis,
  minutes: figures.simulated_seconds / 60,
  low: figures.simulated_seconds_low / 60,
  high: figures.simulated_seconds_high / 60,
  differs: !match,
});
