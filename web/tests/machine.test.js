import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  addressHas,
  browse,
  checkLooks,
  maniac,
  pageTest,
  press,
  sees,
  serve,
} from "./support.js";
import { typeFirst } from "./workbench.js";

const COUNTER = "loop: m->Ac n\n m->Ah =1\n A->m n\n T loop ; <b>again</b>\nn: .word 0\n";

const pane = (page, name) => page.locator(`.debug-${name}`);
const line = (page, text) => pane(page, "lines").getByRole("option").filter({ hasText: text });

/** Waits until so many orders are complete. */
const standsAt = (page, orders) =>
  pane(page, "orders").getByText(orders.toLocaleString("en"), { exact: true }).waitFor();

const boardHolds = (page, placement) =>
  pane(page, "board").locator(`[data-fen="${placement}"]`).waitFor();

async function isInView(locator) {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= locator.page().viewportSize().height + 1;
}

async function obey(page, command, answer) {
  await page.getByLabel("Command", { exact: true }).fill(command);
  await page.keyboard.press("Enter");
  await sees(page.getByRole("log"), answer);
}

/** Puts a program in the workshop, as an edit there does. */
const setOwn = (page, source) =>
  page.evaluate((source) => {
    const program = { name: "mine.asm", files: { "mine.asm": source } };
    localStorage.setItem("maniac.v1.own-program", JSON.stringify(program));
  }, source);

const goTo = (page, hash) => page.evaluate((hash) => void (location.hash = hash), hash);

async function openOwn(visit, source) {
  const page = await visit("#machine?program=sum");
  await setOwn(page, source);
  await goTo(page, "#machine?program=own");
  await sees(page, "Program mine.asm");
  return page;
}

pageTest("the machine opens in mid-thought, and axe finds nothing", (visit) =>
  checkLooks(visit, "#machine", async (page) => {
    await sees(pane(page, "message"), "ply4.compare");
    assert.equal((await pane(page, "search").locator(".mono").first().innerText()).length, 19);
    await line(page, ".compare:").click();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Space");
    await sees(pane(page, "points"), "Breakpoint 1");
    await press(page, "Who wrote it?");
    await sees(pane(page, "answer"), "changed it from");
  }),
);

pageTest("one order is followed through the registers, and back", async (visit) => {
  const page = await visit("#machine?program=sum&at=2");
  await sees(pane(page, "instruction"), "R2 = R2 + m");
  const arrows = () =>
    page.locator("[data-transfer]").evaluateAll((all) => all.map((each) => each.dataset.transfer));
  for (const [phase, transfers] of [
    ["access", ["store r5"]],
    ["settle", ["r5 r1", "r2 r1"]],
    ["gate", ["r1 r2"]],
  ]) {
    await press(page, "Next phase");
    await sees(page.locator("[aria-current=step]"), phase);
    assert.deepEqual(await arrows(), transfers);
  }
  await page.getByRole("img", { name: /^R1, .*00000007A4$/ }).waitFor();
  await page.getByRole("img", { name: /^R2, .*000000076C$/ }).waitFor();
  await press(page, "Back one phase");
  await addressHas(page, /at=2\.2&/);
  await press(page, "Follow this order, slowly");
  await standsAt(page, 3);
  await page.getByRole("img", { name: /^R2, .*00000007A4$/ }).waitFor();

  await press(page, "Run");
  await sees(pane(page, "paper"), "1956");
  await sees(page, "Run again");
  await sees(page.locator(".debug-lines [data-state~=current]"), "Stop");
  const clock = await pane(page, "clock").innerText();
  await press(page, "On to the next break");
  await sees(pane(page, "message"), "The program has finished; go back, or run it again.");
  assert.equal(await pane(page, "clock").innerText(), clock);
  assert.ok(await page.getByRole("button", { name: "Resume" }).isHidden());
  await press(page, "Back to the last break");
  await sees(pane(page, "paper"), "Nothing is typed yet");
});

pageTest("lines and routines are stepped as the command steps them", async (visit) => {
  const page = await visit("#machine?program=sqrt");
  const commands = [];
  for (const [label, command] of [
    ["Next line", "next"],
    ...Array(6).fill(["Next order", "step"]),
    ["Finish the routine", "finish"],
    ["Back one order", "reverse-step"],
    ["Back one line", "reverse-next"],
    ["Back to the routine's call", "reverse-finish"],
  ]) {
    commands.push("-e", command);
    const [, place, orders] = [
      ...maniac("debug", "sqrt", ...commands).matchAll(/^(.*) \(order (\d+)/gm),
    ].at(-1);
    await press(page, label);
    await standsAt(page, Number(orders));
    await sees(pane(page, "message"), place);
  }
  await press(page, "Finish the routine");
  await sees(page, "The machine is not inside a subroutine.");
});

pageTest("a recorded move leads to its thought, which ends in that move", async (visit) => {
  const page = await visit("#games?game=kruskal&ply=2");
  await page.getByRole("link", { name: "Step through this thought" }).click();
  await boardHolds(page, "rnqknr/pppppp/6/3P2/PPP1PP/RN1KNR");
  await press(page, "On to the next break");
  await sees(pane(page, "paper"), "Na4");
  const { orders } = JSON.parse(
    maniac("think", "--game", "kruskal", "--move", "1", "--format", "json"),
  );
  await standsAt(page, orders);

  await goTo(page, "#machine?program=chess-8x8&moves=e2e4");
  await boardHolds(page, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
  await sees(page, "1958");
  await goTo(page, "#machine?variant=hexapawn&moves=b1b2");
  await boardHolds(page, "ppp/1P1/P1P");
  await page.goBack();
  await sees(page, "Program chess-8x8");
});

pageTest("points are set by touch, and the writer of a patch is found", async (visit) => {
  const page = await visit("#machine?program=length", PHONE);
  await line(page, "look:").locator(".number").tap();
  await press(page, "On to the next break");
  await sees(pane(page, "message"), "Breakpoint 1");
  await sees(line(page, "look:"), "now m→Ac list+1");
  await press(page, "Who wrote this word?");
  await sees(pane(page, "answer"), "That was S→m look");
  await press(page, "Go back to that order");
  await line(page, /S→m\s+look.*current/).waitFor();

  await press(page, "Clear 1");
  await line(page, "length: .word").locator(".number").tap();
  await press(page, "On to the next break");
  await sees(pane(page, "message"), "length changes from 1 to 2");
  assert.ok(await isInView(pane(page, "message")));

  await page.getByLabel("A word's label or address").fill("best");
  await press(page, "Find");
  const refusal = pane(page, "word").getByRole("alert");
  await sees(refusal, "`best`");
  assert.ok(await isInView(refusal));
});

pageTest("the map chooses a word by mouse and by keys", async (visit) => {
  const page = await visit("#machine?program=sum&at=4");
  const map = page.getByRole("slider");
  const { width } = await map.boundingBox();
  await map.click({ position: { x: (2.5 * width) / 32, y: 3 } });
  await page.locator("[aria-valuetext='002, read']").waitFor();
  await page.keyboard.press("ArrowRight");
  await page.locator("[aria-valuetext='003, written']").waitFor();
  await sees(pane(page, "word"), "1956");
  await press(page, "On a change");
  await press(page, "Back to the last break");
  await standsAt(page, 3);
});

pageTest("a loop is stopped, and the session survives a reload and an edit", async (visit) => {
  const page = await openOwn(visit, COUNTER);
  await sees(page, "<b>again</b>");
  await page.getByLabel("Speed").selectOption("max");
  await press(page, "Run");
  await sees(pane(page, "orders"), /,\d+,/);
  await press(page, "Stop");
  await sees(pane(page, "message"), "Interrupted");

  await press(page, "Reset");
  await obey(page, "step 8", "order 8,");
  await obey(page, "set n = 700", "700");
  await obey(page, "break mine.asm:4", "Breakpoint 1");
  await obey(page, "continue", "order 11,");
  await addressHas(page, /at=11&.*speed=max/);
  await page.reload();
  await standsAt(page, 11);
  await sees(pane(page, "word"), "701");
  await obey(page, "goto 0", "Undone: set n = 700");

  await setOwn(page, ` DS\n${COUNTER}`);
  await goTo(page, "#machine?program=own");
  await sees(pane(page, "points"), "mine.asm:5");
});

pageTest("the command line completes, repeats, and has no files", async (visit) => {
  const page = await visit("#machine?program=sort&numbers=3,5,-3,9");
  await page.getByLabel("Command", { exact: true }).fill("ste");
  await sees(pane(page, "hint"), "step");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(page.getByRole("log"), "order 1,");
  await page.keyboard.press("Enter");
  await standsAt(page, 2);
  await obey(page, "save x.json", "error: there are no files here");
  await obey(page, "continue", "Printed: FFFFFFFFFD  -3");
});

pageTest("a bad link or source gets the command's message", async (visit) => {
  const page = await visit("#machine?program=sum");
  await setOwn(page, "T nowhere\n");
  for (const [query, message] of [
    ["program=own", "`nowhere`"],
    ["program=chses", "did you mean `chess`?"],
    ["moves=d2d5", "d2d5"],
    ["program=hexapawn&variant=standard", "program plays"],
  ]) {
    await goTo(page, `#machine?${query}`);
    await sees(page.getByRole("alert"), message);
    assert.ok(await page.locator(".debug").isHidden(), query);
  }
  await page.getByLabel("Program").first().selectOption("sum");
  await sees(page, "Loaded, and ready to start");

  for (const [query, message] of [
    ["program=sum&at=soon", "at=soon"],
    ["program=sum&at=2&changes=x", "damaged"],
    ["program=sum&word=400", "word=400"],
    ["program=sum&speed=warp", "speed=warp"],
    ["program=sum&scale=atom", "scale=atom"],
    ["program=sum&numbers=1,x", "`x` is not a number"],
    ["program=chess-two-ply&branch=d2d3,a1a6", "did not try a1a6 at ply 2"],
  ]) {
    await goTo(page, `#machine?${query}`);
    await sees(page.getByRole("alert"), message);
    await pane(page, "controls").waitFor();
  }
});

pageTest("it follows one's own program through edits, in this tab and another", async (visit) => {
  const page = await visit("#workshop?program=chess");
  const knight = (tab) => tab.getByLabel("KNIGHT", { exact: true });
  await knight(page).fill("100");
  await press(page, "Debug");
  await obey(page, "break make", "Breakpoint 1");
  await page.getByRole("link", { name: "Edit it" }).click();
  await knight(page).fill("60");
  await press(page, "Debug");
  await obey(page, "print KNIGHT + 1", "61");
  await page.reload();
  await obey(page, "break make", "Breakpoint 2");

  const other = await page.context().newPage();
  await other.goto(page.url().replace(/#.*/, "#workshop"));
  await knight(other).fill("70");
  await press(other, "Debug");
  await obey(other, "print KNIGHT + 1", "71");
  await page.bringToFront();
  await obey(page, "print KNIGHT + 1", "71");
});

pageTest(
  "a watchpoint names the instruction that was patched, not its neighbour",
  async (visit) => {
    const page = await visit("#machine?program=chess");
    await obey(page, "watch make.lift", "Watchpoint 1");
    await page.getByLabel("Command", { exact: true }).fill("continue 2");
    await page.keyboard.press("Enter");
    await sees(page, "make.take changes from");
  },
);

pageTest("the tape outlasts an edit, and a change that does not is named", async (visit) => {
  const page = await visit("#machine?program=sort&numbers=2,9,1");
  await addressHas(page, /at=0/);
  async function edit(comment) {
    await page.getByRole("link", { name: "Edit it" }).click();
    await typeFirst(page, comment);
  }
  await edit("; one\n");
  await press(page, "Debug");
  await addressHas(page, /program=saved:\w+&numbers=2,9,1/);
  await obey(page, "set a = 7", "7");
  await addressHas(page, /changes=/);
  await edit("; two\n");
  await page.goBack();
  await sees(page.getByRole("alert"), "without what you had set");
});

pageTest("what was set in one version of a program is not set in another", async (visit) => {
  const page = await openOwn(visit, COUNTER);
  await obey(page, "break :2", "Breakpoint 1");
  await obey(page, "set n = 40", "40");
  await addressHas(page, /changes=/);
  const address = await page.evaluate(() => location.hash);
  await goTo(page, "#saved");
  await setOwn(page, `m->Ac =1\nm->Ac =2\n${COUNTER}`);
  await page.reload();
  await goTo(page, address);
  await sees(page.getByRole("alert"), "so this was not done again: set n = 40");
  await sees(page, "watchpoints must be set again");
  await addressHas(page, /^(?!.*changes=)/);
});

test("the machine goes on from where it stood when its server comes back", async () => {
  const first = await serve();
  await browse(first.url, async (visit) => {
    const page = await openOwn(visit, COUNTER);
    await obey(page, "set n = 40", "40");
    await obey(page, "step 6", "order 6,");
    await first.stop();
    await press(page, "Next order");
    await sees(page, "The server has gone away");
    await serve(new URL(first.url).port);
    await press(page, "Try again");
    await standsAt(page, 7);
    await sees(pane(page, "word").locator("dl"), "42");
  });
});

pageTest("the figures shown are those of the command's JSON", async (visit) => {
  const position = ["chess", "--moves", "d2d3"];
  const trace = maniac("trace", ...position, "--from", "25s", "--count", "2", "--format", "json");
  const [last, next] = trace.trim().split("\n").map(JSON.parse);
  const page = await visit(`#machine?program=chess&moves=d2d3&at=${last.order}`);
  await standsAt(page, last.order);
  await sees(pane(page, "message"), next.source);
  await sees(pane(page, "instruction"), next.instruction);
  const seconds = (next.start_us / 1e6).toFixed(6).padStart(9, "0");
  assert.equal(await pane(page, "clock").innerText(), `0:00:${seconds}`);
  for (const register of [1, 2, 3, 4, 5, 6]) {
    const name = new RegExp(`^R${register}, .*${last[`r${register}`]}$`);
    await page.getByRole("img", { name }).waitFor();
  }

  const thought = JSON.parse(maniac("think", ...position, "--format", "json"));
  await press(page, "On to the next break");
  await standsAt(page, thought.orders);
  await sees(pane(page, "paper"), thought.san);
  const best = await pane(page, "search").locator(".mono").last().innerText();
  const [san, score] = best.replace("−", "-").split(", ");
  assert.deepEqual([san, Number(score)], [thought.san, thought.score]);
  await press(page, "best1");
  await sees(pane(page, "word").locator("dl"), new RegExp(`^${thought.score}$`));
  await press(page, "best_to");
  await sees(pane(page, "word"), /It points to board\+\d+/);
});

pageTest("a tape that is refused stays in its field, and the console with it", async (visit) => {
  const page = await visit("#machine?program=sum");
  await sees(pane(page, "message"), "sum.asm");
  await page.getByLabel("Program").first().selectOption("sqrt");
  await sees(pane(page, "message"), "sqrt.asm");
  await press(page, "Next order");
  await standsAt(page, 1);
  const field = pane(page, "tape").getByRole("textbox");
  await field.fill("2.0");
  await press(page, "Punch");
  await pane(page, "tape").getByRole("alert").waitFor();
  assert.equal(await field.inputValue(), "2.0");
  await standsAt(page, 1);
  await field.fill("0.25");
  await press(page, "Punch");
  await addressHas(page, /numbers=0.25&at=0/);

  const menu = page.getByLabel("Program").first();
  assert.equal(await menu.getByRole("option", { name: /^selftest/ }).count(), 0);
  await menu.selectOption({ label: "More programs…" });
  await menu.selectOption("selftest");
  await sees(pane(page, "message"), "selftest.asm");
});

pageTest("a change is in the address, and opening a link stores nothing", async (visit) => {
  const page = await visit("#machine?program=chess-two-ply&moves=d2d3");
  await sees(pane(page, "message"), "ply1");
  await press(page, "Next order");
  await obey(page, "set worth+4 = 1", "worth+4");
  await page.getByLabel("Speed").selectOption("order");
  await press(page, "Run");
  await page
    .getByRole("link", { name: /evidence/i })
    .first()
    .click();
  await sees(page, "How do we know?");
  await page.goBack();
  await obey(page, "who worth+4", "by you: set worth+4 = 1");
  const stored = await page.evaluate(() => localStorage.getItem("maniac.v1.machine.sessions"));
  assert.equal(stored, null);

  const elsewhere = await visit(await page.evaluate(() => location.hash));
  await obey(elsewhere, "who worth+4", "by you: set worth+4 = 1");
});

pageTest("the command line leaves the arrow keys to an input method", async (visit) => {
  const page = await visit("#machine?program=sum");
  await obey(page, "step", "order 1,");
  const field = page.getByLabel("Command", { exact: true });
  await field.fill("ni");
  await field.dispatchEvent("keydown", { key: "ArrowUp", isComposing: true });
  assert.equal(await field.inputValue(), "ni");
  await field.press("ArrowUp");
  assert.equal(await field.inputValue(), "step");
});
