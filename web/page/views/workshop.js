// The workshop: edit a program, change its settings, and try it.
//
// #workshop?program=chess,KNIGHT=100&file=chess/ply3.asm
//   program     as in lib/programs.js; without it, the latest of the visitor's own
//   file        the one in the editor
//   opponent, games, minutes, adjudicate    the conditions of a match

import { ApiError } from "../lib/api.js";
import { documents } from "../lib/documents.js";
import { h } from "../lib/dom.js";
import { linkedGame } from "../lib/game.js";
import { builtInPrograms } from "../lib/programs.js";
import { amend, go, remember } from "../lib/router.js";
import { Problem, attempt, button } from "../ui/controls.js";
import { term } from "../ui/glossary.js";
import { lastPlace } from "../ui/masthead.js";
import { paramsFor, programAt } from "./workshop/address.js";
import { ConditionsForm, checkedConditions } from "./workshop/conditions.js";
import { Downloads } from "./workshop/downloads.js";
import { SettingsForm } from "./workshop/form.js";
import { MatchPanel } from "./workshop/match.js";
import { orderList } from "./workshop/orders.js";
import { ProgramChooser, linkOpener } from "./workshop/programs.js";
import { Project, isOwn } from "./workshop/project.js";
import { RunPanel } from "./workshop/run.js";
import { SourcePanel } from "./workshop/source.js";
import { Standing } from "./workshop/standing.js";

/** @import { Params } from "../lib/router.js" */
/** @import { View } from "../lib/types.js" */

/** The pause in typing, in milliseconds, after which the source is assembled. */
const PAUSE = 300;

const introduction = () =>
  h(
    "div",
    {},
    h("h1", {}, "The workshop"),
    h(
      "p",
      { class: "note" },
      "Change a program, and see what the machine makes of it. Begin with the settings, or edit the ",
      term("order", "orders"),
      " themselves. Your programs are kept in this browser.",
    ),
  );

/** @returns {View} */
export function workshopView() {
  /** @type {Project | undefined} */
  let project;
  /** The address's conditions for a match. @type {Params} */
  let matchParams = {};
  /** The game whose actions are offered, or "" for none. */
  let game = "";
  let timer = 0;
  /** The tape that was here when Debug was last pressed, as JSON. */
  let debuggedTape = "";

  const problem = new Problem();
  const chooser = new ProgramChooser();
  const standing = new Standing(() => chooser.select.focus({ preventScroll: true }));
  const source = new SourcePanel(keepAddress, () => form.dropTyping());
  const form = new SettingsForm(async (name, value, typing) => {
    const open = project;
    const place = await open?.set(name, value, typing);
    if (!place || open !== project) return;
    source.point(place);
    checkAfter(0);
  });
  const conditions = new ConditionsForm();
  const downloads = new Downloads(ready, () => source.path);
  const run = new RunPanel(() => runButton.click());
  const match = new MatchPanel(() => matchButton.click());

  const runButton = action("Run", (open) => run.start(open));
  const matchButton = action("Play a match", (open) => {
    if (conditions.chosen) return match.start(open, conditions.chosen);
  });
  const replay = action("Replay the 60 moves", (open) => go("games", { program: open.linkName }));
  const play = action("Play against it", (open) => go("play", { program: open.linkName }));
  const debug = action("Debug", (open) =>
    go("machine", { program: open.address, ...tapeFor(open) }),
  );
  matchButton.classList.add("primary");
  runButton.title = "Ctrl+Enter";
  runButton.ariaKeyShortcuts = "Control+Enter";

  const matchActions = h("div", { class: "row" }, conditions.elements, matchButton);
  const howToPlay = h(
    "p",
    { class: "note", hidden: true },
    "If it plays 6 × 6 chess, give it the line ",
    h("code", {}, "BOARD_SIZE = 6"),
    " to try it at that.",
  );
  const bench = h(
    "div",
    { class: "workshop-bench" },
    h(
      "div",
      { class: "workshop-actions row wide", role: "group", "aria-label": "Try it" },
      h("div", { class: "row" }, runButton, debug, replay, play),
      matchActions,
      howToPlay,
    ),
    form.element,
    source.element,
    downloads.element,
  );
  const opened = h("div", { hidden: true }, bench, orderList(), run.element, match.element);
  const element = h(
    "div",
    { class: "workshop" },
    h("div", { class: "workshop-heading" }, introduction(), chooser.element),
    h("div", { class: "workshop-under" }, standing.element, linkOpener(), chooser.all),
    problem.element,
    opened,
  );

  chooser.takeDrops(element);
  source.takeUndoFrom(form.element);
  bench.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    runButton.click();
  });
  documents.onChange(() => {
    project?.catchUp();
    if (element.isConnected) changed();
  });

  /** What has been put on the tape here since Debug was last pressed, or else what The machine last
   * had for this program.
   * @param {Project} open */
  function tapeFor({ address, draft }) {
    const own = run.linkedInput;
    const isNew = Object.values(own).some(Boolean) && JSON.stringify(own) !== debuggedTape;
    debuggedTape = JSON.stringify(own);
    const last = lastPlace("machine");
    const isOfIt = [address, draft.name].includes(last.program);
    return isOfIt && !isNew ? { ...linkedGame(last), numbers: last.numbers } : own;
  }

  /** A button that does something with the program, which must assemble.
   * @param {string} label
   * @param {(open: Project) => unknown} work */
  function action(label, work) {
    const control = button(label, () =>
      attempt(control, async () => {
        const open = await ready({ assembled: true });
        if (open) await work(open);
      }),
    );
    return control;
  }

  /** Waits for every change so far. If there is something to mend, it takes the visitor there instead.
   * @type {import("./workshop/downloads.js").Ready} */
  async function ready({ assembled }) {
    const open = project;
    if (!open) return;
    await form.resend();
    // Source can be downloaded though the core is out of reach.
    await open.check().catch((error) => assembled && Promise.reject(error));
    if (open !== project || form.showRefused()) return;
    await showCheck();
    if (open.isChecked && !open.checked.assembled) {
      source.showErrors();
      if (assembled) return;
    }
    return open;
  }

  function changed() {
    draw();
    keepAddress();
    checkAfter(PAUSE);
  }

  /** All that does not wait for the assembler. */
  function draw() {
    chooser.show(project);
    standing.show(project);
    if (!project) return;
    source.refresh();
    downloads.show(project);
  }

  /** @param {number} pause */
  function checkAfter(pause) {
    clearTimeout(timer);
    timer = setTimeout(check, pause);
  }

  async function check() {
    const open = project;
    try {
      await open?.check();
      if (open !== project) return;
      if (problem.element.querySelector("button")) problem.clear();
      await showCheck();
    } catch (error) {
      problem.show(error, () => form.resend().then(check));
    }
  }

  async function showCheck() {
    if (!project?.isChecked) return;
    const { checked, draft } = project;
    source.showCheck();
    form.show(checked);
    match.compareWith(project);
    run.compareWith(project);
    // Source with an error says nothing of its game, and is taken to play what it did.
    game = checked.plays ?? (checked.assembled ? "" : game);
    replay.hidden = game !== "losalamos";
    play.hidden = game === "";
    matchActions.hidden = game === "";
    howToPlay.hidden = game !== "" || !isOwn(draft);
    runButton.classList.toggle("primary", game === "");
    if (game) await conditions.show(project, game, matchParams);
  }

  function keepAddress() {
    if (!project) return;
    const file = source.path !== project.checked.main && source.path;
    remember("workshop", { ...paramsFor(project.address), file, ...matchParams });
  }

  /** Nothing can be typed into the last program while another is on its way.
   * @param {string} address
   * @param {AbortSignal} signal */
  async function open(address, signal) {
    project = undefined;
    opened.inert = true;
    const next = await Project.open(address, signal);
    signal.throwIfAborted();
    next.catchUp();
    next.onChange = () => next === project && changed();
    game = "";
    form.clear();
    run.clear();
    match.restore(next);
    return next;
  }

  /** @param {Params} params
   * @param {AbortSignal} signal */
  async function show(params, signal) {
    problem.clear();
    matchParams = checkedConditions(params, (error) => problem.show(error));
    chooser.showCatalog(await builtInPrograms());
    signal.throwIfAborted();
    try {
      const address = programAt(params);
      if (address !== project?.address) project = await open(address, signal);
      opened.inert = false;
      source.open(project, params.file);
    } catch (error) {
      if (signal.aborted) return;
      project = undefined;
      // The choice of program stays, as the way on.
      const isUnreachable = error instanceof ApiError && error.isUnreachable;
      problem.show(error, isUnreachable ? () => amend({}) : undefined);
    }
    opened.hidden = !project;
    draw();
    keepAddress();
    if (project) await check();
  }

  return { element, show };
}
