// Going through the search: the buttons, the sentence for each step, and the counts so far.

import { fill, h, set } from "../../lib/dom.js";
import { thousands } from "../../lib/format.js";
import { button } from "../../ui/controls.js";
import { Stepper } from "../../ui/stepper.js";

/** @import { TreeLesson } from "#core" */

/** How long a step stays when they are played: a pause, and so much for each letter of its sentence. */
const PAUSE = 700;
const PER_LETTER = 14;

export class Steps {
  /** @type {TreeLesson["steps"]} */
  #steps = [];
  #at = 0;
  #isPlaying = false;
  #timer = 0;
  #onStep;
  #onPress;

  #stepper = new Stepper(
    (step) => this.#go(step),
    ["Start of the search", "Previous step", "Next step", "End of the search"],
  );
  #play = button("Play", () => (this.#isPlaying ? this.pause() : this.#start()), {
    class: "primary lookahead-play",
  });
  #nextCut = button("Next cut-off", () => {
    if (this.#comingCut() !== -1) this.#go(this.#comingCut());
  });
  #list = h("ol", { start: 0 });

  controls = h("div", { class: "row" }, this.#play, this.#stepper.element, this.#nextCut);
  sentence = h("p", { class: "lookahead-sentence", role: "status" });
  counts = h("dl", { class: "lookahead-counts" });
  transcript = h("details", {}, h("summary", {}, "Read every step"), this.#list);

  /** @param {(step: number) => void} onStep
   * @param {() => void} onPress Called when the visitor, and not the clock, takes a step. */
  constructor(onStep, onPress) {
    this.#onStep = onStep;
    this.#onPress = onPress;
    this.transcript.addEventListener("toggle", () => this.#showTranscript());
  }

  get isAtEnd() {
    return this.#at === this.#steps.length - 1;
  }

  /** @param {TreeLesson} lesson
   * @param {boolean} hasCutOffs */
  show({ steps, step, plain }, hasCutOffs) {
    this.#steps = steps;
    this.#at = step;
    const now = steps[step];
    this.#stepper.show(step, steps.length - 1);
    set(this.#nextCut, { hidden: !hasCutOffs, "aria-disabled": this.#comingCut() === -1 });
    fill(this.sentence, now.sentence).dataset.kind = now.kind;

    /** @type {(name: string, value: string) => HTMLElement} */
    const count = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
    fill(
      this.counts,
      count("Step", `${step} of ${steps.length - 1}`),
      count("Leaves weighed", `${now.leaves} of ${plain.leaves}`),
      hasCutOffs && count("Leaves cut off", String(now.pruned_leaves)),
      count("Orders so far", thousands(now.orders)),
      count("Time so far", `${now.simulated_seconds.toFixed(2)} s`),
    );
    this.#showTranscript();

    clearTimeout(this.#timer);
    if (this.isAtEnd) this.pause();
    if (!this.#isPlaying) return;
    this.#timer = setTimeout(
      () => this.#onStep(step + 1),
      PAUSE + PER_LETTER * now.sentence.length,
    );
  }

  pause() {
    clearTimeout(this.#timer);
    this.#isPlaying = false;
    fill(this.#play, "Play");
  }

  #start() {
    this.#isPlaying = true;
    fill(this.#play, "Pause");
    this.#onPress();
    this.#onStep(this.isAtEnd ? 0 : this.#at + 1);
  }

  /** @param {number} step */
  #go(step) {
    this.pause();
    // A second press may come before this step is drawn.
    this.#at = step;
    this.#stepper.show(step, this.#steps.length - 1);
    this.#onPress();
    this.#onStep(step);
  }

  #comingCut() {
    return this.#steps.findIndex(({ kind }, index) => kind === "cut_off" && index > this.#at);
  }

  #showTranscript() {
    const steps = this.transcript.open ? this.#steps : [];
    fill(
      this.#list,
      steps.map(({ sentence }) => h("li", {}, sentence)),
    );
  }
}
