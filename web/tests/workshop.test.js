import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { choose, editing, editor, field, openFiles, savedWork, typeFirst } from "./workbench.js";
import {
  LOOP,
  addressHas,
  browse,
  checkAccessible,
  checkLooks,
  downloaded,
  folder,
  goTo,
  maniac,
  pageTest,
  press,
  sees,
  serve,
} from "./support.js";

pageTest("the entry's match is the command's, and its file enters a tournament", async (visit) => {
  const page = await visit("#workshop");
  await editing(page, "chess/main.asm");
  await choose(page, "Program", "entry");
  await field(page, "QUIESCENCE").check();
  await field(page, "KNIGHT").fill("250");
  await field(page, "EFFORT").fill("300");
  await addressHas(page, /program=saved:/);
  await choose(page, "Games", "2");
  await press(page, "Play a match");
  await sees(page, /Yours scored \S+ of 2 against chess-two-ply\.$/);

  assert.equal(
    await page
      .locator(".workshop-bench")
      .getByText(/^Download/)
      .filter({ visible: true })
      .filter({ hasNotText: "Downloads" })
      .count(),
    1,
  );
  await field(page, "Name").fill("Ada");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download the program"),
  ]);
  assert.equal(download.suggestedFilename(), "Ada.asm");
  await download.saveAs(join(folder, "class", "Ada.asm"));
  assert.match(readFileSync(join(folder, "class", "Ada.asm"), "utf8"), /KNIGHT += 250\n/);

  const moves = (pgn) => pgn.replace(/^\[.*\n/gm, "");
  const games = await downloaded(page, () => press(page, "Download the games"));
  const terms = ["chess-two-ply", "--games", "2", "--minutes", "5", "--format"];
  const match = (format) => maniac("match", "class/Ada.asm", ...terms, format, "--adjudicate");
  assert.equal(moves(games), moves(match("pgn")));
  const { wins, draws, losses } = JSON.parse(match("json")).summary;
  const shown = await page.locator(".workshop-match .intro").textContent();
  assert.match(shown, new RegExp(`Won${wins}Drawn${draws}Lost${losses}`));
  const { standings } = JSON.parse(maniac("tournament", "class", ...terms, "json"));
  assert.deepEqual(standings.map(({ name }) => name).sort(), ["Ada", "chess-two-ply"]);

  await page.reload();
  await sees(page, /Yours scored \S+ of 2/);
  await page.getByRole("button", { name: "chess-two-ply v Yours" }).click();
  await sees(page.locator(".caption"), "chess-two-ply v Yours");
  await field(page, "EFFORT").fill("100000");
  await sees(page, "has been changed since this match");
  await press(page, "Play a match");
  await sees(page, /Yours forfeits/);
  await page.getByRole("cell", { name: "entry, QUIESCENCE=1, KNIGHT=250, EFFORT=300" }).waitFor();
  await checkAccessible(page);

  // On another computer the download is an entry again.
  const home = await visit("#workshop?program=Ada.asm");
  await sees(home, "Ask its author for the file");
  await openFiles(home, { "Ada.asm": readFileSync(join(folder, "class", "Ada.asm")) });
  await sees(home, "Reset to 200");
  assert.equal(await field(home, "Name").inputValue(), "Ada");
  await press(home, "Start again");
  await editing(home, "entry/entry.asm", /KNIGHT += 200\n/);
});

pageTest("a link carries a whole program, and a friend challenges it", async (visit) => {
  const ada = await visit("#workshop?program=hexapawn,DEPTH=1");
  await editing(ada, "games/hexapawn.asm", /DEPTH = 1 /);
  await typeFirst(ada, "; Zoë’s <b>\n");
  await field(ada, "Name").fill("Zoë, B: 100%");
  await press(ada, "Copy a link");
  await sees(ada, /The link is (copied|selected)/);
  const { hash } = new URL(await field(ada, "The link").inputValue());

  const page = await visit("#workshop?program=hexapawn");
  await editing(page, "games/hexapawn.asm");
  await typeFirst(page, "; Mine\n");
  await addressHas(page, /program=saved:/);
  const before = await savedWork(page);
  await goTo(page, hash.slice(0, -9));
  await sees(page, "cut short or damaged");
  await page.getByText("Open a friend’s link", { exact: true }).click();
  await field(page, "Paste it here").fill(`Try file:///home/ada/maniac.html${hash}.`);
  await press(page, "Open the link");
  await editing(page, "games/hexapawn.asm", /^; Zoë’s <b>\n[^]*DEPTH = 1 /);
  await sees(page, "“Zoë, B: 100%” came in a link");
  assert.deepEqual(await savedWork(page), before);

  await page.locator(".workshop-standing").getByRole("link", { name: "My hexapawn" }).click();
  await editing(page, "games/hexapawn.asm", /^; Mine\n/);
  await press(page, "Play a match");
  await sees(page, /Yours scored \S+ of 10 against Zoë, B: 100%\.$/);
  await choose(page, "Opponent", { label: "My hexapawn (yours)" });
  await press(page, "Play a match");
  await sees(page, /Yours scored 5 of 10 against My hexapawn\.$/);
});

pageTest("a match until sure ends where the command's does", async (visit) => {
  const players = ["entry,EFFORT=1,PAWN=2000,QUEEN=1,ROOK=1,KNIGHT=1", "entry,EFFORT=100"];
  const page = await visit(`#workshop?program=${players[1]}&opponent=${players[0]}`);
  await choose(page, "Games", "Until sure");
  await press(page, "Play a match");
  await sees(page, "It is settled: yours is the stronger.");
  const terms = ["--sprt", "--adjudicate", "--minutes", "5", "--format", "json"];
  const { games } = JSON.parse(maniac("match", players[1], players[0], ...terms)).summary;
  await sees(page, new RegExp(`Yours scored \\S+ of ${games} against [^.]*\\.$`));
  await checkAccessible(page);
});

pageTest("a built-in include is edited as a copy, which the download carries", async (visit) => {
  const page = await visit("#workshop?program=entry&file=built-in:chess-strong/print.asm");
  await press(page, "Edit a copy");
  await editing(page, "entry/chess-strong/print.asm");
  await typeFirst(page, "MY_OWN = 1956\n");
  const text = await downloaded(page, () => press(page, "Download the program"));
  writeFileSync(join(folder, "copy.asm"), text);
  assert.match(maniac("asm", "copy.asm", "--listing"), /^MY_OWN += 1956/m);
});

pageTest("each file has one history, for the editor and the form", async (visit) => {
  const page = await visit("#workshop");
  await press(page, "New program");
  await editing(page, "new.asm");
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.type(";X");
  await field(page, "FIRST").press("End");
  await page.keyboard.type("5");
  await editing(page, "new.asm", /FIRST += 25\n/);
  const changed = await editor(page).inputValue();
  await editor(page).press("ControlOrMeta+z");
  await editing(page, "new.asm", /^;X; A new[^]*FIRST += 2\n/);
  await editor(page).press("ControlOrMeta+z");
  await editing(page, "new.asm", /^; A new/);
  await editor(page).press("ControlOrMeta+Shift+z");
  await press(page, "Redo");
  assert.equal(await editor(page).inputValue(), changed);

  await goTo(page, "#workshop?program=chess&file=chess/ply2.asm");
  await editing(page, "chess/ply2.asm");
  const lines = await editor(page).inputValue();
  await editor(page).fill("; gone");
  await choose(page, "File", "chess/main.asm");
  await choose(page, "Program", { label: "New program (yours)" });
  await editing(page, "new.asm");
  await goTo(page, "#lesson");
  await sees(page, "A lesson in");
  await goTo(page, "#workshop?file=chess/ply2.asm");
  await editing(page, "chess/ply2.asm", /^; gone$/);
  await press(page, "Undo");
  assert.equal(await editor(page).inputValue(), lines);
});

pageTest("a refused value leaves the source as it was", async (visit) => {
  const page = await visit("#workshop?program=entry");
  await field(page, "KNIGHT").selectText();
  await page.keyboard.type("1,000");
  await sees(page, "KNIGHT=1,000: write the number without a comma. The source still has 200.");
  await editing(page, "entry/entry.asm", /KNIGHT = 200\n/);
  const isCut = (input) => input.scrollWidth > input.clientWidth;
  assert.equal(await field(page, "HISTORY").evaluate(isCut), false);

  const text = await editor(page).inputValue();
  await editor(page).fill(text.replace("KNIGHT = 200", "KNIGHT = 900"));
  await sees(page, "Reset to 200");
  assert.equal(await field(page, "KNIGHT").inputValue(), "900");

  await typeFirst(page, "frobnicate\n");
  await sees(page, "“The orders”, in the workshop, lists them");
  await page.getByText("The orders", { exact: true }).click();
  await sees(page.locator(".workshop-catalog dt"), "m→Ac");
});

pageTest("the figures shown are the command's", async (visit) => {
  const json = (...args) => JSON.parse(maniac(...args, "--format", "json"));
  const count = (number) => number.toLocaleString("en");
  const page = await visit("#workshop?program=entry,EFFORT=100,ORDERING=1");
  const program = ["entry", "-D", "EFFORT=100", "-D", "ORDERING=1"];
  const { instructions, words } = json("asm", ...program);
  await sees(page, `It assembles: ${count(instructions)} orders, and ${count(words)} of the 1,024`);

  await press(page, "Run");
  const { printed, orders, simulated_seconds, r2, r4 } = json("run", ...program);
  const ending = `${count(orders)} orders and ${simulated_seconds.toFixed(6)} simulated seconds`;
  await sees(page, `${ending}. R2 = ${r2}, R4 = ${r4}.`);
  assert.deepEqual(await page.locator(".typed-sheet code").allTextContents(), printed);

  const offered = await page.locator(".workshop-under dl > div").allTextContents();
  const { programs } = json("programs");
  assert.deepEqual(
    offered,
    programs.map(({ name, summary }) => name + summary),
  );
});

pageTest("the form outlasts a value that the program refuses", async (visit) => {
  const page = await visit("#workshop?program=chess");
  await field(page, "MOBILITY").fill("0.5");
  await sees(page, "It does not assemble: assertion failed: MOBILITY must be");
  await page.reload();
  await press(page, "Reset to 1: MOBILITY");
  await sees(page, "It assembles");

  await field(page, "PAWN").fill("1 +");
  await press(page, "Run");
  await sees(page, /^PAWN=1 \+: /);
  await field(page, "PAWN").fill("8");
  await field(page, "PAWN").press("ArrowUp");
  await editing(page, "chess/weights.asm", /PAWN += 9\n/);
  await press(page, "Play against it");
  await addressHas(page, /program=chess,PAWN=9/);
});

pageTest("a refused value stays out of a source that has another error", async (visit) => {
  const page = await visit("#workshop?program=entry");
  await field(page, "KNIGHT").fill("abc");
  await sees(page, "The source still has 200");
  await typeFirst(page, " Frob\n");
  await sees(page, "It does not assemble");
  await press(page, "Run");
  await page.locator("[aria-invalid]:focus").waitFor();
  assert.match(await editor(page).inputValue(), /KNIGHT += 200/);
});

pageTest("an old run is marked, and a name outlasts a reload in mid-typing", async (visit) => {
  const page = await visit("#workshop");
  await press(page, "New program");
  await field(page, "FIRST").fill("4");
  await press(page, "Run");
  await sees(page, "simulated seconds");
  assert.ok(await page.getByText("changed since this run").isHidden());
  await field(page, "FIRST").fill("5");
  await sees(page, "The program has been changed since this run.");
  await page.getByLabel("Name", { exact: true }).fill("Ada's sum");
  await page.reload();
  await page.getByRole("option", { name: "Ada's sum" }).waitFor({ state: "attached" });
});

pageTest("an error is shown at its line, as text", async (visit) => {
  const page = await visit("#workshop?program=chess&file=chess/ply2.asm");
  await editing(page, "chess/ply2.asm");
  await typeFirst(page, "; <img src=x>\nm->Ac materail\n");
  await sees(page, "did you mean `material`?");
  const marked = page.locator('.workshop-copy > [data-mark="error"]');
  assert.equal(await marked.locator("u").textContent(), "materail");
  await marked.locator(".is-order", { hasText: "m->Ac" }).waitFor();
  assert.equal(await page.locator(".workshop img").count(), 0);
  await checkAccessible(page);

  await choose(page, "File", "chess/main.asm");
  await press(page, "Replay the 60 moves");
  await editing(page, "chess/ply2.asm");
  await press(page, "ply2.asm:2");
  await page.keyboard.type("material");
  await sees(page, "It assembles");
  await press(page, "Go to material");
  await editing(page, "chess/memory.asm");
});

pageTest("the editor keeps its indent, can undo it, and lets Tab go", async (visit) => {
  const page = await visit("#workshop");
  await editing(page, "chess/main.asm");
  await press(page, "New program");
  await editing(page, "new.asm");
  await editor(page).fill("");
  await editor(page).pressSequentially("  Print =5\nStop");
  assert.equal(await editor(page).inputValue(), "  Print =5\n  Stop");
  await page.keyboard.press("ControlOrMeta+Enter");
  await sees(page.locator(".workshop-run"), "0000000005");

  await editor(page).press("ControlOrMeta+z");
  assert.notEqual(await editor(page).inputValue(), "  Print =5\n  Stop");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("textarea:focus").count(), 0);
});

pageTest("starting again keeps every try, and a reload loses none", async (visit) => {
  const page = await visit("#workshop?program=entry");
  await editing(page, "entry/entry.asm");
  await typeFirst(page, "not an order\n");
  await addressHas(page, /program=saved:/);
  await page.reload();
  await editing(page, "entry/entry.asm", /^not an order\n/);
  await press(page, "Start again");
  await editing(page, "entry/entry.asm", /^; A TOURNAMENT/);
  await field(page, "ORDERING").check();
  await press(page, "Start again");
  await editing(page, "entry/entry.asm", /ORDERING += 0/);
  await page.reload();
  await choose(page, "Program", { label: "My entry (yours)" });
  await editing(page, "entry/entry.asm", /^not an order\n/);
  await choose(page, "Program", { label: "My entry 2 (yours)" });
  await editing(page, "entry/entry.asm", /ORDERING += 1/);
});

pageTest("two tabs never undo each other's work", async (visit) => {
  const page = await visit("#workshop");
  const other = await page.context().newPage();
  await other.goto(page.url());
  for (const [tab, text] of [
    [page, "; first\n"],
    [other, "; second\n"],
  ]) {
    await press(tab, "New program");
    await editing(tab, "new.asm");
    await typeFirst(tab, text);
  }
  await page.reload();
  await editing(page, "new.asm", /^; first\n; A new/);

  await choose(other, "Program", { label: "New program (yours)" });
  await editing(other, "new.asm", /^; first\n/);
  await typeFirst(other, "; more\n");
  await editing(page, "new.asm", /^; more\n; first\n/);
  await press(other, "Delete the program");
  await sees(page, "has been deleted");
  await typeFirst(page, "; still here\n");
  await page.reload();
  await editing(page, "new.asm", /^; still here\n; more\n/);
  await choose(page, "Program", { label: "New program 2 (yours)" });
  await editing(page, "new.asm", /^; second\n/);
});

pageTest("a browser that keeps nothing still gives the download", async (visit) => {
  const page = await visit("#workshop?program=sum");
  await editing(page, "first-steps/sum.asm");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await typeFirst(page, "; mine\n");
  await sees(page, /not keep|is full/);
  assert.match(await downloaded(page, () => press(page, "Download the program")), /^; mine\n/);
});

pageTest(
  "a link's settings are shown and stored nowhere, and a bad link has a way on",
  async (visit) => {
    const page = await visit("#workshop?program=chess,KNIGHT=100&file=chess/weights.asm");
    await editing(page, "chess/weights.asm", /KNIGHT = 100\n/);
    await goTo(page, "#workshop?program=chess,KNIGHT=60&file=chess/weights.asm&games=7");
    await editing(page, "chess/weights.asm", /KNIGHT = 60\n/);
    await sees(page, "The link has games=7");
    assert.deepEqual(await savedWork(page), {});

    for (const [program, message] of [
      ["chesss", "did you mean `chess`?"],
      ["Ada.asm", "Ask its author for the file"],
      ["saved:nothing", "saved in another browser"],
      ["sum,BISHOP=3", "has no setting `BISHOP`"],
    ]) {
      await goTo(page, `#workshop?program=${program}`);
      await sees(page, message);
      assert.equal(await editor(page).count(), 0);
    }
    await choose(page, "Program", "sum");
    await editing(page, "first-steps/sum.asm");
  },
);

pageTest("an edited program goes to the other views, and downloads whole", async (visit) => {
  const page = await visit("#workshop?program=chess-two-ply&file=chess/print.asm");
  await editing(page, "chess/print.asm");
  const text = await editor(page).inputValue();
  await editor(page).fill(text.replace("Print   best1", "Print   =1956"));
  for (const [name, file] of [
    ["program", "edited.asm"],
    ["tape", "edited.tape"],
  ]) {
    writeFileSync(
      join(folder, file),
      await downloaded(page, () => press(page, `Download the ${name}`)),
    );
    assert.equal(JSON.parse(maniac("think", "--program", file, "--format", "json")).score, 1956);
  }
  const [program] = page.url().match(/program=saved:\w+/);
  for (const [label, view, shown] of [
    ["Replay the 60 moves", "games", "recorded moves"],
    ["Play against it", "play", "Play the machine"],
    ["Debug", "machine", "Flexowriter"],
  ]) {
    await press(page, label);
    await addressHas(page, new RegExp(`^#${view}\\?.*${program}`));
    await sees(page, shown);
    await page.goBack();
  }
  await editing(page, "chess/print.asm", /=1956/);
});

pageTest("a run reads numbers, and a loop can be stopped", async (visit) => {
  const page = await visit("#workshop?program=sort");
  await press(page, "Run");
  await sees(page, "FFFFFFFFFC");
  await field(page, "Numbers on its tape").fill("2, 9, -3");
  await press(page, "Run again");
  await sees(page, "FFFFFFFFFD");

  await openFiles(page, { "loop.asm": `${LOOP}board: .word 0\n` });
  await editing(page, "loop.asm");
  await press(page, "Run");
  await sees(page, /orders, .* of its time/);
  await press(page, "Stop the run");
  await sees(page, /still running at 000L[^]*loop\.asm:1/);
  await press(page, "Play a match");
  await sees(page, "Game 1 of 10");
  await press(page, "Stop the match");
  await sees(page, "It was stopped.");
});

pageTest("one's own files open as they were saved, and replace nothing", async (visit) => {
  const page = await visit("#workshop");
  await editing(page, "chess/main.asm");
  const main = '; é\r\nm→Ac =N\r\nStop\r\n.include "constructor"\r\n';
  await openFiles(page, {
    "Mine.ASM": Buffer.from(`\ufeff${main}`, "utf16le"),
    constructor: "N = 3",
  });
  await editing(page, "Mine.asm", /^; é\nm→Ac =N\n/);
  await sees(page, "It assembles");
  await openFiles(page, { "Mine.asm": "Stop" });
  await editing(page, "Mine.asm", /^Stop$/);
  await press(page, "Delete the program");
  await sees(page, "“Mine 2” has been deleted");
  await page.reload();
  await press(page, "Bring it back");
  await editing(page, "Mine.asm", /^Stop$/);
  await choose(page, "Program", { label: "Mine (yours)" });
  await choose(page, "File", "constructor");
  await editing(page, "constructor", /^N = 3$/);

  await openFiles(page, { "a.asm": "Stop", "b.asm": "Stop" });
  await sees(page, "open one at a time");
});

pageTest("hexapawn and pennies have matches too", async (visit) => {
  const page = await visit("#workshop?program=hexapawn,DEPTH=1");
  await editing(page, "games/hexapawn.asm", /DEPTH = 1 /);
  await press(page, "Play a match");
  await sees(page, /Yours scored \S+ of 10 against hexapawn\.$/);
  await page.getByText("All the built-in programs").click();
  await page.getByRole("link", { name: "hagelbarger" }).click();
  await editing(page, "pennies/hagelbarger.asm");
  await press(page, "Play a match");
  await sees(page, "of 1,000 rounds against shannon");
});

pageTest("the workshop can be read on a desk and a phone", (visit) =>
  checkLooks(visit, "#workshop?program=entry,EFFORT=100", async (page) => {
    await editing(page, "entry/entry.asm", /EFFORT = 100\n/);
    await press(page, "Run");
    await sees(page.locator(".workshop-run"), "simulated seconds. R2 =");
    // The text that is edited and the text that is seen must break their lines alike.
    const [copy, typed] = await editor(page).evaluate((area) => {
      area.style.height = "0";
      const heights = [area.previousSibling.offsetHeight, area.scrollHeight];
      area.style.height = "";
      return heights;
    });
    assert.ok(Math.abs(copy - typed) <= 1, `${copy} and ${typed}`);
  }),
);

test("a server that has gone loses no edit", async () => {
  const server = await serve();
  await browse(server.url, async (visit) => {
    const page = await visit("#workshop?program=entry");
    await sees(page, "It assembles");
    await server.stop();
    await typeFirst(page, "; mine\n");
    await sees(page, "The server has gone away");
    assert.match(await downloaded(page, () => press(page, "Download the program")), /^; mine\n/);
    await field(page, "KNIGHT").fill("250");
    await sees(page.locator(".workshop-settings"), "The server has gone away");

    await serve(new URL(server.url).port);
    await press(page, "Try again");
    await editing(page, "entry/entry.asm", /^; mine\n[^]*KNIGHT += 250\n/);
  });
});
