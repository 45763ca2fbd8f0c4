// The list of saved work, and what the shell does for every view.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import {
  DESK,
  PHONE,
  RELEASED_STORAGE,
  addressHas,
  checkAccessible,
  downloaded,
  folder,
  goTo,
  maniac,
  pageTest,
  press,
  sees,
  storageOf,
} from "./support.js";

const returning = { ...DESK, stored: RELEASED_STORAGE };
const named = (page, name) => page.getByRole("link", { name, exact: true });
const listed = (page) => page.locator(".saved li a").allTextContents();
const openArchive = (page, buffer) =>
  page
    .locator(".saved input[type=file]")
    .setInputFiles({ name: "work.json", mimeType: "application/json", buffer });

pageTest("work is renamed, deleted and brought back, and another tab follows", async (visit) => {
  const page = await visit("#saved", returning);
  const other = await page.context().newPage();
  await other.goto(page.url());

  await press(page, "Rename Ada");
  await page.getByLabel("New name").fill(" ");
  await page.keyboard.press("Enter");
  await sees(page.getByRole("alert"), "cannot be empty");
  await page.keyboard.type("<b>Ada</b>");
  await page.keyboard.press("Enter");
  await named(other, "<b>Ada</b>").waitFor();
  await page.locator("[aria-label='Rename <b>Ada</b>']:focus").waitFor();

  await press(page, "Delete Grace");
  await named(other, "Grace").waitFor({ state: "detached" });
  await press(page, "Undo");
  await named(other, "Grace").waitFor();
  await press(page, "Delete Grace");
  await page.reload();
  await press(page, "Restore Grace");
  await named(other, "Grace").waitFor();
  await press(page, "Delete Grace");
  await press(page, "Erase for good Grace");
  await press(page, "Keep it");
  await press(page, "Erase for good Grace");
  await press(page, "Erase it");
  await page.getByRole("heading", { name: "Deleted" }).waitFor({ state: "hidden" });
});

pageTest("each download is a file that the command reads", async (visit) => {
  const page = await visit("#saved", returning);
  const keep = async (name, file) =>
    writeFileSync(
      join(folder, file),
      await downloaded(page, () => press(page, `Download ${name}`)),
    );
  await keep("Grace", "Grace.asm");
  assert.equal(JSON.parse(maniac("think", "Grace.asm", "--format", "json")).score, 1956);
  await keep("6 × 6 chess", "game.pgn");
  assert.equal(JSON.parse(maniac("replay", "game.pgn", "--format", "json")).summary.matches, 3);
});

pageTest("a double tap deletes one document, and erases none", async (visit) => {
  const page = await visit("#saved", { ...PHONE, stored: RELEASED_STORAGE });
  async function tapTwice(name) {
    const control = page.getByRole("button", { name }).first();
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await control.boundingBox();
    await page.mouse.dblclick(x + width / 2, y + height / 2, { delay: 50 });
  }
  await tapTwice(/^Delete /);
  await tapTwice(/^Erase for good/);
  await press(page, "Keep it");
  assert.equal(await page.getByRole("button", { name: /^Restore / }).count(), 1);
});

pageTest("all of it goes to another computer as one file", async (visit) => {
  const school = await visit("#saved", returning);
  const archive = await downloaded(school, () => press(school, "Download all"));
  const home = await visit("#saved", { ...PHONE, colorScheme: "dark" });
  await openArchive(home, Buffer.from(archive.slice(0, 500)));
  await sees(home.getByRole("alert"), "work.json: it is damaged or cut short");
  await openArchive(home, Buffer.from(`\ufeff${archive.replaceAll("\n", "\r\n")}`, "utf16le"));
  await sees(home, "Added 13 documents");
  assert.deepEqual(await listed(home), await listed(school));
  await press(home, "Delete Ada");
  await checkAccessible(home);
  await checkAccessible(school);

  await goTo(school, "#workshop");
  const misplaced = { name: "all.json", mimeType: "text/plain", buffer: Buffer.from(archive) };
  await school.locator(".workshop input[type=file]").setInputFiles(misplaced);
  await sees(school, "all.json is a file of saved work");
});

pageTest(
  "full storage is said, and the work stays in the tab until there is room",
  async (visit) => {
    const page = await visit("#saved", returning);
    const archive = await downloaded(page, () => press(page, "Download all"));
    await page.evaluate(() => {
      for (let size = 1 << 22; size > 100; size >>= 1) {
        try {
          localStorage.setItem(`ballast ${size}`, "x".repeat(size));
        } catch {
          // The next is half as large.
        }
      }
    });
    await openArchive(page, Buffer.from(archive.replace("Zoë's sum", "Zoë's second sum")));
    await sees(page, "This browser is not keeping your latest work");
    assert.match(await downloaded(page, () => press(page, "Download all my work")), /second sum/);

    await press(page, "Delete Ada");
    await press(page, "Erase for good Ada");
    await press(page, "Erase it");
    await page.getByText("This browser is not keeping").waitFor({ state: "detached" });
    await page.reload();
    await named(page, "new.asm 2").waitFor();
  },
);

pageTest("a kiosk neither reads nor writes storage, in any view", async (visit) => {
  const page = await visit("#games?kiosk=1", returning);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "light");
  await press(page, "Change to the dark theme");
  await named(page, "Play").click();
  await page.getByLabel("Type a move").fill("a3");
  await page.keyboard.press("Enter");
  await sees(page, "MANIAC I played");
  await addressHas(page, /kiosk=1/);
  assert.deepEqual(await storageOf(page), RELEASED_STORAGE);
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  assert.ok(await page.getByText("More", { exact: true }).isHidden());
  await goTo(page, "#workshop");
  await addressHas(page, /^#story\?.*kiosk=1/);
});

pageTest("the rest of the views are one press away, by keys on a phone", async (visit) => {
  const page = await visit("#machine?program=sum", PHONE);
  await page.getByText("More", { exact: true }).press("Enter");
  await checkAccessible(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Escape");
  await page.locator(".masthead details:not([open]) summary:focus").waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: /^Saved work/ }).press("Enter");
  await sees(page, "None yet");
  await named(page, "Machine").click();
  await addressHas(page, /^#machine\?program=sum/);
});

pageTest("a link that cannot be opened has a way on", async (visit) => {
  const page = await visit("#saved");
  await goTo(page, "#machine?program=chses");
  await named(page, "Go on without this link").click();
  await page.getByText("chses").first().waitFor({ state: "hidden" });
  await sees(page, "Flexowriter");
});

pageTest("the footer has the licences", async (visit) => {
  const page = await visit("#saved");
  await page.getByText("Licences", { exact: true }).click();
  await sees(page, "Permission is hereby granted");
});

pageTest("a tournament's games go in the file, and are erased with it", async (visit) => {
  const school = await visit("#tournament?with=entry+chess-two-ply&games=2&minutes=0.001");
  await sees(school, "2 games");
  await press(school, "Start");
  await school.getByRole("button", { name: "Play it again" }).waitFor();
  await goTo(school, "#saved");
  const archive = await downloaded(school, () => press(school, "Download all"));
  const home = await visit("#saved");
  await openArchive(home, Buffer.from(archive));
  await home.getByRole("link", { name: /^Tournament of/ }).click();
  await home.getByRole("button", { name: "Play it again" }).waitFor();

  await press(school, /^Delete Tournament/);
  await press(school, /^Erase for good/);
  await press(school, "Erase it");
  await sees(school, "is erased");
  await openArchive(school, Buffer.from(archive.replace('"games": [', '"dropped": [')));
  await school.getByRole("link", { name: /^Tournament of/ }).click();
  await school.getByRole("button", { name: "Start", exact: true }).waitFor();

  const misplaced = { name: "all.json", mimeType: "text/plain", buffer: Buffer.from(archive) };
  await school.locator(".tournament input[multiple]").setInputFiles(misplaced);
  await sees(school, "all.json is a file of saved work");
  await goTo(school, "#saved");
  await openArchive(school, Buffer.from(archive));
  await sees(school, /Added 0 documents, and \d+ tournament games/);
  await school.getByRole("link", { name: /^Tournament of/ }).click();
  await school.getByRole("button", { name: "Play it again" }).waitFor();
});
