// A visitor's own games: opened, dropped or pasted. Each file becomes a saved document.

import { ask } from "../../lib/api.js";
import { documents } from "../../lib/documents.js";
import { h } from "../../lib/dom.js";
import { acceptDrops, fileButton, readWork } from "../../lib/files.js";
import { go, onLeave } from "../../lib/router.js";
import { browserStore, tabStore } from "../../lib/storage.js";
import { Problem, button } from "../../ui/controls.js";
import { term } from "../../ui/glossary.js";

const MOST_MESSAGES = 10;
const PASTED = "pasted";
const DRAFT = "pgn-draft";

/** The first few of a reader's messages, a line each.
 * @param {string[]} messages */
export function abridged(messages) {
  const more = messages.length - MOST_MESSAGES;
  return [...messages.slice(0, MOST_MESSAGES), ...(more > 0 ? [`and ${more} more`] : [])].join(
    "\n",
  );
}

export class OwnGames {
  #problem = new Problem();
  #text = h("textarea", { rows: 4, spellcheck: "false", placeholder: "1. d3 b4 2. Nf3 d4 …" });
  element = h(
    "section",
    { class: "section own-games no-kiosk" },
    h("h2", {}, "A game of your own"),
    h(
      "p",
      { class: "note" },
      "What would the machine have played? Drop a ",
      term("PGN"),
      " file on this page, or paste its moves, or a position as a FEN. They may be on the small board or the ordinary one.",
    ),
    h(
      "div",
      { class: "stack" },
      h("label", { class: "field" }, h("span", {}, "Moves or PGN"), this.#text),
      h(
        "div",
        { class: "row" },
        button("Replay these moves", () => this.#take([{ name: PASTED, text: this.#text.value }])),
        fileButton("Open a file…", (files) => this.#take(files), { multiple: true }),
      ),
      this.#problem.element,
    ),
  );

  constructor() {
    onLeave(() => this.#problem.clear());
    // A tab gets back what was typed in it, and a new tab what was typed last.
    this.#text.value = tabStore.load(DRAFT, browserStore.load(DRAFT, ""));
    this.#text.oninput = () => {
      for (const store of [tabStore, browserStore]) store.save(DRAFT, this.#text.value);
    };
  }

  /** Takes what is dropped or pasted anywhere, while `view` is shown.
   * @param {HTMLElement} view */
  listen(view) {
    acceptDrops(view, (files) => this.element.offsetParent && this.#take(files));
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const text = clipboardData?.getData("text");
      const isShown = this.element.offsetParent !== null;
      if (isShown && text && target !== this.#text) this.#take([{ name: PASTED, text }]);
    });
  }

  /** Keeps each that holds a game, and goes to the first of them.
   * @param {(File | {name: string, text: string})[]} brought */
  async #take(brought) {
    this.#problem.clear();
    const kept = [];
    const refusals = [];
    for (const each of brought) {
      try {
        kept.push(await keep(each.name, each instanceof File ? await readWork(each) : each.text));
      } catch (error) {
        refusals.push(error instanceof Error ? error.message : String(error));
      }
    }
    if (kept.length > 0) {
      go("games", { doc: kept[0] });
      scrollTo(0, 0);
    }
    if (refusals.length > 0) this.#problem.show(abridged(refusals));
  }
}

/** Gives the id of the document that holds the text. One that is there already is not kept twice.
 * @param {string} name
 * @param {string} text */
async function keep(name, text) {
  const { games, errors } = await ask("games.read", { name, text });
  if (games.length === 0) throw new Error(abridged(errors));
  const known = documents
    .list("game")
    .find(({ content }) => content.kind === "pgn" && content.text === text);
  return (known ?? documents.create("game", name, { kind: "pgn", name, text })).id;
}
