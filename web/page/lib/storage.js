// What survives a reload. Each key holds JSON, and has the version of its format in its name, so that
// a later page can read this one's keys and this one never misreads a later page's.

const PREFIX = "maniac.v1.";

/** One of the browser's storages. What the browser will not keep lasts until the page is closed. */
export class Store {
  #open;
  /** @type {Map<string, string>} */
  #inMemory = new Map();
  keepsNothing = false;

  /** @param {() => Storage} open A browser that forbids storage throws at the mere mention of it. */
  constructor(open) {
    this.#open = open;
  }

  get #storage() {
    try {
      return this.keepsNothing ? undefined : this.#open();
    } catch {
      return undefined;
    }
  }

  /** @param {string} start */
  keysStarting(start) {
    const storage = this.#storage;
    const kept = Array.from({ length: storage?.length ?? 0 }, (_, index) => storage?.key(index))
      .filter((key) => key?.startsWith(PREFIX))
      .map((key) => String(key).slice(PREFIX.length));
    const all = new Set([...kept, ...this.#inMemory.keys()]);
    return [...all].filter((key) => key.startsWith(start));
  }

  /** @param {string} key */
  read(key) {
    return this.#inMemory.get(key) ?? this.#storage?.getItem(PREFIX + key) ?? null;
  }

  /** Says whether the browser kept it: it may be full, or set to keep nothing.
   * @param {string} key
   * @param {string} text */
  write(key, text) {
    this.#inMemory.set(key, text);
    const storage = this.#storage;
    if (!storage) return false;
    try {
      storage.setItem(PREFIX + key, text);
    } catch {
      return false;
    }
    this.#inMemory.delete(key);
    return true;
  }

  /** @param {string} key */
  remove(key) {
    this.#inMemory.delete(key);
    this.#storage?.removeItem(PREFIX + key);
  }

  /** Whether it would go when the page is closed.
   * @param {string} key */
  isOnlyInMemory(key) {
    return this.#inMemory.has(key);
  }

  /** The value saved under `key`, or `otherwise` if there is none or it is not of the same kind.
   * @template T
   * @param {string} key
   * @param {T} otherwise
   * @returns {T} */
  load(key, otherwise) {
    try {
      const value = JSON.parse(this.read(key) ?? "null");
      const fits = otherwise === null || value?.constructor === otherwise?.constructor;
      return fits ? value : otherwise;
    } catch {
      return otherwise;
    }
  }

  /** Says whether the browser kept it.
   * @param {string} key
   * @param {unknown} value */
  save(key, value) {
    return this.write(key, JSON.stringify(value));
  }
}

/** What all of the page's tabs share. */
export const browserStore = new Store(() => localStorage);
/** What is one tab's own. */
export const tabStore = new Store(() => sessionStorage);

/** A preference.
 * @template T
 * @param {string} key
 * @param {T} otherwise */
export const load = (key, otherwise) => browserStore.load(key, otherwise);

/** Sets a preference, and says whether it will survive a reload.
 * @param {string} key
 * @param {unknown} value */
export const save = (key, value) => browserStore.save(key, value);

/** From now on the browser's storage is neither read nor written, as befits a public screen. */
export function keepNothing() {
  for (const store of [browserStore, tabStore]) store.keepsNothing = true;
}
