// The scenes and their captions. History is from the sources that transcript.js names, and every
// figure of the machine's is from facts.js.

import { h } from "../../lib/dom.js";
import { duration, minutes, thousands } from "../../lib/format.js";
import { gameSpec } from "../../lib/game.js";
import { link } from "../../lib/router.js";
import { micros } from "../../ui/decision.js";
import { twoBoards, queenGivenUp, theWin } from "./boards.js";
import { QUEEN_PLY, queensDescent, recordedGames, thoughts, timedWin } from "./facts.js";
import { searchFan } from "./fan.js";
import { impression } from "./impression.js";
import { invitation, people, race, wayDown } from "./plates.js";

/**
 * @typedef {object} Picture
 * @property {Element} element
 * @property {(share: number) => void} [draw] Draws it as it is when so much of its scene is told.
 * @property {import("./thought.js").WatchedThought} [thought] What the emulator runs behind it.
 *
 * @typedef {object} Scene
 * @property {string} name Its name in the address.
 * @property {string} title
 * @property {number} seconds
 * @property {() => Promise<Built>} build It waits for such facts as it needs.
 *
 * @typedef {{caption: string, picture: Picture, aside?: Element}} Built
 */

/** @param {{simulated_seconds: number}} decision */
const minutesOf = (decision) => minutes(micros(decision.simulated_seconds));

/** A link that leads out of a scene to the thing itself.
 * @param {string} text
 * @param {string} href */
const wayIn = (text, href) => h("p", { class: "way-in" }, h("a", { href }, text));

/** A ratio that was measured once, and so is worth two figures.
 * @param {number} ratio */
const roughly = (ratio) => thousands(Number(ratio.toPrecision(2)));

/** @type {Scene} */
export const INVITATION = {
  name: "invitation",
  title: "Try to beat it",
  seconds: 8,
  build: async () => ({
    caption: "Kruskal did it without his queen. You may keep yours.",
    picture: invitation((await recordedGames()).beginner),
  }),
};

/** @type {Scene[]} */
export const SCENES = [
  {
    name: "machine",
    title: "A machine at Los Alamos",
    seconds: 9,
    build: async () => ({
      caption:
        "MANIAC weighed half a ton, and had an important part in thermonuclear calculations. " +
        "Nicholas Metropolis’s team built it, on John von Neumann’s design. In 1956 it was taught chess.",
      picture: impression(),
    }),
  },
  {
    name: "people",
    title: "Two ideas",
    seconds: 9,
    build: async () => ({
      caption:
        "Paul Stein, Stanislaw Ulam and three colleagues asked how well a machine could play on " +
        "two ideas alone: have more men than your opponent, and have more moves.",
      picture: people(),
    }),
  },
  {
    name: "board",
    title: "A smaller board",
    seconds: 10,
    async build() {
      const { small, full } = await thoughts();
      return {
        caption:
          "Chess was too big for it, so they left out the bishops and played on six squares by " +
          `six. Their program is lost. In our reconstruction the first move takes ${minutesOf(small)} minutes on that ` +
          `board, and ${minutesOf(full)} on the full one.`,
        picture: twoBoards(small, full),
      };
    },
  },
  {
    name: "search",
    title: "It tries everything",
    seconds: 13,
    async build() {
      const { kruskal, queen } = await thoughts();
      return {
        caption:
          "It is playing Martin Kruskal, a physicist and a strong player, who began without his " +
          "queen. It tries every move, every reply, its own next move and the reply to that. In " +
          `our reconstruction that is ${thousands(queen.positions ?? 0)} positions, and ${minutesOf(queen)} minutes.`,
        picture: searchFan(gameSpec(kruskal, QUEEN_PLY), queen),
        aside: wayIn(
          "Explore this search",
          link("games", { game: "kruskal", ply: QUEEN_PLY + 1, section: "search" }),
        ),
      };
    },
  },
  {
    name: "queen",
    title: "It gives up its queen",
    seconds: 12,
    async build() {
      const { kruskal, queen } = await thoughts();
      return {
        caption:
          "Kruskal threatens mate. The machine stops it by giving up its queen, and goes on to " +
          "lose. A knight check would have saved the queen for now; our guess is that it feared " +
          "a mate that was not there.",
        picture: queenGivenUp(kruskal, queen),
      };
    },
  },
  {
    name: "down",
    title: "All the way down",
    seconds: 11,
    async build() {
      const { kruskal, branch, descent, gameSeconds } = await queensDescent();
      const place = { ...gameSpec(kruskal, QUEEN_PLY), game: "kruskal", branch: branch.join(",") };
      return {
        caption:
          "There is no chess player inside. A move is made of branches, a branch of routines, a " +
          "routine of orders such as “add”, and an order of lamps going on and off.",
        picture: wayDown(descent, micros(gameSeconds)),
        aside: wayIn("Open the machine at this order", link("machine", place)),
      };
    },
  },
  {
    name: "win",
    title: "A computer beats a person",
    seconds: 11,
    async build() {
      const { beginner, rows } = await timedWin();
      return {
        caption:
          "Its next opponent was a laboratory assistant who had learnt the rules the week " +
          `before. We have not found her name. It mated her in ${beginner.plies.at(-1)?.number} ` +
          "moves: the first time that a computer beat a person at such a game.",
        picture: theWin(beginner, rows),
        aside: wayIn("Replay this game", link("games", { game: "beginner" })),
      };
    },
  },
  {
    name: "speed",
    title: "Then and now",
    seconds: 7,
    async build() {
      const { simulatedSeconds, realSeconds } = await timedWin();
      return {
        caption:
          "The device in front of you has just thought through that whole game, order for " +
          `order, about ${roughly(simulatedSeconds / realSeconds)} times as fast.`,
        picture: race([
          ["MANIAC, as emulated", duration(micros(simulatedSeconds)), 1],
          ["This device", `${realSeconds.toPrecision(2)} seconds`, realSeconds / simulatedSeconds],
        ]),
      };
    },
  },
  INVITATION,
];
