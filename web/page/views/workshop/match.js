// A match against another program: its score, and its games to look through.
// The last match survives a reload, and so do the scores of those before it.

import { WORKERS, ask, newSession, oneAtATime, run } from "../../lib/api.js";
import { ContestGames } from "../../lib/contest-games.js";
import { download, fill, h } from "../../lib/dom.js";
import { counted, thousands } from "../../lib/format.js";
import { programNamed, programTitle } from "../../lib/programs.js";
import { load, save } from "../../lib/storage.js";
import { Board } from "../../ui/board.js";
import { Problem, button } from "../../ui/controls.js";
import { Viewer } from "../../ui/viewer.js";
import { UNTIL_SURE, USUAL_TIME } from "./conditions.js";
import { earlierMatches, forfeitNotice, isSettled, points, score, time } from "./score.js";

/** @import { ChosenContest, ChosenProgram, ContestGameProgress, MatchSummary, Tally } from "#core" */
/** @import { Conditions } from "./conditions.js" */
/** @import { Project } from "./project.js" */
/** @import { Result } from "./score.js" */

/**
 * @typedef {object} Finished
 * @property {string} pgn
 * @property {string} reason
 * @property {string | null} forfeit
 * @property {MatchSummary} [summary] Version 0.1.1 kept the totals with each game.
 *
 * @typedef {object} Played Version 0.1.1 stored none of the optional fields.
 * @property {number} id
 * @property {string} draft What the program began as.
 * @property {string} [program] Its address.
 * @property {number | null} [fingerprint] Of its image.
 * @property {string} [player] What it is called in the games.
 * @property {string} title
 * @property {string} opponent Its title.
 * @property {number} length The most games that were asked for.
 * @property {string[]} conditions
 * @property {Finished[]} games The first of them.
 * @property {MatchSummary} [summary]
 */

const LAST_MATCH = "workshop.match";
const RESULTS = "workshop.results";
const MOST_RESULTS = 12;
const MOST_GAMES_KEPT = 100;
/** A match that is played until sure is given up after so many games. */
const MOST_GAMES_UNTIL_SURE = 2000;
/** The games that are under way at once, so that no worker waits for a long one. */
const GAMES_AHEAD = 2 * WORKERS;
const PENNY_ROUNDS = 1000;
const YOURS = "Yours";

const results = () => load(RESULTS, /** @type {Result[]} */ ([]));

/** @param {string[]} texts */
const paragraphs = (texts) => texts.map((text) => h("p", {}, text));

export class MatchPanel {
  #nextSignal = oneAtATime();
  /** @type {Played | null} */
  #played = null;

  #viewer = new Viewer(() => {});
  #board = new Board("The game in progress");
  #progress = h("span", { class: "note" });
  #live = h(
    "div",
    { class: "workshop-live", hidden: true },
    this.#board.element,
    h(
      "div",
      { class: "stack" },
      this.#progress,
      button("Stop the match", () => this.#stop()),
    ),
  );
  #heading = h("h2", { tabindex: -1 }, "The match");
  #headline = h("p", { class: "workshop-headline", role: "status" });
  #changed = h(
    "p",
    { class: "note", hidden: true },
    "The program has been changed since this match.",
  );
  #score = h("div", { class: "stack" });
  #conditions = h("div", { class: "workshop-conditions note" });
  #save = button("Download the games", () =>
    download("match.pgn", this.#played?.games.map((game) => game.pgn).join("") ?? ""),
  );
  #earlier = h("div");
  #forfeit = h("div", { class: "problem" });
  #problem = new Problem();
  element = h(
    "section",
    { class: "workshop-match section", hidden: true },
    this.#heading,
    this.#problem.element,
    this.#forfeit,
    this.#viewer.element,
    this.#earlier,
    h("details", {}, h("summary", {}, "The programs and the conditions"), this.#conditions),
  );

  /** @param {() => void} onPlay Called when the visitor asks for the match again. */
  constructor(onPlay) {
    this.onPlay = onPlay;
    fill(
      this.#viewer.intro,
      h("div", { class: "stack" }, this.#headline, this.#changed, this.#live, this.#score),
    );
    this.#viewer.actions.append(this.#save);
  }

  /** Ends any match, and shows the last one if it was this program's.
   * @param {Project} project */
  async restore(project) {
    const signal = this.#nextSignal();
    const played = load(LAST_MATCH, /** @type {Played | null} */ (null));
    const isItsOwn = played?.program
      ? played.program === project.address
      : played?.draft === project.draft.name && project.saved !== undefined;
    this.#live.hidden = true;
    this.#reset(isItsOwn ? played : null);
    this.element.hidden = !this.#played;
    try {
      await this.#add(this.#played?.games ?? [], signal);
    } catch (error) {
      this.#problem.show(error, () => this.restore(project));
    }
  }

  /** Says so if the match shown was played by another version of the program.
   * @param {Project} project */
  compareWith({ checked }) {
    const fingerprint = this.#played?.fingerprint ?? checked.fingerprint;
    this.#changed.hidden = fingerprint === checked.fingerprint;
  }

  /** @param {Project} project
   * @param {Conditions} conditions */
  async start(project, { opponent, games, minutes, adjudicate }) {
    const theirs = { name: programTitle(opponent), program: programNamed(opponent) };
    const own = { name: project.isFromALink ? project.name : YOURS, program: project.spec };
    const isPennies = project.checked.plays === "pennies";
    const signal = this.#nextSignal();
    /** @type {Played} */
    const played = {
      id: newSession(),
      draft: project.draft.name,
      program: project.address,
      fingerprint: project.checked.fingerprint,
      player: own.name,
      title: project.title,
      opponent: theirs.name,
      length: games === UNTIL_SURE ? MOST_GAMES_UNTIL_SURE : Number(games),
      conditions: [],
      games: [],
    };
    this.element.hidden = false;
    this.#live.hidden = isPennies;
    this.#reset(played);
    this.#heading.focus({ preventScroll: true });
    this.element.scrollIntoView();
    /** @type {ChosenContest} */
    const contest = {
      system: "match",
      entries: [own, theirs],
      games: played.length,
      minutes: minutes === USUAL_TIME ? undefined : Number(minutes),
      adjudicate,
      sprt: games === UNTIL_SURE,
    };
    try {
      if (isPennies) return await this.#playPennies([own.program, theirs.program], played, signal);
      await this.#playGames(contest, played, signal);
    } catch (error) {
      this.#problem.show(error, this.onPlay);
    }
    if (!signal.aborted) this.#stop();
  }

  /** Plays several games at once, and counts them in order, as the command does.
   * @param {ChosenContest} contest
   * @param {Played} played
   * @param {AbortSignal} signal */
  async #playGames(contest, played, signal) {
    const { programs, conditions } = await ask("contest.arrange", contest, signal);
    played.conditions = [...programs, conditions];
    this.#showScore();
    /** @type {Tally[]} */
    const tallies = [];
    const games = new ContestGames(contest, signal);
    /** @param {number} index */
    const begin = (index) => {
      /** @param {ContestGameProgress} progress */
      const onProgress = ({ board, last, number }) => {
        if (index !== tallies.length) return;
        this.#board.show({ fen: board, last: last ?? undefined });
        const outOf = contest.sprt ? "" : ` of ${contest.games}`;
        fill(this.#progress, `Game ${index + 1}${outOf}, move ${number}`);
      };
      const game = games.play(index, index, onProgress);
      // Its failure is met when its turn comes.
      game.catch(() => {});
      return game;
    };

    /** @type {ReturnType<typeof begin>[]} */
    const underWay = [];
    for (let index = 0; index < contest.games && !isSettled(played.summary); index++) {
      while (underWay.length < GAMES_AHEAD && index + underWay.length < contest.games) {
        underWay.push(begin(index + underWay.length));
      }
      const { tally, pgn, kept, forfeit } = await underWay[0];
      underWay.shift();
      tallies.push(tally);
      played.summary = await ask("contest.match", { contest, games: tallies }, signal);
      const added = index < MOST_GAMES_KEPT ? [{ pgn, reason: kept.reason, forfeit }] : [];
      played.games.push(...added);
      this.#keep(played, played.summary);
      await this.#add(added, signal);
    }
  }

  /** @param {[ChosenProgram, ChosenProgram]} programs
   * @param {Played} played
   * @param {AbortSignal} signal */
  async #playPennies(programs, { player, opponent }, signal) {
    const request = { programs, rounds: PENNY_ROUNDS };
    const { summary } = await run("contest.pennies", request, { signal });
    const [own, theirs] = await Promise.all(
      programs.map((program) => ask("programs.describe", { program }, signal)),
    );
    const rounds = `${thousands(summary.wins)} of ${thousands(summary.rounds)} rounds`;
    fill(this.#headline, `${player} won ${rounds} against ${opponent}.`);
    fill(
      this.#conditions,
      paragraphs([
        `${player}: ${own.provenance}. ${own.caveat}`,
        `${opponent}: ${theirs.provenance}. ${theirs.caveat}`,
      ]),
    );
  }

  #stop() {
    this.#nextSignal();
    if (this.#live.contains(document.activeElement)) this.#heading.focus({ preventScroll: true });
    this.#live.hidden = true;
    this.#showScore();
  }

  /** @param {Played | null} played */
  #reset(played) {
    this.#played = played;
    this.#problem.clear();
    this.#changed.hidden = true;
    this.#viewer.offer([]);
    fill(this.#progress);
    this.#showScore();
    fill(this.#headline);
  }

  /** @param {Played} played
   * @param {MatchSummary} summary */
  #keep(played, summary) {
    const { id, title, opponent } = played;
    const result = {
      id,
      title,
      opponent,
      points: points(summary),
      longest: time(summary.longest_minutes.a),
    };
    save(LAST_MATCH, played);
    save(RESULTS, [result, ...results().filter((other) => other.id !== id)].slice(0, MOST_RESULTS));
  }

  /** Adds games to those that can be looked through, and leaves the visitor where she is.
   * @param {Finished[]} finished
   * @param {AbortSignal} signal */
  async #add(finished, signal) {
    const viewer = this.#viewer;
    if (finished.length > 0) {
      const text = finished.map((game) => game.pgn).join("");
      const { games } = await ask("games.read", { name: "match", text }, signal);
      const added = games.map((game, index) => {
        const name = `Game ${viewer.games.length + index + 1}`;
        return { ...game, name, asked: [], verdict: finished[index].reason };
      });
      const { game = added[0], count } = viewer;
      const isFirst = viewer.games.length === 0;
      viewer.offer([...viewer.games, ...added]);
      viewer.show(game, isFirst ? game.plies.length : count);
    }
    this.#showScore();
  }

  #showScore() {
    const played = this.#played;
    this.element.classList.toggle("empty", this.#viewer.games.length === 0);
    if (!played) return;
    const { games, length, player = YOURS, opponent, title, conditions } = played;
    const summary = played.summary ?? games.at(-1)?.summary;
    const count = summary?.games ?? 0;
    const isOver = count === length || isSettled(summary);
    fill(this.#heading, "The match ", h("small", { class: "mono" }, title));
    fill(
      this.#headline,
      summary && [`${player} scored `, h("b", {}, points(summary)), ` against ${opponent}.`],
      !isOver && (this.#live.hidden ? " It was stopped." : " More to come."),
    );
    const unkept = `Only the first ${counted(games.length, "game")} are kept to look through and download.`;
    fill(
      this.#score,
      summary && score(summary, player === YOURS ? "yours" : player, opponent),
      count > games.length && h("p", { class: "note" }, unkept),
    );
    fill(this.#conditions, paragraphs(conditions));
    fill(this.#forfeit, forfeitNotice(games.find((game) => game.forfeit)?.forfeit, player));
    fill(this.#earlier, earlierMatches(results().filter((result) => result.id !== played.id)));
  }
}
