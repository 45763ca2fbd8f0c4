// The choice of a program: the few that a visitor wants and her own, with the rest one press further.

import { fill, h } from "../lib/dom.js";
import { describe, programNamed, programsFor, withChosen } from "../lib/programs.js";
import { Problem, button, menu } from "./controls.js";
import { GLOSSARY, explained } from "./glossary.js";

/** What a visitor calls each of the few. */
const FEW = new Map([
  ["chess", "1956, reconstructed"],
  ["chess-two-ply", "A weaker one"],
  ["chess-strong", "A stronger one"],
  ["chess-8x8", "The method of 1956"],
  ["hexapawn", "Hexapawn"],
  ["shannon", "Shannon's"],
  ["hagelbarger", "Hagelbarger's"],
  ["relay", "The relay machine"],
]);

export class ProgramMenu {
  #menu;
  #more = button("More programs", () => this.#showAll(), { class: "no-kiosk" });
  #problem = new Problem();
  #isWhole = false;
  /** Each program on offer, as a link names it and as the menu does. @type {[string, string][]} */
  #options = [];
  #chosen = "";
  #game = "";

  /** @param {string} label
   * @param {(name: string) => void} onChange */
  constructor(label, onChange) {
    this.#menu = menu(label, onChange);
    const row = h("div", { class: "row" }, this.#menu.element, this.#more);
    this.element = h("div", { class: "program-menu" }, row, this.#problem.element);
  }

  /** @param {string} game A variant, or `pennies`.
   * @param {string} chosen */
  async show(game, chosen) {
    this.#chosen = chosen;
    this.#game = game;
    this.#draw();
    try {
      const options = await programsFor(game);
      if (game === this.#game) this.#options = options;
      this.#problem.clear();
    } catch (error) {
      this.#problem.show(error, () => this.show(game, this.#chosen));
    }
    this.#draw();
  }

  #showAll() {
    this.#isWhole = true;
    this.#draw();
    this.#menu.element.querySelector("select")?.focus();
  }

  #draw() {
    // A built-in program is listed under its own name, and a visitor's is not.
    const shown = this.#options.filter(
      ([name, label]) => this.#isWhole || FEW.has(name) || name !== label || name === this.#chosen,
    );
    this.#more.hidden = shown.length === this.#options.length;
    this.#menu.show(
      withChosen(shown, this.#chosen).map(([name, label]) => [name, FEW.get(name) ?? label]),
      this.#chosen,
    );
  }
}

/** What must be said of the programs at work, with their settings and versions one press further. */
export class ProgramNotes {
  #caveats = h("p", { class: "note" });
  #provenance = h("p", { class: "note" });
  #details = h("details", {}, h("summary", {}, "Program, settings and version"), this.#provenance);
  element = h("div", { class: "program-notes", hidden: true }, this.#caveats, this.#details);
  /** The programs last asked about, as JSON. */
  #key = "";

  /** It fails if one of them cannot be had, or does not assemble.
   * @param {string[]} names As a link has them. */
  async show(names) {
    let key = "";
    try {
      const programs = [...new Set(names)].map(programNamed);
      key = JSON.stringify(programs);
      if (key === this.#key) return;
      this.#key = key;
      const all = await Promise.all(programs.map(describe));
      if (key !== this.#key) return;
      const caveats = [...new Set(all.map(({ caveat }) => caveat))].join(" ");
      fill(this.#caveats, caveats.split(/\b(fitted)\b/).map(explainFitted));
      fill(
        this.#provenance,
        all.map(({ provenance }) => `${provenance}. `),
      );
      this.#details.open = names.some((name) => !FEW.has(name));
      this.element.hidden = false;
    } catch (error) {
      if (key && key !== this.#key) return;
      this.#key = "";
      this.element.hidden = true;
      throw error;
    }
  }
}

/** @param {string} words */
const explainFitted = (words) => (words === "fitted" ? explained(words, GLOSSARY.fitted) : words);
