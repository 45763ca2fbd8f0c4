// Chess or hexapawn against the machine, or two programs against each other.

import { ApiError, oneAtATime } from "../../lib/api.js";
import { DeletedError, documents } from "../../lib/documents.js";
import { download, fill, h, set } from "../../lib/dom.js";
import { duration } from "../../lib/format.js";
import { diagramAt } from "../../lib/game.js";
import { go, link, remember, route } from "../../lib/router.js";
import { PlayableBoard } from "../../ui/board-input.js";
import {
  Problem,
  SPEEDS,
  attempt,
  button,
  clearRefusal,
  ignoringDoubleClicks,
  menu,
  refuse,
} from "../../ui/controls.js";
import { micros } from "../../ui/decision.js";
import { MoveList } from "../../ui/moves.js";
import { notify } from "../../ui/notices.js";
import { arrowKey } from "../../ui/reason.js";
import { Stepper } from "../../ui/stepper.js";
import { Answers } from "./answers.js";
import { Caption } from "./caption.js";
import { Console } from "./console.js";
import { latestOf, offerFurtherMoves, offerWayBack } from "./latest.js";
import { Look } from "./look.js";
import { Match } from "./match.js";
import { Settings } from "./settings.js";
import { Turn } from "./turn.js";

/** @import { GameAction, GameState } from "#core" */
/** @import { LinkParams, Params } from "../../lib/router.js" */

/** @param {(variant: string) => void} onVariant */
export function boardGame(onVariant) {
  /** What the address comes to. There is nothing while another is being opened.
   * @type {{match: Match, look: Look} | undefined} */
  let scene;
  /** Whether the visitor, or a fault, has stopped the machine. */
  let isStopped = false;

  const nextTurn = oneAtATime();
  /** Each opening of a game has its own, so that an action can tell whether its game is still in hand. */
  let nextAction = oneAtATime();
  const machine = new Console();
  const turn = new Turn((progress) => machine.show(progress));
  const problem = new Problem();
  const caption = new Caption();
  const settings = new Settings(startAfresh);
  const answers = new Answers((branch) => lookAt({ branch: branch.join() }), drawPosition);
  const board = new PlayableBoard("The board", (play) => act(board.element, { play }));
  const key = h("p", { class: "key" });
  const moves = new MoveList(lookBack);
  const stepper = new Stepper(lookBack);
  const speed = menu("Speed", changeSpeed);
  const typed = h("input", {
    size: 7,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const form = h(
    "form",
    { onsubmit: submit },
    h("label", { class: "field" }, h("span", {}, "Type a move"), typed),
  );
  const undo = button("Undo", () => act(commands, "undo"));
  const redo = button("Redo", () => act(commands, "redo"), { title: "Put back what Undo took" });
  const why = button("Why?", () => toggle("why"), { title: "The reason for its last move" });
  const hint = button("Hint", () => toggle("hint"), { title: "What it would play in your place" });
  const stop = button("Stop", () => setStopped(!isStopped));
  const resign = button("Resign", () => act(commands, "resign"));
  const keep = button("Keep", keepWatched, {
    class: "no-kiosk",
    title: "Add it to your saved games",
  });
  const savePgn = button("Save PGN", downloadPgn, { class: "no-kiosk" });
  const again = ignoringDoubleClicks(button("New game", () => startAfresh({})));
  const back = h("a", { class: "no-kiosk" });
  /** @type {HTMLElement} */
  const commands = h(
    "div",
    { class: "commands" },
    undo,
    redo,
    why,
    hint,
    stop,
    resign,
    keep,
    savePgn,
    again,
  );
  const element = h(
    "div",
    { hidden: true },
    h(
      "div",
      { class: "play" },
      h("div", { class: "table stack" }, board.element, key),
      machine.lamps,
      h(
        "div",
        { class: "score stack" },
        caption.element,
        problem.element,
        commands,
        moves.element,
        stepper.element,
        h("div", { class: "row" }, form, speed.element),
        back,
      ),
      machine.element,
    ),
    answers.element,
    settings.element,
  );

  /** Puts a scene in the address and on the screen.
   * @param {Match} match
   * @param {Params} params What to see of it. */
  function enter(match, params) {
    const look = new Look(match, params);
    const before = scene;
    scene = { match, look };
    remember("play", { ...match.address, ...look.params });
    const hasChanged = match.state !== before?.match.state;
    if (hasChanged) drawMoves(match);
    if (hasChanged || look.count !== before?.look.count) {
      for (const control of [typed, board.element, commands]) clearRefusal(control);
    }
    answers.show(match, look);
    drawPosition();
    offerLatest(match);
  }

  /** Beside a game that is not saved, links to the latest of its kind that is.
   * @param {Match} match */
  function offerLatest({ game, saved }) {
    const latest = saved ? undefined : latestOf(game.variant);
    back.hidden = !latest;
    if (!latest) return;
    back.href = link("play", latest);
    back.textContent = `Back to “${documents.open("game", latest.doc).name}”`;
  }

  /** @param {Match} match */
  function drawMoves(match) {
    moves.show(match.game.plies);
    for (const ply of match.game.plies.keys()) {
      const seconds = match.decisionAt(ply)?.simulated_seconds;
      if (seconds) moves.annotate(ply, duration(micros(seconds)).replace(/(min|s)[a-z]+$/, "$1"));
    }
  }

  function drawPosition() {
    if (!scene) return;
    const { match, look } = scene;
    const { game, seats, state } = match;
    const { arrows } = answers;
    board.show({
      ...diagramAt(game, look.count),
      flipped: seats.side === "black",
      legal: look.canMove ? state.legal : [],
      shorthands: state.onto_partner,
      arrows,
    });
    fill(key, arrowKey(arrows));
    moves.select(look.count);
    stepper.show(look.count, game.plies.length);
    caption.show(match, look.count, isStopped, answers);
    drawCommands(match, look);
  }

  /** @param {Match} match
   * @param {Look} look */
  function drawCommands({ game, seats, state, saved, undone }, look) {
    const isWatched = seats.side === "none";
    // A button that is really disabled would lose the focus.
    set(undo, { "aria-disabled": !state.can_undo });
    set(redo, { "aria-disabled": undone.length === 0 });
    set(why, {
      "aria-disabled": look.lastThought === undefined,
      "aria-pressed": look.ask === "why",
    });
    set(hint, { "aria-disabled": !look.canMove, "aria-pressed": look.ask === "hint" });
    set(stop, { "aria-disabled": !state.is_machine_to_move });
    set(resign, { "aria-disabled": game.result !== null });
    for (const control of [hint, resign, form]) control.hidden = isWatched;
    keep.hidden = !isWatched || saved !== undefined;
    fill(stop, isStopped ? "Go on" : "Stop");
    again.classList.toggle("primary", game.result !== null);
  }

  /** @param {Params} changes An empty value takes its field away. */
  function lookAt(changes) {
    if (!scene) return;
    const fields = Object.entries({ ...scene.look.params, ...changes });
    enter(scene.match, Object.fromEntries(fields.filter(([, value]) => value !== "")));
  }

  /** @param {number} count */
  function lookBack(count) {
    lookAt({ ply: String(count), branch: "" });
  }

  /** @param {"why" | "hint"} ask */
  function toggle(ask) {
    if (!scene || { why, hint }[ask].ariaDisabled === "true") return;
    const opens = scene.look.ask !== ask;
    lookAt({ ask: opens ? ask : "", branch: "" });
    if (!opens) return;
    caption.element.scrollIntoView({ block: "nearest" });
    board.element.scrollIntoView({ block: "nearest" });
  }

  /** Lets the machine think, if it is its turn. */
  async function proceed() {
    const signal = nextTurn();
    if (!scene?.match.state.is_machine_to_move || isStopped) return;
    problem.clear();
    try {
      const state = await turn.take(scene.match, signal);
      machine.end();
      await answered(state, signal);
    } catch (error) {
      if (signal.aborted) return;
      setStopped(true);
      const mayPass =
        error instanceof DeletedError || (error instanceof ApiError && error.isUnreachable);
      problem.show(error, mayPass ? () => setStopped(false) : undefined);
    }
  }

  /** @param {GameState} state With the machine's move made.
   * @param {AbortSignal} signal */
  async function answered(state, signal) {
    if (!scene) return;
    const { match, look } = scene;
    if (match.isDeleted) return hide();
    // The machine's move can be had again, so it never clashes with a change made elsewhere.
    if (match.isStale) {
      nextAction = oneAtATime();
      enter(await Match.open(route(link("play", match.address)).params, signal), {});
    } else {
      enter(match.with({ state }), look.isLatest ? { ask: look.ask } : look.params);
    }
    proceed();
  }

  /** @param {boolean} stopped */
  function setStopped(stopped) {
    if (!scene?.match.state.is_machine_to_move) return;
    isStopped = stopped;
    drawPosition();
    proceed();
  }

  /** The person's first action makes a document. Says whether it was carried out.
   * @param {HTMLElement} control Where to say why not.
   * @param {GameAction | "redo"} action */
  async function act(control, action) {
    const pressed = typeof action === "string" ? { undo, redo, resign }[action] : undefined;
    if (!scene || pressed?.ariaDisabled === "true") return false;
    const asked = scene.match;
    const opening = nextAction;
    return attempt(control, async () => {
      const state = await asked.try(action, opening());
      if (!scene || opening !== nextAction) return keepLate(asked, state);
      // With no person, the machine would only make again the move that was taken back.
      isStopped = asked.seats.side === "none" && state.is_machine_to_move;
      problem.clear();
      const { ask } = scene.look;
      enter(scene.match.with({ state }).kept(), ask === "hint" ? {} : { ask });
      proceed();
    });
  }

  /** Keeps an action whose game was left, or changed by another tab, while the core was refereeing it.
   * @param {Match} asked
   * @param {GameState} state */
  function keepLate(asked, state) {
    const { address } = asked.with({ state }).kept();
    const { view, params } = route();
    if (asked.saved && view === "play" && params.doc === asked.saved.id) go("play", address);
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (!scene) return refuse(typed, "The game was still being opened. Enter the move again.");
    if (scene.match.game.result) return refuse(typed, "The game is over.");
    if (!scene.look.isLatest) {
      return refuse(typed, "You are looking back. To move, go to the end of the game.");
    }
    if (await act(typed, { play: typed.value })) typed.value = "";
  }

  /** @param {string} value */
  function changeSpeed(value) {
    if (!scene) return;
    turn.setSpeed(value);
    enter(scene.match.with({ speed: value }), scene.look.params);
  }

  function keepWatched() {
    if (!scene) return;
    enter(scene.match.kept(), scene.look.params);
    again.focus();
    notify(`It is among your saved games, as “${scene.match.saved?.name}”.`);
  }

  function downloadPgn() {
    const match = scene?.match;
    if (match) attempt(commands, async () => download("maniac-game.pgn", await match.pgn()));
  }

  /** @param {LinkParams} changes To the settings of the game in hand, or of the one being opened. */
  function startAfresh(changes) {
    const match = scene?.match;
    /** @type {LinkParams} */
    const before = match ? { ...match.address, odds: match.game.odds } : route().params;
    const { variant, odds, side, program, against, speed } = before;
    go("play", { variant, odds, side, program, against, speed, ...changes });
    // The settings are far below the board. One who goes through them by the keys stays with them.
    if (!settings.element.querySelector(":focus-visible")) {
      board.element.scrollIntoView({ block: "nearest" });
    }
    if (match?.saved) offerWayBack(match.saved.name, match.address);
  }

  /** @param {Match} match One that has just been opened.
   * @param {Params} params */
  function begin(match, params) {
    // Two programs would play on, and so change a saved game that was only opened.
    const isKeptWatch = match.seats.side === "none" && match.saved !== undefined;
    isStopped = isKeptWatch && match.state.is_machine_to_move;
    element.ariaBusy = "false";
    problem.clear();
    const { fen } = diagramAt(match.game, match.game.plies.length);
    machine.reset(fen, match.seats.side === "black");
    enter(match, params);
    proceed();
  }

  function hide() {
    nextTurn();
    nextAction = oneAtATime();
    scene = undefined;
    // The last game may stay on the screen until the next has come, and a move on it would be lost.
    board.offerNoMoves();
    element.ariaBusy = "true";
  }

  return {
    element,
    hide,
    /** The document that now holds the game which this tab had in another.
     * @param {string} id */
    follow: (id) => (scene?.match.saved?.id === id ? scene.match.documentId : id),
    isAnothers: () => scene?.match.isAnothers ?? false,
    /** Lets go of the match in hand unless the address names it, so that it cannot write over that address.
     * @param {Params} params */
    turnTo(params) {
      if (!scene?.match.isNamedBy(params)) hide();
    },
    /** Coming back from another view does not disturb a thought.
     * @param {Params} params
     * @param {AbortSignal} signal */
    async show(params, signal) {
      const held = scene?.match;
      const match = held ?? (await Match.open(params, signal));
      onVariant(match.game.variant);
      speed.show(SPEEDS, match.seats.speed);
      settings.show(match);
      element.hidden = false;
      if (held) enter(match, params);
      else begin(match, params);
      // What stopped the machine may have been mended in another view.
      if (held && problem.element.hasChildNodes()) setStopped(false);
      offerFurtherMoves(match, params);
      if (params.section === "search") answers.reveal();
    },
  };
}
