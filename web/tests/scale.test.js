// The way down, from a node of the search tree to a lamp.

import assert from "node:assert/strict";

import { duration, thousands } from "../page/lib/format.js";
import { addressHas, checkAccessible, maniac, pageTest, press, sees } from "./support.js";

const PROGRAM = "chess-alpha-beta";
const POSITION = ["--program", PROGRAM, "--game", "beginner", "--move", "2"];

const json = (...args) => JSON.parse(maniac(...args, "--format", "json"));
const rung = (page, key) => page.locator(`[data-rung=${key}]:not([data-pending])`);
const time = (seconds) =>
  duration(Math.round(seconds * 1e6))
    .replace("seconds", "s")
    .replace("minutes", "min");
const standsAt = (page, orders) =>
  page.locator(".debug-orders").getByText(thousands(orders), { exact: true }).waitFor();

/** The orders that are complete when the command stops at a branch. */
function ordersAt(moves) {
  const [, orders] = maniac("debug", ...POSITION, "--branch", ...moves).match(/order ([\d,]+),/);
  return Number(orders.replaceAll(",", ""));
}

pageTest("a leaf opens at the command's order, and the scale goes down and up", async (visit) => {
  const thought = json("think", ...POSITION, "--tree", "1");
  const line = [];
  const moves = () => line.map(({ move }) => move);
  while (line.length < 4) {
    const { tree } = line.length ? json("think", ...POSITION, "--branch", ...moves()) : thought;
    const open = (nodes, step) => nodes.find(({ move }) => move === step).children;
    line.push(
      moves()
        .reduce(open, tree)
        .find(({ score }) => score !== null),
    );
  }
  const replay = json("replay", "beginner", "--program", PROGRAM);
  const { decisions, mean_minutes } = replay.summary;

  const page = await visit(`#games?game=beginner&ply=3&program=${PROGRAM}`);
  const step = page.locator("a[href^='#machine?']").filter({ visible: true }).first();
  const href = await step.getAttribute("href");
  await page.evaluate((hash) => (location.hash = hash), `${href}&branch=${moves()}`);
  const orders = ordersAt(moves());
  await standsAt(page, orders);
  await sees(page.locator(".debug-message"), "ply4.compare");
  await sees(rung(page, "move"), time(thought.simulated_seconds));
  for (const [at, node] of line.entries()) {
    await sees(rung(page, `ply${at + 1}`), time(node.simulated_seconds));
  }
  await sees(rung(page, "game"), time(decisions * mean_minutes * 60));
  await sees(page.locator(".debug-scale .about"), "At this very order it is scored");
  await checkAccessible(page);

  for (const key of ["routine", "order", "phase", "lamp"]) {
    await press(page, "Down the scale");
    await page.locator(`[data-rung=${key}][aria-pressed=true]`).waitFor();
    await sees(rung(page, key), /\d (µs|ms)$/);
  }
  await addressHas(page, new RegExp(`at=${orders}&.*scale=lamp`));
  const [register, bigit] = (await page.locator("[data-lamp]").getAttribute("data-lamp")).split(
    " ",
  );
  const lamp = page.locator(`svg[aria-label^="R${register},"] .lit`).nth(Number(bigit));
  const glow = await lamp.getAttribute("opacity");
  await press(page, "Run until the lamp changes");
  await lamp.and(page.locator(`:not([opacity="${glow}"])`)).waitFor({ state: "attached" });

  await rung(page, "ply1").click();
  await press(page, "To the next position scored at this ply");
  await standsAt(page, ordersAt(moves().slice(0, 1)));
  await sees(rung(page, "ply1"), line[0].san);
  await page.getByRole("link", { name: "See it in the tree" }).click();
  await addressHas(page, new RegExp(`^#games.*game=beginner.*branch=${line[0].move}`));

  await page.goBack();
  await rung(page, "game").click();
  await press(page, "To its next move");
  await sees(rung(page, "move"), /^3\./);
});

pageTest("from Play, the way back up leads to one's own game", async (visit) => {
  // It begins as the beginner's game did.
  const page = await visit("#play?side=black&speed=max&moves=d2d3,b5b4");
  await sees(page.locator(".caption"), "Your move");
  await press(page, "Why?");
  await page.getByRole("link", { name: "See this thought in the machine" }).click();
  await sees(rung(page, "game"), "This game");
  await page.reload();
  await rung(page, "move").click();
  await page.getByRole("link", { name: "See it in the tree" }).click();
  await addressHas(page, /^#play.*moves=d2d3,b5b4,\w+&side=black.*ask=why/);
});

pageTest(
  "a search that calls itself is followed too, and a plain program has the lower rungs",
  async (visit) => {
    const page = await visit("#machine?program=hexapawn&branch=a1a2,b3b2");
    await sees(rung(page, "ply1"), "a2");
    await sees(rung(page, "ply2"), "b2");
    await page.evaluate(() => (location.hash = "#machine?program=sum&at=2"));
    await sees(rung(page, "order"), "80 µs");
    assert.equal(await page.locator(".rung").count(), 4);
  },
);
