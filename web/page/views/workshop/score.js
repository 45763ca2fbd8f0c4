// A match's totals, in words and figures.

import { h } from "../../lib/dom.js";
import { counted, duration, halves, signed } from "../../lib/format.js";
import { figures } from "../../ui/decision.js";
import { explained, term } from "../../ui/glossary.js";

/** @import { MatchSummary } from "#core" */

/** @typedef {{id: number, title: string, opponent: string, points: string, longest: string}} Result */

const ELO =
  "A scale of strength. A player who is 100 ahead can expect 64% of the points, and one who is 400 ahead 91%.";
const LIKELIHOOD =
  "Worked out from the games alone. Near 50% they cannot tell the two apart, and more games are needed.";

/** `6½ of 10`
 * @param {MatchSummary} summary */
export const points = ({ points, games }) => `${halves(points)} of ${games}`;

/** @param {number | null} minutes */
export const time = (minutes) => (minutes === null ? "no move" : duration(minutes * 6e7));

/** @param {MatchSummary} summary
 * @param {string} player
 * @param {string} opponent */
export function score(summary, player, opponent) {
  const { likelihood, elo, elo_low, elo_high, mean_minutes, longest_minutes } = summary;
  const percent = Math.round(likelihood * 100);
  const chance = percent > 99 ? "over 99%" : percent < 1 ? "under 1%" : `${percent}%`;
  const [middle, low, high] = [elo, elo_low, elo_high].map(
    (each) => each !== null && signed(Math.round(each)),
  );
  return [
    summary.sprt && sureness(summary.sprt, player),
    figures([
      ["Won", summary.wins],
      ["Drawn", summary.draws],
      ["Lost", summary.losses],
    ]),
    figures([
      [
        term("simulated minutes", "Mean move"),
        time(mean_minutes.a),
        `${opponent}: ${time(mean_minutes.b)}`,
      ],
      [
        term(
          "simulated minutes",
          summary.elo_rests_on_forfeits ? "Longest finished move" : "Longest move",
        ),
        time(longest_minutes.a),
        `${opponent}: ${time(longest_minutes.b)}`,
      ],
    ]),
    h(
      "p",
      {},
      `After ${counted(summary.games, "game")}, the `,
      explained("likelihood", LIKELIHOOD),
      ` that ${player} is the stronger is ${chance}.`,
      middle && [
        " The difference in ",
        explained("Elo", ELO),
        ` is ${middle} (95% interval ${low || "−∞"} to ${high || "+∞"}).`,
      ],
      summary.elo_rests_on_forfeits && " That rests on forfeits.",
      summary.repeated_games > 0 &&
        ` Repeats of an earlier game, which are no new evidence: ${summary.repeated_games}.`,
    ),
  ];
}

/** Whether a match that is played until sure has come to its end.
 * @param {MatchSummary | undefined} summary */
export const isSettled = (summary) => (summary?.sprt?.verdict ?? "undecided") !== "undecided";

const WHY_IT_GOES_ON =
  "It plays on even while the figures look sure, since to stop at the first good moment would " +
  "often be to stop at a lucky one.";

/** How far the evidence has gone towards either answer.
 * @param {NonNullable<MatchSummary["sprt"]>} test
 * @param {string} player */
function sureness({ verdict, llr, lower, upper, elo1, alpha, beta }, player) {
  const said = {
    undecided: "The games do not yet settle it.",
    better: `It is settled: ${player} is the stronger.`,
    not_better: `It is settled: ${player} is weaker, or else not as much as ${elo1} Elo stronger.`,
    out_of_openings: "It cannot be settled, since every opening has been played.",
  }[verdict];
  const how =
    "Pairs of games are played until the evidence reaches one end of this bar. " +
    `An equal program is called stronger about ${Math.round(alpha * 100)} times in 100, ` +
    `and one that is ${elo1} Elo stronger is missed about ${Math.round(beta * 100)} times in 100.`;
  return h(
    "div",
    { class: "workshop-sureness" },
    h("p", {}, h("b", {}, said), " ", explained("How sure?", how)),
    verdict === "undecided" && h("p", { class: "note" }, WHY_IT_GOES_ON),
    h("span", {}, "No better"),
    h("meter", { min: lower, max: upper, value: llr, "aria-label": "The evidence so far" }),
    h("span", {}, "Better"),
  );
}

/** The report of a forfeit. If the visitor's program ran out of time, what to do about it comes first.
 * @param {string | null | undefined} forfeit
 * @param {string} player */
export function forfeitNotice(forfeit, player) {
  if (!forfeit) return [];
  const isTooSlow = forfeit.startsWith(`${player} forfeits`) && forfeit.includes("minutes were up");
  const advice =
    "Your program took too long over a move, which loses the game. " +
    "If it has the setting EFFORT, lower that. Otherwise have it search less, or look for an endless loop.";
  return [isTooSlow && h("p", {}, advice), h("pre", { class: "workshop-forfeit" }, forfeit)];
}

/** @param {Result[]} earlier */
export function earlierMatches(earlier) {
  if (earlier.length === 0) return [];
  const titles = ["Program", "Opponent", "Points", "Longest move"];
  const head = titles.map((text) => h("th", { scope: "col" }, text));
  const rows = earlier.map(({ title, opponent, points, longest }) => {
    const cells = [title, opponent, points, longest].map((text) => h("td", {}, text));
    return h("tr", {}, cells);
  });
  return [
    h("h3", {}, "Earlier matches"),
    h("table", { class: "data" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
  ];
}
