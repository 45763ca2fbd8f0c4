// The line to one debugger in the core: it sends actions, and follows whatever they set running.

import { ApiError, Session, oneAtATime } from "../../lib/api.js";

/** @import { DebugAction, DebugFrame, DebugListing, DebugReply, DebugRequest } from "#core" */

/** Carries out an action, and shows any refusal.
 * @typedef {(action: DebugAction) => Promise<unknown>} Act */

/** @param {unknown} error */
const isGone = (error) => error instanceof ApiError && error.gone;

export class DebugSession {
  #session = new Session("debug");
  #nextSignal = oneAtATime();
  /** Aborted when another machine is opened. */
  #signal = this.#nextSignal();
  /** @type {DebugRequest | undefined} */
  #request;
  /** Actions are sent one at a time, so that none overtakes another. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #following;
  /** @type {DebugListing | undefined} */
  listing;
  /** The latest. @type {DebugFrame | undefined} */
  frame;

  /** @param {(frame: DebugFrame) => void} onFrame
   * @param {(error: unknown) => void} onFailure For a run that could not be followed. */
  constructor(onFrame, onFailure) {
    this.onFrame = onFrame;
    this.onFailure = onFailure;
  }

  /** Drops the machine, and all that waits for it. */
  close() {
    this.#signal = this.#nextSignal();
    this.frame = undefined;
    this.#following = undefined;
  }

  /** The core keeps the breakpoints of the last machine, if this is a version of its program.
   * @param {DebugRequest} request */
  async open(request) {
    const hadOne = this.#request !== undefined;
    this.close();
    const signal = this.#signal;
    const reopened = () =>
      this.#session.ask("debug.reopen", request, signal).catch((error) => {
        if (!isGone(error)) throw error;
        return this.#start(request, signal);
      });
    const opening = await (hadOne ? reopened() : this.#start(request, signal));
    this.#request = request;
    this.listing = opening.listing;
    this.#take(opening.frame);
    return opening;
  }

  /** Gives the first reply. What the action set running may go on.
   * @param {DebugAction} action
   * @returns {Promise<DebugReply>} */
  act(action) {
    const signal = this.#signal;
    const send = () => this.#session.ask("debug.act", action, signal);
    const reply = this.#queue.then(async () => {
      const reply = await send().catch(async (error) => {
        if (!isGone(error)) throw error;
        const frame = await this.#recover(signal);
        // A long way back to where the machine stood must not hold up the Stop button.
        const mustWait = frame.status.is_running && action !== "interrupt";
        return mustWait ? { frame, output: "", listed: null, repeats: false } : send();
      });
      this.#take(reply.frame);
      return reply;
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** Waits until nothing is running. */
  async settled() {
    await this.#following;
    return this.frame;
  }

  /** The whole lines that `line` could become.
   * @param {string} line
   * @returns {Promise<string[]>} */
  complete(line) {
    return this.#session.ask("debug.complete", line).catch(() => []);
  }

  /** @param {DebugRequest} request
   * @param {AbortSignal} signal */
  async #start(request, signal) {
    await this.#session.open(request, signal);
    return this.#session.ask("debug.show", null, signal);
  }

  /** The core has lost the session, so it is brought back from the last frame.
   * @param {AbortSignal} signal */
  async #recover(signal) {
    if (!this.#request) throw new Error("No program is loaded.");
    const last = this.frame;
    const place = last && { saved: last.saved, at: last.moment, changes: last.changes || null };
    const request = { ...this.#request, ...place };
    const { frame } = await this.#start(request, signal);
    this.frame = undefined;
    this.#take(frame);
    return frame;
  }

  /** @param {DebugFrame} frame */
  #take(frame) {
    if (frame.serial > (this.frame?.serial ?? 0)) {
      this.frame = frame;
      this.#session.setSpeed(frame.speed);
      this.onFrame(frame);
    }
    if (this.frame?.status.is_running) this.#following ??= this.#follow(this.#signal);
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    const onProgress = this.#take.bind(this);
    try {
      while (this.frame?.status.is_running) {
        await this.#session.run({ onProgress, signal }).catch((error) => {
          if (!isGone(error)) throw error;
          return this.#recover(signal);
        });
      }
    } catch (error) {
      if (!signal.aborted) this.onFailure(error);
    }
    if (!signal.aborted) this.#following = undefined;
  }
}
