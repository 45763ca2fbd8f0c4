// The visitor's games, programs and tournaments. A tab never replaces a revision that it has not seen.

import { Revisions } from "./revisions.js";
import { browserStore } from "./storage.js";

/** @import { Contents, Kind } from "./contents.js" */
/** @import { Revision } from "./revisions.js" */
/** @import { Store } from "./storage.js" */

/**
 * One revision of a document. It is never changed: saving gives another.
 * @template {Kind} [K=Kind]
 * @typedef {object} Saved
 * @property {string} id
 * @property {K} kind
 * @property {string} name
 * @property {string} revision
 * @property {number} changed When its content last changed, in milliseconds since 1970.
 * @property {number} [deleted] When it was deleted. It can be restored until it is erased.
 * @property {Contents[K]} content
 */

/**
 * @typedef {Omit<Saved, "revision" | "deleted">} Portable A document as it goes to another browser.
 * @typedef {{isFromOtherTab: boolean}} Change
 * @typedef {{original: Saved, copy: Saved}} Clash
 */

export const LONGEST_NAME = 100;
export const DAYS_DELETED_ARE_KEPT = 30;
const DAY = 24 * 60 * 60 * 1000;

function newId() {
  const digits = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(digits, (digit) => (digit % 36).toString(36)).join("");
}

/** What was asked for has been deleted, and can still be restored. */
export class DeletedError extends Error {
  /** @param {string} name
   * @param {() => unknown} restore */
  constructor(name, restore) {
    super(`“${name}” has been deleted.`);
    this.restore = restore;
  }
}

export class Documents {
  #revisions;
  /** @type {Set<(change: Change) => void>} */
  #changeListeners = new Set();
  /** @type {Set<(clash: Clash) => void>} */
  #clashListeners = new Set();

  /** @param {Store} store */
  constructor(store) {
    this.#revisions = new Revisions(store);
  }

  /** The documents of a kind, with the last changed first.
   * @template {Kind} K
   * @param {K} kind */
  list(kind) {
    return /** @type {Saved<K>[]} */ (this.all().filter((each) => each.kind === kind));
  }

  /** Those of every kind. */
  all() {
    return this.#newestFirst().filter((each) => !each.deleted);
  }

  /** Those that were deleted, and can be restored. */
  deleted() {
    return this.#newestFirst().filter((each) => each.deleted);
  }

  /** @template {Kind} K
   * @param {K} kind
   * @param {string} id */
  get(kind, id) {
    return this.list(kind).find((each) => each.id === id);
  }

  /** The document that a link names.
   * @template {Kind} K
   * @param {K} kind
   * @param {string} id */
  open(kind, id) {
    const found = this.get(kind, id);
    if (found) return found;
    this.refuseIfDeleted(id);
    throw new Error(
      `This link is to a saved ${kind}, which is not in this browser. ` +
        "Saved work stays where it was made: ask its author for the file.",
    );
  }

  /** Throws a `DeletedError` if the document is among those that can be restored.
   * @param {string} id */
  refuseIfDeleted(id) {
    const deleted = this.deleted().find((each) => each.id === id);
    if (deleted) throw new DeletedError(deleted.name, () => this.restore(id));
  }

  /** @template {Kind} K
   * @param {K} kind
   * @param {string} name If it is taken, a number is added.
   * @param {Contents[K]} content */
  create(kind, name, content) {
    const unique = this.#freeName(kind, name);
    return this.#add({ id: newId(), kind, name: unique, changed: this.#now(), content });
  }

  /** Gives a document new content. If another tab has changed it since `seen`, the content goes into a
   * new document. So the caller goes on with the one that is returned.
   * @template {Kind} K
   * @param {Saved<K>} seen
   * @param {Contents[K]} content
   * @returns {Saved<K>} */
  save(seen, content) {
    const latest = this.#revisions.latest();
    const ownRevision = latest.find(({ document }) => document.revision === seen.revision);
    const present = ownRevision ?? latest.find(({ document }) => document.id === seen.id);
    if (!present) return this.#add({ ...seen, changed: this.#now(), content });

    const document = /** @type {Saved<K>} */ (present.document);
    const contentText = JSON.stringify(content);
    if (present.contentText === contentText) return document;
    if (ownRevision || present.contentText === JSON.stringify(seen.content)) {
      return this.#add({ ...document, changed: this.#now(), deleted: undefined, content }, present);
    }
    // This tab is behind, and has nothing to add.
    if (contentText === JSON.stringify(seen.content)) return seen;

    const copy = this.create(seen.kind, document.name, content);
    this.#tellOfClash({ original: document, copy });
    return copy;
  }

  /** Takes in a document from elsewhere, and replaces nothing. One that is here already is not added
   * again, one that was deleted is restored, and one whose id is taken gets another.
   * @param {Portable} portable
   * @returns {{document: Saved, isNew: boolean}} */
  adopt({ id, kind, name, changed, content }) {
    const contentText = JSON.stringify(content);
    const latest = this.#revisions.latest();
    const same = latest.find(
      ({ document, contentText: text }) =>
        text === contentText &&
        !document.deleted &&
        (document.id === id || document.name.startsWith(name)),
    );
    if (same) return { document: same.document, isNew: false };
    // Under its own id, so that what names it finds it.
    const isDeleted = this.#revisionOf(id)?.contentText === contentText;
    const restored = isDeleted && this.restore(id);
    if (restored) return { document: restored, isNew: true };
    const document = this.#add({
      id: latest.some(({ document }) => document.id === id) ? newId() : id,
      kind,
      name: this.#freeName(kind, name),
      changed: Math.min(changed, this.#now()),
      content,
    });
    return { document, isNew: true };
  }

  /** @param {string} id
   * @param {string} name */
  rename(id, name) {
    if (name.trim() === "") throw new Error("A name cannot be empty.");
    return this.#amend(id, ({ kind }) => {
      if (this.list(kind).some((other) => other.id !== id && other.name === name.trim())) {
        throw new Error(`Another ${kind} is called “${name.trim()}”.`);
      }
      return { name: this.#freeName(kind, name, id) };
    });
  }

  /** Deletes a document, in a way that `restore` undoes.
   * @param {string} id */
  remove(id) {
    for (const { id, deleted = 0 } of this.deleted()) {
      if (Date.now() - deleted > DAYS_DELETED_ARE_KEPT * DAY) this.erase(id);
    }
    this.#amend(id, () => ({ deleted: Date.now() }));
  }

  /** @param {string} id */
  restore(id) {
    return this.#amend(id, ({ kind, name }) => ({
      deleted: undefined,
      name: this.#freeName(kind, name, id),
    }));
  }

  /** Deletes a document for good. The room goes to any that the browser could not keep.
   * @param {string} id */
  erase(id) {
    const present = this.#revisionOf(id);
    if (present) this.#revisions.remove(present);
    this.keepTheRest();
  }

  /** Tries again to store what the browser could not keep. */
  keepTheRest() {
    this.#revisions.keepTheRest();
    this.#tellOfChange({ isFromOtherTab: false });
  }

  /** The document that holds just this revision now. After a clash with another tab it may be a new one.
   * @template {Kind} K
   * @param {Saved<K> | undefined} seen */
  holderOf(seen) {
    return seen && this.list(seen.kind).find(({ revision }) => revision === seen.revision);
  }

  /** Whether every document would survive a reload. */
  get isAllKept() {
    return this.#revisions.latest().every((each) => this.#revisions.isKept(each));
  }

  /** Calls `listener` just after each change, and gives the way to stop that.
   * @param {(change: Change) => void} listener */
  onChange(listener) {
    this.#changeListeners.add(listener);
    return () => this.#changeListeners.delete(listener);
  }

  /** @param {(clash: Clash) => void} listener Called when two tabs' work has become two documents. */
  onClash(listener) {
    this.#clashListeners.add(listener);
  }

  /** Takes note of what other tabs have written. Of two revisions that were saved at the same
   * instant, the later becomes a document of its own. Any tab that sees them does the same thing.
   * One that the browser would not keep counts as the later, since no other tab can see it. */
  catchUp() {
    /** @type {Map<string, Revision>} */
    const earliest = new Map();
    const latest = this.#revisions.latest();
    const kept = latest.filter((each) => this.#revisions.isKept(each));
    const unkept = latest.filter((each) => !this.#revisions.isKept(each));
    for (const revision of [...kept, ...unkept]) {
      const { document, contentText } = revision;
      const rival = earliest.get(document.id);
      if (!rival) {
        earliest.set(document.id, revision);
      } else if (rival.contentText === contentText) {
        this.#revisions.remove(revision);
      } else {
        const name = this.#freeName(document.kind, document.name);
        const copy = { ...document, id: document.revision, name };
        this.#revisions.add(copy, revision);
        this.#tellOfClash({ original: rival.document, copy });
      }
    }
    this.#tellOfChange({ isFromOtherTab: true });
  }

  #newestFirst() {
    const newest = this.#revisions.latest().reverse();
    return newest.map(({ document }) => document);
  }

  /** @param {string} id */
  #revisionOf(id) {
    return this.#revisions.latest().find(({ document }) => document.id === id);
  }

  /** A time after every change so far, so that the order of changes is never in doubt. */
  #now() {
    const [newest] = this.#newestFirst();
    return Math.max(Date.now(), (newest?.changed ?? 0) + 1);
  }

  /** @template {Kind} K
   * @param {Omit<Saved<K>, "revision">} fields
   * @param {Revision} [earlier]
   * @returns {Saved<K>} */
  #add(fields, earlier) {
    const document = { ...fields, revision: newId() };
    this.#revisions.add(document, earlier);
    // A document that has shrunk may have made room for others.
    if (this.#revisions.isKept({ document })) this.#revisions.keepTheRest();
    this.#tellOfChange({ isFromOtherTab: false });
    return document;
  }

  /** Changes something other than the content.
   * @param {string} id
   * @param {(document: Saved) => Partial<Saved>} changes */
  #amend(id, changes) {
    const present = this.#revisionOf(id);
    return present && this.#add({ ...present.document, ...changes(present.document) }, present);
  }

  /** `wanted` if no other document of the kind has that name; or else with the first free number,
   * in brackets if it would follow another.
   * @param {Kind} kind
   * @param {string} wanted
   * @param {string} [ownId] */
  #freeName(kind, wanted, ownId) {
    const others = this.list(kind).filter(({ id }) => id !== ownId);
    const taken = new Set(others.map(({ name }) => name));
    const stem = [...wanted.trim()].slice(0, LONGEST_NAME).join("");
    let name = stem;
    for (let number = 2; taken.has(name); number++) {
      name = /\d\)?$/.test(stem) ? `${stem} (${number})` : `${stem} ${number}`;
    }
    return name;
  }

  /** Listeners wait until the one who saved has put away what it was given.
   * @param {Change} change */
  #tellOfChange(change) {
    for (const listener of this.#changeListeners) queueMicrotask(() => listener(change));
  }

  /** @param {Clash} clash */
  #tellOfClash(clash) {
    for (const listener of this.#clashListeners) listener(clash);
  }
}

export const documents = new Documents(browserStore);
