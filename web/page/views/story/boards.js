// The story's pictures that are boards.

import { fill, h } from "../../lib/dom.js";
import { duration, thousands } from "../../lib/format.js";
import { diagramAt, numbered } from "../../lib/game.js";
import { Board } from "../../ui/board.js";
import { micros } from "../../ui/decision.js";
import { QUEEN_PLY } from "./facts.js";

/** @import { GameView, ReplayRow, ThinkResult } from "#core" */
/** @import { Picture } from "./scenes.js" */

/** Kruskal's threat, 20. Nd3 mate, which the record of the game gives. */
const THREAT = "e1d3";
/** A game is played through in this much of its scene, and its end stands for the rest. */
const SHARE_OF_SCENE = 0.7;

/** A board that shows one step after another, with a line under it.
 * @param {string} label
 * @param {{diagram: Parameters<Board["show"]>[0], note: string}[]} steps
 * @returns {Picture} */
function sequence(label, steps) {
  const board = new Board(label, { animated: true });
  const note = h("figcaption");
  let shown = -1;
  /** @param {number} share */
  function draw(share) {
    const last = steps.length - 1;
    const index = Math.min(Math.floor((share / SHARE_OF_SCENE) * last), last);
    if (index === shown) return;
    shown = index;
    board.show(steps[index].diagram);
    fill(note, steps[index].note);
  }
  draw(0);
  return { element: h("figure", { class: "one-board" }, board.element, note), draw };
}

/** The two boards at the start, in proportion, each with the positions of its first move.
 * @param {ThinkResult} small
 * @param {ThinkResult} full
 * @returns {Picture} */
export function twoBoards(small, full) {
  /** @type {(title: string, decision: ThinkResult) => HTMLElement} */
  const figure = (title, { fen, positions }) => {
    const board = new Board(title);
    board.show({ fen });
    const note = [h("b", {}, title), `${thousands(positions ?? 0)} positions weighed`];
    return h("figure", {}, board.element, h("figcaption", {}, note));
  };
  const boards = [figure("Los Alamos chess", small), figure("Chess", full)];
  return { element: h("div", { class: "two-boards" }, boards) };
}

/** @param {GameView} game
 * @param {ThinkResult} decision What the emulator plays there. */
export function queenGivenUp(game, decision) {
  const before = diagramAt(game, QUEEN_PLY);
  const [given, taken] = game.plies.slice(QUEEN_PLY);
  /** @type {{move: string, kind: "record"}} */
  const threat = { move: THREAT, kind: "record" };
  return sequence("Kruskal against MANIAC", [
    {
      diagram: { ...before, arrows: [threat] },
      note: "White’s knight threatens to mate the black king.",
    },
    {
      diagram: { ...before, arrows: [threat, { move: decision.move, kind: "machine" }] },
      note: `The emulator plays ${decision.san}. In 1956 the machine played ${given.san}.`,
    },
    {
      diagram: {
        ...diagramAt(game, QUEEN_PLY + 1),
        arrows: [{ move: taken.move, kind: "record" }],
      },
      note: `After ${numbered(given)}, a pawn takes the queen.`,
    },
  ]);
}

/** @param {GameView} game
 * @param {ReplayRow[]} rows The emulator's thoughts in it. */
export function theWin(game, rows) {
  const steps = game.plies.map((ply, index) => {
    const thoughts = rows.filter((row) => row.more.ply <= index);
    const seconds = thoughts.reduce((sum, row) => sum + row.simulated_seconds, 0);
    return {
      diagram: diagramAt(game, index + 1),
      note: `${numbered(ply)}, as recorded. The emulator has thought for ${duration(micros(seconds))}.`,
    };
  });
  return sequence("MANIAC against a beginner", steps);
}
