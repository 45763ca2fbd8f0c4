// Where a tournament's finished games are kept, so that none is played twice.
// They stay out of the page's memory.

import { documents } from "./documents.js";

/** @import { ContestGameResult, Tally } from "#core" */

/** @typedef {Pick<ContestGameResult, "kept" | "opening_plies">} ShelvedGame */

const DATABASE = "maniac.tournaments";
const VERSION = 1;
/** Both are keyed by shelf, conditions, players and opening. */
const STORES = ["tallies", "games"];

/** @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase | undefined> | undefined} */
let opened;

/** Nothing, if the browser is set to keep nothing. */
function database() {
  async function open() {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () =>
      STORES.forEach((name) => request.result.createObjectStore(name));
    return resultOf(request);
  }
  opened ??= open().catch(() => undefined);
  return opened;
}

/** The keys that begin with `prefix`.
 * @param {string[]} prefix */
const beginning = (prefix) => IDBKeyRange.bound(prefix, [...prefix, []]);

/** Games that the browser would not store, by their keys as text. They last until the page is closed.
 * @type {Map<string, {tally: Tally, game: ShelvedGame}>} */
const unkept = new Map();

/** The games of one tournament that were played under one set of conditions. */
export class Shelf {
  #prefix;

  /** @param {string} name
   * @param {string} header The conditions, as the core states them. */
  constructor(name, header) {
    this.#prefix = [name, header];
  }

  /** Whether every game on it would survive a reload. */
  get isAllKept() {
    return this.#unkept().length === 0;
  }

  /** @param {ShelvedGame & {tally: Tally}} result */
  async add({ tally, kept, opening_plies }) {
    const key = this.#keyOf(tally);
    const game = { kept, opening_plies };
    try {
      await write((tallies, games) => {
        tallies.put(tally, key);
        games.put(game, key);
      });
    } catch {
      unkept.set(key.join("\n"), { tally, game });
    }
  }

  /** @returns {Promise<Tally[]>} */
  async tallies() {
    const stored = await read("tallies", beginning(this.#prefix));
    return [...stored, ...this.#unkept().map(({ tally }) => tally)];
  }

  /** @returns {Promise<ShelvedGame[]>} */
  async games() {
    const stored = await read("games", beginning(this.#prefix));
    return [...stored, ...this.#unkept().map(({ game }) => game)];
  }

  /** @param {Tally} tally
   * @returns {Promise<ShelvedGame>} */
  async game(tally) {
    const key = this.#keyOf(tally);
    const game = unkept.get(key.join("\n"))?.game ?? (await read("games", key))[0];
    if (!game) throw new Error("The browser has cleared that game. Reload to play it again.");
    return game;
  }

  /** @param {Tally} tally */
  #keyOf({ players, opening }) {
    return [...this.#prefix, JSON.stringify([players, opening])];
  }

  #unkept() {
    const prefix = `${this.#prefix.join("\n")}\n`;
    return [...unkept].filter(([key]) => key.startsWith(prefix)).map(([, each]) => each);
  }
}

/** @param {string} store
 * @param {IDBValidKey | IDBKeyRange} keys */
async function read(store, keys) {
  const transaction = (await database())?.transaction(store);
  return transaction ? resultOf(transaction.objectStore(store).getAll(keys)) : [];
}

/** Changes both stores, or fails and changes neither.
 * @param {(tallies: IDBObjectStore, games: IDBObjectStore) => void} change */
async function write(change) {
  const transaction = (await database())?.transaction(STORES, "readwrite");
  if (!transaction) throw new Error("This browser keeps nothing.");
  change(transaction.objectStore("tallies"), transaction.objectStore("games"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Throws away the games of every tournament that has been erased. A deleted one can be brought back,
 * so it keeps its games. If this fails, they only take up room. */
export async function clearUnusedShelves() {
  await write((tallies, games) => {
    const request = tallies.getAllKeys();
    request.onsuccess = () => {
      const all = [...documents.all(), ...documents.deleted()];
      const used = all.flatMap(({ content }) => ("shelf" in content ? [content.shelf] : []));
      const keys = /** @type {string[][]} */ (request.result);
      for (const name of new Set(keys.map(([name]) => name))) {
        if (used.includes(name)) continue;
        tallies.delete(beginning([name]));
        games.delete(beginning([name]));
      }
    };
  }).catch(() => {});
}

/** A tournament's games, each as a text that `unpackShelf` reads in another browser.
 * @param {{shelf: string}} tournament
 * @returns {Promise<string[]>} */
export async function packShelf({ shelf }) {
  const transaction = (await database())?.transaction(STORES);
  if (!transaction) return [];
  const range = beginning([shelf]);
  const [keys, tallies, games] = await Promise.all([
    resultOf(transaction.objectStore("tallies").getAllKeys(range)),
    resultOf(transaction.objectStore("tallies").getAll(range)),
    resultOf(transaction.objectStore("games").getAll(range)),
  ]);
  return /** @type {string[][]} */ (keys).map(([, header], index) =>
    JSON.stringify({ header, tally: tallies[index], ...games[index] }),
  );
}

/** @type {Set<(shelf: string) => void>} */
const unpackListeners = new Set();

/** @param {(shelf: string) => void} listener Called when a file has brought a tournament more games. */
export const onUnpacked = (listener) => unpackListeners.add(listener);

/** Gives a tournament the games that `packShelf` took, and says how many of them it lacked. One that is
 * damaged is passed over, and so will be played again.
 * @param {{shelf: string}} tournament
 * @param {unknown} packed */
export async function unpackShelf({ shelf }, packed) {
  if (typeof shelf !== "string" || !Array.isArray(packed)) return 0;
  const count = async () => (await read("tallies", beginning([shelf]))).length + unkept.size;
  const before = await count();
  const games = packed.flatMap(unpacked);
  await Promise.all(games.map((game) => new Shelf(shelf, game.header).add(game)));
  const added = (await count()) - before;
  if (added > 0) for (const listener of unpackListeners) listener(shelf);
  return added;
}

/** The game in a text, if there is one.
 * @param {string} text
 * @returns {(ShelvedGame & {header: string, tally: Tally})[]} */
function unpacked(text) {
  try {
    const game = JSON.parse(text);
    const hasTexts = [game.header, game.kept.moves].every((each) => typeof each === "string");
    return hasTexts && game.tally.players.length === 2 ? [game] : [];
  } catch {
    return [];
  }
}
