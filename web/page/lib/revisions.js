// How documents lie in the browser's storage.
//
// That storage has no locks, and one tab learns of another's writes a moment late. So nothing is ever
// written over: each revision has a key of its own, and the one that it replaces is removed afterwards.
// Two tabs that save at the same instant leave two revisions of one document, and both can be kept.

import { isWellFormed } from "./contents.js";

/** @import { Saved } from "./documents.js" */
/** @import { Store } from "./storage.js" */

/**
 * @typedef {object} Revision
 * @property {Saved} document
 * @property {string} contentText Its content as JSON, to compare.
 * @property {string} [replaces] The key of the last revision before it that the browser kept.
 */

const KEY_START = "document.";

/** @param {Saved} document */
const keyOf = ({ id, revision }) => `${KEY_START}${id}.${revision}`;

export class Revisions {
  #store;
  /** What each key holds, which never changes. @type {Map<string, Revision | null>} */
  #parsed = new Map();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Every revision that no other replaces, from the oldest to the newest. */
  latest() {
    const keys = this.#store.keysStarting(KEY_START);
    this.#parsed = new Map(keys.map((key) => [key, this.#parsed.get(key) ?? this.#parse(key)]));
    const all = [...this.#parsed.values()].filter((each) => each !== null);
    const replaced = new Set(all.map(({ replaces }) => replaces));
    return all.filter(({ document }) => !replaced.has(keyOf(document))).sort(byAge);
  }

  /** @param {{document: Saved}} revision */
  isKept({ document }) {
    return !this.#store.isOnlyInMemory(keyOf(document));
  }

  /** Stores a document. If the browser has no room for it, the last revision that it kept stays.
   * @param {Saved} document
   * @param {Revision} [earlier] */
  add(document, earlier) {
    const replaces = earlier && (this.isKept(earlier) ? keyOf(earlier.document) : earlier.replaces);
    if (earlier && !this.isKept(earlier)) this.#store.remove(keyOf(earlier.document));
    const write = () => this.#store.save(keyOf(document), { document, replaces });
    const isKept = write();
    if (!replaces) return;

    const replacedText = this.#store.read(replaces);
    this.#store.remove(replaces);
    // There may be room for either revision, and not for both.
    if (!isKept && !write() && replacedText) this.#store.write(replaces, replacedText);
  }

  /** Tries again to store each revision that the browser would not keep. */
  keepTheRest() {
    for (const each of this.latest()) {
      if (!this.isKept(each)) this.add(each.document, each);
    }
  }

  /** @param {Revision} revision */
  remove({ document, replaces }) {
    if (replaces) this.#store.remove(replaces);
    this.#store.remove(keyOf(document));
  }

  /** What is damaged is passed over, and left where it is.
   * @param {string} key
   * @returns {Revision | null} */
  #parse(key) {
    /** @type {Partial<Revision>} */
    const { document, replaces } = this.#store.load(key, {});
    if (!document || !isWellFormed(document) || keyOf(document) !== key) return null;
    return { document, replaces, contentText: JSON.stringify(document.content) };
  }
}

/** An order on which every tab agrees.
 * @param {Revision} first
 * @param {Revision} second */
function byAge({ document: first }, { document: second }) {
  return first.changed - second.changed || (first.revision < second.revision ? -1 : 1);
}
