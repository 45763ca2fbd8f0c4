// The address, as `#view?name=value&…`. A link without `v` is of version 1.

import { address, pushAddress, replaceAddress, writeAddressNow } from "./address.js";

/**
 * @typedef {Record<string, string>} Params
 * @typedef {Record<string, string | number | false | null | undefined>} LinkParams
 * @typedef {{view: string, params: Params}} Route
 */

export const LINK_VERSION = 1;

/** @type {(route: Route) => void} */
let showRoute = () => {};
/** @type {(route: Route) => void} */
let recordRoute = () => {};
/** @type {Set<() => void>} */
const leaveListeners = new Set();
/** The view that an empty address stands for. */
let homeView = "";
/** The address that the page was last drawn from, or that its view last recorded. */
let addressShown = "";
let isShowDue = false;
/** On a public screen, the fields that every address keeps. @type {LinkParams | undefined} */
let kioskFields;

/** Whether this is a public screen. It is so from the first address that has `kiosk=1`. */
export const isKiosk = () => kioskFields !== undefined;

/** What follows the `?` of an address. Empty values are left out.
 * @param {LinkParams} params */
export function fieldsOf(params) {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return String(query).replace(/%2C|%2F|%3D|%3A/g, decodeURIComponent);
}

/** An `href`.
 * @param {string} view
 * @param {LinkParams} [params] */
export function link(view, params = {}) {
  const fields = fieldsOf(view ? { ...params, ...kioskFields } : params);
  return `#${view}${fields && "?"}${fields}`;
}

/** @returns {Route} */
export function route(hash = address()) {
  const [view, ...query] = hash.slice(1).split("?");
  const params = Object.fromEntries(new URLSearchParams(query.join("?")));
  return { view: view || homeView, params };
}

/** Goes somewhere, and shows it even if the address was that already. Back returns.
 * @param {string} view
 * @param {LinkParams} [params] */
export function go(view, params = {}) {
  leave();
  advanceAddress(link(view, params));
  showSoon();
}

/** Changes some fields of the address, and has the view drawn from it again. Null removes a field.
 * @param {LinkParams} changes
 * @param {{push?: boolean}} [options] With `push`, Back undoes it. */
export function amend(changes, { push = false } = {}) {
  const { view, params } = route();
  const change = push ? advanceAddress : replaceAddress;
  const hash = link(view, { ...params, ...changes });
  if (hash !== link(view, params)) leave();
  change(hash);
  showSoon();
}

/** Records where a view now is, without adding to the history or showing it anew.
 * @param {string} view
 * @param {LinkParams} params */
export function remember(view, params) {
  // What the view says is of an address that has just been left.
  if (isShowDue || address() !== addressShown) return;
  const hash = link(view, params);
  recordRoute(route(hash));
  if (![view, ""].includes(route().view)) return;
  replaceAddress(hash);
  addressShown = hash;
}

/** Puts another address in place of one that names nothing, as its view is being shown instead.
 * @param {string} view */
export function redirect(view) {
  replaceAddress(link(view));
  addressShown = address();
}

/** A public screen keeps no history, or Back would lead to the last visitor's game.
 * @param {string} hash */
function advanceAddress(hash) {
  if (isKiosk()) replaceAddress(hash);
  else pushAddress(hash);
}

function leave() {
  for (const listener of leaveListeners) listener();
}

/** The caller finishes first, so that no view is asked to draw while it is drawing. */
function showSoon() {
  if (!isShowDue) queueMicrotask(showNow);
  isShowDue = true;
}

function showNow() {
  isShowDue = false;
  addressShown = address();
  const shown = route();
  if (shown.params.kiosk === "1")
    kioskFields = { kiosk: 1, idle: shown.params.idle ?? kioskFields?.idle };
  showRoute(shown);
}

/** Calls `show` now, and whenever the address changes other than by `remember`.
 * @param {string} home The view of an empty address.
 * @param {(route: Route) => void} show */
export function onRoute(home, show) {
  homeView = home;
  showRoute = show;
  addEventListener("hashchange", leave);
  addEventListener("hashchange", showNow);
  addEventListener("beforeunload", writeAddressNow);
  showNow();
}

/** Calls `listener` as an address is left, before anything is said or drawn of the next.
 * @param {() => void} listener
 * @param {AbortSignal} [signal] Ends the calls. */
export function onLeave(listener, signal) {
  leaveListeners.add(listener);
  signal?.addEventListener("abort", () => leaveListeners.delete(listener));
}

/** @param {(route: Route) => void} record Called for each `remember`. */
export function onRemember(record) {
  recordRoute = record;
}

/** A parameter that must be one of `choices`, and is the first of them if absent.
 * @template {string} T
 * @param {Params} params
 * @param {string} name
 * @param {readonly T[]} choices */
export function oneOf(params, name, choices) {
  const chosen = choices.find((choice) => choice === (params[name] ?? choices[0]));
  if (chosen !== undefined) return chosen;
  throw new Error(`The link has ${name}=${params[name]}; expected ${choices.join(", ")}.`);
}

/** A parameter that must be a whole number from 0 to `most`, and is 0 if absent.
 * @param {Params} params
 * @param {string} name
 * @param {number} most */
export function wholeNumber(params, name, most) {
  const text = params[name] ?? "0";
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`The link has ${name}=${text}; expected a number from 0 to ${most}.`);
}
