// A class's tournament: its entries and settings, and then its standings as the games come in.
//
// The address is `doc=ID` for a saved tournament, with `pair` if two entries' games are open. Without
// that it may offer settings and opponents, which are saved once the visitor does something.

import { oneAtATime } from "../lib/api.js";
import { documents } from "../lib/documents.js";
import { fill, h } from "../lib/dom.js";
import { amend, go, link, remember, route } from "../lib/router.js";
import { clearUnusedShelves, onUnpacked } from "../lib/shelf.js";
import { Problem } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import {
  isTournament,
  newShelf,
  offerLike,
  offeredContent,
  offersTournament,
  withEntries,
  withoutEntry,
} from "./tournament/content.js";
import { Contest } from "./tournament/contest.js";
import { EntriesPanel, entryAt } from "./tournament/entries.js";
import { PairingDialog } from "./tournament/pairing.js";
import { Stage } from "./tournament/stage.js";
import { TermsForm } from "./tournament/terms.js";

/** @import { Admission, EntrySpec } from "#core" */
/** @import { Saved } from "../lib/documents.js" */
/** @import { Params } from "../lib/router.js" */
/** @import { View } from "../lib/types.js" */
/** @import { TournamentContent } from "./tournament/content.js" */

/** @returns {View} */
export const tournamentView = () => new TournamentView();

class TournamentView {
  /** There is none until the visitor has done something. @type {Saved<"tournament"> | undefined} */
  #saved;
  /** @type {TournamentContent} */
  #content = offeredContent({}, entryAt);
  /** What the core is making of the content. @type {Promise<Contest | undefined> | undefined} */
  #arranged;
  #nextSignal = oneAtATime();
  /** Whether games are to be played as soon as the content has been arranged. */
  #isWantedPlaying = false;
  /** Takes down the notice of the last change to the entries. */
  #takeDownNotice = () => {};

  #entries = new EntriesPanel(
    (entries) => this.#add(entries),
    (index) => this.#remove(index),
  );
  #terms = new TermsForm(
    (changes) => this.#change({ terms: { ...this.#content.terms, ...changes } }),
    (index) => this.#challengeWith(index),
  );
  #stage = new Stage({ onStart: () => this.#start(), onAgain: () => this.#playAgain() });
  #pairing = new PairingDialog(() => amend({ pair: null }));
  #problem = new Problem();
  #others = h("p", { class: "row wide no-print" });
  #setup = h(
    "details",
    { class: "tournament-setup no-print", open: true },
    h("summary", {}, "Entries and settings"),
    h(
      "p",
      { class: "prose" },
      "The entries play on the emulated machine, from the same openings and with " +
        "both colours. A late entry plays only its own games. If you change a setting, the " +
        "finished games are kept for when you change it back.",
    ),
    h("div", {}, this.#entries.element, this.#terms.element),
  );
  element = h(
    "div",
    { class: "tournament" },
    h("header", {}, h("h1", {}, "The tournament"), this.#others),
    this.#setup,
    this.#problem.element,
    this.#stage.element,
  );

  constructor() {
    this.#stage.element.append(this.#pairing.element);
    documents.onChange(({ isFromOtherTab }) => {
      if (isFromOtherTab && this.#saved && this.element.isConnected) amend({});
    });
    onUnpacked((shelf) => {
      if (shelf === this.#content.shelf) this.#arrange(this.#content, false);
    });
  }

  /** @param {Params} params
   * @param {AbortSignal} signal */
  async show(params, signal) {
    const latest = offersTournament(params) ? undefined : documents.list("tournament")[0];
    const saved = params.doc ? documents.open("tournament", params.doc) : latest;
    if (!saved || saved.revision !== this.#saved?.revision) {
      const content = saved?.content ?? offeredContent(params, entryAt);
      if (!isTournament(content))
        throw new Error("That tournament is damaged, or from a later page.");
      const isAnother = content.shelf !== this.#content.shelf;
      this.#saved = saved;
      this.#arrange(content, isAnother);
    }
    this.#showOthers();
    remember("tournament", saved ? { doc: saved.id, pair: params.pair } : params);
    const contest = await this.#arranged;
    await this.#entries.offerPrograms(contest?.arrangement.variant ?? "losalamos");
    if (contest) await this.#pairing.show(contest, params.pair, signal);
  }

  /** The games go on while another view is shown. */
  hide() {
    this.#pairing.element.close();
  }

  /** Has the core arrange the tournament anew. If its games were being played, they go on.
   * @param {TournamentContent} content
   * @param {boolean} isAnother Whether it is another tournament, and not this one changed. */
  #arrange(content, isAnother) {
    const signal = this.#nextSignal();
    this.#isWantedPlaying = !isAnother && (this.#isWantedPlaying || this.#stage.isPlaying);
    this.#stage.awaitAnother();
    this.#terms.show(content, this.#content);
    if (content.entries !== this.#content.entries) this.#takeDownNotice();
    this.#content = content;
    this.#problem.clear();
    this.#arranged = Contest.open(content, signal)
      .catch((error) => {
        this.#problem.show(error, () => this.#arrange(content, false));
        return undefined;
      })
      .then((contest) => {
        if (signal.aborted) return undefined;
        this.#entries.show(content.entries, contest?.arrangement.admissions ?? []);
        this.#terms.offerChallengers(content, contest?.arrangement.admissions);
        this.#stage.show(contest);
        if (isAnother) this.#setup.open = !contest?.live?.played.length;
        if (this.#isWantedPlaying) this.#stage.play();
        this.#isWantedPlaying = false;
        return contest;
      });
  }

  #showOthers() {
    const [latest] = documents.list("tournament");
    const back = !this.#saved && latest && link("tournament", { doc: latest.id });
    const another = link("tournament", offerLike(this.#content));
    fill(
      this.#others,
      this.#saved && h("a", { href: another }, "New tournament"),
      back && h("a", { href: back }, `Back to “${latest.name}”`),
    );
  }

  /** @param {Partial<TournamentContent>} changes */
  #change(changes) {
    const content = { ...this.#content, ...changes };
    this.#save(content);
    this.#arrange(content, false);
  }

  /** @param {TournamentContent} content */
  #save(content) {
    this.#saved = this.#saved ? documents.save(this.#saved, content) : create(content);
    this.#showOthers();
    if (route().view === "tournament") remember("tournament", { doc: this.#saved.id });
  }

  /** @param {EntrySpec[]} more */
  #add(more) {
    const before = this.#content.entries;
    const { entries, added, replaced, outdated } = withEntries(before, more);
    const passedOver = outdated.length > 0 ? [outdatedNote(outdated)] : [];
    if (added.length === 0) throw new Error(passedOver[0] ?? "That is in the tournament already.");
    this.#change({ entries });
    this.#arranged?.then((contest) => {
      if (this.#content.entries !== entries) return;
      const admissions = contest?.arrangement.admissions ?? [];
      const stranded = replaced.filter((entry) => isLeftOut(admissions[before.indexOf(entry)]));
      const notes = [...replacementNotes(replaced, stranded), ...passedOver];
      if (notes.length === 0) return;
      let action;
      if (stranded.length > 0) {
        const places = stranded.map((entry) => before.indexOf(entry));
        const broken = places.map((place) => entries[place]);
        // The later hand-ins stay in the reports, with what is wrong with them.
        const leftOut = places.map((place) => admissions[place]).filter(isLeftOut);
        const run = () =>
          this.#change({ entries: [...broken.reduce(withoutEntry, entries), ...leftOut] });
        action = { label: "Bring back the earlier", run };
      } else if (replaced.length > 0) {
        action = {
          label: "Keep both",
          run: () => this.#change({ entries: [...before, ...added] }),
        };
      }
      this.#takeDownNotice = notify(notes.join(" "), { action });
    });
  }

  /** @param {number} index */
  #remove(index) {
    const { entries } = this.#content;
    const removed = entries[index];
    if (!removed) return;
    const remaining = withoutEntry(entries, removed);
    this.#change({ entries: remaining });
    const isEarlierBack = remaining.some((entry) => !entries.includes(entry));
    const text = isEarlierBack
      ? `That hand-in of “${removed.name}” is out, and the one that it replaced is back.`
      : `“${removed.name}” is out of the tournament.`;
    this.#takeDownNotice = notify(text, { undo: () => this.#change({ entries }) });
  }

  /** @param {number} index */
  #challengeWith(index) {
    const entries = [...this.#content.entries];
    entries.unshift(...entries.splice(index, 1));
    this.#change({ entries, terms: { ...this.#content.terms, gauntlet: true } });
  }

  async #start() {
    const contest = await this.#arranged;
    if (!contest?.live) return;
    this.#save(this.#content);
    this.#setup.open = false;
    this.#stage.play();
    this.#stage.element.scrollIntoView();
  }

  /** The games will be the same. It is for a teacher who has tried it out before the class.
   * They are played in a copy of the tournament, so that the finished ones are kept. */
  #playAgain() {
    const finished = this.#saved;
    if (!finished) return;
    const content = { ...this.#content, shelf: newShelf() };
    this.#saved = create(content);
    this.#isWantedPlaying = true;
    this.#setup.open = false;
    this.#arrange(content, false);
    go("tournament", { doc: this.#saved.id });
    const action = { label: "Open it", run: () => go("tournament", { doc: finished.id }) };
    this.#takeDownNotice = notify(`The finished one is kept as “${finished.name}”.`, { action });
  }
}

/** @param {TournamentContent} content */
function create(content) {
  const today = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  const saved = documents.create("tournament", `Tournament of ${today}`, content);
  clearUnusedShelves();
  return saved;
}

/** @param {Admission | undefined} admission */
const isLeftOut = (admission) => admission !== undefined && "reason" in admission;

/** @param {EntrySpec[]} entries */
const namesOf = (entries) => entries.map(({ name }) => `“${name}”`).join(", ");

/** @param {EntrySpec[]} outdated */
const outdatedNote = (outdated) =>
  `The hand-in of ${namesOf(outdated)} in this was replaced by another, which stays in unless you remove it.`;

/** @param {EntrySpec[]} replaced
 * @param {EntrySpec[]} stranded Those of them whose later hand-in is left out. */
function replacementNotes(replaced, stranded) {
  const notes = [];
  if (replaced.length > 0) {
    notes.push(`What was added last replaces the hand-in of ${namesOf(replaced)}.`);
  }
  if (stranded.length > 0) {
    notes.push(`That of ${namesOf(stranded)} cannot play; the list of entries says why.`);
  }
  return notes;
}
