// A run of the program until it stops, and what it typed.

import { Session, ask, oneAtATime } from "../../lib/api.js";
import { download, fill, h } from "../../lib/dom.js";
import { clock, counted } from "../../lib/format.js";
import { Problem, SPEEDS, WATCHING_SPEED, attempt, button, menu } from "../../ui/controls.js";
import { Paper } from "../../ui/paper.js";
import { TapeField } from "../../ui/tape-field.js";

/** @import { RunProgress, RunResult } from "#core" */
/** @import { Project } from "./project.js" */

export class RunPanel {
  #session = new Session("run");
  #nextSignal = oneAtATime();
  /** @type {string | null} */
  #chosenSpeed = null;
  /** The last that the core has said of the run. @type {RunProgress | null} */
  #progress = null;
  #name = "";
  /** That of the program which was run. @type {Project["checked"]["fingerprint"] | undefined} */
  #fingerprint;

  #tape = new TapeField("Run on this", () => this.onRun());
  #speed = menu("Speed", (speed) => {
    this.#chosenSpeed = speed;
    this.#session.setSpeed(speed);
  });
  #isRunning = false;
  #button = button("Run again", () => (this.#isRunning ? this.#stop() : this.onRun()));
  #csv = this.#downloadButton("Download the table", "csv");
  #svg = this.#downloadButton("Download the plot", "svg");
  #status = h("p", { class: "note" });
  #changed = h(
    "p",
    { class: "note", hidden: true },
    "The program has been changed since this run.",
  );
  #paper = new Paper();
  #problem = new Problem();
  element = h(
    "section",
    { class: "workshop-run section stack", hidden: true },
    h("h2", { tabindex: -1 }, "The run"),
    this.#tape.element,
    h("div", { class: "row" }, this.#speed.element, this.#button, this.#csv, this.#svg),
    this.#changed,
    this.#paper.element,
    this.#status,
    this.#problem.element,
  );

  /** @param {() => void} onRun Called when the visitor asks for another run. */
  constructor(onRun) {
    this.onRun = onRun;
  }

  /** What the visitor has put on the tape, as a link to The machine has it. */
  get linkedInput() {
    const { numbers, fen } = this.#tape.input;
    return { numbers: numbers ?? "", fen: fen ?? "" };
  }

  /** Forgets all about another program. */
  clear() {
    this.#nextSignal();
    this.element.hidden = true;
    this.#tape.show({ kind: "nothing" }, "");
    this.#chosenSpeed = null;
  }

  /** Says so if what is shown was typed by another version of the program.
   * @param {Project} project */
  compareWith({ checked }) {
    this.#changed.hidden = this.#fingerprint === checked.fingerprint;
  }

  /** @param {Project} project */
  async start(project) {
    const signal = this.#nextSignal();
    this.#fingerprint = project.checked.fingerprint;
    this.compareWith(project);
    this.element.hidden = false;
    this.#problem.clear();
    this.#progress = null;
    this.#name = project.draft.name.replace(/\.asm$/i, "");
    this.#paper.clear();
    fill(this.#status);
    this.#setRunning(true);
    try {
      const program = project.spec;
      const request = { program, based_on: project.draft.name, typed: this.#tape.input };
      const { wanted, tape, fen, has_curve } = await ask("run.input", request, signal);
      this.#tape.show(wanted);
      this.#tape.showRead(fen);
      const speed = this.#chosenSpeed ?? (has_curve ? WATCHING_SPEED : "max");
      this.#speed.show(SPEEDS, speed);
      this.#session.setSpeed(speed);
      await this.#session.open({ program, tape, fen }, signal);
      const onProgress = (/** @type {RunProgress} */ progress) => this.#show(progress);
      this.#finish(await this.#session.run({ onProgress, signal }));
    } catch (error) {
      this.#problem.show(error, this.onRun);
    }
    if (!signal.aborted) this.#setRunning(false);
  }

  /** @param {RunProgress} progress */
  #show(progress) {
    const isFirst = this.#progress === null;
    this.#progress = progress;
    this.#paper.show(progress.paper, true);
    const time = clock(progress.simulated_seconds * 1e6);
    fill(this.#status, `${counted(progress.orders, "order")}, ${time} of its time`);
    if (isFirst) this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {RunResult} [result] Absent if the visitor has stopped it. */
  #finish(result) {
    if (!this.#progress) return;
    const { ending, orders, simulated_seconds, failure, paper } = this.#progress;
    this.#paper.show(paper, false);
    fill(
      this.#status,
      `${ending} after ${counted(orders, "order")} and ${simulated_seconds.toFixed(6)} simulated seconds.`,
      result && ` R2 = ${result.r2}, R4 = ${result.r4}.`,
    );
    if (failure) this.#problem.show(failure);
  }

  #stop() {
    this.#nextSignal();
    this.#setRunning(false);
    this.#finish();
  }

  /** @param {boolean} isRunning */
  #setRunning(isRunning) {
    this.#isRunning = isRunning;
    fill(this.#button, isRunning ? "Stop the run" : "Run again");
    this.#csv.hidden = isRunning || !this.#progress;
    this.#svg.hidden = this.#csv.hidden || !this.#paper.hasPlot;
  }

  /** @param {string} label
   * @param {"csv" | "svg"} format */
  #downloadButton(label, format) {
    const control = button(label, () =>
      attempt(control, async () => {
        const text = await this.#session.ask(`run.${format}`, this.#paper.reading);
        download(`${this.#name}.${format}`, text);
      }),
    );
    return control;
  }
}
