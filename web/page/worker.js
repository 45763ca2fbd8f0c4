// Carries requests to a core, and paces runs, off the page's thread. Timers here keep their rate in
// a hidden tab. It is a classic script with no imports, since a page opened from a disk can start no
// other kind. `cargo page` puts wasm-bindgen's glue before it.

/** @import { Errand, Message, Reply } from "./lib/core.js" */

/** @typedef {(request: string) => string | Promise<string>} Answerer */

/** The least time between two frames sent to the page, in milliseconds. */
const FRAME_GAP = 30;
/** An errand that gives way rests this many times as long as it worked, so that it still gets on. */
const GIVING_WAY = 4;

const NO_WEBASSEMBLY =
  "The emulator could not start: this browser is too old, or it or this site forbids WebAssembly. " +
  "Save a copy of the page, by the button at its foot, and open that in an up-to-date browser.";

/** The core cannot be had. Without a message, it is the server that has gone. */
class Unreachable extends Error {}

/** @type {Promise<Answerer>} */
let core;
/** @type {Map<number, Errand>} */
const errands = new Map();
/** The errands that are running flat out, and do not give way. @type {Set<number>} */
const urgent = new Set();

/** Asks the server's core of that number one thing at a time, so that requests keep their order.
 * @param {number} number
 * @returns {Answerer} */
function serverCore(number) {
  /** @param {string} request */
  async function post(request) {
    const headers = { "Content-Type": "application/json" };
    try {
      const response = await fetch(`api?${number}`, { method: "POST", headers, body: request });
      const text = await response.text();
      return response.ok ? text : JSON.stringify({ error: text });
    } catch {
      throw new Unreachable();
    }
  }
  let last = Promise.resolve("");
  return (request) => {
    last = last.then(() => post(request));
    return last;
  };
}

/** @param {string} packed The WebAssembly, in gzip and then base64.
 * @returns {Promise<Answerer>} */
async function ownCore(packed) {
  try {
    const characters = atob(packed);
    const bytes = new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
    // WebKit's workers cannot read a Blob when the page is on a disk.
    const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
    await wasm_bindgen({ module_or_path: await new Response(unpacked).arrayBuffer() });
    return wasm_bindgen.answer;
  } catch (error) {
    throw new Unreachable(`${NO_WEBASSEMBLY} (${error})`);
  }
}

/** One channel serves every wait. With one for each, runs stalled in WebKit. */
const alarm = new MessageChannel();
/** @type {(() => void)[]} */
const resting = [];
alarm.port1.onmessage = () => resting.shift()?.();

/** Waits, and lets messages in. A timer would make a wait of 0 into one of 4 ms.
 * @param {number} milliseconds
 * @returns {Promise<void>} */
function rest(milliseconds) {
  if (milliseconds > 0) return new Promise((resolve) => setTimeout(resolve, milliseconds));
  return new Promise((resolve) => {
    resting.push(resolve);
    alarm.port2.postMessage(null);
  });
}

/** Sends an errand's request, again and again for as long as the answer has a `rest`.
 * @param {number} id
 * @param {Errand} errand */
async function work(id, { request, repeat, isWatched, givesWay }) {
  const answer = await core;
  let lastSent = -Infinity;
  while (errands.has(id)) {
    const now = performance.now();
    if (repeat) Object.assign(request.body ?? {}, { now });
    /** @type {Omit<Reply, "id"> & {ok?: {rest?: number}}} */
    const reply = JSON.parse(await answer(JSON.stringify(request)));
    const due = repeat ? reply.ok?.rest : undefined;
    const more = due !== undefined;
    if (!more || (isWatched && now - lastSent >= FRAME_GAP)) {
      postMessage({ ...reply, id, more });
      lastSent = now;
    }
    if (!more) return;

    if (due === 0 && !givesWay) urgent.add(id);
    else urgent.delete(id);
    const spent = performance.now() - now;
    await rest(givesWay && urgent.size > 0 ? GIVING_WAY * spent : due - spent);
  }
}

/** @param {number} id
 * @param {Errand} errand */
async function carry(id, errand) {
  errands.set(id, errand);
  try {
    await work(id, errand);
  } catch (cause) {
    const failed = `The emulator failed, and will be started afresh: ${cause}`;
    const error = cause instanceof Unreachable ? cause.message || undefined : failed;
    postMessage({ id, error, broken: true });
  } finally {
    errands.delete(id);
    urgent.delete(id);
  }
}

self.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
  if ("wasm" in data) core = ownCore(data.wasm);
  else if ("number" in data) core = Promise.resolve(serverCore(data.number));
  else if ("stop" in data) errands.delete(data.stop);
  else if ("change" in data) Object.assign(errands.get(data.change)?.request.body ?? {}, data.body);
  else carry(data.id, data.errand);
};
