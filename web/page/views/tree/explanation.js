// What stands beside the drawing: the rule being followed, what it saves, and why it works.

import { fill, h } from "../../lib/dom.js";
import { thousands } from "../../lib/format.js";
import { link } from "../../lib/router.js";
import { term } from "../../ui/glossary.js";
import { EXAMPLES } from "./examples.js";

/** @import { LessonStep, LessonStepKind, SearchCost, TreeLesson } from "#core" */

/** The rule, a line at a time. Each has the steps that follow it, and whose it is, if not both players'.
 * @type {{text: string, kind: LessonStepKind, isMax?: boolean, cutOffs?: boolean}[]} */
const RULE = [
  { text: "A leaf is worth its score.", kind: "read" },
  { text: "At any other node, go down each branch in turn.", kind: "entered", cutOffs: false },
  {
    text: "At any other node, go down each branch in turn, handing it α and β.",
    kind: "entered",
    cutOffs: true,
  },
  { text: "MAX keeps the greatest value.", kind: "weighed", isMax: true, cutOffs: false },
  { text: "MIN keeps the least.", kind: "weighed", isMax: false, cutOffs: false },
  {
    text: "MAX keeps the greatest value, and raises α to it.",
    kind: "weighed",
    isMax: true,
    cutOffs: true,
  },
  {
    text: "MIN keeps the least, and lowers β to it.",
    kind: "weighed",
    isMax: false,
    cutOffs: true,
  },
  { text: "Once α ≥ β, leave the other branches.", kind: "cut_off", cutOffs: true },
  { text: "Play the branch that gave the root its value.", kind: "finished" },
];

export class Rule {
  #lines = h("ol", { class: "lookahead-rule" });
  element = h("div", {}, h("h2", { class: "label" }, "The rule"), this.#lines);

  /** @param {LessonStep} step
   * @param {boolean} hasCutOffs */
  show(step, hasCutOffs) {
    const lines = RULE.filter(({ cutOffs }) => (cutOffs ?? hasCutOffs) === hasCutOffs);
    fill(
      this.#lines,
      lines.map(({ text, kind, isMax }) => {
        const isNow = kind === step.kind && (isMax ?? step.is_max) === step.is_max;
        return h("li", { "aria-current": isNow ? "step" : null }, text);
      }),
    );
  }
}

/** @param {number} seconds */
const milliseconds = (seconds) => Math.round(1000 * seconds);

/** @type {[string, (cost: SearchCost) => number][]} */
const COSTS = [
  ["Leaves weighed", (cost) => cost.leaves],
  ["Orders", (cost) => cost.orders],
  ["Searching, ms", (cost) => milliseconds(cost.searching_seconds)],
  ["With the tape, ms", (cost) => milliseconds(cost.simulated_seconds)],
];

export class Savings {
  #rows = h("tbody");
  #verdict = h("p");
  #account = h("p", { class: "note" });
  element = h(
    "section",
    { class: "stack" },
    h("h2", {}, "What the cut-offs save"),
    this.#verdict,
    h(
      "table",
      { class: "data lookahead-savings" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "col" }, "Simulated"),
          ["Minimax", "Alpha-beta", "Saved"].map((name) =>
            h("th", { scope: "col", class: "number" }, name),
          ),
        ),
      ),
      this.#rows,
    ),
    this.#account,
  );

  /** @param {TreeLesson} lesson */
  show({ plain, with_cut_offs: cut, seconds_in_pruned }) {
    const spared = plain.leaves - cut.leaves;
    fill(
      this.#verdict,
      spared === 0
        ? "Nothing in this tree can be cut off, with its branches in this order."
        : `Alpha-beta finds the same move, and never looks at ${spared} of the ${plain.leaves} leaves.`,
    );
    const gross = milliseconds(seconds_in_pruned);
    const net = milliseconds(plain.searching_seconds) - milliseconds(cut.searching_seconds);
    fill(
      this.#account,
      spared > 0 && `Leaving those branches saves ${gross} ms of searching, but `,
      `${spared > 0 ? "keeping" : "Keeping"} α and β costs ${gross - net} ms, and the whole tape must `,
      "still pass through the reader. The totals include typing the answer, after the last step. These leaves cost almost nothing to weigh. A chess program has ",
      "to make and score each of its positions, and so gains far more.",
    );
    /** @param {number} value */
    const cell = (value) => h("td", { class: "number" }, thousands(value).replace("-", "−"));
    fill(
      this.#rows,
      COSTS.map(([name, of]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name),
          [of(plain), of(cut), of(plain) - of(cut)].map(cell),
        ),
      ),
    );
  }
}

/** A link to one of the examples, searched by alpha-beta.
 * @param {string} name
 * @param {string} text
 * @param {string} [step] */
function example(name, text, step) {
  const tree = EXAMPLES.find(([, each]) => each === name)?.[0];
  const href = link("tree", { tree, cuts: 1, step });
  return h("a", { href, onclick: () => scrollTo(0, 0) }, text);
}

export function explanation() {
  /** @type {(title: string, ...paragraphs: (string | Node)[][]) => HTMLElement} */
  const part = (title, ...paragraphs) =>
    h(
      "section",
      {},
      h("h2", {}, title),
      paragraphs.map((words) => h("p", { class: "prose" }, words)),
    );
  return h(
    "div",
    { class: "columns section" },
    part(
      "Why minimax works",
      [
        "It is no use to aim at the best leaf, since the opponent will not go there. ",
        "So start from the bottom. Just above the leaves, whoever is to move will take the leaf that ",
        "suits them, and that position is as good as that leaf. Now it can be treated as a leaf ",
        "itself, and the same goes for the level above.",
      ],
      [
        "The chess program of 1956 did just this, four ",
        term("ply", "plies"),
        " deep, and weighed every leaf. ",
        h(
          "a",
          { href: link("games", { game: "kruskal", ply: 38, section: "search" }) },
          "See one of its trees",
        ),
        ".",
      ],
    ),
    part(
      "Why a cut-off is safe",
      [
        "Say that one move of yours is sure to give you 3. You look at a second, and find a reply that ",
        "holds you to 2. There may be an even worse reply, but you need not look: you will not play ",
        "that move. ",
        example("The smallest cut-off", "Step through that"),
        ".",
      ],
      [
        "α (alpha) is the most that MAX is sure of so far, and β (beta) is the least that MIN can ",
        "hold it to. Only a value between them can change the choice. A node that is cut off is ",
        "never given an exact value, so it is marked ≤ or ≥.",
      ],
    ),
    part(
      "Why the order matters",
      [
        "A cut-off needs a good move to have been seen already. Try one tree with ",
        example("Best moves first", "the best moves first", "end"),
        ", and over half of its leaves are cut off. Try it with ",
        example("Best moves last", "the best moves last", "end"),
        ", and none is. In the best order, a search can go about twice as deep in the same time.",
      ],
      [
        "The program of 1956 made no cut-offs. ",
        h(
          "a",
          { href: link("games", { game: "kruskal", ply: 38, program: "chess-alpha-beta" }) },
          "Given some",
        ),
        ", it plays the same moves in a fraction of the time.",
      ],
    ),
  );
}
