// One node of the search tree, in words and figures.

import { h } from "../lib/dom.js";
import { counted, duration, signed, thousands } from "../lib/format.js";
import { figures, micros } from "./decision.js";
import { term } from "./glossary.js";
import { spoken } from "./men.js";

/** @import { Branch } from "#core" */

const BOUNDS = {
  at_most: { sign: "≤", words: "at most" },
  at_least: { sign: "≥", words: "at least" },
};

const WITHOUT_COUNT =
  "A bound leaves out its ply’s own count of moves. The program allows for that count, so it " +
  "may cut where the bound alone would not. ";

/** @param {Branch} node */
const lacksItsCount = ({ cut_off, more }) => cut_off && !more.has_window;

/** Its score, marked if that is only a bound; or why it has none.
 * @param {Branch} node */
export function valueOf({ score, bound, cut_off, more }) {
  if (score !== null) return bound ? `${BOUNDS[bound].sign} ${signed(score)}` : signed(score);
  if (cut_off) return "—";
  return more.legal ? "dropped" : "illegal";
}

/** What a node's button holds.
 * @param {Branch} node */
export function branchRow(node) {
  const { name, preferred, leaf } = node.more;
  const isCounted = !node.cut_off && !leaf && node.score !== null;
  return [
    h("span", { "aria-hidden": true }, name),
    h("span", { class: "unseen" }, `${spoken(node.san)}${preferred ? ", the best" : ""}: `),
    h(
      "small",
      {},
      node.cut_off && "cut off",
      isCounted && [
        thousands(node.positions),
        h("span", { class: "unseen" }, " positions, score "),
      ],
    ),
    h("span", { class: "value" }, valueOf(node)),
  ];
}

/** @param {Branch} node
 * @param {Branch[]} path From ply 1 to the node. */
export function aboutBranch(node, path) {
  const { score, material, mobility, bound, more } = node;
  const line = h("p", {}, h("b", {}, path.map((step) => step.more.name).join("  ")));
  if (score === null) return [line, h("p", { class: "note" }, whyDropped(node))];
  const extent = more.leaf
    ? "The end of a line"
    : `${counted(node.positions, "position")} under it`;
  return [
    line,
    figures([
      [term("score", "Score"), valueOf(node)],
      material !== null && [term("material", "Material"), signed(material)],
      mobility !== null && [term("mobility", "Mobility"), signed(mobility)],
    ]),
    h(
      "p",
      { class: "note" },
      `${extent}, in ${duration(micros(node.simulated_seconds))}. `,
      bound && [
        "A ",
        term("cut-off"),
        ` left some moves untried, so all that is known is that this is worth ${BOUNDS[bound].words} ${signed(score)}. `,
      ],
      [node, ...node.children].some(lacksItsCount) && WITHOUT_COUNT,
      more.mate &&
        `The line leaves ${score < 0 ? "the machine" : "its opponent"} with no move, which has a flat score. `,
      ownCount(node),
      !more.legal && "This line breaks the rules, and the program let it stand.",
    ),
  ];
}

/** @param {Branch} node */
function whyDropped({ cut_off, more }) {
  if (cut_off) return ["A ", term("cut-off"), " ended this branch before it had a score."];
  return more.legal
    ? "The machine dropped this move without a score."
    : "The machine found this move illegal, and dropped it.";
}

/** Why a score is not that of the best answer under it, if it is not.
 * @param {Branch} node */
function ownCount({ score, mobility, children }) {
  const answer = children.find((child) => child.more.preferred)?.score ?? null;
  if (score === null || mobility === null || answer === null || answer === score) return null;
  return `The best answer scores ${signed(answer)}, and the ply adds ${signed(score - answer)} for its own count of moves. `;
}
