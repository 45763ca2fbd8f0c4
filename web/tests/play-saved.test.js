// Play loses no game and no thought, and says who really made each move.

import assert from "node:assert/strict";

import { addressHas, boardShows, downloaded, goTo, pageTest, press, sees } from "./support.js";

const QUICK = "#play?program=chess-two-ply&speed=max";
const caption = (page) => page.locator(".caption");
const plies = (page, count) => page.locator(`.moves button >> nth=${count - 1}`).waitFor();
const stored = (page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => !key.includes("place")));

/** Types a move, and waits until the game has so many plies. */
async function play(page, move, count) {
  await sees(caption(page), "Your move");
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
  await plies(page, count);
}

async function secondTab(page, hash) {
  const other = await page.context().newPage();
  await other.goto(page.url().split("#")[0] + hash);
  return other;
}

pageTest("a link writes nothing, and a bare address opens the latest game", async (visit) => {
  const page = await visit(QUICK);
  await play(page, "a3", 2);
  const before = await stored(page);
  const other = await secondTab(page, "#play?side=black&program=chess-two-ply&speed=max");
  await sees(caption(other), "Your move");
  assert.deepEqual(await stored(other), before);
  await other.reload();
  await sees(caption(other), "Orders");
  await goTo(other, "#play");
  await addressHas(other, /doc=.*moves=a2a3,/);

  await press(page, "New game");
  await boardShows(page, "rnqknr/pppppp/6/6/PPPPPP/RNQKNR");
  await page.goBack();
  await sees(caption(page), "Orders");
  assert.equal(await page.locator(".notices").textContent(), "");
  await press(page, "New game");
  await page.locator(".notices").getByRole("button", { name: "Undo" }).click();
  await sees(caption(page), "Orders");
  await press(page, "New game");
  await page.reload();
  await page.getByRole("link", { name: "Back to “6 × 6 chess, as White”" }).click();
  await sees(caption(page), "Orders");
});

pageTest("Redo puts back what Undo took, until another move is made", async (visit) => {
  const page = await visit(QUICK);
  const savePgn = () => downloaded(page, () => press(page, "Save PGN"));
  const redo = page.getByRole("button", { name: "Redo" });
  await play(page, "a3", 2);
  await play(page, "f3", 4);
  const whole = await savePgn();
  await press(page, "Undo");
  await addressHas(page, /moves=a2a3,\w+(&|$)/);
  await press(page, "Undo");
  await boardShows(page, "rnqknr/pppppp/6/6/PPPPPP/RNQKNR");
  await page.reload();
  await redo.click();
  await plies(page, 2);
  await redo.click();
  await plies(page, 4);
  assert.equal(await savePgn(), whole);
  await page.reload();
  await plies(page, 4);
  assert.equal(await savePgn(), whole);

  await press(page, "Undo");
  await addressHas(page, /moves=a2a3,\w+(&|$)/);
  await play(page, "e3", 4);
  assert.equal(await redo.getAttribute("aria-disabled"), "true");
});

pageTest("a link that goes further than its saved game offers its moves", async (visit) => {
  const page = await visit(QUICK);
  await play(page, "a3", 2);
  await addressHas(page, /moves=a2a3,\w{4}/);
  const address = await page.evaluate(() => location.hash);
  assert.equal(await page.locator(".notices").textContent(), "");
  const other = await secondTab(page, address.replace(/moves=[\w,]+/, "$&,f2f3"));
  await press(other, "Open those");
  await plies(other, 4);
});

pageTest("a speed that cannot be kept is refused before the first move", async (visit) => {
  const page = await visit("#play?speed=fast");
  await sees(page.getByRole("alert"), "The link has speed=fast");
});

pageTest("a watched game that was kept opens stopped, and as it was", async (visit) => {
  const page = await visit("#play?side=none&program=chess&against=chess&speed=real&moves=d2d3");
  await press(page, "Keep");
  await press(page, "Stop");
  await page.getByLabel("Speed").selectOption("max");
  const before = await stored(page);
  await page.reload();
  await page.getByRole("button", { name: "Go on" }).waitFor();
  assert.deepEqual(await stored(page), before);
});

pageTest("the masthead leads to one's own game, and not to a deleted one", async (visit) => {
  const page = await visit(QUICK);
  const toPlay = () => page.getByRole("link", { name: "Play", exact: true }).click();
  await play(page, "a3", 2);
  await goTo(page, "#play?moves=d2d3,b5b4");
  await sees(caption(page), "came with the link");
  await goTo(page, "#saved");
  await toPlay();
  await addressHas(page, /doc=.*moves=a2a3,/);

  const own = page.url();
  await goTo(page, "#saved");
  await press(page, "Delete 6 × 6 chess, as White");
  await toPlay();
  await boardShows(page, "rnqknr/pppppp/6/6/PPPPPP/RNQKNR");
  await page.goto(own);
  await page.reload();
  await press(page, "Bring it back");
  await sees(caption(page), "Orders");
});

pageTest("moves made in one tab are kept by the other", async (visit) => {
  const page = await visit(QUICK);
  await play(page, "a3", 2);
  const other = await secondTab(page, "#play");
  await plies(other, 2);
  await goTo(other, "#games?moves=a3");
  await play(page, "b3", 4);
  await page.close();
  await other.goBack();
  await plies(other, 4);
  await other.reload();
  await plies(other, 4);
});

/** Holds back what a tab asks of its workers, and gives the way to let it go. */
async function holdUpCore(page) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (message) {
      held.push([this, message]);
    };
    window.release = () => {
      Worker.prototype.postMessage = post;
      for (const [worker, message] of held) worker.postMessage(message);
    };
  });
  return () => page.evaluate(() => window.release());
}

/** Does `slow` in a second tab, whose core answers only once `quick` has been saved by the first. */
async function atOnce(page, ready, slow, quick) {
  const other = await secondTab(page, "#play");
  await ready(other);
  const release = await holdUpCore(other);
  await other.evaluate(() => addEventListener("storage", () => (window.hasHeard = true)));
  await slow(other);
  await quick(page);
  await other.waitForFunction(() => window.hasHeard);
  await release();
  await sees(other, "Both versions are kept");
  return other;
}

pageTest("a move is kept though another tab moves while it is being refereed", async (visit) => {
  const page = await visit(QUICK);
  await play(page, "a3", 2);
  const other = await atOnce(
    page,
    (other) => plies(other, 2),
    (other) => play(other, "f3", 2),
    (page) => play(page, "e3", 4),
  );
  await addressHas(other, /moves=a2a3,\w+,f2f3,\w+/);
  await addressHas(page, /moves=a2a3,\w+,e2e3,\w+/);
  assert.equal((await stored(other)).length, 2);
});

pageTest("so is a penny", async (visit) => {
  const page = await visit("#play?variant=pennies");
  await press(page, "Plus");
  await addressHas(page, /doc=/);
  await atOnce(
    page,
    (other) => sees(other, "Round 1"),
    (other) => press(other, "Minus"),
    (page) => press(page, "Plus"),
  );
  await page.waitForFunction(() => Object.values(localStorage).join().includes('"pm"'));
  assert.match((await stored(page)).join(), /"choices":"pp"/);
});

pageTest("moves that came with a link are nobody's here", async (visit) => {
  const page = await visit("#games?game=kruskal&ply=5");
  await page.getByRole("link", { name: "Play from here" }).click();
  await sees(caption(page), "came with the link");
  const pgn = await downloaded(page, () => press(page, "Save PGN"));
  assert.match(pgn, /3\. c3 \{\(MANIAC I has White from here\)\}/);
});

pageTest("a thought goes on after a stop, the pennies and a reload", async (visit) => {
  const page = await visit("#play?side=black&speed=10x");
  const clock = page.locator(".clock");
  const seconds = async () => {
    await clock.filter({ hasNotText: "0:00:00" }).waitFor();
    return (await clock.textContent()).split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
  };
  /** The least time, but for none, that the clock shows from now on. */
  const watchClock = () => {
    window.least = "9";
    new MutationObserver(() => {
      const time = document.querySelector(".clock")?.textContent;
      if (time && time !== "0:00:00" && time < window.least) window.least = time;
    }).observe(document, { childList: true, subtree: true });
  };
  await sees(clock, /^0:00:[1-5]|^0:0[1-9]/);
  await page.evaluate(watchClock);
  await page.addInitScript(watchClock);
  for (const interrupt of [
    () => press(page, "Stop").then(() => press(page, "Go on")),
    () => press(page, "Pennies").then(() => press(page, "6 × 6 chess")),
    () => page.reload(),
  ]) {
    const before = await seconds();
    await interrupt();
    while ((await seconds()) <= before)
      await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok((await page.evaluate(() => window.least)) >= "0:00:10");
  }
});

pageTest("in Watch a change of program takes effect, and a game can be kept", async (visit) => {
  const page = await visit("#play?side=none&program=chess-two-ply&against=chess-two-ply&speed=max");
  await plies(page, 3);
  await page.getByLabel("Black's program").selectOption("chess");
  await addressHas(page, /moves=\w+,\w+.*&program=chess-two-ply&speed/);
  await press(page, "Stop");
  await sees(caption(page), "Stopped");
  await page.locator(".moves button").nth(1).click();
  await sees(caption(page), "MANIAC I played");
  await press(page, "Keep");
  await addressHas(page, /doc=.*ply=2/);
});

const ADA = { name: "ada.asm", files: { "ada.asm": '.include "experiments/two-ply.asm"' } };

pageTest("a saved program can be the opponent", async (visit) => {
  const page = await visit("#play?variant=hexapawn");
  await page.evaluate(async (program) => {
    const root = location.protocol === "file:" ? "page/" : "/";
    const { documents } = await import(`${root}lib/documents.js`);
    documents.create("program", "Ada", program);
  }, ADA);
  await goTo(page, "#play?side=black&speed=max");
  await page.locator(".program-menu select").first().selectOption({ label: "Ada (yours)" });
  await sees(caption(page), "MANIAC I (Ada.asm) played");

  await play(page, "a4", 3);
  await goTo(page, "#saved");
  await press(page, "Delete Ada");
  const pgn = await downloaded(page, () => press(page, "Download 6 × 6 chess, as Black"));
  assert.match(pgn, /\[White "MANIAC I \(Ada.asm\)"\]/);
  await press(page, "Erase for good Ada");
  await sees(page, "Without it, 1 saved game cannot be played on");
});

pageTest("Why? says so if the move was not made by the search that it shows", async (visit) => {
  const page = await visit("#play?program=chess-two-ply&moves=d2d3,b5b4&ask=why");
  await sees(caption(page), /b4 came with the link. There MANIAC chooses d4/);

  const keep = (text) =>
    page.evaluate(async (source) => {
      const root = location.protocol === "file:" ? "page/" : "/";
      const { documents } = await import(`${root}lib/documents.js`);
      const content = { name: "a.asm", files: { "a.asm": source } };
      const [saved] = documents.list("program");
      return (saved ? documents.save(saved, content) : documents.create("program", "A", content))
        .id;
    }, `${text}\n.include "experiments/two-ply.asm"`);
  await goTo(page, `#play?speed=max&program=saved:${await keep("")}`);
  // Until then the last game is on the screen, and takes no move.
  await boardShows(page, "rnqknr/pppppp/6/6/PPPPPP/RNQKNR");
  await play(page, "d3", 2);
  await keep("MOBILITY = 0");
  await press(page, "Why?");
  await sees(caption(page), "The program has changed since, but would still choose d4");
});

/** Runs in the page: requests to the core wait until `window.release` is called. */
function holdRequests() {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function (message) {
    held.push(() => postMessage.call(this, message));
  };
  window.release = () => {
    Worker.prototype.postMessage = postMessage;
    for (const send of held) send();
  };
}

pageTest("the last game's board takes no move while the next is being opened", async (visit) => {
  const page = await visit(QUICK);
  await play(page, "a3", 2);
  await page.locator(".table .movable").first().waitFor();
  await page.evaluate(holdRequests);
  await press(page, "New game");
  await page.locator(".table .movable").first().waitFor({ state: "detached" });
  await page.getByLabel("Type a move").fill("b3");
  await page.keyboard.press("Enter");
  await sees(page, "The game was still being opened");

  await page.getByRole("group", { name: "You play" }).getByLabel("Black").click();
  await page.evaluate(() => window.release());
  await addressHas(page, /side=black&program=chess-two-ply&speed=max/);
  await sees(caption(page), "MANIAC I (chess-two-ply) played");
});

pageTest("a name that is being typed outlasts a move in another tab", async (visit) => {
  const page = await visit(QUICK);
  await play(page, "a3", 2);
  const other = await secondTab(page, "#saved");
  await press(other, /^Rename/);
  await other.keyboard.type("Club");
  await play(page, "f3", 4);
  await other.waitForFunction(() => Object.values(localStorage).join().includes("f2f3"));
  await other.keyboard.press("Enter");
  await other.getByRole("link", { name: "Club" }).click();
  await plies(other, 4);
});

pageTest("a program in a link can be the opponent, and is not saved", async (visit) => {
  const page = await visit("#play");
  const carried = await page.evaluate(async (program) => {
    const root = location.protocol === "file:" ? "page/" : "/";
    const { addressCarrying } = await import(`${root}lib/programs.js`);
    return addressCarrying("Bea", program);
  }, ADA);
  await sees(caption(page), "Your move");
  const before = await stored(page);
  await goTo(page, `#play?side=black&speed=max&program=${encodeURIComponent(carried)}`);
  await sees(caption(page), "MANIAC I (Bea.asm) played");
  assert.equal(await page.locator(".program-menu option:checked").first().textContent(), "Bea");
  assert.deepEqual(await stored(page), before);
});

pageTest("pennies are saved, and the arrow keys play even from the menu", async (visit) => {
  const page = await visit("#play?variant=pennies");
  await sees(page, "Its next choice is made");
  await page.locator(".program-menu select").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await addressHas(page, /doc=.*program=shannon.*choices=pm/);
  await sees(await secondTab(page, "#play"), "Round 2");
});
