// What the class looks at: how far the tournament has got, its table, and its results to take away.

import { download, fill, h, set } from "../../lib/dom.js";
import { counted, halves, thousands } from "../../lib/format.js";
import { amend } from "../../lib/router.js";
import { Problem, attempt, button } from "../../ui/controls.js";
import { Showcase } from "./showcase.js";
import { StandingsTable } from "./table.js";

/** @import { LiveTournament, TournamentFormat } from "#core" */
/** @import { Contest } from "./contest.js" */

/** Each with its button's label and its file's extension.
 * @type {[TournamentFormat, string, string][]} */
const FORMATS = [
  ["html", "A page with every game", "html"],
  ["csv", "CSV", "csv"],
  ["pgn", "PGN", "pgn"],
  ["json", "JSON", "json"],
  ["text", "Text", "txt"],
];
/** More winners than this are counted, and not named. */
const MOST_WINNERS = 3;

export class Stage {
  /** @type {Contest | undefined} */
  #contest;
  /** There is one while games are being played. @type {AbortController | undefined} */
  #playing;
  /** Whether the tournament that is shown is about to be replaced. */
  #isAwaiting = false;

  #headline = h("h2", { "aria-live": "polite" });
  #count = h("p", { class: "tournament-count" });
  #progress = h("progress", { "aria-label": "Games played" });
  #start = button("Start", () => this.#press(), { class: "primary" });
  #fullScreen = button("Full screen", () => this.#toggleFullScreen());
  #largeType = button("Large type", () => this.#toggleLargeType(), {
    title: "The standings alone, without the crosstable",
    "aria-pressed": false,
  });
  #showcase = new Showcase();
  #table = new StandingsTable((entry, opponent) => amend({ pair: `${entry},${opponent}` }));
  #notes = h("div", { class: "tournament-notes note" });
  #programs = h("div", { class: "note" });
  #problem = new Problem();
  #results = h(
    "div",
    {},
    this.#table.element,
    this.#notes,
    h(
      "div",
      { class: "tournament-extras stack no-print" },
      h("details", {}, h("summary", {}, "The conditions and the programs"), this.#programs),
      h("h3", {}, "Download the results"),
      h(
        "div",
        { class: "row" },
        FORMATS.map((format) => this.#downloader(...format)),
      ),
    ),
  );
  element = h(
    "section",
    { class: "tournament-stage", "aria-label": "The games" },
    h(
      "header",
      {},
      h(
        "div",
        { class: "stack" },
        this.#headline,
        this.#progress,
        h("div", { class: "row" }, this.#start, this.#fullScreen, this.#largeType, this.#count),
      ),
      this.#showcase.element,
    ),
    this.#problem.element,
    this.#results,
  );

  /** @param {{onStart: () => void, onAgain: () => void}} actions `onAgain` is to play them afresh. */
  constructor(actions) {
    this.actions = actions;
    // The element is not told if full screen ends because it has left the page.
    document.addEventListener("fullscreenchange", () => this.#draw());
  }

  get isPlaying() {
    return this.#playing !== undefined;
  }

  /** Stops any games, and shows another tournament.
   * @param {Contest | undefined} contest */
  show(contest) {
    this.stop();
    this.#contest = contest;
    this.#isAwaiting = false;
    this.#problem.clear();
    this.#table.clear();
    this.#draw();
  }

  /** Stops any games, and says that another tournament is on its way. It can be started already. */
  awaitAnother() {
    this.stop();
    this.#isAwaiting = true;
    this.#draw();
  }

  stop() {
    this.#playing?.abort();
    this.#playing = undefined;
  }

  /** Plays the games that are left. */
  async play() {
    const contest = this.#contest;
    if (!contest?.live || this.#playing) return;
    const playing = new AbortController();
    this.#playing = playing;
    this.#problem.clear();
    this.#draw();
    this.#showcase.follow(contest, playing.signal);
    try {
      await contest.play(() => this.#draw(), playing.signal).finally(() => contest.count());
    } catch (error) {
      if (contest === this.#contest) this.#problem.show(error, () => this.play());
    }
    if (playing === this.#playing) this.stop();
    this.#draw();
  }

  #press() {
    const live = this.#contest?.live;
    if (this.#playing) this.stop();
    else if (live?.waiting.length === 0 && !this.#isAwaiting) this.actions.onAgain();
    else this.actions.onStart();
  }

  #toggleFullScreen() {
    attempt(this.#fullScreen, () =>
      document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen(),
    );
  }

  #toggleLargeType() {
    set(this.#largeType, { "aria-pressed": this.element.classList.toggle("large-type") });
  }

  /** @param {TournamentFormat} format
   * @param {string} label
   * @param {string} extension */
  #downloader(format, label, extension) {
    const control = button(label, () =>
      attempt(control, async () => {
        if (this.#contest) download(`tournament.${extension}`, await this.#contest.report(format));
      }),
    );
    return control;
  }

  #draw() {
    const live = this.#contest?.live;
    const played = live?.played.length ?? 0;
    const total = live?.results.games ?? 0;
    const isOver = played > 0 && played === total && !this.#playing && !this.#isAwaiting;
    const hasBegun = played > 0 || this.isPlaying;

    const headline = live && isOver ? verdict(live) : this.#state(hasBegun);
    if (this.#headline.textContent !== headline) fill(this.#headline, headline);
    const count = hasBegun
      ? `${thousands(played)} of ${counted(total, "game")}`
      : counted(total, "game");
    fill(this.#count, live && count);
    set(this.#progress, { value: played, max: Math.max(1, total), hidden: !hasBegun });
    const label = isOver ? "Play it again" : hasBegun ? "Go on" : "Start";
    fill(this.#start, this.#playing ? "Stop" : label);
    set(this.#start, {
      "aria-disabled": !live && !this.#isAwaiting,
      class: isOver ? null : "primary",
    });
    fill(this.#fullScreen, document.fullscreenElement ? "Leave full screen" : "Full screen");
    this.#fullScreen.hidden = !document.fullscreenEnabled || !live;
    this.#largeType.hidden = !document.fullscreenElement || !hasBegun;

    this.#results.hidden = !hasBegun;
    if (live && hasBegun) this.#drawResults(live);
  }

  /** @param {boolean} hasBegun */
  #state(hasBegun) {
    if (this.#isAwaiting) return "Getting the entries ready";
    if (this.#playing) return "The games are being played";
    if (hasBegun) return "There are games still to play";
    if (this.#contest?.live) return "Ready to start";
    const { admissions = [], unplayable } = this.#contest?.arrangement ?? {};
    const players = admissions.filter((each) => !("reason" in each)).length;
    return players >= 2 ? `It cannot start: ${unplayable}` : "Add two entries or more to begin";
  }

  /** @param {LiveTournament} live */
  #drawResults(live) {
    const paragraphs = (/** @type {string[]} */ texts) => texts.map((text) => h("p", {}, text));
    this.#table.show(live);
    const notes = ["Each square has the row’s points against the column, and opens their games."];
    if (live.waiting.length > 0) {
      notes.push(
        "Entries are ranked by rating, since some may have played more games than others.",
      );
    }
    if (!this.#contest?.shelf.isAllKept) {
      notes.push("This browser is not keeping the games, so after a reload they are played again.");
    }
    fill(this.#notes, paragraphs([...notes, ...live.notes]));
    fill(this.#programs, paragraphs([live.introduction, ...live.programs]));
  }
}

/** @param {LiveTournament} live */
function verdict({ results, columns }) {
  const { standings } = results;
  const first = standings.filter(({ rank }) => rank === 1);
  if (first.length > MOST_WINNERS) return `${first.length} entries share first place`;
  const names = new Intl.ListFormat("en-GB").format(first.map(({ name }) => name));
  if (first.length > 1) return `${names} share first place`;
  // In a gauntlet the order is of ratings, and points cannot be compared.
  if (columns.length < standings.length) return `${names} has the best rating`;
  return `${names} wins, with ${halves(first[0].points)} of ${first[0].games}`;
}
