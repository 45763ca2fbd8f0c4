// The search tree, opened branch by branch: a column of moves for each ply, the position reached,
// and a drawing.
// Each branch is read from the machine by running the thought again.

import { oneAtATime, run } from "../lib/api.js";
import { fill, h, reveal, set } from "../lib/dom.js";
import { clock, thousands } from "../lib/format.js";
import { link } from "../lib/router.js";
import { Board } from "./board.js";
import { aboutBranch, branchRow } from "./branch.js";
import { Problem, button } from "./controls.js";
import { micros } from "./decision.js";
import { DrawnTree } from "./drawn-tree.js";
import { term } from "./glossary.js";
import { Oddities } from "./oddities.js";

/** @import { Branch, ThinkProgress, ThinkRequest, ThinkResult } from "#core" */

/**
 * @typedef {object} Subject
 * @property {ThinkRequest} question
 * @property {boolean} flipped Whether Black is at the bottom.
 * @property {import("../lib/router.js").LinkParams} machine The same thought's address in The machine.
 */

/** The plies that one run takes down under a branch, so that every other one opens at once. */
const DEPTH = 2;
/** A run that takes longer than this, in milliseconds, shows its progress. */
const PATIENCE = 500;

export class Tree {
  #nextSignal = oneAtATime();
  #problem = new Problem();
  #oddities = new Oddities();
  #board = new Board("The position in the tree", { animated: true });
  #status = h("p", { class: "note" });
  #stop = button("Stop", () => this.#stopped(), { hidden: true });
  #about = h("div", { class: "about stack", "aria-live": "polite" });
  #descend = h("a", { class: "button" });
  #drawing = new DrawnTree((branch) => this.onPick(branch));
  #columns = h("div", { class: "plies" });
  #body = h(
    "div",
    { class: "tree" },
    h("div", { class: "node" }, this.#board.element, this.#about, this.#descend),
    this.#columns,
  );
  element = h(
    "div",
    {},
    this.#problem.element,
    this.#oddities.element,
    h("div", { class: "row progress" }, this.#status, this.#stop),
    this.#body,
    this.#drawing.element,
  );

  /** @type {Subject | undefined} */
  #subject;
  /** The moves that are to be open. @type {string[]} */
  #branch = [];
  /** The last run on this subject, and the branch that it took down.
   * @type {{result: ThinkResult, branch: string[], request: ThinkRequest, svg: string | null, flipped: boolean} | undefined} */
  #read;

  /** @param {(branch: string[]) => void} onPick It should lead to a call of `show`.
   * @param {() => void} onResult Called when a run has given a `result`. */
  constructor(onPick, onResult) {
    this.onPick = onPick;
    this.onResult = onResult;
    this.clear();
  }

  /** What the thought came to, once it has been run. */
  get result() {
    return this.#read?.result;
  }

  clear() {
    this.#forget();
    this.#body.hidden = true;
    this.#drawing.element.hidden = true;
    fill(this.#status);
  }

  /** Runs the thought only if the last run does not hold what is asked for.
   * @param {Subject} subject
   * @param {string[]} branch The moves to open. */
  show(subject, branch) {
    const same = (/** @type {unknown} */ one, /** @type {unknown} */ other) =>
      JSON.stringify(one) === JSON.stringify(other);
    if (same(subject, this.#subject) && same(branch, this.#branch)) return;
    if (!same(subject.question, this.#subject?.question)) this.#forget();
    this.#subject = subject;
    this.#branch = branch;
    this.#halt();
    this.#draw();
    if (!this.#holdsBranch() || this.#read?.flipped !== subject.flipped) this.#run();
  }

  #halt() {
    this.#nextSignal();
    this.#problem.clear();
    this.#stop.hidden = true;
  }

  #forget() {
    this.#halt();
    this.#oddities.clear();
    this.#subject = undefined;
    this.#read = undefined;
  }

  /** The nodes of the branch, from ply 1, as far as the last run has them. */
  #path() {
    /** @type {Branch[]} */
    const path = [];
    for (const move of this.#branch) {
      const level = path.at(-1)?.children ?? this.result?.tree;
      const node = level?.find((each) => each.move === move || each.san === move);
      if (!node) break;
      path.push(node);
    }
    return path;
  }

  /** Whether the last run has the branch, and the moves tried at its end. */
  #holdsBranch() {
    const read = this.#read;
    if (!read) return false;
    if (this.#branch.every((move, depth) => move === read.branch[depth])) return true;
    const end = this.#path().at(this.#branch.length - 1);
    return end !== undefined && (end.more.leaf || end.children.length > 0);
  }

  async #run() {
    const subject = this.#subject;
    const branch = this.#branch;
    if (!subject) return;
    this.#problem.clear();
    const began = performance.now();
    /** @param {ThinkProgress} progress */
    const onProgress = ({ simulated_seconds }) => {
      if (performance.now() - began < PATIENCE) return;
      const time = clock(micros(simulated_seconds));
      fill(this.#status, `Watching the search: ${time} on the machine's clock.`);
      this.#stop.hidden = false;
    };
    /** @type {ThinkRequest} */
    const request = { ...subject.question, explain: true, tree: { branch, depth: DEPTH } };
    const signal = this.#nextSignal();
    try {
      const options = { onProgress, signal };
      const { result, svg } = await run(
        "think.drawn",
        { think: request, form: "element", bottom: subject.flipped ? "black" : "white" },
        options,
      );
      if (!this.#read) this.#oddities.show(subject.question);
      this.#read = { result, branch, request, svg, flipped: subject.flipped };
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
      return;
    }
    this.#stop.hidden = true;
    this.#draw();
    this.onResult();
  }

  #stopped() {
    this.#fail("Stopped.");
  }

  /** @param {unknown} why */
  #fail(why) {
    this.#halt();
    fill(this.#status);
    this.#body.hidden = !this.#read;
    this.#drawing.element.hidden ||= !this.#read;
    this.#problem.show(why, () => this.#run());
  }

  #draw() {
    const read = this.#read;
    // The last subject's tree stays, dimmed, so that the page does not jump.
    this.#body.inert = !read;
    this.#drawing.element.inert = !read;
    if (!read || !this.#subject) return void fill(this.#status);
    const { result } = read;
    const roots = result.tree ?? [];
    const path = this.#path();
    this.#body.hidden = roots.length === 0;
    fill(
      this.#status,
      result.positions !== null && roots.length > 0
        ? [`It examined ${thousands(result.positions)} `, term("positions"), "."]
        : "This program lacks the labels through which a search is watched.",
    );
    const untried = this.#holdsBranch() && this.#branch[path.length];
    if (untried) this.#problem.show(`The machine did not try ${untried} there.`);
    this.#drawColumns([roots, ...path.map((node) => node.children)], path);
    const moves = path.map(({ move }) => move);
    this.#drawing.show(read.request, roots.length > 0 ? read.svg : null, moves);

    const node = path.at(-1);
    const { flipped, machine } = this.#subject;
    const { board, check } = node?.more.diagram ?? result.more.diagram;
    this.#board.show({ fen: board, check, last: node?.move, flipped });
    const invitation = "Choose a move, to see the answers that the machine tried.";
    fill(this.#about, node ? aboutBranch(node, path) : h("p", { class: "note" }, invitation));
    set(this.#descend, { href: link("machine", { ...machine, branch: moves.join() }) });
    fill(
      this.#descend,
      node ? "See this position in the machine" : "See this thought in the machine",
    );
  }

  /** Each column keeps its place and its focus.
   * @param {Branch[][]} levels
   * @param {Branch[]} path */
  #drawColumns(levels, path) {
    const columns = [...this.#columns.children];
    const focused = columns.findIndex((column) => column.contains(document.activeElement));
    const scrolled = columns.map((column) => column.lastElementChild?.scrollTop ?? 0);
    const drawn = levels
      .filter((nodes) => nodes.length > 0)
      .map((nodes, depth) => this.#column(nodes, depth, path[depth]));
    fill(this.#columns, drawn);
    drawn.forEach((column, depth) => {
      const list = column.lastElementChild;
      const stop = column.querySelector("[tabindex='0']");
      if (!list || !(stop instanceof HTMLElement)) return;
      list.scrollTop = depth < path.length ? (scrolled[depth] ?? 0) : 0;
      reveal(list, stop);
      if (depth === focused) stop.focus({ preventScroll: true });
    });
  }

  /** @param {Branch[]} nodes
   * @param {number} depth
   * @param {Branch | undefined} chosen */
  #column(nodes, depth, chosen) {
    const stop = chosen ?? nodes.find((node) => node.more.preferred) ?? nodes[0];
    const rows = nodes.map((node) =>
      button(branchRow(node), () => this.onPick([...this.#branch.slice(0, depth), node.move]), {
        class: node.more.preferred ? "best" : node.score === null ? "rejected" : null,
        tabindex: node === stop ? 0 : -1,
        "aria-current": node === chosen || null,
      }),
    );
    const rule = depth % 2 ? "Its opponent takes the lowest" : "The machine takes the highest";
    const list = h("div", { role: "group", "aria-label": `Ply ${depth + 1}` }, rows);
    set(list, { onkeydown: (event) => this.#key(event, depth, rows) });
    return h("div", {}, h("h3", {}, `Ply ${depth + 1}`, h("small", {}, rule)), list);
  }

  /** Up and Down go through a column, and Left and Right to its neighbours.
   * @param {KeyboardEvent} event
   * @param {number} depth
   * @param {HTMLElement[]} rows */
  #key(event, depth, rows) {
    const at = rows.findIndex((each) => each === event.target);
    const across = { ArrowLeft: depth - 1, ArrowRight: depth + 1 }[event.key];
    const down = { ArrowUp: at - 1, ArrowDown: at + 1 }[event.key];
    if (event.altKey || (across ?? down) === undefined) return;
    event.preventDefault();
    if (event.key === "ArrowRight" && !rows[at].hasAttribute("aria-current")) {
      return rows[at].click();
    }
    const next =
      rows[down ?? -1] ?? this.#columns.children[across ?? -1]?.querySelector("[tabindex='0']");
    next?.focus();
  }
}
