// Release 0.1.1 had one slot for each kind of game, and one for the edits to each program. Here they
// become documents. The slots stay as they are, since a copy of that release may still be in use.

import { isWellFormed } from "./contents.js";

/** @import { Contents, PlayedContent } from "./contents.js" */
/** @import { Documents, Portable } from "./documents.js" */
/** @import { Store } from "./storage.js" */

/**
 * @typedef {Pick<Portable, "kind" | "name" | "content">} Found
 * @typedef {{ply: number, move: string, score: number, orders: number, micros: number, low?: number, high?: number}} OldDecision
 */

export const MIGRATED_RELEASE = "0.1.1";

/** The ids of what has been made into documents, so that a deleted one does not return. */
const DONE = "migrated";
/** How the ids of these documents begin. No other id has an underscore. */
const ID_START = "slot_";
const SET_ASIDE = ", set aside";

const BOARD_GAMES = [
  { variant: "hexapawn", title: "Hexapawn", usualProgram: "hexapawn" },
  { variant: "standard", title: "8 × 8 chess", usualProgram: "chess-8x8" },
  { variant: "losalamos", title: "6 × 6 chess", usualProgram: "chess" },
];

/** Makes documents of what has not been made into them yet.
 * @param {Store} store
 * @param {Documents} documents
 * @returns {boolean} Whether there was any. */
export function migrate(store, documents) {
  const done = store.load(DONE, /** @type {string[]} */ ([]));
  const fresh = findAll(store)
    .map((found, index) => ({ ...found, id: idOf(found), changed: Date.now() + index }))
    .filter((portable) => isWellFormed(portable) && !done.includes(portable.id));
  if (fresh.length === 0) return false;
  for (const portable of fresh) documents.adopt(portable);
  if (documents.isAllKept) store.save(DONE, [...done, ...fresh.map(({ id }) => id)]);
  return true;
}

/** Has the masthead of this tab lead to where that release's did. Play and the workshop open the
 * latest document instead.
 * @param {Store} store
 * @param {Store} tabStore */
export function migratePlaces(store, tabStore) {
  for (const key of ["place.games", "place.machine", "place.evidence"]) {
    tabStore.save(key, store.load(key, {}));
  }
}

/** Whether a document was made from one of that release's slots.
 * @param {{id: string}} document */
export const isMigrated = ({ id }) => id.startsWith(ID_START);

/** The document that was made of that release's edits to a program, and not of those it had set aside.
 * @param {Documents} documents
 * @param {string} program */
export function releasedEdits(documents, program) {
  const migrated = documents.list("program").filter(isMigrated);
  return migrated.find(
    ({ name, content }) => content.name === program && !name.endsWith(SET_ASIDE),
  );
}

/** The same in every tab, and another if the older page changes the slot.
 * @param {Found} found */
function idOf({ content }) {
  let hash = 0;
  for (const character of JSON.stringify(content)) {
    hash = (Math.imul(hash, 31) + Number(character.codePointAt(0))) >>> 0;
  }
  return ID_START + hash.toString(36);
}

/** What was in use last comes last, and so is the newest. A damaged slot costs only itself.
 * @param {Store} store */
function findAll(store) {
  const edited = store.keysStarting("workshop.files.").map(programOfKey);
  const setAside = store.keysStarting("workshop.set-aside.").map(programOfKey);
  const lastOpen = store.load("workshop.open", "");
  edited.sort((first, second) => Number(first === lastOpen) - Number(second === lastOpen));

  const finders = [
    () => publishedProgram(store),
    ...setAside.map((name) => () => program(store, "set-aside", name)),
    ...edited.map((name) => () => program(store, "files", name)),
    () => lastMatch(store),
    () => openedPgn(store),
    () => pennies(store),
    ...BOARD_GAMES.map((game) => () => boardGame(store, game)),
  ];
  return finders.flatMap((find) => {
    try {
      return find() ?? [];
    } catch {
      return [];
    }
  });
}

/** @param {string} key Such as `workshop.files.Ada.asm`. */
const programOfKey = (key) => key.split(".").slice(2).join(".");

/** @param {Store} store
 * @param {"files" | "set-aside"} slot
 * @param {string} name
 * @returns {Found | undefined} */
function program(store, slot, name) {
  const files = store.load(`workshop.${slot}.${name}`, /** @type {[string, string][]} */ ([]));
  if (files.length === 0) return undefined;
  const title = store.load(`workshop.file-name.${name}`, "").trim() || name;
  return {
    kind: "program",
    name: slot === "files" ? title : title + SET_ASIDE,
    content: { name, files: Object.fromEntries(files) },
  };
}

/** The copy that the other views ran. It is as a rule the same as the workshop's.
 * @param {Store} store
 * @returns {Found | undefined} */
function publishedProgram(store) {
  /** @type {Partial<Contents["program"]>} */
  const { name, files = {} } = store.load("own-program", {});
  if (!name || Object.keys(files).length === 0) return undefined;
  const content = { name, files };
  const inWorkshop = program(store, "files", name)?.content;
  if (JSON.stringify(inWorkshop) === JSON.stringify(content)) return undefined;
  return { kind: "program", name, content };
}

/** @param {string} name
 * @param {string} text
 * @returns {Found | undefined} */
const pgn = (name, text) =>
  text ? { kind: "game", name, content: { kind: "pgn", name, text } } : undefined;

/** @param {Store} store */
function openedPgn(store) {
  const { name, text } = store.load("pgn", { name: "", text: "" });
  return pgn(name, text);
}

/** The workshop still uses this slot. A match that names its `program` was played since.
 * @param {Store} store */
function lastMatch(store) {
  const none = { draft: "", opponent: "", program: "", games: /** @type {{pgn: string}[]} */ ([]) };
  const { draft, opponent, program, games } = store.load("workshop.match", none);
  if (program) return undefined;
  return pgn(`A match of ${draft} against ${opponent}`, games.map((game) => game.pgn).join(""));
}

/** @param {Store} store
 * @returns {Found | undefined} */
function pennies(store) {
  const none = { program: "", seed: 0, choices: "" };
  const { program, seed, choices } = store.load("game.pennies", none);
  if (!choices) return undefined;
  const content = { kind: /** @type {const} */ ("pennies"), program, seed, choices };
  return { kind: "game", name: `Pennies against ${program}`, content };
}

/** @param {Store} store
 * @param {(typeof BOARD_GAMES)[number]} game
 * @returns {Found | undefined} */
function boardGame(store, { variant, title, usualProgram }) {
  /** The fields of its link, with `false` for those that were as usual. @type {Record<string, string>} */
  const slot = store.load(`game.${variant}`, {});
  if (!slot.moves) return undefined;
  const side = /** @type {PlayedContent["side"]} */ (slot.side || "white");
  const program = slot.program || usualProgram;
  const against = slot.against || usualProgram;
  const none = { decisions: /** @type {OldDecision[]} */ ([]) };
  const { decisions } = store.load(`decisions.${variant}`, none);
  const turns = slot.fen?.split(" ")[1] === "b" ? ["black", "white"] : ["white", "black"];

  const moves = slot.moves.split(",").map((move, ply) => {
    const turn = turns[ply % 2];
    const decision = decisions.find((each) => each.ply === ply && each.move === move);
    const player = side === "none" && turn === "black" ? against : program;
    if (decision) return { move, by: byMachine(player, decision) };
    return { move, by: /** @type {"person" | "given"} */ (turn === side ? "person" : "given") };
  });
  const game = { variant, fen: slot.fen || null, resigned: Boolean(slot.resigned), moves };
  const speed = slot.speed || "600x";
  return {
    kind: "game",
    name: title,
    content: { kind: "played", side, program, against, speed, game, migratedPlies: moves.length },
  };
}

/** @param {string} program
 * @param {OldDecision} decision */
function byMachine(program, { score, orders, micros, low = micros, high = micros }) {
  const machine = {
    name: program === "chess" ? "MANIAC I" : `MANIAC I (${program})`,
    score,
    orders,
    simulated_seconds: micros / 1e6,
    simulated_seconds_low: low / 1e6,
    simulated_seconds_high: high / 1e6,
  };
  return { machine };
}
