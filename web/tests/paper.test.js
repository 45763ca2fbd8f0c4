// The table, the plot and the tape field, in The machine and in the workshop.

import assert from "node:assert/strict";

import { checkLooks, downloaded, goTo, maniac, pageTest, press, sees } from "./support.js";

const SHORT_FPUT = "fput,CYCLES=600";

const json = (...args) => JSON.parse(maniac("run", ...args, "--format", "json"));
const sheet = (page) => page.getByRole("group", { name: "Typed" });
const cells = (page) => sheet(page).locator("td").allTextContents();
const expected = ({ table }) => table.rows.flat().map(({ text, word }) => `${text} ${word}`);

async function obey(page, command) {
  await page.getByLabel("Command", { exact: true }).fill(command);
  await page.keyboard.press("Enter");
}

/** Runs this source in the workshop. */
async function runSource(page, source) {
  await page.locator("textarea").first().fill(source);
  await press(page, "Run");
}

pageTest("fput's string moves, and its plot grows beside the published peaks", async (visit) => {
  const page = await visit(`#machine?program=${SHORT_FPUT}`);
  const string = () => page.locator(".store-line polyline").getAttribute("points");
  const plotted = () => page.locator(".plot .pen-0 polyline").first().getAttribute("points");
  await sees(page, "Peaks published in 1955");
  await sees(page.locator(".typed"), "Mary Tsingou");
  assert.equal(await page.locator(".plot [role=img] circle").count(), 4);
  assert.equal(await page.locator(".tape-field").isVisible(), false);

  await obey(page, "until start.cycle");
  await sees(sheet(page), "1.0000");
  const plucked = await string();
  assert.equal((await plotted()).split(" ").length, 1);
  await obey(page, "continue");
  await sees(sheet(page), "0000000258");
  assert.notEqual(await string(), plucked);
  assert.equal((await plotted()).split(" ").length, 4);
  assert.deepEqual(await cells(page), expected(json("fput", "-D", "CYCLES=600")));
});

pageTest("the tape field asks for what the program wants", async (visit) => {
  const page = await visit("#machine?program=sort");
  const numbers = page.getByLabel("Numbers on its tape");
  await sees(page, "A count, up to 900");
  await numbers.fill("2, .5");
  await press(page, "Punch");
  await sees(page, "write 0.5");
  assert.equal(await numbers.inputValue(), "2, .5");
  await press(page, "Use its sample");
  assert.equal(await numbers.inputValue(), "5, 31, -4, 15, 9, 2");
  await numbers.fill("2, 1500000, -3");
  await press(page, "Punch");
  await sees(page, "3 words still to be read");
  await obey(page, "continue");
  await sees(sheet(page), "1500000");
  assert.deepEqual(await cells(page), expected(json("sort", "--numbers", "2,1500000,-3")));

  await goTo(page, "#machine?program=chess-two-ply");
  await page.getByLabel("Position on its tape").fill("k5/6/6/6/q5/RK4 w");
  await press(page, "Punch");
  await page.locator('.squares[data-fen="k5/6/6/6/q5/RK4"]').waitFor();
  await obey(page, "continue");
  await sees(sheet(page), "Rxa2+");
});

pageTest("the workshop shows the same table, and downloads the command's files", async (visit) => {
  const page = await visit("#workshop?program=sort");
  await press(page, "Run");
  await sees(page, "simulated seconds");
  assert.deepEqual(await cells(page), expected(json("sort")));
  const csv = await downloaded(page, () => press(page, "Download the table"));
  assert.equal(csv, maniac("run", "sort", "--format", "csv"));
  assert.match(await downloaded(page, () => press(page, "Download the plot")), /<polyline/);
});

pageTest("undeclared words have a choice of reading, and names stay text", async (visit) => {
  const page = await visit("#workshop?program=sum");
  const typing = "Print =0.5\nPrint =2\nPrint =3\nStop\n";
  await runSource(page, typing);
  await sees(sheet(page), "4000000000");
  await page.getByLabel("Read its words as").selectOption("Fractions");
  assert.equal((await cells(page))[0], "0.5 4000000000");

  await runSource(page, `${typing}.column "<b>x</b>", fraction\n.column "y", integer`);
  await sees(sheet(page), "The last row is cut short.");
  await sees(sheet(page), "<b>x</b>");
  assert.equal(await page.getByLabel("Read its words as").isVisible(), false);
});

pageTest("the paper is accessible on a desk and a phone", (visit) =>
  checkLooks(visit, `#workshop?program=${SHORT_FPUT}`, async (page) => {
    await press(page, "Run");
    await sees(page, "simulated seconds");
  }),
);
