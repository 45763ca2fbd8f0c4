// A visitor who does one thing after another in two tabs, and the checks that follow each step.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { PATIENCE, addressHas, goTo, storageOf } from "./support.js";
import { editor, typeFirst } from "./workbench.js";

const LINKS = [
  "#play",
  "#play?program=chess-two-ply&speed=max",
  "#play?program=chess-two-ply&speed=real&moves=d2d3,b5b4",
  "#play?program=chess-two-ply&fen=6/2P3/6/k5/5p/2K3+w",
  "#play?variant=hexapawn&speed=max",
  "#play?variant=pennies&seed=1&choices=pm",
  "#games?game=beginner&ply=3&program=chess-two-ply",
  "#workshop",
  "#workshop?program=sum",
  "#workshop?program=middle-square,SEED=0.27",
  "#machine?program=sum&at=2",
];
const GAME_BUTTONS = ["New game", "Stop", "Go on", "Hexapawn", "Pennies", "6 × 6 chess"];
/** The steps that only open an address, and so must write nothing. */
const LOOKS = ["followLink", "joinOtherTab", "goBack", "reload", "lookAround"];
const POLL_GAP = 100;
/** Loading the page costs more than all the rest of a step, so between these the mirror follows links. */
const RELOAD_EVERY = Number(process.env.WALK_RELOAD_EVERY ?? 10);

/** Numbers from 0 to 1, the same for the same seed. It is Park and Miller's generator. */
function seeded(seed) {
  const MODULUS = 2 ** 31 - 1;
  let state = (seed * 1_000_003) % MODULUS || 1;
  return () => {
    state = (state * 48_271) % MODULUS;
    return state / MODULUS;
  };
}

/** Repeats a check until it passes, since a tab may still be catching up. */
async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(POLL_GAP)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** The documents in the browser's storage, read without the page's help. */
async function storedDocuments(tab) {
  const entries = Object.entries(await storageOf(tab));
  return entries
    .filter(([key]) => key.includes(".document."))
    .map(([, text]) => JSON.parse(text).document);
}

/** All that is stored, but for the revisions, and the answers that the machine gives when it is ready. */
function visitorsWork(stored) {
  const entries = Object.entries(stored).map(([key, text]) => {
    if (!key.includes(".document.")) return [key, text];
    const { id, name, deleted, content } = JSON.parse(text).document;
    while (content.game?.moves.at(-1)?.by.machine) content.game.moves.pop();
    return [id, { name, deleted, content }];
  });
  return Object.fromEntries(entries);
}

const lineOf = ({ content }) => content.game?.moves.map(({ move }) => `${move} `).join("") ?? "";
const addressOf = (tab) => tab.evaluate(() => location.hash);

/** What a tab shows: its view, any board, source or complaint, and every setting. */
const sightOf = (tab) =>
  tab.evaluate(() => {
    const shown = (selector) =>
      [...document.querySelectorAll(`main :is(${selector})`)].filter((each) => each.offsetParent);
    return {
      title: document.title,
      isBusy: shown("[inert], [aria-busy=true]").length > 0,
      complaint: shown("main > .problem p, .workshop > .problem p").map((each) => each.textContent),
      board: shown(".table [data-fen]").map((each) => each.dataset.fen),
      moves: shown(".moves button").length,
      counters: shown(".pennies .counters dd").map((each) => each.textContent),
      source: shown(".workshop-editor textarea").map((each) => each.value),
      menus: shown("select").map((each) => each.value),
      ticked: shown("input:checked").map((each) => each.labels[0]?.textContent),
      settings: shown(".workshop-settings input").map((each) => each.value),
    };
  });

/** Runs in the mirror: leaves its view, takes a tab's storage for its own, and goes to the tab's address. */
async function imitate({ hash, stored }) {
  function goTo(hash) {
    if (location.hash === hash) return;
    location.hash = hash;
    return new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  }
  await goTo("#saved");
  localStorage.clear();
  Object.assign(localStorage, stored);
  dispatchEvent(new StorageEvent("storage"));
  await goTo(hash);
}

export class Walk {
  /** Each remark that was typed. */
  #typed = [];
  /** The moves of a game, up to each that the visitor played and did not take back. */
  #played = [];
  #steps = [];

  /** The tabs share a browser. The mirror is in another, which is given a copy of their storage. */
  constructor(seed, tabs, mirror) {
    this.random = seeded(seed);
    this.tabs = tabs;
    this.mirror = mirror;
  }

  pick(all) {
    return all[Math.floor(this.random() * all.length)];
  }

  /** Takes one step of `STEPS`, and checks what came of it. */
  async take(name, tab, argument) {
    const step = `tab ${this.tabs.indexOf(tab)}: ${name}`;
    try {
      await tab.bringToFront();
      const before = visitorsWork(await storageOf(tab));
      const detail = await STEPS[name](this, tab, argument);
      await this.#checkAddress(tab);
      if (LOOKS.includes(name)) assert.deepEqual(visitorsWork(await storageOf(tab)), before);
      await this.#checkNothingIsLost(tab);
      this.#steps.push(`${step} ${detail ?? ""} → ${await addressOf(tab)}`);
      if (process.env.WALK_ALOUD) console.log(this.#steps.at(-1));
    } catch (cause) {
      throw new Error([...this.#steps, `${step} failed: ${cause.message}`].join("\n"), { cause });
    }
  }

  /** The address must open in the mirror what the tab shows, and write nothing in doing so. It follows
   * that no control shows a setting that is not in force. */
  async #checkAddress(tab) {
    let opened;
    await eventually(async () => {
      const state = { hash: await addressOf(tab), stored: await storageOf(tab) };
      const sight = await sightOf(tab);
      assert.ok(isDrawn(sight), `nothing is drawn at ${state.hash}`);
      if (!isDeepStrictEqual(state, opened)) {
        await this.mirror.evaluate(imitate, state);
        if (!opened && this.#steps.length % RELOAD_EVERY === 0) await this.mirror.reload();
      }
      opened = state;
      const mirrored = await sightOf(this.mirror);
      // The mirror's machine has not been stopped, and may have moved.
      const isStopped = await tab.getByRole("button", { name: "Go on", exact: true }).isVisible();
      if (isStopped) Object.assign(mirrored, { board: sight.board, moves: sight.moves });
      assert.deepEqual(sight, mirrored);
    });
    assert.deepEqual(visitorsWork(await storageOf(this.mirror)), visitorsWork(opened.stored));
  }

  #checkNothingIsLost(tab) {
    return eventually(async () => {
      const all = await storedDocuments(tab);
      const text = JSON.stringify(all);
      for (const remark of this.#typed) assert.ok(text.includes(remark), `${remark} is lost`);
      for (const line of this.#played) {
        const isKept = all.some((each) => lineOf(each).startsWith(line));
        assert.ok(isKept, `the game ${line}is lost`);
      }
    });
  }

  /** Goes to a view by the masthead, unless the tab is there. Says whether it could be opened. */
  async enter(tab, view) {
    if (!(await addressOf(tab)).startsWith(`#${view}`)) await byMasthead(tab, view);
    const sight = await eventually(async () => {
      const sight = await sightOf(tab);
      assert.ok(isDrawn(sight), `${view} is not drawn`);
      return sight;
    });
    return sight.complaint.length === 0;
  }

  newRemark() {
    const remark = `; remark ${this.#typed.length}.`;
    this.#typed.push(remark);
    return remark;
  }

  /** Notes that the visitor has played `move` after so many plies. */
  async notePlayed(tab, move, plies) {
    const line = await eventually(async () => {
      const { moves } = (await openGame(tab)).content.game;
      assert.equal(moves[plies].move.slice(0, move.length), move);
      assert.equal(moves[plies].by, "person");
      return lineOf({ content: { game: { moves: moves.slice(0, plies + 1) } } });
    });
    this.#played.push(line);
  }

  /** Lets go of the visitor's last move in a game. */
  noteTakenBack(game) {
    const { moves } = game.content.game;
    const kept = moves.slice(0, moves.findLastIndex(({ by }) => by === "person") + 1);
    const line = lineOf({ content: { game: { moves: kept } } });
    this.#played = this.#played.filter((each) => each !== line);
  }
}

function isDrawn({ title, isBusy, complaint, board, counters, source, menus }) {
  if (complaint.length > 0 || title.startsWith("Saved")) return true;
  if (isBusy) return false;
  if (title.startsWith("The workshop")) return source.length > 0;
  return title.startsWith("The machine") ? menus.length > 0 : board.length + counters.length > 0;
}

/** The document that the address names. */
async function openGame(tab) {
  const address = await addressOf(tab);
  return (await storedDocuments(tab)).find(({ id }) => address.includes(`doc=${id}`));
}

async function byMasthead(tab, view) {
  const link = tab.locator(`.masthead a[href^='#${view}']`).first();
  if (await link.isHidden()) await tab.locator(".masthead summary").click();
  await link.click();
}

/** Presses a button of the view, if it is there to be pressed. */
async function pressIfOffered(tab, name) {
  const button = tab.getByRole("main").getByRole("button", { name, exact: true, disabled: false });
  const isOffered = (await button.count()) > 0;
  if (isOffered) await button.first().click();
  return isOffered;
}

/** Runs in the page: plays a move, if it is the visitor's turn. */
function playSomeMove(luck) {
  function press(selector) {
    const squares = document.querySelectorAll(`main .table ${selector}`);
    const square = squares[Math.floor(luck * squares.length)];
    square?.click();
    return square?.dataset.square;
  }
  const plies = document.querySelectorAll("main .moves button").length;
  const from = press(".movable");
  return from && { move: from + press(".target"), plies };
}

/** Each is given the walk and a tab, and may say what it chose. */
export const STEPS = {
  async type(walk, tab) {
    if (await walk.enter(tab, "workshop")) await typeFirst(tab, `${walk.newRemark()}\n`);
  },
  async undoAndRedo(walk, tab) {
    if (!(await walk.enter(tab, "workshop"))) return;
    const before = await editor(tab).inputValue();
    if (await pressIfOffered(tab, "Undo")) await pressIfOffered(tab, "Redo");
    await eventually(async () => assert.equal(await editor(tab).inputValue(), before));
  },
  async changeSetting(walk, tab) {
    if (!(await walk.enter(tab, "workshop"))) return;
    const field = tab.locator(".workshop-settings input:not([type=checkbox])").first();
    const value = walk.pick(["2", "3", "7"]);
    if (await field.isVisible()) await field.fill(value);
  },
  async changeProgram(walk, tab, label = walk.pick(["Start again", "New program"])) {
    if (await walk.enter(tab, "workshop")) await pressIfOffered(tab, label);
    return label;
  },
  async move(walk, tab) {
    const luck = walk.random();
    const played = (await walk.enter(tab, "play")) && (await tab.evaluate(playSomeMove, luck));
    if (!played) return (await pressIfOffered(tab, "Plus")) ? "a penny" : "none";
    await pressIfOffered(tab, "queen");
    await walk.notePlayed(tab, played.move, played.plies);
    return played.move;
  },
  async takeBack(walk, tab) {
    const game = (await walk.enter(tab, "play")) && (await openGame(tab));
    if (game && (await pressIfOffered(tab, "Undo"))) walk.noteTakenBack(game);
  },
  async changeGame(walk, tab, label = walk.pick(GAME_BUTTONS)) {
    if (await walk.enter(tab, "play")) await pressIfOffered(tab, label);
    return label;
  },
  async changeSpeed(walk, tab, speed = walk.pick(["real", "max", "max"])) {
    const menu = tab.getByLabel("Speed");
    if ((await walk.enter(tab, "play")) && (await menu.isVisible())) await menu.selectOption(speed);
    return speed;
  },
  async changeSide(walk, tab, side = walk.pick(["White", "Black"])) {
    const choice = tab.getByRole("group", { name: "You play" }).getByLabel(side);
    if ((await walk.enter(tab, "play")) && (await choice.isVisible())) await choice.click();
    return side;
  },
  async lookAround(walk, tab) {
    const label = walk.pick(["Why?", "Hint", "Turn the board round", /^Previous/, /^Next/]);
    const isInGames = (await addressOf(tab)).startsWith("#games");
    if (isInGames || (await walk.enter(tab, "play"))) await pressIfOffered(tab, label);
    return label;
  },
  async pasteGame(walk, tab) {
    await goTo(tab, "#games?program=chess-two-ply");
    await tab.getByLabel("Moves or PGN").fill(`1. a3 {${walk.newRemark()}}`);
    await pressIfOffered(tab, "Replay these moves");
    await addressHas(tab, /doc=/);
  },
  async followLink(walk, tab, link = walk.pick(LINKS)) {
    await goTo(tab, link);
    return link;
  },
  async joinOtherTab(walk, tab) {
    await goTo(tab, await addressOf(walk.tabs.find((other) => other !== tab)));
  },
  async deleteLatest(walk, tab) {
    const isUndone = walk.random() < 0.5;
    await walk.enter(tab, "saved");
    if (!(await pressIfOffered(tab, /^Delete /))) return "nothing";
    if (isUndone) await tab.locator(".notices").getByRole("button", { name: "Undo" }).click();
    return isUndone ? "and undo" : "";
  },
  async goBack(walk, tab) {
    await tab.evaluate(async () => {
      if (navigation.canGoBack) await navigation.back().finished;
    });
  },
  async reload(walk, tab) {
    await tab.reload();
  },
};
