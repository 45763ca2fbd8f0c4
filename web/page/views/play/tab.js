// What this tab alone knows of its last few games: who made the moves of one that is not saved, and how
// far the machine had got with its thought. It outlasts a reload, and goes when the tab does.

import { tabStore } from "../../lib/storage.js";

/** @typedef {{game?: import("#core").PlayedGame, orders?: number}} Note */

const KEY = "play";
const MOST_NOTES = 16;

/** By a match's identity, the oldest first. They are read when first wanted, by when it is known
 * whether this is a kiosk.
 * @type {Map<string, Note> | undefined} */
let notes;

/** Where the browser keeps nothing for a tab, a thought begins again after a reload. */
function restored() {
  try {
    return new Map(tabStore.load(KEY, /** @type {[string, Note][]} */ ([])));
  } catch {
    return new Map();
  }
}

addEventListener("pagehide", () => {
  if (notes?.size) tabStore.save(KEY, [...notes]);
});

/** @param {string} identity
 * @returns {Note} */
export const noted = (identity) => (notes ??= restored()).get(identity) ?? {};

/** @param {string} identity
 * @param {Note} changes */
export function note(identity, changes) {
  notes ??= restored();
  const whole = { ...noted(identity), ...changes };
  notes.delete(identity);
  notes.set(identity, whole);
  for (const old of [...notes.keys()].slice(0, -MOST_NOTES)) notes.delete(old);
}
