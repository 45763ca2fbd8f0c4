import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { chooseFiles, chooseFolder, drop, entry, writeClass } from "./class.js";
import {
  DESK,
  PHONE,
  addressHas,
  checkAccessible,
  downloaded,
  editionsTest,
  folder,
  goTo,
  maniac,
  pageTest,
  press,
  sees,
} from "./support.js";

/** Three students' work as Moodle gives it out, with one that cannot play. */
const MOODLE = fileURLToPath(new URL("../../tests/data/moodle.zip", import.meta.url));

const loose = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const report = (page, label) => downloaded(page, () => press(page, label));
const isOver = (page) => page.getByRole("button", { name: "Play it again" }).waitFor();

/** The text of each cell of the standings. */
const cells = (page) =>
  page
    .locator(".tournament-table tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Runs in the page: counts the games that are begun. */
function countGames() {
  const { postMessage } = Worker.prototype;
  window.gamesBegun = 0;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.errand?.request.name.startsWith("contest.game")) window.gamesBegun++;
    return postMessage.call(this, message, ...rest);
  };
}

editionsTest("the page and the command give the same games and standings", async (visit) => {
  const greedy = entry(10).replace("ORDERING     = 0", "ORDERING     = 1");
  const path = writeClass("same", {
    "Ann Lee_1_assignsubmission_file/entry (1).asm": entry(150),
    "Bo - entry.asm.txt": `\ufeff${entry(10).replaceAll("\n", "\r\n")}`,
    "<i>Cy.asm": "again: T again",
    "greedy.asm": greedy.replace(/.*\.assert.*MOST_IDEAS.*/, ""),
    "zed.asm": '.include "Bo - entry.asm.txt"',
  });
  const page = await visit("#tournament?games=2&minutes=1&ideas=1");
  await chooseFolder(page, path);
  await sees(page, "3 entries, and 2 left out");
  await sees(page, /greedy.asm is left out: too many ideas/);
  await page.getByLabel("A built-in or saved program").selectOption("chess-two-ply");
  await press(page, "Add the program");
  await sees(page, "12 games");
  await press(page, "Start");
  await isOver(page);

  const command = "tournament same chess-two-ply --games 2 --minutes 1 -D MOST_IDEAS=1";
  const printed = (format) =>
    maniac(...command.split(" "), "--state", "same.jsonl", "--format", format);
  const formats = { JSON: "json", PGN: "pgn", CSV: "csv", Text: "text" };
  for (const [label, format] of Object.entries(formats)) {
    assert.equal(await report(page, label), printed(format), format);
  }
  assert.ok((await report(page, "A page with every game")) === printed("html"));

  const { standings, crosstable } = JSON.parse(printed("json"));
  const figure = (text) =>
    text === "" ? null : parseFloat(text.replace("½", ".5").replace("−", "-"));
  assert.deepEqual(
    (await cells(page)).map(([rank, name, ...figures]) => [name, [rank, ...figures].map(figure)]),
    standings.map(({ name, rank, points, wins, draws, losses, elo }, row) => [
      name,
      [rank, points, wins, draws, losses, Math.round(elo) + 0, ...crosstable[row]],
    ]),
  );
});

pageTest(
  "it stops, outlasts a reload and takes a late entry, and replays no game",
  async (visit) => {
    const page = await visit("#tournament?games=6");
    await chooseFiles(page, [loose("ann.asm", entry(3000)), loose("bo.asm", entry(2000))]);
    await sees(page, "6 games");
    await page.getByLabel("Games for each pair").fill("100");
    await page.keyboard.press("Enter");
    await sees(page, "100 games");
    await press(page, "Start");
    await sees(page, /^([2-9]|\d\d) of 100 games/);
    await press(page, "Stop");
    await sees(page, "There are games still to play");
    await page.reload();
    await sees(page, "There are games still to play");
    const unplayed = JSON.parse(await report(page, "JSON")).unplayed_games;
    assert.match(await report(page, "PGN"), new RegExp(`^% .* ${100 - unplayed} of the 100 games`));
    assert.match(await report(page, "CSV"), new RegExp(`,unplayed_games\n.*,${unplayed}\n`));

    await page.addInitScript(countGames);
    await page.reload();
    await sees(page, /^\d+ of 100 games/);
    await page.getByText("Entries and settings").click();
    await page.getByLabel("Games for each pair").fill("2");
    await chooseFiles(page, [loose("late.asm", entry(10))]);
    await sees(page, "3 entries");
    await page.getByLabel("Games for each pair").blur();
    const count = page.getByText(/^\d of 6 games/);
    const played = parseInt(await count.textContent());
    const { standings, crosstable } = JSON.parse(await report(page, "JSON"));
    assert.deepEqual([standings[2].name, standings[2].rank], ["late", 3]);
    assert.deepEqual(crosstable[2], [null, null, null]);
    assert.match(await report(page, "CSV"), /^3,late,.*,4$/m);
    await press(page, "Go on");
    await isOver(page);
    assert.equal(await page.evaluate(() => window.gamesBegun), 6 - played);

    await page.reload();
    await isOver(page);
    assert.equal(await page.evaluate(() => window.gamesBegun), 0);
  },
);

editionsTest("a dropped folder loses no student in silence, whatever her name", async (visit) => {
  const path = writeClass("dropped", {
    "ann.asm": entry(10),
    "bo.asm": entry(20),
    "Sam Davis Jr./entry.asm": entry(30),
    "cy/is this right?.asm": entry(40),
  });
  const page = await visit("#tournament");
  await sees(page, "Add two entries or more to begin");
  await drop(page, path);
  if (page.url().startsWith("file:")) {
    await sees(page, "If a student’s work is missing, use “Choose a folder”.");
    await chooseFolder(page, path);
  }
  await sees(page, /^4 entries/);
});

pageTest("a class of 30 fits a projector, and can be read in large type", async (visit) => {
  const names = Array.from({ length: 30 }, (_, number) => `student${number}.asm`);
  const page = await visit("#tournament?games=2", { viewport: { width: 1280, height: 720 } });
  await chooseFiles(
    page,
    names.map((name) => loose(name, entry(10))),
  );
  await sees(page, "30 entries");
  await press(page, "Start");
  await press(page, "Full screen");
  const rows = page.locator(":fullscreen .tournament-table tbody th");
  async function leastRowHeight() {
    await rows.nth(29).waitFor();
    const boxes = await rows.evaluateAll((all) => all.map((row) => row.getBoundingClientRect()));
    assert.ok(boxes.every(({ bottom, right }) => bottom <= 720 && right <= 1280));
    return Math.min(...boxes.map(({ height }) => height));
  }
  const beside = await leastRowHeight();
  await press(page, "Large type");
  assert.ok((await leastRowHeight()) >= 2 * beside);

  await goTo(page, "#saved");
  await page.waitForFunction(() => !document.fullscreenElement);
  await page.goBack();
  await page.getByRole("button", { name: "Full screen", exact: true }).waitFor();
});

pageTest("neither playing again nor an old download undoes what is done", async (visit) => {
  const page = await visit("#tournament?games=2");
  const first = [loose("ann.asm", entry(10)), loose("bo.asm", entry(20))];
  await chooseFiles(page, first);
  await sees(page, "2 entries");
  await chooseFiles(page, [loose("ann.asm", "oops")]);
  await sees(page.locator(".notices"), "That of “ann” cannot play");
  await press(page, "Bring back the earlier");
  await sees(page, "2 entries, and 1 left out");
  await sees(page, /ann.asm is left out: .*oops/);
  await chooseFiles(page, [loose("ann.asm", entry(30))]);
  await sees(page, "2 entries, and 2 left out");
  await chooseFiles(page, first);
  await sees(page, "The hand-in of “ann” in this was replaced");

  await press(page, "Start");
  await isOver(page);
  const finished = page.url();
  await press(page, "Play it again");
  await press(page, "Open it");
  await page.waitForURL(finished);
  await page.goBack();
  await page.waitForURL((url) => url.href !== finished);
  await page.goBack();
  await page.waitForURL(finished);
  await sees(page, "2 of 2 games");
});

pageTest(
  "files that nobody has named replace none, and a lost arrow has its remedy",
  async (visit) => {
    const page = await visit("#tournament?with=chess-two-ply");
    const names = ["My entry.asm", "My entry (1).asm", "My entry 2.asm", "My entry 2 (1).asm"];
    for (const [index, name] of names.entries()) {
      await chooseFiles(page, [loose(name, entry(10 + index))]);
      await sees(page, new RegExp(`^${index + 2} entries$`));
    }
    await chooseFiles(page, [loose("ann.asm", entry(10).replaceAll("→", "?"))]);
    await sees(page, "save the file as UTF-8");
  },
);

pageTest("a square opens its games by keyboard, and each opens on the board", async (visit) => {
  const page = await visit("#tournament?games=2&with=chess-two-ply");
  await chooseFiles(page, MOODLE);
  await sees(page, "3 entries, and 1 left out");
  await checkAccessible(page);
  await press(page, "Start");
  await isOver(page);
  await checkAccessible(page);

  await page.locator('.tournament-table button[tabindex="0"]').focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  const [, second, third] = (await cells(page)).map(([, name]) => name);
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog", { name: new RegExp(`^${second} .* ${third}$`) });
  await dialog.waitFor();
  await checkAccessible(page);
  await page.keyboard.press("Escape");
  await addressHas(page, /doc=\w+$/);

  await page.getByRole("button", { name: /for Ann Lee against Zoë$/ }).click();
  await page.getByRole("link", { name: "Game 1: Ann Lee v Zoë" }).click();
  await addressHas(page, /^#games\?/);
  await goTo(page, `${await page.evaluate(() => location.hash.replace(/&ply=\d+/, ""))}&ply=6`);
  await sees(page.locator(".caption"), "The emulated machine plays the same");
  await page.goBack();
  await page.goBack();
  await page.getByRole("link", { name: "Game 2: Zoë v Ann Lee" }).waitFor();
});

pageTest("links, saved programs and a gauntlet", async (visit) => {
  const page = await visit("#tournament?games=1", { ...PHONE, colorScheme: "dark" });
  await sees(page, "Add two entries or more to begin");
  assert.ok(await page.evaluate(() => !Object.keys(localStorage).join().includes("document")));

  const address = await page.evaluate(async (text) => {
    const root = location.protocol === "file:" ? "page/" : "/";
    const { addressCarrying } = await import(`${root}lib/programs.js`);
    const { documents } = await import(`${root}lib/documents.js`);
    const { link } = await import(`${root}lib/router.js`);
    const program = { name: "mine.asm", files: { "mine.asm": text } };
    documents.create("program", "Mine", program);
    return link("workshop", { program: await addressCarrying("Ada Byron", program) });
  }, entry(20));
  const links = page.getByLabel("Links from the workshop");
  await links.fill("no link");
  await press(page, "Add the links");
  await sees(page, "Paste one or more links");
  await links.fill(`Ada\thttps://example.org/${address}\n#workshop?program=chess-two-ply,QUEEN=50`);
  await press(page, "Add the links");
  await sees(page, "2 entries");
  await page.reload();
  await page.getByLabel("A built-in or saved program").selectOption({ label: "Mine (yours)" });
  await press(page, "Add the program");
  await press(page, "Remove Ada Byron");
  await sees(page, "2 entries");
  await press(page, "Undo");
  await sees(page, "3 entries");

  await page.getByLabel("Who plays whom").selectOption({ label: "Mine against the rest" });
  await sees(page, /^2 games$/);
  await press(page, "Start");
  await isOver(page);
  assert.deepEqual(await page.locator(".tournament-table .opponent").allTextContents(), ["Mine"]);
  await checkAccessible(page);
});

pageTest("what cannot be used is refused beside its control, and the rest works", async (visit) => {
  const page = await visit("#tournament?with=hexapawn+hexapawn,DEPTH=1", DESK);
  await page.getByLabel("Minutes for a move").fill("1,5");
  await page.keyboard.press("Enter");
  await sees(page, "Expected minutes to be a number");
  await chooseFiles(page, [loose(".DS_Store", "")]);
  await sees(page, "There is no program among those files.");
  writeFileSync(join(folder, "cut.zip"), readFileSync(MOODLE).subarray(0, 200));
  await chooseFiles(page, join(folder, "cut.zip"));
  await sees(page, "cut.zip is left out: it cannot be read as a zip");
  await press(page, "Start");
  await isOver(page);
});
