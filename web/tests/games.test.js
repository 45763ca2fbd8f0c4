import assert from "node:assert/strict";

import { checkCaption, checkTree, think } from "./figures.js";
import {
  PHONE,
  addressHas,
  boardShows,
  checkLooks,
  decideRecorded,
  editionsTest,
  maniac,
  pageTest,
  press,
  sees,
} from "./support.js";

const KRUSKAL_START = "rnqknr/pppppp/6/6/PPPPPP/RN1KNR";
const open = (page, name, buffer) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });

editionsTest(
  "the core gives the command's moves, orders and microseconds, 60 times",
  async (visit) => {
    const decisions = await decideRecorded(await visit("#play"));
    const native = JSON.parse(maniac("replay", "--format", "json")).games.flatMap(
      (game) => game.decisions,
    );
    assert.equal(native.length, 60);
    assert.deepEqual(
      decisions,
      native.map((row) => [
        row.played,
        row.score,
        row.orders,
        Math.round(row.simulated_seconds * 1e6),
      ]),
    );
  },
);

pageTest("the games go to their mates", async (visit) => {
  const page = await visit("#games");
  await sees(page, "The chess games of 1956");
  await boardShows(page, KRUSKAL_START);
  await sees(page, "White gives queen odds");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await sees(page, "The emulated machine plays the same");
  await press(page, "End of the game");
  await sees(page.locator(".caption"), /Qb2#/);
  await sees(page.locator(".caption"), /checkmate, 1-0/);
  const { matches, mean_minutes } = JSON.parse(maniac("replay", "--format", "json")).summary;
  await sees(page, `${matches} of 60 recorded moves, at ${mean_minutes.toFixed(1)}`);

  await page.getByRole("button", { name: "MANIAC I v Beginner" }).click();
  await press(page, "End of the game");
  await addressHas(page, /game=beginner&ply=45/);
  await page.reload();
  await sees(page.locator(".caption"), /23\. Ne5#/);
});

pageTest("the tree opens to its leaves, and a link opens the same branch", async (visit) => {
  const page = await visit("#games?game=beginner&ply=1");
  for (const ply of [1, 2, 3, 4]) {
    await page
      .getByRole("group", { name: `Ply ${ply}` })
      .locator(".best")
      .click();
  }
  await sees(page, "The end of a line");
  await addressHas(page, /branch=d2d3(,\w{4}){3}/);
  const shown = (page) => page.locator(".tree .squares").getAttribute("data-fen");
  const other = await visit(new URL(page.url()).hash);
  await sees(other, "The end of a line");
  assert.equal(await shown(other), await shown(page));
  assert.equal(await other.locator(".plies [aria-current]").count(), 4);
});

pageTest("the figures are the command's, down to a leaf of the tree", async (visit) => {
  const page = await visit("#games?game=kruskal&ply=38");
  const position = ["--game", "kruskal", "--move", "19"];
  const { line } = think(...position, "--explain").candidates[0];
  const decision = think(...position, "--branch", ...line);
  await checkCaption(page, decision);
  await sees(page, `It examined ${decision.positions.toLocaleString("en")} positions`);
  await checkTree(page, decision.tree, line);
});

pageTest("a move that rests on a fitted oddity says so, as the command does", async (visit) => {
  const page = await visit("#games?game=kruskal&ply=38");
  const note = await page.locator(".oddities details p").first().textContent();
  const said = maniac("think", "--game", "kruskal", "--move", "19", "--explain");
  await sees(page, "Without it the machine plays Nxc4+");
  assert.doesNotMatch(await page.locator("main").innerText(), /-D |maniac \d/);
  assert.ok(said.replace(/\s+/g, " ").includes(note), note);
});

pageTest("a position leads on to play, and Back returns", async (visit) => {
  const page = await visit("#games?game=kruskal&ply=2");
  const position = "r1qknr/pppppp/n5/3P2/PPP1PP/RN1KNR";
  await boardShows(page, position);
  const step = await page.getByRole("link", { name: "Step through" }).getAttribute("href");
  assert.match(step, /^#machine\?program=chess&game=kruskal&fen=rnqknr.*&moves=d2d3$/);
  await page.getByRole("link", { name: "Play from here" }).click();
  await sees(page, "Your move");
  await boardShows(page, position);
  await page.goBack();
  await sees(page.locator(".caption"), /1… Na4/);
});

pageTest("another program is named, and its differences are shown", async (visit) => {
  const page = await visit("#games?game=beginner&program=chess-material,PAWN=20");
  await sees(page, "Program chess-material -D PAWN=20");
  await press(page, "Next difference");
  await sees(page.locator(".caption"), "prefers");
  assert.equal(await page.locator(".table .arrows polygon").count(), 2);
});

pageTest("a visitor's PGN is read, stays text, and survives a reload", async (visit) => {
  const page = await visit("#games");
  const name = "<img src=x onerror=alert(1)> Gödel";
  const pgn = `\ufeff[White "${name}"]\r\n[Black "MANIAC"]\r\n\r\n1. a3 b4 *\r\n\r\n1. a3 a3 *\r\n`;
  await open(page, "mine.pgn", Buffer.from(pgn, "utf16le"));
  await sees(page.getByRole("alert"), /mine\.pgn: game 2, line 6/);
  await sees(page, "of 1 recorded move,");
  await page.reload();
  await sees(page.locator(".caption"), `${name} v MANIAC`);
  assert.equal(await page.locator("img").count(), 0);
  await sees((await visit(new URL(page.url()).hash)).locator(".caption"), `${name} v MANIAC`);

  await page.getByLabel("Moves or PGN").fill("1. d3 Qd4");
  await press(page, "Replay these moves");
  await sees(page.getByRole("alert"), "Qd4");
  assert.equal(await page.getByLabel("Moves or PGN").inputValue(), "1. d3 Qd4");
});

pageTest("a bad link says what is wrong with it", async (visit) => {
  const page = await visit("#games");
  for (const [hash, message] of [
    ["#games?game=fischer", "expected kruskal, beginner"],
    ["#games?ply=76", "expected a number from 0 to 75"],
    ["#games?moves=d3,d3", "1... d3"],
    ["#games?program=chses", "did you mean `chess`"],
    ["#games?program=own", "saved in another browser"],
    ["#games?v=2", "a later version"],
    ["#nowhere", "there is none"],
    ["#play?fen=6/6", "position `6/6`"],
    ["#play?side=black&speed=fast", "`real`"],
    ["#play?variant=pennies&choices=xyz", "A choice is"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await sees(page.getByRole("alert"), message);
    if (hash === "#nowhere") await addressHas(page, /^#story/);
  }
});

pageTest("a term explains itself on the screen of a phone", async (visit) => {
  const page = await visit("#games", PHONE);
  await page.getByRole("button", { name: "reconstruction" }).first().tap();
  const { x, width } = await page.locator(".meaning").boundingBox();
  await sees(page.locator(".meaning"), "The 1956 program is lost");
  assert.ok(x >= 0 && x + width <= 360);
});

pageTest("the games are accessible", (visit) =>
  checkLooks(visit, "#games?game=kruskal&ply=4&branch=a4b6,c2c3", (page) =>
    page.getByRole("group", { name: "Ply 3" }).waitFor(),
  ),
);
