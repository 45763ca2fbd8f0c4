// One worker, and the core behind it: its own WebAssembly in the single file, or else one of the
// server's. A session lives in the core that opened it.

import { embeddedData } from "./dom.js";

/**
 * @typedef {{name: string, session?: number, body: unknown}} Request
 *
 * @typedef {object} Errand A request for the worker to carry.
 * @property {Request} request
 * @property {boolean} repeat Whether to send it again for as long as the reply has a `rest`.
 * @property {boolean} isWatched Whether any reply is wanted before the last.
 * @property {boolean} givesWay Whether other errands come first.
 *
 * @typedef {{wasm: string} | {number: number}} Source Where the worker finds its core.
 * @typedef {{id: number, errand: Errand} | {stop: number} | {change: number, body: object} | Source} Message
 *
 * @typedef {object} Reply
 * @property {number} id
 * @property {unknown} [ok]
 * @property {string} [error]
 * @property {boolean} [gone]
 * @property {boolean} [more] Whether other replies follow.
 * @property {boolean} [broken] Whether the worker has lost its core. It may not know why.
 */

/**
 * @template T
 * @typedef {object} SendOptions
 * @property {AbortSignal} [signal]
 * @property {boolean} [repeat]
 * @property {(frame: T) => void} [onFrame] It sees some 30 replies a second, and always the last.
 * @property {boolean} [givesWay]
 */

/** The largest request that the core takes, in bytes. */
export const REQUEST_LIMIT = 48 << 20;

/** A browser keeps at most six connections to one server. */
const MOST_SERVER_CORES = 6;

const NO_SERVER =
  "The server has gone away. Nothing here is lost: start `maniac web` again, and then try again.";
const NO_WORKERS =
  "The emulator could not start, since the site that holds this page forbids workers. " +
  "Save a copy of the page, by the button at its foot, and open that from your disk.";

/** @type {{worker: string, wasm: string} | null} */
const embedded = embeddedData();
const script = embedded?.worker
  ? URL.createObjectURL(new Blob([embedded.worker], { type: "text/javascript" }))
  : "worker.js";

export const IS_SINGLE_FILE = embedded !== null;

/** How many cores work at once. */
export const WORKERS = Math.min(
  navigator.hardwareConcurrency || 1,
  embedded ? Infinity : MOST_SERVER_CORES,
);

/** What waits for the server's next answer. @type {(() => void)[]} */
const awaitingServer = [];

/** If an error says that the server has gone, calls `listener` once that is no longer so.
 * @param {unknown} error
 * @param {() => void} listener */
export function onServerBack(error, listener) {
  if (error instanceof ApiError && error.message === NO_SERVER) awaitingServer.push(listener);
}

/** The core refused a request, or could not be reached. */
export class ApiError extends Error {
  /** @param {string} message
   * @param {{gone?: boolean, isUnreachable?: boolean}} [cause] */
  constructor(message, { gone = false, isUnreachable = false } = {}) {
    super(message);
    /** Whether the session is no longer held, and should be opened again. */
    this.gone = gone;
    /** Whether the fault is not the request's, so that it may be worth trying again. */
    this.isUnreachable = isUnreachable;
  }
}

export class Core {
  #number;
  /** It is started by the first request. @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {number} number */
  constructor(number) {
    this.#number = number;
  }

  get isStarted() {
    return this.#worker !== undefined;
  }

  get load() {
    return this.#waiting.size;
  }

  /** Has the worker carry a request. With `repeat` it sends it again, adding `now` in milliseconds, for
   * as long as the reply has a `rest`.
   * @template T
   * @param {Request} request
   * @param {SendOptions<T>} [options] */
  send(request, { signal, repeat = false, onFrame, givesWay = false } = {}) {
    this.#lastId += 1;
    const id = this.#lastId;
    /** @type {Promise<T>} */
    const done = new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (new TextEncoder().encode(JSON.stringify(request)).length > REQUEST_LIMIT) {
        throw new ApiError(`That is too large: the page takes ${REQUEST_LIMIT >> 20} MiB at most.`);
      }
      this.#worker ??= this.#start();
      this.#post({ id, errand: { request, repeat, isWatched: onFrame !== undefined, givesWay } });
      const abort = () => {
        this.#waiting.delete(id);
        this.#post({ stop: id });
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
      this.#waiting.set(id, (reply) => {
        const ok = /** @type {T} */ (reply.ok);
        if (reply.error === undefined) onFrame?.(ok);
        if (reply.more) return;
        this.#waiting.delete(id);
        signal?.removeEventListener("abort", abort);
        if (reply.error === undefined) resolve(ok);
        else reject(new ApiError(reply.error, { gone: reply.gone, isUnreachable: reply.broken }));
      });
    });
    /** Alters fields of the request while it is being repeated.
     * @param {object} body */
    const change = (body) => this.#post({ change: id, body });
    return { done, change };
  }

  /** @param {Message} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }

  #start() {
    const failure = embedded ? NO_WORKERS : NO_SERVER;
    let worker;
    try {
      worker = new Worker(script);
    } catch {
      throw new ApiError(failure, { isUnreachable: true });
    }
    /** @type {Source} */
    const source = embedded ? { wasm: embedded.wasm } : { number: this.#number };
    worker.postMessage(source);
    worker.onerror = () => this.#abandon(failure);
    worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if (data.broken) return this.#abandon(data.error ?? failure);
      for (const listener of awaitingServer.splice(0)) listener();
      this.#waiting.get(data.id)?.(data);
    };
    return worker;
  }

  /** Fails all that is waiting. The next request starts a new worker.
   * @param {string} error */
  #abandon(error) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const [id, settle] of [...this.#waiting]) settle({ id, error, broken: true });
  }
}
