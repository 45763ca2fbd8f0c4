// What each kind of document holds. Stored documents are read by every later page, so these shapes may
// gain fields, and may not lose them.

/** @import { PlayedGame } from "#core" */
/** @import { TournamentContent } from "../views/tournament/content.js" */
/** @import { Saved } from "./documents.js" */

/**
 * @typedef {object} PlayedContent A game against the machine, or between two programs.
 * @property {"played"} kind
 * @property {"white" | "black" | "none"} side The visitor's.
 * @property {string} program
 * @property {string} against
 * @property {string} speed
 * @property {PlayedGame} game
 * @property {Undone[]} [undone] What each press of Undo took, the latest last.
 * @property {number} [migratedPlies] How many of its first plies were played in release 0.1.1.
 *
 * @typedef {Pick<PlayedGame, "moves" | "resigned">} Undone
 *
 * @typedef {{kind: "pennies", program: string, seed: number, choices: string}} PenniesContent
 * @typedef {{kind: "pgn", name: string, text: string}} PgnContent A file of games, as it was opened.
 *
 * @typedef {object} Contents
 * @property {PlayedContent | PenniesContent | PgnContent} game
 * @property {{name: string, files: Record<string, string>}} program
 * @property {TournamentContent} tournament
 *
 * @typedef {keyof Contents} Kind
 */

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Undone} line */
const hasMoves = (line) =>
  Array.isArray(line?.moves) && line.moves.every((ply) => isText(ply?.move));

/** @param {Contents["game"]} content */
function isGame(content) {
  switch (content.kind) {
    case "played": {
      const { side, program, against, speed, game, undone = [] } = content;
      const areLines = Array.isArray(undone) && [game, ...undone].every(hasMoves);
      return areLines && [side, program, against, speed, game.variant].every(isText);
    }
    case "pennies":
      return isText(content.program) && isText(content.choices) && Number.isInteger(content.seed);
    case "pgn":
      return isText(content.name) && isText(content.text);
    default:
      return false;
  }
}

/** @param {Contents["program"]} content */
const isProgram = ({ name, files }) =>
  isText(name) && isObject(files) && Object.values(files).every(isText);

/** @param {TournamentContent} content */
const isTournament = ({ terms, entries }) =>
  isObject(terms) && Array.isArray(entries) && entries.every(isObject);

/** Whether what came from storage or a file is enough like a document to be listed. The core judges
 * the rest when it is opened.
 * @param {Omit<Saved, "revision">} document */
export function isWellFormed({ id, kind, name, changed, content }) {
  const isLabelled = isText(id) && /^\w{1,40}$/.test(id) && isText(name) && changed >= 0;
  if (!isLabelled || !Number.isSafeInteger(changed) || !isObject(content)) return false;
  if (kind === "game") return isGame(/** @type {Contents["game"]} */ (content));
  if (kind === "program") return isProgram(/** @type {Contents["program"]} */ (content));
  return kind === "tournament" && isTournament(/** @type {TournamentContent} */ (content));
}
