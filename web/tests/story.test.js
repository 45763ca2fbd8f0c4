import assert from "node:assert/strict";

import {
  DESK,
  PHONE,
  addressHas,
  checkAccessible,
  editionsTest,
  goTo,
  maniac,
  pageTest,
  press,
  sees,
} from "./support.js";

const SCENES = "machine people board search queen down win speed invitation".split(" ");
const STILL = { reducedMotion: "reduce" };

const json = (...args) => JSON.parse(maniac(...args, "--format", "json"));
const minutesOf = ({ simulated_seconds }) => (simulated_seconds / 60).toFixed(1);
const sceneIs = (page, name) => page.locator(`.story[data-scene=${name}]`).waitFor();
const told = (page) =>
  page
    .locator(".steps [aria-current]")
    .evaluate((bar) => Number(bar.style.getPropertyValue("--told")));
const twoFrames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

editionsTest("a first visitor sees the story, and its figures are the command's", async (visit) => {
  const page = await visit("", { ...DESK, ...STILL });
  await sceneIs(page, "machine");
  await sees(page, "An impression");
  await sees(page, "the one that runs here is a reconstruction");

  await goTo(page, "#story?scene=board");
  await sees(page, `takes ${minutesOf(json("think"))} minutes on that board`);
  await sees(page, `and ${minutesOf(json("think", "--program", "chess-8x8"))} on the full one`);

  const queen = json("think", "--game", "kruskal", "--move", "19");
  const positions = queen.positions.toLocaleString("en");
  await press(page, "Next");
  await sees(page.locator(".words"), `${positions} positions, and ${minutesOf(queen)} minutes`);
  await sees(page.locator(".tally"), positions);
  await page.locator(`.search .arrows [data-move=${queen.move}]`).waitFor();

  const { summary } = json("replay", "beginner");
  await goTo(page, "#story?scene=speed");
  await sees(page, `${((summary.mean_minutes * summary.decisions) / 60).toFixed(1)} hours`);
  await sees(page, /about [\d,]+ times as fast/);
  await press(page, "Next");
  await page.getByRole("link", { name: "Play MANIAC" }).click();
  await addressHas(page, /^#play/);
});

pageTest("the story can be paused, goes on by itself, and ends", async (visit) => {
  const page = await visit("#story?scene=search");
  await page
    .locator(".tally")
    .getByText(/^0:0[1-9]:/)
    .waitFor();
  await press(page, "Pause");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  const share = await told(page);
  assert.ok(share > 0 && share < 1, `${share} of the scene is told`);
  await twoFrames(page);
  assert.equal(await told(page), share);
  await press(page, "Play");
  await page.waitForFunction(
    (share) =>
      document.querySelector(".steps [aria-current]").style.getPropertyValue("--told") > share,
    share,
  );

  await goTo(page, "#story?pace=100");
  await sceneIs(page, "invitation");
  await addressHas(page, /scene=invitation/);
});

pageTest("every scene is accessible, and the story can be read as text", async (visit) => {
  for (const options of [DESK, { ...PHONE, colorScheme: "dark" }]) {
    const page = await visit("#story", { ...options, ...STILL });
    const captions = [];
    for (const name of SCENES) {
      await sceneIs(page, name);
      captions.push(await page.locator(".words p").first().textContent());
      await checkAccessible(page);
      if (name !== "invitation") await press(page, "Next");
    }
    await page.getByText("Read the story as text").click();
    for (const caption of captions) await sees(page.locator(".as-text"), caption);
    await page.close();
  }
});

pageTest("a kiosk leads to play, stores nothing, and starts afresh when left", async (visit) => {
  const idleSeconds = 600;
  const page = await visit(`#story?kiosk=1&idle=${idleSeconds}`, { ...DESK, hasTouch: true });
  await page.clock.install();
  await sceneIs(page, "machine");
  const lengthOfHistory = () => page.evaluate(() => history.length);
  const lengthAtFirst = await lengthOfHistory();
  await page.locator(".plate").tap();
  await page.getByRole("link", { name: "Play MANIAC" }).tap();
  await page.locator(".table [data-square=d2]").tap();
  await page.locator(".table [data-square=d3]").tap();
  await addressHas(page, /doc=/);
  assert.equal(await lengthOfHistory(), lengthAtFirst);
  const ways = "textarea, input[type=file], a[href^=http], a[href^='#evidence'], .debug form";
  const waysOut = () => page.locator(ways).filter({ visible: true }).count();
  assert.equal(await waysOut(), 0);
  for (const [view, part] of [
    ["tree", ".lookahead .picture"],
    ["machine", ".debug-run"],
  ]) {
    await goTo(page, `#${view}?kiosk=1`);
    await page.locator(part).waitFor();
    assert.equal(await waysOut(), 0, view);
  }
  await page.getByRole("button", { name: "Change to the dark theme" }).tap();
  await page.getByText("Glossary", { exact: true }).tap();
  const reloaded = page.waitForEvent("load");
  await page.clock.fastForward(idleSeconds * 1000);
  await reloaded;
  await sceneIs(page, "machine");
  await addressHas(page, /idle=600/);
  assert.equal(await page.locator("[data-theme=dark], details[open]").count(), 0);
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
  await goTo(page, "#play?kiosk=1");
  await page.locator('.table .squares[data-fen="rnqknr/pppppp/6/6/PPPPPP/RNQKNR"]').waitFor();
});

pageTest("a kiosk loops, even with reduced motion", async (visit) => {
  const still = { ...DESK, reducedMotion: "reduce" };
  const page = await visit("#story?kiosk=1&pace=20&scene=speed", still);
  await sceneIs(page, "invitation");
  await sceneIs(page, "people");
});
