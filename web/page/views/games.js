// The games of 1956, and a visitor's own, with the emulated machine's move beside each recorded one.
//
// #games?game=kruskal&ply=38&program=chess&branch=c6e4,f3e4&flip=1
// Any other game has variant, fen, moves, white, black, result and termination in place of `game`, and
// one in a saved file has `doc` and `n` too. `side` says whose moves the machine is asked about, and
// `opening` how many plies to pass over. With `against`, that program has Black and `program` White.
// `section=search` opens with the search in view.

import { documents } from "../lib/documents.js";
import { fill, h, set } from "../lib/dom.js";
import { gameSpec, numbered } from "../lib/game.js";
import { programNamed } from "../lib/programs.js";
import { amend, go, link, remember, route } from "../lib/router.js";
import { Problem, choices } from "../ui/controls.js";
import { term } from "../ui/glossary.js";
import { ProgramMenu, ProgramNotes } from "../ui/program-menu.js";
import { Viewer } from "../ui/viewer.js";
import { OwnGames, abridged } from "./games/own.js";
import { placeIn, searchedPly } from "./games/place.js";
import { Replay } from "./games/replay.js";
import { Search } from "./games/search.js";
import { Shelf } from "./games/shelf.js";
import { TURNING_POINTS } from "./games/turning-points.js";

/** @import { ChosenProgram, Color } from "#core" */
/** @import { LinkParams, Params } from "../lib/router.js" */
/** @import { View } from "../lib/types.js" */
/** @import { Place } from "./games/place.js" */
/** @import { Entry } from "./games/shelf.js" */

/**
 * What the address comes to.
 * @typedef {object} Scene
 * @property {Entry} entry
 * @property {Place} place
 * @property {Record<Color, ChosenProgram>} [programs] Absent if one cannot be had.
 */

const introduction = () => [
  h("h1", {}, "The chess games of 1956"),
  h(
    "p",
    { class: "prose" },
    "In 1956 a computer at Los Alamos was the first to play a whole game of a kind of chess. It was " +
      "so slow that the board was cut to six squares by six, without bishops, and still a move took " +
      "some twelve minutes. Its program is lost, but two of its games survive. Here a ",
    term("reconstruction"),
    " runs on an emulated MANIAC I, and thinks each of those moves again.",
  ),
];

/** In its place, over a game that two programs played.
 * @param {number} opening The plies that were chosen at random. */
const contestIntroduction = (opening) => [
  h("h1", {}, "A game between two programs"),
  h(
    "p",
    { class: "prose" },
    opening > 0 &&
      `It opens with ${opening} random ${opening === 1 ? "ply" : "plies"}, which neither program chose. `,
    "Here each program runs on an emulated MANIAC I, and thinks its own moves again.",
  ),
];

/** @param {Scene} scene
 * @returns {LinkParams} */
function addressOf({ entry, place }) {
  const { names } = place;
  return {
    ...entry.address,
    ply: place.count || null,
    program: (place.hasTwoPrograms || names.white !== entry.game.program) && names.white,
    against: place.hasTwoPrograms && names.black,
    side: place.side !== place.usualSide && place.side,
    opening: place.opening || null,
    branch: place.branch.join(),
    flip: place.flipped && 1,
  };
}

/** @returns {View} */
export function gamesView() {
  /** @type {Scene | undefined} */
  let scene;

  const shelf = new Shelf();
  const viewer = new Viewer(picked);
  const replay = new Replay(drawDecisions);
  const search = new Search((branch) => change({ branch: branch.join() }));
  const own = new OwnGames();
  const programMenu = new ProgramMenu("Program", (program) =>
    change({ program, against: null, branch: null }, { push: true }),
  );
  const programNotes = new ProgramNotes();
  const programProblem = new Problem();
  const sides = choices(
    "Think again about the moves of",
    [
      ["white", "White"],
      ["black", "Black"],
      ["both", "Both"],
    ],
    (side) => change({ side, branch: null }),
  );
  const sideNote = h("p", { class: "note" });
  const sideChoice = h("div", { class: "stack" }, sides.element, sideNote);
  const fileErrors = new Problem();
  const fileNotes = h("p", { class: "note lines" });
  const play = h("a", { class: "button" }, "Play from here");
  const step = h("a", { class: "button" }, "Step through this thought");

  fill(viewer.intro, introduction());
  fill(viewer.remarks, fileErrors.element, fileNotes);
  fill(
    viewer.notes,
    replay.element,
    sideChoice,
    programMenu.element,
    programProblem.element,
    programNotes.element,
  );
  viewer.actions.append(play, step);
  const element = h("div", {}, viewer.element, search.element, own.element);
  own.listen(element);
  documents.onChange(({ isFromOtherTab }) => {
    if (isFromOtherTab && route().view === "games") amend({});
  });

  /** Changes the address, from the one that names what is on the screen.
   * @param {LinkParams} changes
   * @param {{push?: boolean}} [options] */
  function change(changes, options) {
    if (!scene) return;
    const cleared = Object.fromEntries(Object.keys(route().params).map((name) => [name, null]));
    amend({ ...cleared, ...addressOf(scene), ...changes }, options);
  }

  /** The visitor has chosen a game, a ply or a side of the board. */
  function picked() {
    const entry = shelf.entries.find(({ game }) => game === viewer.game);
    if (!scene || !entry) return;
    const { place } = scene;
    if (entry !== scene.entry) {
      const { variant, program } = scene.entry.game;
      const staysChosen =
        variant === entry.game.variant && !place.hasTwoPrograms && place.names.white !== program;
      return go("games", { ...entry.address, program: staysChosen && place.names.white });
    }
    const { count, flipped } = viewer;
    const keepsTree =
      searchedPly(entry.game, { ...place, count }) === searchedPly(entry.game, place);
    change({ ply: count || null, flip: flipped && 1, branch: keepsTree && place.branch.join() });
  }

  /** @param {Scene} next */
  function draw(next) {
    const { entry, place, programs } = next;
    const { game } = entry;
    if (entry !== scene?.entry) drawFile(entry);
    const { hasTwoPrograms, opening } = place;
    if (hasTwoPrograms) fill(viewer.intro, contestIntroduction(opening));
    else if (scene?.place.hasTwoPrograms) fill(viewer.intro, introduction());
    scene = next;

    const games = shelf.entries.map((each) => each.game);
    const isOffered =
      games.length === viewer.games.length && games.every((each, at) => each === viewer.games[at]);
    if (!isOffered) viewer.offer(games);
    viewer.sources = shelf.sources;
    viewer.flipped = place.flipped;
    viewer.randomPlies = hasTwoPrograms ? opening : 0;
    viewer.turningPoints = (entry.isRecorded && TURNING_POINTS[game.name]) || {};
    viewer.show(game, place.count);

    const isUsual = entry.isRecorded && place.side === place.usualSide && !place.hasTwoPrograms;
    const others = shelf.entries.filter((each) => isUsual && each.isRecorded && each !== entry);
    const counted = [
      { game, asked: place.asked },
      ...others.map(({ game }) => ({ game, asked: game.asked })),
    ];
    const plans = programs ? counted.map((each) => ({ ...each, programs })) : [];
    replay.follow(plans, searchedPly(game, place) ?? 0);

    sideChoice.hidden = isUsual || game.plies.length === 0;
    sides.choose(place.side);
    fill(
      sideNote,
      place.usualSide !== "both" &&
        !entry.isRecorded &&
        `${game[place.usualSide]} was taken for the machine, by the name. ` +
          "The program below thinks again, and need not be the one that played.",
    );
    programMenu.element.hidden = place.hasTwoPrograms;
    programMenu.show(game.variant, place.names.white);
    drawLinks(next);
    drawDecisions();
  }

  /** What the reader had to say of the file that a game is in.
   * @param {Entry} entry */
  function drawFile({ file }) {
    fill(fileNotes, abridged(file?.notes ?? []));
    if (file?.errors.length) fileErrors.show(`Left out of the list: ${abridged(file.errors)}`);
    else fileErrors.clear();
  }

  /** @param {Scene} shown */
  function drawLinks(shown) {
    const { game } = shown.entry;
    const { count, asked, names } = shown.place;
    const side = game.plies[count]?.side ?? game.turn;
    const opponent = names[side === "white" ? "black" : "white"];
    const program = opponent !== game.program && opponent;
    set(play, { href: link("play", { ...gameSpec(game, count), side, program }) });
    play.hidden = count === game.plies.length && game.result !== null;
    const isAsked = asked.includes(count - 1);
    set(step, { href: link("machine", thoughtAt(shown, isAsked ? count - 1 : count)) });
    step.hidden = play.hidden && !isAsked;
  }

  /** The search is run after the decision, which is wanted sooner. */
  function drawDecisions() {
    if (!scene) return;
    const { entry, place, programs } = scene;
    const { game } = entry;
    const { decisions } = replay;
    viewer.showDecisions({ asked: programs ? place.asked : [], decisions });

    const ply = searchedPly(game, place);
    search.element.hidden = ply === undefined || !programs;
    if (ply === undefined || !programs) return search.show("The search");
    const isAsked = place.asked.includes(ply);
    const title = isAsked
      ? `The search at ${numbered(game.plies[ply])}`
      : "The search in this position";
    if (isAsked && !decisions.some((row) => row.more.ply === ply)) return search.show(title);
    const program = programs[game.plies[ply]?.side ?? game.turn];
    const question = { program, game: gameSpec(game, ply) };
    search.show(
      title,
      { question, flipped: place.flipped, machine: thoughtAt(scene, ply) },
      place.branch,
    );
  }

  /** @param {Place} place
   * @param {AbortSignal} signal */
  function programsOf({ names }, signal) {
    /** @param {unknown} error */
    const refuse = (error) => signal.aborted || programProblem.show(error);
    programNotes.show([names.white, names.black]).then(() => programProblem.clear(), refuse);
    try {
      return { white: programNamed(names.white), black: programNamed(names.black) };
    } catch {
      return undefined;
    }
  }

  /** An address that names no game leaves the first on the board, and says what is wrong.
   * @param {Params} params
   * @param {AbortSignal} signal */
  async function show(params, signal) {
    let fault;
    const entry = await shelf.open(params, signal).catch((error) => {
      fault = error;
      return shelf.entries[0];
    });
    if (!entry) throw fault;
    signal.throwIfAborted();
    const place = placeIn(entry.game, fault ? {} : params);
    const programs = programsOf(place, signal);
    draw({ entry, place, programs });
    if (fault ?? place.fault) throw fault ?? place.fault;
    remember("games", addressOf({ entry, place }));
    if (params.section === "search") search.reveal();
  }

  return { element, show };
}

/** The address in The machine of the thought that comes after so many plies.
 * @param {Scene} scene
 * @param {number} ply */
function thoughtAt({ entry: { game, isRecorded }, place }, ply) {
  const program = place.names[game.plies[ply]?.side ?? game.turn];
  return { program, game: isRecorded && game.name, ...gameSpec(game, ply) };
}
