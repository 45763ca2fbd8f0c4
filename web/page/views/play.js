// Play: the choice of game, and then its board or its pennies.
//
// #play?variant=standard&side=black&odds=white&fen=…&moves=e2e4,e7e5&speed=real&program=chess-8x8
// With `side=none` the program has White, and `against` names the one that has Black.
// `ply` looks back, `ask` is why, hint or none, and `branch` opens the tree, which `section=search`
// brings into view.
// #play?variant=pennies&program=shannon&seed=1&choices=pmmp
// A saved game has `doc` too, which counts for more than the rest where the browser has it.
// With no fields at all, it is the visitor's latest game.

import { documents } from "../lib/documents.js";
import { fill, h } from "../lib/dom.js";
import { describe, namesMissingWork, programNamed } from "../lib/programs.js";
import { amend, go, isKiosk, route } from "../lib/router.js";
import { button } from "../ui/controls.js";
import { boardGame } from "./play/board-game.js";
import { latestOf, savedGames } from "./play/latest.js";
import { pennies } from "./play/pennies.js";
import { VARIANTS } from "./play/variants.js";

/** @import { Params } from "../lib/router.js" */
/** @import { View } from "../lib/types.js" */

/** The fields of an address that say nothing of a game. */
const GENERAL_FIELDS = ["v", "kiosk", "idle"];

/** The same address, with the saved game or the variant that it leaves unsaid.
 * @param {Params} params
 * @returns {Promise<Params>} */
async function completed(params) {
  if (Object.keys(params).every((name) => GENERAL_FIELDS.includes(name))) {
    return { ...savedGames()[0] };
  }
  const saved = savedGames().find(({ doc }) => doc === params.doc);
  if (saved) return { ...params, ...saved };
  if (params.doc) documents.refuseIfDeleted(params.doc);
  if (params.doc && !params.variant) {
    throw new Error(
      `${documents.open("game", params.doc).name} is a file of games: it opens in The games.`,
    );
  }
  if (!params.program || params.variant || params.fen || params.moves) return params;
  try {
    const { plays } = await describe(programNamed(params.program));
    return plays ? { ...params, variant: plays } : params;
  } catch {
    // The board says what is wrong with the program, beside the choice of another.
    return params;
  }
}

/** @returns {View} */
export function playView() {
  /** The variant on the screen. */
  let shown = "";
  /** Where this tab left each of the others. @type {Map<string, Params>} */
  const left = new Map();

  const title = h("h1");
  const about = h("p", { class: "note" });
  const table = h("div", { class: "game" });
  const tabs = Object.entries(VARIANTS).map(([variant, { label }]) =>
    button(label, () => choose(variant), { value: variant }),
  );
  const element = h(
    "div",
    { class: "play-view" },
    title,
    h("div", { class: "tabs", role: "group", "aria-label": "Game" }, tabs),
    about,
    table,
  );
  const board = boardGame(introduce);
  const coins = pennies();

  /** @param {string} variant */
  function choose(variant) {
    if (isAside()) left.delete(shown);
    else if (shown && !isKiosk()) left.set(shown, route().params);
    const place = left.get(variant);
    go("play", { ...(place && !namesMissingWork(place) ? place : latestOf(variant)), variant });
  }

  function isAside() {
    return board.isAnothers() && savedGames().length > 0;
  }

  /** @param {string} variant */
  function introduce(variant) {
    shown = variant;
    element.dataset.variant = variant;
    fill(title, VARIANTS[variant]?.title ?? "Play");
    fill(about, VARIANTS[variant]?.about);
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === variant));
  }

  documents.onChange(({ isFromOtherTab }) => {
    const { view, params } = route();
    if (!isFromOtherTab || view !== "play" || !params.doc) return;
    amend({ doc: (shown === "pennies" ? coins : board).follow(params.doc) });
  });

  /** @param {Params} address
   * @param {AbortSignal} signal */
  async function show(address, signal) {
    const params = await completed(address);
    signal.throwIfAborted();
    const isPennies = params.variant === "pennies";
    const game = isPennies ? coins : board;
    (isPennies ? board : coins).hide();
    if (table.firstChild !== game.element) fill(table, game.element);
    if (isPennies) introduce("pennies");
    await game.show(params, signal);
  }

  introduce("");
  return {
    element,
    isAside,
    async show(address, signal) {
      board.turnTo(address);
      try {
        await show(address, signal);
      } catch (error) {
        // No game stays on the screen that the address does not name.
        if (!signal.aborted) {
          board.hide();
          fill(table);
          introduce("");
        }
        throw error;
      }
    },
  };
}
