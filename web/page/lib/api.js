// The page's line to the core (src/api), whether that is WebAssembly or a server.

import { ApiError, Core, REQUEST_LIMIT, WORKERS } from "./core.js";
import { Pool } from "./pool.js";

/** @import { Calls, Controls, JobFrame, Jobs } from "#core" */
/** @import { SendOptions } from "./core.js" */

export { ApiError, REQUEST_LIMIT, WORKERS };

const cores = Array.from({ length: WORKERS }, (_, number) => new Core(number));
const pool = new Pool(cores);

export const inBackground = pool.inBackground.bind(pool);

/** Asks for work that is done at once. It fails with an ApiError, or with the signal's reason.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Calls[Name]["reply"]>} */
export function ask(name, body, signal) {
  return pool.forCall().send({ name, body }, { signal }).done;
}

/** Gets the workers that have not begun ready for long work, by asking them for a piece of it.
 * What goes wrong now will go wrong again in that work, which says so.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} body */
export function warmUp(name, body) {
  for (const core of cores.filter(({ isStarted }) => !isStarted)) {
    core.send({ name, body }).done.catch(() => {});
  }
}

/**
 * @template {keyof Jobs} Name
 * @typedef {object} RunOptions
 * @property {(progress: Jobs[Name]["progress"]) => void} [onProgress] Called some 30 times a second,
 *   and always at the end.
 * @property {AbortSignal} [signal]
 */

/** A job that the core holds, which can be paused, paced and controlled.
 * @template {keyof Jobs} Name */
export class Session {
  #id = newSession();
  #name;
  #speed = "max";
  /** @type {((body: object) => void) | undefined} */
  #changePace;

  #core;
  #isInBackground;
  #isRunning = false;

  /** @param {Name} name
   * @param {Core} [backgroundCore] The core that the pool has given it, if it is background work. */
  constructor(name, backgroundCore) {
    this.#name = name;
    this.#core = backgroundCore;
    this.#isInBackground = backgroundCore !== undefined;
  }

  /** Starts the job, in place of any that this session held. It does not yet run.
   * @param {Jobs[Name]["request"]} body
   * @param {AbortSignal} [signal] */
  async open(body, signal) {
    if (!this.#isInBackground && !this.#isRunning) this.#moveTo(pool.forJob());
    await this.#send(this.#name, body, { signal }).done;
  }

  /** Takes effect at once.
   * @param {string} speed */
  setSpeed(speed) {
    this.#speed = speed;
    this.#changePace?.({ speed });
  }

  /** Runs the job to its end. If the signal stops it, another call goes on from there.
   * @param {RunOptions<Name>} [options]
   * @returns {Promise<Jobs[Name]["output"]>} */
  async run({ onProgress, signal } = {}) {
    // A frame that is slow to draw is followed by as long a rest, or the frames would pile up and
    // the page stop answering. The last is always drawn.
    let restUntil = 0;
    /** @param {JobFrame<Jobs[Name]["progress"], Jobs[Name]["output"]>} frame */
    const onFrame = (frame) => {
      const began = performance.now();
      if ("rest" in frame && began < restUntil) return;
      onProgress?.(frame.progress);
      const ended = performance.now();
      restUntil = ended + (ended - began);
    };
    const givesWay = this.#isInBackground;
    const options = { signal, repeat: true, onFrame: onProgress && onFrame, givesWay };
    const { done, change } = this.#send("frame", { speed: this.#speed }, options);
    this.#changePace = change;
    this.#isRunning = true;
    const last = await done.finally(() => {
      if (this.#changePace === change) this.#isRunning = false;
    });
    if ("output" in last) return last.output;
    throw new ApiError("The core broke off a run before its end.");
  }

  /** Does something to the job, between two of its frames.
   * @template {keyof Controls & `${Name}.${string}`} Control
   * @param {Control} name
   * @param {Controls[Control]["request"]} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<Controls[Control]["reply"]>} */
  ask(name, body, signal) {
    return this.#send(name, body, { signal }).done;
  }

  /** Lets the core forget the job. One that cannot be reached has forgotten it already. */
  close() {
    if (this.#core?.isStarted) this.#send("close", null, {}).done.catch(() => {});
  }

  /** @param {Core} core */
  #moveTo(core) {
    if (core !== this.#core) this.close();
    this.#core = core;
  }

  /** @template T
   * @param {string} name
   * @param {unknown} body
   * @param {SendOptions<T>} options */
  #send(name, body, options) {
    this.#core ??= pool.forJob();
    return this.#core.send({ name, session: this.#id, body }, options);
  }
}

/** Runs a job flat out, from its start to its end.
 *
 * With `rank` it is background work, of which any amount may be asked for at once. Each worker takes
 * one such job at a time, that whose rank is then the lowest, and lets other work go before it.
 * @template {keyof Jobs} Name
 * @param {Name} name
 * @param {Jobs[Name]["request"]} request
 * @param {RunOptions<Name> & {rank?: () => number}} [options]
 * @returns {Promise<Jobs[Name]["output"]>} */
export function run(name, request, { rank, ...options } = {}) {
  /** @param {Core} [backgroundCore] */
  const work = (backgroundCore) => finish(new Session(name, backgroundCore), request, options);
  return rank ? inBackground(work, rank, options.signal) : work();
}

/** If the core loses the job, it starts again.
 * @template {keyof Jobs} Name
 * @param {Session<Name>} session
 * @param {Jobs[Name]["request"]} request
 * @param {RunOptions<Name>} options
 * @returns {Promise<Jobs[Name]["output"]>} */
async function finish(session, request, options) {
  try {
    await session.open(request, options.signal);
    return await session.run(options);
  } catch (error) {
    if (error instanceof ApiError && error.gone) return finish(session, request, options);
    session.close();
    throw error;
  }
}

/** A name for a session, which no other tab will have. */
export function newSession() {
  return Math.floor(Math.random() * 2 ** 52);
}

/** Makes signals for one job at a time: asking for the next aborts the last. */
export function oneAtATime() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
