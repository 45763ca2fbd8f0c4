// The machine: its console as a picture, on the debugger.
//
// #machine?program=chess&moves=d2d3,b6a4&at=1500.2&word=158&speed=real&scale=order
// The tape is a position (variant, fen, odds, moves), or `numbers` as for --numbers. In place of `at`,
// `branch=c6e4,f3e4` names the order at which a node of the search is scored. `changes` holds what the
// visitor has done to the machine on its way, as the core writes it. `play` holds the fields of the
// address in Play that led here, so that the scale leads back there.

import { ApiError, ask, run } from "../lib/api.js";
import { documents } from "../lib/documents.js";
import { fill, h } from "../lib/dom.js";
import { linkedGame } from "../lib/game.js";
import { programNamed } from "../lib/programs.js";
import { amend, go, link, oneOf, remember, route } from "../lib/router.js";
import { WATCHING_SPEED } from "../ui/controls.js";
import { term } from "../ui/glossary.js";
import { notify } from "../ui/notices.js";
import { Console } from "./machine/console.js";
import { RUN_SPEEDS, USUAL_SPEED } from "./machine/controls.js";
import { tetrads } from "./machine/parts.js";
import { linkedMoment, momentText, saveFor, savedFor } from "./machine/place.js";
import { ProgramMenu } from "./machine/programs.js";
import { isRungKey } from "./machine/scale.js";
import { paramsFor } from "./workshop/address.js";

/** @import { ChosenGame, DebugAction, DebugFrame, DebugListing, Moment } from "#core" */
/** @import { LinkParams, Params } from "../lib/router.js" */
/** @import { View } from "../lib/types.js" */
/** @import { Machine } from "./machine/heights.js" */

const USUAL_PROGRAM = "chess";
const USUAL_RUNG = "branch";
/** A first visitor finds the chess program in mid-thought, about to weigh a line four plies long.
 * @type {{at: Moment, action: DebugAction}} */
const FIRST_SIGHT = { at: [400_000, 0], action: { command: "until ply4.compare" } };
/** In a run, the least time between two changes of the address, in milliseconds. */
const ADDRESS_GAP = 400;

const STARTED_AFRESH =
  "The program has been edited, so it starts afresh, without what you had set in the machine.";

const introduction = () =>
  h(
    "div",
    {},
    h("h1", {}, "The machine"),
    h(
      "p",
      { class: "prose" },
      "This is MANIAC I with time in your hands. Run it and watch, or take it one ",
      term("order"),
      " at a time, forwards or backwards. Nothing that you press can harm it.",
    ),
  );

/** @param {DebugListing} listing */
const creditFor = ({ provenance, caveat }) => [
  `${provenance}. ${caveat ?? ""} What each register is for is recalled by a language model from `,
  "the machine's manual, and the phases are estimated. ",
  h("a", { href: link("evidence", { section: "facts" }), class: "no-kiosk" }, "See the evidence."),
];

/** The program that a link names, or else the one that plays its game.
 * @param {Params} params
 * @param {ChosenGame | null} game
 * @param {AbortSignal} signal */
async function programOf(params, game, signal) {
  if (params.program || !game) return params.program || USUAL_PROGRAM;
  return (await ask("games.view", { game }, signal)).program;
}

/** A link that names a program and no more opens its sample position, if it has one. One that names
 * a moment but no position is of the game's start.
 * @param {Params} params
 * @param {AbortSignal} signal
 * @returns {Promise<Params>} */
async function withSample(params, signal) {
  const { program, numbers, at, branch, changes } = params;
  const particulars = [numbers, at, branch, changes, ...Object.values(linkedGame(params))];
  if (!program || particulars.some(Boolean)) return params;
  const request = { program: programNamed(program), based_on: "", typed: {} };
  const { wanted, fen } = await ask("run.input", request, signal);
  return fen && wanted.kind === "position" && fen !== wanted.start ? { ...params, fen } : params;
}

/** @param {DebugFrame | undefined} frame */
const usualSpeed = (frame) => (frame?.paper.curve ? WATCHING_SPEED : USUAL_SPEED);

/** @param {unknown} error Whether a link is at fault, and not the server or a change of view. */
const isBadLink = (error) =>
  !(error instanceof DOMException || (error instanceof ApiError && error.isUnreachable));

/** @returns {View} */
export function machineView() {
  /**
   * @typedef {object} Opened The machine that the core holds.
   * @property {LinkParams} subject The program and its input, as a link names them.
   * @property {Machine} machine The same as the core was given them, which differs after an edit.
   * @property {{at?: string, changes?: string, word?: string}} place As last put in the address.
   * @property {string} stored Its breakpoints as they were last loaded or stored, as JSON.
   */
  /** @type {Opened | undefined} */
  let opened;
  let lastRecorded = -Infinity;

  const programs = new ProgramMenu((program) => go("machine", { program }));
  const edit = h("a", { class: "button no-kiosk" }, "Edit it");
  const machine = new Console(record);
  const { session, heights, controls, problem } = machine;
  const unkept = h(
    "p",
    { class: "note", hidden: true },
    "This browser will not store your breakpoints, so a reload will lose them.",
  );
  const waiting = h("p", { class: "note", role: "status" });
  const credit = h("p", { class: "note" });
  const element = h(
    "div",
    {},
    h(
      "div",
      { class: "debug-heading" },
      introduction(),
      h("div", { class: "debug-program" }, programs.element, edit),
    ),
    problem.element,
    waiting,
    machine.element,
    unkept,
    credit,
  );

  // An edit in another tab is taken up when the visitor comes back to this one.
  function takeUpEdit() {
    if (route().view === "machine" && route().params.program?.startsWith("saved:")) amend({});
  }
  documents.onChange(({ isFromOtherTab }) => {
    if (!isFromOtherTab) return;
    if (document.hasFocus()) takeUpEdit();
    else addEventListener("focus", takeUpEdit, { once: true });
  });

  /** @param {string} program */
  function showProgram(program) {
    edit.href = link("workshop", paramsFor(program));
    return programs.show(program);
  }

  /** Puts the frame's place in the address. Breakpoints are stored only when they have changed.
   * @param {DebugFrame} frame */
  function record(frame) {
    if (!opened) return;
    const { status, moment, changes, word, saved } = frame;
    const isNews = changes !== (opened.place.changes ?? "");
    if (status.is_running && !isNews && performance.now() - lastRecorded < ADDRESS_GAP) return;
    lastRecorded = performance.now();
    opened.place = { at: momentText(moment), word: tetrads(word.address), changes };
    const speed = controls.speed !== usualSpeed(frame) && controls.speed;
    const scale = machine.rung !== USUAL_RUNG && machine.rung;
    const { at, word: address } = opened.place;
    const { play } = heights;
    remember("machine", { ...opened.subject, at, word: address, speed, scale, changes, play });
    const points = JSON.stringify(saved);
    if (points === opened.stored) return;
    opened.stored = points;
    unkept.hidden = saveFor(opened.subject, saved);
  }

  /** Reads one field of a link. If that fails, the reason is shown and the rest of the link still opens.
   * @template T
   * @param {() => T | Promise<T>} read */
  async function leniently(read) {
    try {
      return await read();
    } catch (error) {
      if (!isBadLink(error)) throw error;
      problem.show(error);
    }
  }

  /** The speed and the rung, which need no other machine.
   * @param {Params} params */
  async function showSettings(params) {
    const speeds = [...new Set([USUAL_SPEED, ...RUN_SPEEDS.map(([speed]) => speed)])];
    const speed = params.speed && (await leniently(() => oneOf(params, "speed", speeds)));
    controls.showSpeed(speed || usualSpeed(session.frame));
    const rung = params.scale ?? USUAL_RUNG;
    machine.rung = isRungKey(rung) ? rung : USUAL_RUNG;
    if (!isRungKey(rung))
      problem.show(`The link has scale=${rung}; expected a rung, such as order.`);
  }

  /** The link's numbers, if they can be punched.
   * @param {Params} params
   * @param {AbortSignal} signal */
  async function numbersOf({ numbers }, signal) {
    if (!numbers) return undefined;
    await ask("run.check", { numbers }, signal);
    return numbers;
  }

  /** @param {Params} params
   * @param {Machine} wanted
   * @param {AbortSignal} signal
   * @returns {Promise<Moment | undefined>} */
  async function momentOf({ at, branch }, wanted, signal) {
    if (at !== undefined) return linkedMoment(at);
    if (!branch) return undefined;
    machine.element.hidden = true;
    fill(waiting, "Running the search, to find the order at which that position is scored…");
    const { orders } = await run("descend", { ...wanted, branch: branch.split(",") }, { signal });
    return [orders, 0];
  }

  /** @param {Params} given
   * @param {AbortSignal} signal */
  async function open(given, signal) {
    await showProgram(given.program || machine.program || USUAL_PROGRAM);
    const params = await withSample(given, signal);
    const linked = linkedGame(params);
    const game = Object.values(linked).some(Boolean) ? linked : null;
    const program = await programOf(params, game, signal);
    await showProgram(program);
    const numbers = await leniently(() => numbersOf(params, signal));
    signal.throwIfAborted();
    const subject = { program, ...linked, numbers };
    const wanted = { program: programNamed(program), game, numbers };
    await showSettings(params);
    heights.comeFrom(params.play);

    const isSame = JSON.stringify(wanted) === JSON.stringify(opened?.machine);
    const isSameLink = link("", subject) === link("", opened?.subject);
    const place = opened?.place;
    const isHere = place?.at === params.at && (place?.changes ?? "") === (params.changes ?? "");
    if (!(isSame && isSameLink && isHere && session.frame)) {
      // After an edit, the old count of orders and the old addresses mean nothing.
      const wasEdited = opened !== undefined && isSameLink && !isSame;
      await load(wasEdited ? { program } : params, subject, wanted, signal);
      if (wasEdited && params.changes) problem.show(STARTED_AFRESH);
      if (!params.speed) controls.showSpeed(usualSpeed(session.frame));
    } else {
      if (!heights.isOpen && session.listing) heights.open(wanted, session.listing);
      if (params.word !== place?.word) await chooseWord(params.word);
    }
    machine.tape.open(params.numbers ?? "");
    if (session.frame) record(session.frame);
    machine.draw();
  }

  /** @param {Params} params
   * @param {LinkParams} subject
   * @param {Machine} wanted
   * @param {AbortSignal} signal */
  async function load(params, subject, wanted, signal) {
    opened = undefined;
    heights.close();
    session.close();
    controls.stopStepping();
    const isFirstSight = Object.keys(params).every((name) => ["kiosk", "idle"].includes(name));
    const linkedAt = await leniently(() => momentOf(params, wanted, signal));
    const at = isFirstSight ? FIRST_SIGHT.at : linkedAt;
    signal.throwIfAborted();
    fill(waiting);
    machine.program = String(subject.program);
    const request = { ...wanted, at, saved: savedFor(subject) };
    const { changes } = params;
    const { listing, has_lost_points } = await session
      .open({ ...request, changes })
      .catch(async (error) => {
        if (!changes || !isBadLink(error)) throw error;
        const unchanged = await session.open(request);
        problem.show(error);
        return unchanged;
      });
    signal.throwIfAborted();
    if (has_lost_points)
      notify(
        "The program has changed, and some of its breakpoints or watchpoints must be set again.",
      );
    fill(credit, creditFor(listing));
    if (isFirstSight) {
      await session.settled();
      await machine.act(FIRST_SIGHT.action);
    }
    await chooseWord(params.word);
    signal.throwIfAborted();
    heights.open(wanted, listing);
    // Points that have followed an edit are stored anew, so that they outlast a reload.
    const { saved } = session.frame ?? {};
    const isOutdated = request.saved && request.saved.fingerprint !== saved?.fingerprint;
    opened = {
      subject,
      machine: wanted,
      place: {},
      stored: isOutdated ? "" : JSON.stringify(saved),
    };
  }

  /** @param {string | undefined} word */
  async function chooseWord(word) {
    if (!word) return;
    await leniently(() => {
      if (/^[0-3]?[\da-f]{1,2}$/i.test(word)) return session.act({ select: `0x${word}` });
      throw new Error(`The link has word=${word}; expected an address, from 000 to 3FF.`);
    });
  }

  /** @type {View["show"]} */
  async function show(params, signal) {
    problem.clear();
    try {
      await open(params, signal);
    } catch (error) {
      if (signal.aborted) return;
      opened = undefined;
      machine.close();
      fill(waiting);
      fill(credit);
      throw error;
    }
  }

  /** A run that nobody can see would only take the time of the other views. */
  function hide() {
    controls.stopStepping();
    heights.close();
    if (session.frame?.status.is_running) machine.act("interrupt");
  }

  return { element, show, hide };
}
