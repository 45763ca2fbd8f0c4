// The story's pictures that are mostly words and figures.

import { h, svg } from "../../lib/dom.js";
import { duration } from "../../lib/format.js";
import { link } from "../../lib/router.js";
import { Board } from "../../ui/board.js";
import { Lamps } from "../../ui/lamps.js";
import { man } from "../../ui/men.js";

/** @import { Descent, GameView } from "#core" */
/** @import { Picture } from "./scenes.js" */

const PEOPLE = [
  ["Paul Stein", "wrote the program"],
  ["Mark Wells", "wrote it with him"],
  ["Stanislaw Ulam", "wrote it up, with Stein"],
  ["James Kister", "worked on it with them"],
  ["William Walden", "worked on it too"],
];

/** Parts that come in one after another, over this much of their scene. */
const SHARE_OF_SCENE = 0.6;

/** @param {Element[]} parts
 * @returns {(share: number) => void} */
const inTurn = (parts) => (share) => {
  parts.forEach((part, index) => {
    part.classList.toggle("to-come", share < (SHARE_OF_SCENE * index) / parts.length);
  });
};

/** A knight in the middle of the eight squares that it can reach. */
function knightsMoves() {
  const leaps = [-2, -1, 1, 2].flatMap((across) =>
    [1, -1].map((way) => [across, way * (3 - Math.abs(across))]),
  );
  const reach = leaps.flatMap(([x, y]) => [
    svg("line", { x1: x * 0.3, y1: y * 0.3, x2: x, y2: y }),
    svg("circle", { cx: x, cy: y, r: 0.2 }),
  ]);
  return [
    svg("svg", { class: "leaps", viewBox: "-2.4 -2.4 4.8 4.8", "aria-hidden": true }, reach),
    man("N"),
  ];
}

/** @returns {Picture} */
export function people() {
  /** @type {(name: string, meaning: string, drawing: Element[]) => HTMLElement} */
  const idea = (name, meaning, drawing) =>
    h(
      "figure",
      { class: name.toLowerCase() },
      h("div", {}, drawing),
      h("figcaption", {}, h("b", {}, name), meaning),
    );
  const ideas = [
    idea("Material", "Count the men.", [..."QRNP"].map(man)),
    idea("Mobility", "Count the moves.", knightsMoves()),
  ];
  const names = PEOPLE.map(([name, part]) => h("li", {}, h("b", {}, name), part));
  return {
    element: h("div", { class: "people" }, h("ul", {}, names), ideas),
    draw: inTurn([...names, ...ideas]),
  };
}

/** What each ply of the line is, and each lower rung, to one who has never seen a program. */
const PLIES = ["if it plays", "and Kruskal replies", "and it plays", "and he replies"];
/** @type {Record<string, string>} */
const LEVELS = { move: "choosing", routine: "running", phase: "the order’s", lamp: "number" };

/** The rungs from a game down to a lamp, each with a bar whose length is the logarithm of its time.
 * @param {Descent} descent
 * @param {number} gameMicroseconds
 * @returns {Picture} */
export function wayDown({ rungs, panel, lamp }, gameMicroseconds) {
  const game = { level: "game", title: "against Kruskal", microseconds: gameMicroseconds };
  const branches = rungs.filter(({ level }) => level === "branch");
  const worded = rungs.map((rung) => {
    const lead = PLIES[branches.indexOf(rung)] ?? LEVELS[rung.level] ?? "";
    return { ...rung, title: `${lead} ${rung.title}`.trim() };
  });
  const longest = Math.log(gameMicroseconds);
  const rows = [game, ...worded].map(({ level, title, microseconds }) => {
    const row = h(
      "li",
      {},
      h("small", {}, level),
      h("span", {}, title),
      h("b", {}, duration(microseconds)),
    );
    row.style.setProperty("--length", String(Math.log(Math.max(microseconds, 2)) / longest));
    return row;
  });
  const lamps = new Lamps();
  lamps.show(panel);
  lamps.mark(lamp);
  return {
    element: h("div", { class: "way-down" }, h("ol", {}, rows), lamps.element),
    draw: inTurn([...rows, lamps.element]),
  };
}

/** Times, as bars to one scale.
 * @param {[who: string, time: string, share: number][]} runners
 * @returns {Picture} */
export function race(runners) {
  const rows = runners.map(([who, time, share]) => {
    const row = h("p", {}, h("span", {}, who), h("b", {}, time));
    row.style.setProperty("--length", String(share));
    return row;
  });
  return { element: h("div", { class: "race" }, rows), draw: inTurn(rows) };
}

/** @param {GameView} game One that begins from the usual position.
 * @returns {Picture} */
export function invitation(game) {
  const board = new Board("The board at the start of a game");
  board.show({ fen: game.start.board });
  const ways = h(
    "div",
    {},
    h(
      "a",
      { class: "button primary", href: link("play", { variant: "losalamos" }) },
      "Play MANIAC",
    ),
    h("a", { class: "button", href: link("games") }, "See the games of 1956"),
    h("a", { class: "button", href: link("story", { scene: "machine" }) }, "Watch again"),
  );
  return { element: h("div", { class: "invitation" }, board.element, ways) };
}
