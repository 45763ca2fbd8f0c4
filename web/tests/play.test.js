import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { checkCaption, checkTree, think } from "./figures.js";
import {
  LOOP,
  PHONE,
  addressHas,
  boardShows,
  checkLooks,
  downloaded,
  folder,
  maniac,
  pageTest,
  press,
  sees,
} from "./support.js";

const START = "rnqknr/pppppp/6/6/PPPPPP/RNQKNR";
const square = (page, name) => page.locator(`.table [data-square=${name}]`);
const clock = (page) => page.locator(".clock").textContent();

/** Waits for the machine's answer to these moves, which must be the command's. */
async function answered(page, moves, ...options) {
  const { move } = JSON.parse(maniac("think", "--format", "json", "--moves", moves, ...options));
  await addressHas(page, new RegExp(`moves=${moves},${move}`));
  await sees(page, "Your move");
}

pageTest("a game by mouse is saved, reloaded and taken back", async (visit) => {
  const page = await visit();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await sees(page, "Your move");
  await square(page, "d2").dragTo(square(page, "d3"));
  await answered(page, "d2d3");
  await press(page, "Why?");
  await page.getByRole("group", { name: "Ply 1" }).locator(".best").waitFor();

  await page.goto(page.url().split("#")[0]);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await sees(page.locator(".caption"), "Orders");
  await press(page, "Resign");
  await sees(page, "White resigns");
  const pgn = await downloaded(page, () => press(page, "Save PGN"));
  assert.match(pgn, /\[Black "MANIAC I"\][^]*1\. d3 \S+ \{\[%emt [^]*0-1/);
  writeFileSync(join(folder, "saved.pgn"), pgn);
  assert.equal(JSON.parse(maniac("replay", "--format", "json", "saved.pgn")).summary.matches, 1);

  await press(page, "Undo");
  await sees(page, "Your move");
  await press(page, "Undo");
  await boardShows(page, START);
});

pageTest("the figures of its move and of Why? are the command's", async (visit) => {
  const page = await visit("#play?moves=d3&speed=max");
  const line = think("--moves", "d3", "--explain").candidates[1].line.slice(0, 2);
  const decision = think("--moves", "d3", "--branch", ...line);
  await checkCaption(page, decision);
  await press(page, "Why?");
  await checkTree(page, decision.tree, line);
});

pageTest("it is played by touch, by keys and by typing", async (visit) => {
  const phone = await visit("#play", PHONE);
  await sees(phone, "Your move");
  await square(phone, "b1").tap();
  assert.equal(await phone.locator(".square.target").count(), 2);
  await square(phone, "c3").tap();
  await answered(phone, "b1c3");

  const page = await visit("#play?speed=max");
  await sees(page, "Your move");
  await square(page, "a1").focus();
  for (const key of ["ArrowUp", "ArrowRight", "Enter", "ArrowUp", " "])
    await page.keyboard.press(key);
  await answered(page, "b2b3");
  await page.getByLabel("Type a move").fill("Qf6");
  await page.keyboard.press("Enter");
  await sees(page.getByRole("alert"), "Qf6");
  await page.getByLabel("Type a move").fill("f3");
  await page.keyboard.press("Enter");
  await addressHas(page, /,f2f3,/);

  const refusal = page.locator(".problem.beside");
  const before = new URL(page.url()).hash;
  await press(page, "Start of the game");
  await page.getByLabel("Type a move").fill("e3");
  await page.keyboard.press("Enter");
  await sees(refusal, "You are looking back");
  await press(page, "End of the game");
  assert.equal(await refusal.count(), 0);
  assert.equal(new URL(page.url()).hash, before);

  await page.getByLabel("Type a move").fill("Qf6");
  await page.keyboard.press("Enter");
  await sees(refusal, "Qf6");
  await press(page, "New game");
  assert.equal(await refusal.count(), 0);
});

pageTest("a pawn may become a knight, and a mate ends the game", async (visit) => {
  for (const options of [undefined, PHONE]) {
    const page = await visit("#play?fen=6/2P3/6/k5/5p/2K3+w", options);
    await sees(page, "Your move");
    for (const name of ["c5", "c6"]) await square(page, name)[options ? "tap" : "click"]();
    await press(page, "knight");
    await addressHas(page, /moves=c5c6n/);
  }
  const page = await visit("#play?side=black&fen=k5/6/1K4/6/6/5R+w");
  await sees(page, /checkmate, 1-0/);
});

pageTest("as Black with queen odds, at the speed of 1956 and then flat out", async (visit) => {
  const page = await visit("#play?speed=real");
  await page.getByRole("group", { name: "Without a queen" }).getByLabel("Black").check();
  await boardShows(page, "rn1knr/pppppp/6/6/PPPPPP/RNQKNR");
  await page.getByRole("group", { name: "You play" }).getByLabel("Black").check();
  await sees(page, "MANIAC is thinking");
  await sees(page.locator(".clock"), /^0:00:(0[1-9]|[1-5])/);
  const sight = () => page.locator(".panel-lamps").screenshot();
  const before = await sight();
  const then = await clock(page);
  await page.locator(".clock").filter({ hasNotText: then }).waitFor();
  assert.notDeepEqual(await sight(), before);
  await sees(page.locator(".line"), /^[a-f][1-6][a-f][1-6]/);
  await page.getByLabel("Speed").selectOption("max");
  await sees(page, "Your move");
});

pageTest("it goes on thinking when the page is neither painted nor timed", async (visit) => {
  const page = await visit("#play?speed=600x");
  await sees(page, "Your move");
  // A hidden tab gets no frames, and next to no timers.
  await page.evaluate(() => {
    window.requestAnimationFrame = window.setTimeout = window.setInterval = () => 0;
    location.hash = "#play?side=none&variant=hexapawn&speed=60x";
  });
  for (let tries = 0; !/wins/.test(await page.locator(".caption").textContent()); tries++) {
    assert.ok(tries < 600, "the game did not end");
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
});

pageTest("a program that loops can be stopped, and one that is wrong says where", async (visit) => {
  const page = await visit("#play");
  const use = (text, hash) =>
    page.evaluate(
      ([text, hash]) => {
        const program = { name: "mine.asm", files: { "mine.asm": text } };
        localStorage.setItem("maniac.v1.own-program", JSON.stringify(program));
        location.hash = hash;
      },
      [text, hash],
    );
  await use(LOOP, "#play?program=own&side=black&speed=max");
  await sees(page.locator(".clock"), /^[1-9]/);
  await press(page, "Stop");
  await sees(page, "Stopped");
  await page.waitForTimeout(200);
  const stoppedAt = await clock(page);
  await page.waitForTimeout(300);
  assert.equal(await clock(page), stoppedAt);
  await use("T nowhere", "#play?program=own");
  await sees(page.getByRole("alert"), /mine\.asm:1/);
});

pageTest("ordinary chess has castling", async (visit) => {
  const page = await visit("#play?speed=max&fen=4k3/8/8/8/8/8/8/4K2R+w+K+-+0+1");
  await sees(page, "not a reconstruction of the 1958 program");
  await square(page, "e1").click();
  await square(page, "g1").click();
  await addressHas(page, /moves=e1g1,e8/);
  await sees(page.locator(".moves"), "O-O");
});

pageTest("hexapawn is lost by White, with its tree in view", async (visit) => {
  const page = await visit("#play");
  await press(page, "Hexapawn");
  await boardShows(page, "ppp/3/PPP");
  await square(page, "b1").click();
  await square(page, "b2").click();
  await sees(page.getByRole("group", { name: "Ply 1" }).locator(".best"), "+10");
  await press(page, "Why?");
  await sees(page.locator(".reason"), "MANIAC chose");
});

pageTest("a penny machine learns a habit, and keeps its score on a reload", async (visit) => {
  const page = await visit("#play?variant=pennies&seed=1");
  await sees(page, "Its next choice is made");
  for (let round = 0; round < 30; round++) await page.keyboard.press("ArrowRight");
  await addressHas(page, /choices=p{30}/);
  await page.reload();
  await sees(page, "Round 30");
  const [won, lost] = (await page.locator(".counters dd").allTextContents()).map(Number);
  assert.ok(won + lost === 30 && won > 22, `${won} to ${lost}`);
});

pageTest("play is accessible", async (visit) => {
  await checkLooks(visit, "#play?moves=d3&speed=max", (page) => sees(page, "Your move"));
  await checkLooks(visit, "#play?variant=pennies&choices=pmm", (page) => sees(page, "Round 3"));
});
