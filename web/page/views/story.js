// The story of 1956, in about ninety seconds. It is what a first visitor sees.
//
// #story?scene=queen    begins at that scene; `paused=1` holds it still
// #story?kiosk=1        for a gallery: it loops, and see lib/kiosk.js
// #story?pace=10        tells it that many times as fast, to try out an installation

import { fill, h, set } from "../lib/dom.js";
import { amend, isKiosk, link, oneOf, remember, wholeNumber } from "../lib/router.js";
import { Problem, button } from "../ui/controls.js";
import { thoughts, timedWin } from "./story/facts.js";
import { INVITATION, SCENES } from "./story/scenes.js";
import { Showing } from "./story/showing.js";
import { transcript } from "./story/transcript.js";

/** @import { Params } from "../lib/router.js" */
/** @import { View } from "../lib/types.js" */
/** @import { Scene } from "./story/scenes.js" */

const FASTEST_PACE = 10_000;
const PATIENCE_MILLISECONDS = 400;
const WAITING = "The emulator is working out the next scene…";
const SCENE_NAMES = SCENES.map((scene) => scene.name);

const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @returns {View} */
export function storyView() {
  const problem = new Problem();
  const picture = h("div", { class: "plate" });
  const words = h("div", { class: "words" });
  const steps = SCENES.map((scene) =>
    h("button", { type: "button", "aria-label": scene.title, onclick: () => step(scene) }),
  );
  const back = button("Back", () => stepBy(-1));
  const pause = button("Pause", () => amend({ paused: isPaused() ? 0 : 1 }), { class: "pause" });
  const next = button("Next", () => stepBy(1));
  const waiting = h("p", { class: "waiting", role: "status" });
  const touch = h("p", { class: "touch" }, "Touch the picture to play");
  const ways = h("p", { class: "ways" });
  const text = h("div");
  const asText = h(
    "details",
    { class: "as-text" },
    h("summary", {}, "Read the story as text"),
    text,
  );
  asText.ontoggle = () => asText.open && drawText();
  const element = h(
    "div",
    { class: "story" },
    h("h1", { class: "unseen" }, "The story of the machine that played chess in 1956"),
    problem.element,
    h(
      "section",
      { class: "console stage", "aria-label": "The story, scene by scene" },
      picture,
      words,
      waiting,
      h(
        "div",
        { class: "transport" },
        h("div", { class: "row" }, back, pause, next),
        h("div", { class: "steps", role: "group", "aria-label": "Scenes" }, steps),
        touch,
      ),
    ),
    ways,
    asText,
  );

  /** The fields of the address, with the scene that the telling has reached. @type {Params} */
  let place = {};
  /** @type {Showing | undefined} */
  let showing;
  /** Aborts when the address next changes. */
  let signal = AbortSignal.abort();

  const sceneNow = () => SCENES[SCENE_NAMES.indexOf(oneOf(place, "scene", SCENE_NAMES))];
  /** With reduced motion, a gallery's story still goes from one still scene to the next. */
  const isPaused = () => (place.paused ? place.paused !== "0" : wantsStillness() && !isKiosk());

  /** One who steps has taken over from the clock.
   * @param {Scene} scene */
  const step = (scene) => amend({ scene: scene.name, paused: 1 });

  /** @param {number} count */
  const stepBy = (count) => step(SCENES[SCENES.indexOf(sceneNow()) + count] ?? sceneNow());

  // In a gallery a touch anywhere on the picture leads on, since few will look for a button.
  picture.onclick = ({ target }) => {
    const isOnLink = target instanceof Element && target.closest("a");
    if (isKiosk() && !isOnLink) step(INVITATION);
  };

  async function drawText() {
    try {
      fill(text, await transcript());
    } catch (error) {
      problem.show(error, drawText);
    }
  }

  /** @param {Scene} scene */
  function drawControls(scene) {
    const index = SCENES.indexOf(scene);
    const isOver = scene === INVITATION && !isKiosk();
    touch.hidden = !isKiosk() || scene === INVITATION;
    set(back, { "aria-disabled": index === 0 });
    set(next, { "aria-disabled": scene === INVITATION });
    fill(pause, isPaused() ? "Play" : "Pause").hidden = isOver;
    // Captions that change by themselves would talk over whatever else is being read.
    set(words, { "aria-live": isPaused() ? "polite" : "off" });
    steps.forEach((each, at) => {
      set(each, { "aria-current": at === index ? "step" : null });
      each.style.setProperty("--told", at < index ? "1" : "0");
    });
    fill(
      ways,
      h("span", {}, "The program of 1956 is lost, and the one that runs here is a reconstruction."),
      h("a", { href: link("games") }, "See the games"),
      h("a", { href: link("play") }, "Play against it"),
    );
  }

  /** Says why the stage stands still, if a scene's figures are slow to come.
   * @template T
   * @param {Promise<T>} work
   * @param {AbortSignal} signal */
  async function whileWaiting(work, signal) {
    const timer = setTimeout(() => signal.aborted || fill(waiting, WAITING), PATIENCE_MILLISECONDS);
    const result = await work.finally(() => {
      clearTimeout(timer);
      if (!signal.aborted) fill(waiting);
    });
    signal.throwIfAborted();
    return result;
  }

  /** Puts the scene of the address on the stage, unless it is there already.
   * @param {AbortSignal} signal */
  async function stage(signal) {
    const scene = sceneNow();
    drawControls(scene);
    if (showing?.scene !== scene) {
      const built = await whileWaiting(scene.build(), signal);
      showing?.close();
      const bar = steps[SCENES.indexOf(scene)];
      showing = new Showing(scene, built.picture, (share) => {
        bar.style.setProperty("--told", String(share));
      });
      set(element, { "data-scene": scene.name });
      fill(picture, built.picture.element);
      fill(words, h("h2", {}, scene.title), h("p", {}, built.caption), built.aside);
    }
    return showing;
  }

  /** Tells the story from the scene of the address on, until the address changes.
   * @param {AbortSignal} signal */
  async function tell(signal) {
    const pace = wholeNumber(place, "pace", FASTEST_PACE) || 1;
    for (;;) {
      const current = await stage(signal);
      // Later scenes' figures are worked out while this one is read; the longest only for a visitor who
      // has stayed beyond the first. A scene that needs them says so if they fail.
      (current.scene === SCENES[0] ? thoughts : timedWin)().catch(() => {});
      if (isPaused()) return current.hold(signal);
      await current.play({ pace, isStill: wantsStillness(), signal });
      const following = SCENES[SCENES.indexOf(current.scene) + 1];
      if (!following && !isKiosk()) return;
      place = { ...place, scene: (following ?? SCENES[0]).name };
      remember("story", place);
    }
  }

  function start() {
    problem.clear();
    fill(waiting);
    tell(signal).catch((error) => problem.show(error, start));
  }

  return {
    element,
    show(params, untilNext) {
      oneOf(params, "scene", SCENE_NAMES);
      place = params;
      signal = untilNext;
      start();
    },
    hide() {
      showing?.close();
      showing = undefined;
      asText.open = false;
    },
  };
}
