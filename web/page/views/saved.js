// The visitor's games, programs and tournaments, and the way to take them to another computer.
//
// #saved

import { LARGEST_ARCHIVE, readArchive } from "../lib/archive.js";
import { DAYS_DELETED_ARE_KEPT, documents } from "../lib/documents.js";
import { fill, h } from "../lib/dom.js";
import { acceptDrops, fileButton, readText } from "../lib/files.js";
import { counted } from "../lib/format.js";
import { link } from "../lib/router.js";
import { unpackShelf } from "../lib/shelf.js";
import { attempt, button, ignoringDoubleClicks } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { downloadAll } from "../ui/saved.js";
import { FORM_CLOSED, deletedRow, savedRow } from "./saved/row.js";

/** @import { Saved } from "../lib/documents.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { View } from "../lib/types.js" */

/** A list of documents under a heading. A row stays as it is for as long as its document does, or while
 * it has a form open. */
class Shelf {
  /** By id. @type {Map<string, {revision: string, row: HTMLElement}>} */
  #rows = new Map();
  #list = h("ul");
  #heading;
  #empty;
  #makeRow;

  /** @param {string} title
   * @param {(saved: Saved) => HTMLElement} makeRow
   * @param {{note?: string, empty: Child[]}} words */
  constructor(title, makeRow, { note, empty }) {
    this.#makeRow = makeRow;
    this.#heading = h("h2", { tabindex: -1 }, title);
    this.#empty = h("p", { class: "note" }, empty);
    const noted = note && h("p", { class: "note" }, note);
    this.element = h(
      "section",
      { class: "section" },
      this.#heading,
      noted,
      this.#empty,
      this.#list,
    );
  }

  /** @param {Saved[]} all */
  show(all) {
    const focused = this.#list.contains(document.activeElement) && document.activeElement;
    this.#rows = new Map(all.map((saved) => [saved.id, this.#rowFor(saved)]));
    const rows = Array.from(this.#rows.values(), ({ row }) => row);
    fill(this.#list, rows);
    this.#list.hidden = all.length === 0;
    this.#empty.hidden = all.length > 0;
    if (focused instanceof HTMLElement) this.#refocus(focused);
  }

  /** @param {Saved} saved */
  #rowFor(saved) {
    const { id, revision } = saved;
    const known = this.#rows.get(id);
    const stays = known && (known.revision === revision || known.row.querySelector("form"));
    return stays ? known : { revision, row: this.#makeRow(saved) };
  }

  /** Has each row made anew when it is next shown. */
  forgetRows() {
    this.#rows.clear();
  }

  /** Gives the focus back to a control, or to its like in a row that was made anew.
   * @param {HTMLElement} lost */
  #refocus(lost) {
    const buttons = [...this.#list.querySelectorAll("button")];
    const alike = buttons.find(({ dataset }) => dataset.action === lost.dataset.action);
    const heir = lost.isConnected ? lost : (alike ?? this.#heading);
    heir.focus({ preventScroll: true });
  }
}

/** @param {File[]} files */
async function openArchives(files) {
  let added = 0;
  let alreadyHere = 0;
  let addedGames = 0;
  for (const file of files) {
    const text = await readText(file, LARGEST_ARCHIVE);
    try {
      const read = readArchive(documents, text);
      added += read.added;
      alreadyHere += read.packed.length - read.added;
      for (const { content, games } of read.packed) {
        if ("shelf" in content) addedGames += await unpackShelf(content, games);
      }
    } catch (cause) {
      const why = cause instanceof Error ? cause.message : cause;
      throw new Error(`${file.name}: ${why}`, { cause });
    }
  }
  const skipped =
    alreadyHere > 0
      ? ` Another ${alreadyHere} ${alreadyHere === 1 ? "was" : "were"} here already.`
      : "";
  const played = addedGames > 0 ? `, and ${counted(addedGames, "tournament game")}` : "";
  notify(`Added ${counted(added, "document")}${played}.${skipped}`);
}

/** @param {string} view
 * @param {string} label */
const noneYet = (view, label) => ({
  empty: ["None yet. ", h("a", { href: link(view) }, label), "."],
});

/** @returns {View} */
export function savedView() {
  const games = new Shelf("Games", savedRow, noneYet("play", "Play the machine"));
  const programs = new Shelf("Programs", savedRow, noneYet("workshop", "Change a program"));
  const tournaments = new Shelf("Tournaments", savedRow, noneYet("tournament", "Hold one"));
  const deleted = new Shelf("Deleted", deletedRow, {
    note: `These can be restored for at least ${DAYS_DELETED_ARE_KEPT} days. Erase them to make room, or before you leave a shared computer.`,
    empty: [],
  });
  const saveAll = button("Download all", downloadAll, { class: "primary" });
  /** @param {File[]} files */
  const open = (files) => attempt(opener, () => openArchives(files));
  /** @type {HTMLElement} */
  const opener = fileButton("Open a file of saved work", open, { multiple: true });
  const element = h(
    "div",
    { class: "saved" },
    h("h1", {}, "Saved work"),
    h(
      "p",
      { class: "prose" },
      "Your games and programs are saved as you go, in this browser and nowhere else. A browser " +
        "can clear them, and Safari may do so after a week without a visit. So download what you " +
        "want to keep: the one file opens here, or on any other computer.",
    ),
    h("div", { class: "row" }, saveAll, opener),
    [games, programs, tournaments, deleted].map((shelf) => shelf.element),
  );

  function show() {
    games.show(documents.list("game"));
    programs.show(documents.list("program"));
    tournaments.show(documents.list("tournament"));
    deleted.show(documents.deleted());
    deleted.element.hidden = documents.deleted().length === 0;
    saveAll.disabled = documents.all().length === 0;
  }

  function hide() {
    for (const shelf of [games, programs, tournaments, deleted]) shelf.forgetRows();
  }

  ignoringDoubleClicks(element);
  acceptDrops(element, open);
  element.addEventListener(FORM_CLOSED, show);
  documents.onChange(() => element.isConnected && show());
  return { element, show, hide };
}
