// `npm run bench`: the single file's speed and size, for docs/performance.md.
// It needs `cargo build --release` and `cargo page` first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { linkRatio } from "./bench-link.js";

process.env.MANIAC ??= fileURLToPath(new URL("../../target/release/maniac", import.meta.url));
process.env.RAYON_NUM_THREADS = "1";
const { EDITIONS, PAGE_FILE, browse, decideRecorded, maniac, press, sees } =
  await import("./support.js");
const { chooseFolder, entry, writeClass } = await import("./class.js");

const ROUNDS = 5;
/** Ordinary chess with sixteen queens, which keeps the machine thinking for many seconds. */
const LONG_THOUGHT = "#play?side=black&speed=max&fen=kqqqqqqq/ppq5/8/8/8/8/PPQ5/KQQQQQQQ w";

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The frames that the page draws in three seconds. */
const countFrames = (page) =>
  page.evaluate(async () => {
    let frames = 0;
    for (const end = performance.now() + 3000; performance.now() < end; frames++) {
      await new Promise(requestAnimationFrame);
    }
    return frames;
  });

const row = (name, measured, target) => console.log(`| ${name} | ${measured} | ${target} |`);

async function measure(visit) {
  row(
    "A link to a recorded move: time to its answer, over that for move 1",
    (await linkRatio(visit)).toFixed(2),
    "at most 1.25",
  );
  const page = await visit("#play");
  let [native, inPage] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.min(native, await timed(() => maniac("replay")));
    inPage = Math.min(inPage, await timed(() => decideRecorded(page)));
  }
  row(
    "The 60 decisions in Chromium, speed over native",
    (native / inPage).toFixed(2),
    "at least 0.25",
  );

  const idle = await countFrames(page);
  await page.evaluate((hash) => (location.hash = hash), LONG_THOUGHT);
  const clock = () => page.locator(".clock").textContent();
  await page.waitForTimeout(500);
  const busy = await countFrames(page);
  const then = await clock();
  await page.waitForTimeout(200);
  assert.notEqual(await clock(), then, "the machine stopped before the frames were counted");
  row("Frames with the machine flat out, over idle", (busy / idle).toFixed(2), "at least 0.9");
  row("`maniac.html`, MB", (statSync(PAGE_FILE).size / 1e6).toFixed(2), "under 3");
}

/** The longest that a tournament may take, in milliseconds. */
const PATIENCE = 20 * 60_000;

/** A folder of entries that all differ. */
function classOf(name, size, effort) {
  const files = Array.from({ length: size }, (_, each) => [`${each}.asm`, entry(effort + each)]);
  return writeClass(name, Object.fromEntries(files));
}

/** A new visitor, on a computer with so many cores, who has dropped a folder. */
async function readyToStart(visit, { path, games, cores }) {
  const page = await visit(`#tournament?games=${games}`);
  await page.addInitScript((cores) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  }, cores);
  await page.reload();
  await chooseFolder(page, path);
  await sees(page, "Ready to start");
  return page;
}

const untilOver = (page) =>
  page.getByRole("button", { name: "Play it again" }).waitFor({ timeout: PATIENCE });

/** What the browser's pages and their workers hold, in KiB. */
async function memoryHeld(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join(",")], { encoding: "utf8" });
  return Math.max(...sizes.trim().split(/\s+/).map(Number));
}

async function measureTournament(visit) {
  const path = classOf("ten", 10, 3000);
  async function timeOn(cores) {
    const page = await readyToStart(visit, { path, games: 2, cores });
    const time = await timed(() => press(page, "Start").then(() => untilOver(page)));
    await page.close();
    return time;
  }
  const command = ["tournament", "ten", "--games", "2", "--jobs", "2"];
  let [onOne, onTwo, native] = [Infinity, Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    onOne = Math.min(onOne, await timeOn(1));
    onTwo = Math.min(onTwo, await timeOn(2));
    native = Math.min(native, await timed(() => maniac(...command)));
  }
  const name = "A tournament in the single file on two workers, speed over one";
  row(name, (onOne / onTwo).toFixed(2), "at least 1.6");
  row("The same, over the command on two threads", (native / onTwo).toFixed(2), "at least 0.35");

  const page = await readyToStart(visit, { path: classOf("thirty", 30, 3000), games: 2, cores: 2 });
  const idle = await countFrames(page);
  await press(page, "Start");
  await sees(page, /^[2-9]\d of 870 games/);
  const busy = await countFrames(page);
  await page.close();
  row("Frames during a tournament of 30, over idle", (busy / idle).toFixed(2), "at least 0.9");
}

async function measureMemory(visit) {
  const path = classOf("hasty", 30, 200);
  async function mostHeld(games) {
    const page = await readyToStart(visit, { path, games, cores: 2 });
    await press(page, "Start");
    let most = 0;
    const over = untilOver(page).then(() => true);
    do most = Math.max(most, await memoryHeld(page));
    while (!(await Promise.race([over, page.waitForTimeout(500).catch(() => {})])));
    await page.close();
    return most;
  }
  const few = await mostHeld(1);
  const many = await mostHeld(4);
  row("Memory for 1,740 games, over 435", (many / few).toFixed(2), "at most 1.25");
}

// The test runner is what closes the browser.
test("the single file", async () => browse(await EDITIONS.file(), measure));
test("a tournament's speed", async () => browse(await EDITIONS.file(), measureTournament));
test("a tournament's memory", async () => browse(await EDITIONS.file(), measureMemory));
