// Matching pennies. A game is its seed and the person's choices; the core runs it afresh each round.

import { ask, oneAtATime } from "../../lib/api.js";
import { documents } from "../../lib/documents.js";
import { fill, h, isShortcut } from "../../lib/dom.js";
import { programNamed } from "../../lib/programs.js";
import { go, remember, wholeNumber } from "../../lib/router.js";
import { Problem, button, ignoringDoubleClicks } from "../../ui/controls.js";
import { ProgramMenu, ProgramNotes } from "../../ui/program-menu.js";
import { offerWayBack } from "./latest.js";

/** @import { PenniesPlayed } from "#core" */
/** @import { Saved } from "../../lib/documents.js" */
/** @typedef {{program: string, seed: number, choices: string}} Coins */

const ROUNDS_SHOWN = 12;
const MOST_SEED = 999_999;

/** @type {Record<string, string>} */
const MACHINES = {
  shannon:
    "Claude Shannon's machine of 1953 notes what you did in each of eight situations. If you did the same thing twice running, it bets that you will again.",
  hagelbarger:
    "David Hagelbarger's machine at Bell Labs won 5,218 of 9,795 rounds against people. Its rule is recalled here, and not checked against a source.",
  relay:
    "A school club's relay machine, from Sverdlovsk. The more it has lately won, the likelier it is to repeat its choice.",
};

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "m", "-": "m", ArrowRight: "p", "+": "p", "=": "p" };

export function pennies() {
  /** With any choices that the core has yet to answer. @type {Coins} */
  let game = { program: "shannon", seed: 0, choices: "" };
  /** @type {Saved<"game"> | undefined} */
  let saved;
  let isAwaitingAnswer = false;
  const problem = new Problem();
  const nextSignal = oneAtATime();
  const machines = new ProgramMenu("Machine", startAfresh);
  const counters = h("dl", { class: "counters" });
  const said = h("p", { "aria-live": "polite" });
  const rounds = h("div", { class: "rounds", "aria-hidden": true });
  const about = h("p", { class: "prose" });
  const notes = new ProgramNotes();
  const element = h(
    "div",
    {},
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "console stack pennies" },
        counters,
        rounds,
        said,
        problem.element,
        h(
          "div",
          { class: "coins" },
          button("−", () => choose("m"), { "aria-label": "Minus" }),
          button("+", () => choose("p"), { "aria-label": "Plus" }),
        ),
        h("p", { class: "note" }, "Or press ← and →. Try to be random: few people can."),
      ),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "row" },
          machines.element,
          ignoringDoubleClicks(button("New game", () => startAfresh(game.program))),
        ),
        about,
        notes.element,
      ),
    ),
  );
  addEventListener("keydown", (event) => {
    if (!element.isConnected || event.repeat || !Object.hasOwn(KEYS, event.key)) return;
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    // The menu keeps Up and Down, and a plus sign may need Shift.
    const isClaimed = event.target instanceof HTMLSelectElement || event.key === "+";
    if (!isShortcut(event) && (isModified || !isClaimed)) return;
    event.preventDefault();
    choose(KEYS[event.key]);
  });

  const address = () => ({ doc: saved?.id, variant: "pennies", ...game });

  /** @param {string} program */
  function startAfresh(program) {
    leave();
    go("play", { variant: "pennies", program });
    if (saved) offerWayBack(saved.name, address());
  }

  /** The first choice makes a document. */
  function keep() {
    const content = { kind: /** @type {const} */ ("pennies"), ...game };
    saved = saved ? documents.save(saved, content) : documents.create("game", "Pennies", content);
    isAwaitingAnswer = false;
  }

  /** Lets go of the game, and keeps any choice that the core has not answered. */
  function leave() {
    nextSignal();
    if (isAwaitingAnswer) keep();
  }

  /** @param {string} choice */
  async function choose(choice) {
    const before = game;
    game = { ...game, choices: game.choices + choice };
    const signal = nextSignal();
    isAwaitingAnswer = true;
    try {
      draw(await played(signal));
      keep();
      remember("play", address());
    } catch (error) {
      if (signal.aborted) return;
      game = before;
      isAwaitingAnswer = false;
      problem.show(error);
    }
  }

  /** @param {AbortSignal} signal */
  async function played(signal) {
    const { program, seed, choices } = game;
    return ask("pennies.play", { program: programNamed(program), seed, choices }, signal);
  }

  /** @param {PenniesPlayed} played */
  function draw(played) {
    problem.clear();
    /** @type {(name: string, count: number) => HTMLElement} */
    const counter = (name, count) =>
      h("div", {}, h("dt", { class: "label" }, name), h("dd", {}, String(count).padStart(4, "0")));
    fill(counters, counter("MANIAC", played.won), counter("You", played.lost));
    const recent = played.rounds.slice(-ROUNDS_SHOWN);
    /** @type {(choice: string, won: boolean) => HTMLElement} */
    const coin = (choice, won) =>
      h("span", { class: won ? "won" : null }, choice.replace("-", "−"));
    fill(
      rounds,
      h("div", { class: "label" }, h("span", {}, "It"), h("span", {}, "You")),
      recent.map(({ its, yours, matched }) =>
        h("div", {}, coin(its, matched), coin(yours, !matched)),
      ),
    );
    const last = recent.at(-1);
    const outcome =
      last && `Round ${played.rounds.length}: it ${last.matched ? "matched you" : "missed"}. `;
    fill(said, outcome, "Its next choice is made.");
  }

  return {
    element,
    hide: leave,
    /** The document that now holds the game which this tab had in another.
     * @param {string} id */
    follow: (id) => (saved?.id === id && documents.holderOf(saved)?.id) || id,
    /** @param {import("../../lib/router.js").Params} params */
    async show(params) {
      leave();
      saved = params.doc ? documents.get("game", params.doc) : undefined;
      game = saved?.content.kind === "pennies" ? coinsOf(saved.content) : linkedCoins(params);
      remember("play", address());
      machines.show("pennies", game.program);
      fill(about, Object.hasOwn(MACHINES, game.program) && MACHINES[game.program]);
      const signal = nextSignal();
      try {
        await notes.show([game.program]);
        draw(await played(signal));
      } catch (error) {
        if (signal.aborted) return;
        for (const part of [counters, rounds, said]) fill(part);
        problem.show(error);
      }
    },
  };
}

/** @param {Coins} content */
const coinsOf = ({ program, seed, choices }) => ({ program, seed, choices });

/** @param {import("../../lib/router.js").Params} params */
function linkedCoins(params) {
  const { program = "shannon", choices = "" } = params;
  const fresh = Math.floor(Math.random() * MOST_SEED);
  return {
    program,
    seed: "seed" in params ? wholeNumber(params, "seed", MOST_SEED) : fresh,
    choices,
  };
}
