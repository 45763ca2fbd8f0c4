// The rungs of the scale for one frame, gathered from the debugger and from what `Heights` has found.

import { gameSpec } from "../../lib/game.js";
import { link, route } from "../../lib/router.js";
import { describeGame } from "./heights.js";
import { treeLink } from "./tree-link.js";

/** @import { DebugFrame, DebugListing, Motion, Rung } from "#core" */
/** @import { LinkParams } from "../../lib/router.js" */
/** @import { GameRung, Heights } from "./heights.js" */

/**
 * @typedef {{motion: Motion} | {place: LinkParams}} Step To another moment, or to another position.
 * @typedef {object} ShownRung
 * @property {string} key As the address names it: a level, or `ply2`.
 * @property {string} level
 * @property {string} title
 * @property {string} about
 * @property {number} [microseconds] Absent while it is not known.
 * @property {boolean} [isLonger]
 * @property {boolean} [isPending] Whether it is of a moment ago, and is being found afresh.
 * @property {Step} [back]
 * @property {Step} [on]
 * @property {{href: string, label: string}} [leadsTo]
 */

export const LEVELS = ["game", "move", "branch", "routine", "order", "phase", "lamp"];
const LOWER_LEVELS = LEVELS.slice(LEVELS.indexOf("routine"));

const RUNNING = "The machine is running. Stop it to see this in full.";
const CHANGED = "You have changed the machine, so the rest of its thought is not known.";

/** @param {Rung} rung
 * @param {string} key
 * @returns {ShownRung} */
const shown = ({ level, title, about, microseconds, is_longer, back, on }, key = level) => ({
  key,
  level,
  title,
  about,
  microseconds,
  isLonger: is_longer,
  back: back ? { motion: back } : undefined,
  on: on ? { motion: on } : undefined,
});

/** @param {string} level
 * @param {string} about
 * @returns {ShownRung} */
const blank = (level, about, title = "…") => ({ key: level, level, title, about });

/** From the top. Every level that the program has is there, so that the scale keeps its shape.
 * @param {DebugFrame} frame
 * @param {DebugListing} listing
 * @param {Heights} heights
 * @param {string} program As a link names it. */
export function rungsOf(frame, listing, heights, program) {
  const trail = frame.changes ? undefined : heights.trail;
  const [whole, ...nodes] = trail?.rungs.rungs ?? [];
  /** @param {number} depth */
  const treeAt = (depth) => {
    const branch = trail?.rungs.line.slice(0, depth).join();
    const href =
      playLink(heights, { branch, section: "search" }) ??
      gamesLink(heights, program, { branch, section: "search" }) ??
      treeLink(program, heights.numbers, frame.status.orders);
    return href ? { href, label: "See it in the tree" } : undefined;
  };
  const isPending = trail?.orders !== frame.status.orders;
  /** Steps that were found for another moment may lead the wrong way.
   * @param {ShownRung} rung
   * @returns {ShownRung} */
  const dated = (rung) => {
    if (!isPending) return rung;
    const about = frame.status.is_running ? RUNNING : rung.about;
    return { ...rung, about, isPending, back: undefined, on: undefined };
  };

  /** @type {ShownRung[]} */
  const rungs = [];
  if (listing.variant) rungs.push(gameRung(heights, program, whole));
  if (listing.variant || listing.has_search) {
    const unknown = blank("move", frame.changes ? CHANGED : "The whole thought is being timed.");
    rungs.push(whole ? dated({ ...shown(whole), leadsTo: treeAt(0) }) : unknown);
  }
  if (listing.has_search) {
    const isTraced = trail && !(frame.status.is_running && listing.keeps_line);
    const line = isTraced
      ? nodes.map((node, at) => dated({ ...shown(node, `ply${at + 1}`), leadsTo: treeAt(at + 1) }))
      : lineInStore(frame, listing);
    const root = "No move is being tried just now. Step on to the next position that it scores.";
    const next = !isPending && trail?.rungs.next;
    const on = next ? { motion: next } : undefined;
    const isKnown = isTraced || listing.keeps_line;
    const none = isKnown
      ? { ...blank("branch", root, "at the root"), on }
      : blank("branch", whyUnknown(frame));
    rungs.push(...(line.length > 0 ? line : [none]));
  }
  const lower = LOWER_LEVELS.map((level) => {
    const rung = frame.scale?.rungs.find((each) => each.level === level);
    const about = frame.status.is_running ? RUNNING : "The machine can go no further from here.";
    return rung ? shown(rung) : blank(level, about, frame.status.is_running ? "…" : "none");
  });
  return [...rungs, ...lower];
}

/** @param {DebugFrame} frame */
function whyUnknown({ changes, status }) {
  if (status.is_running) return RUNNING;
  return changes ? CHANGED : "Its place in the tree is being found.";
}

/** The moves being tried, as the program itself has them.
 * @param {DebugFrame} frame
 * @param {DebugListing} listing
 * @returns {ShownRung[]} */
function lineInStore(frame, listing) {
  const line = (listing.keeps_line && frame.search?.line) || [];
  return line.map((move, at) => ({
    ...blank("branch", whyUnknown(frame), move),
    key: `ply${at + 1}`,
  }));
}

/** @param {Heights} heights
 * @param {string} program
 * @param {Rung | undefined} move
 * @returns {ShownRung} */
function gameRung(heights, program, move) {
  const rung = heights.game;
  if (!rung) return blank("game", "The game is being looked up.");
  const { game, ply, asked } = rung;
  /** @param {number | undefined} other */
  const stepTo = (other) =>
    other === undefined ? undefined : { place: { program, ...gameSpec(game, other) } };
  const href = playLink(heights, { ask: null, ply: null }) ?? gamesLink(heights, program);
  return {
    key: "game",
    level: "game",
    ...describeGame(rung),
    microseconds: timeOfGame(rung, move),
    back: stepTo(asked.findLast((other) => other < ply)),
    on: stepTo(asked.find((other) => other > ply)),
    leadsTo: href ? { href, label: "See the game" } : undefined,
  };
}

/** @param {GameRung} rung
 * @param {Rung | undefined} move */
function timeOfGame({ microseconds, isRecorded }, move) {
  if (microseconds === undefined || isRecorded) return microseconds;
  return move && microseconds + move.microseconds;
}

/** The game in Play, if that is where the visitor came from.
 * @param {Heights} heights
 * @param {LinkParams} changes */
function playLink({ play }, changes) {
  if (play === undefined) return undefined;
  return link("play", { ...route(`#play?${play}`).params, ...changes });
}

/** The games' view at this move.
 * @param {Heights} heights
 * @param {string} program
 * @param {LinkParams} [more] What else it is to show. */
function gamesLink({ game: rung, trail }, program, more = {}) {
  if (!rung) return undefined;
  const place = { ply: rung.ply + 1, program, ...more };
  if (rung.isRecorded) return link("games", { game: rung.game.name, ...place });
  const played = trail?.rungs.played;
  if (!played) return undefined;
  const spec = gameSpec(rung.game);
  const moves = spec.moves ? `${spec.moves},${played}` : played;
  return link("games", { ...spec, moves, side: rung.game.turn, ...place });
}
