import assert from "node:assert/strict";
import { test } from "node:test";

import { LARGEST_ARCHIVE, readArchive, writeArchive } from "../../page/lib/archive.js";
import { Documents } from "../../page/lib/documents.js";
import { Store } from "../../page/lib/storage.js";
import { FakeStorage } from "./fakes.js";

const tabOn = (storage) => new Documents(new Store(() => storage));
const source = (text) => ({ name: "mine.asm", files: { "mine.asm": text } });
const listed = (tab) =>
  tab.list("program").map(({ name, content }) => `${name}: ${content.files["mine.asm"]}`);

/** Two tabs, which have both seen one program. */
function twoTabs() {
  const storage = new FakeStorage();
  const first = tabOn(storage);
  const second = tabOn(storage);
  return { storage, first, second, seen: first.create("program", "Mine", source("a")) };
}

test("documents have names of their own, and the last changed comes first", () => {
  const { storage, first, second, seen } = twoTabs();
  second.create("program", " Mine ", source("b"));
  assert.deepEqual(listed(first), ["Mine 2: b", "Mine: a"]);
  first.save(seen, source("c"));
  assert.deepEqual(listed(tabOn(storage)), ["Mine: c", "Mine 2: b"]);
  assert.equal(storage.length, 2);
  assert.equal(first.get("game", seen.id), undefined);
  assert.throws(() => first.rename(seen.id, " "), /cannot be empty/);
  assert.throws(() => first.rename(seen.id, "Mine 2 "), /Another program is called “Mine 2”/);
  assert.equal(first.create("program", "Mine 2", source("d")).name, "Mine 2 (2)");
});

test("reading, and saving what is there already, write nothing", () => {
  const { storage, first, second, seen } = twoTabs();
  const newer = second.save(seen, source("b"));
  const before = new Map(storage.items);
  first.catchUp();
  assert.equal(first.save(seen, source("b")).revision, newer.revision);
  first.save(seen, source("a"));
  assert.deepEqual(storage.items, before);
});

test("a revision that a tab has not seen is kept beside its own", () => {
  const { first, second, seen } = twoTabs();
  const clashes = [];
  second.onClash(({ original, copy }) => clashes.push([original.name, copy.name]));
  first.save(seen, source("first"));
  const copy = second.save(seen, source("second"));
  second.save(copy, source("second, again"));
  assert.deepEqual(listed(first), ["Mine 2: second, again", "Mine: first"]);
  assert.deepEqual(clashes, [["Mine", "Mine 2"]]);
});

test("two tabs that save at the same instant both keep their work", () => {
  const { storage, first, seen } = twoTabs();
  const lagging = Object.assign(new FakeStorage(), { items: new Map(storage.items) });
  const second = tabOn(lagging);
  const mine = first.save(seen, source("first"));
  const theirs = second.save(seen, source("second"));
  const exchange = () => {
    storage.items = new Map([...storage.items, ...lagging.items]);
    lagging.items = new Map(storage.items);
  };
  exchange();
  first.catchUp();
  second.catchUp();
  assert.deepEqual(storage.items, lagging.items);

  first.save(mine, source("first, again"));
  first.save(theirs, source("second, again"));
  const texts = listed(first).map((line) => line.split(": ")[1]);
  assert.deepEqual(texts, ["second, again", "first, again"]);
  assert.equal(new Set(first.all().map(({ id }) => id)).size, 2);
});

test("work that did not fit makes one copy, however often the other tab saves", () => {
  const { storage, first, second, seen } = twoTabs();
  storage.room = [...storage.items].flat().join("").length;
  second.save(seen, source("a line that is too long to fit"));
  storage.room = Infinity;
  const mine = first.save(seen, source("b"));
  second.catchUp();
  assert.equal(first.get("program", seen.id).revision, mine.revision);
  first.save(mine, source("bc"));
  second.catchUp();
  const texts = listed(first).map((line) => line.split(": ")[1]);
  assert.deepEqual(texts.sort(), ["a line that is too long to fit", "bc"]);
});

test("a deleted document that comes again from a file is restored", () => {
  const { first, seen } = twoTabs();
  first.remove(seen.id);
  assert.equal(first.adopt(seen).document.id, seen.id);
  assert.deepEqual([first.all().length, first.deleted().length], [1, 0]);
});

test("a new name is no clash", () => {
  const { first, second, seen } = twoTabs();
  first.rename(seen.id, "Ada");
  second.save(seen, source("b"));
  assert.deepEqual(listed(first), ["Ada: b"]);
});

test("a deleted document can be restored, and comes back if it is still being written", () => {
  const { first, second, seen } = twoTabs();
  first.remove(seen.id);
  assert.throws(() => second.open("program", seen.id), /“Mine” has been deleted/);
  first.restore(seen.id);
  assert.deepEqual(listed(second), ["Mine: a"]);

  first.remove(seen.id);
  const revived = second.save(seen, source("b"));
  assert.deepEqual(listed(first), ["Mine: b"]);
  first.erase(seen.id);
  assert.throws(() => first.open("program", seen.id), /not in this browser/);
  second.save(revived, source("c"));
  assert.deepEqual(listed(first), ["Mine: c"]);
});

test("when storage is full the tab has the work, and the last revision that fitted stays", () => {
  const { storage, first, second, seen } = twoTabs();
  const ballast = first.create("program", "Ballast", source("x".repeat(1000)));
  storage.room = 1600;
  const long = "y".repeat(900);
  first.save(first.save(seen, source(long)), source(`${long}z`));
  assert.equal(first.isAllKept, false);
  assert.equal(listed(first)[0], `Mine: ${long}z`);
  assert.equal(listed(second)[1], "Mine: a");

  first.erase(ballast.id);
  assert.equal(first.isAllKept, true);
  assert.deepEqual(listed(second), [`Mine: ${long}z`]);
  assert.equal(storage.length, 1);
});

test("work that did not fit is stored as soon as another document has shrunk", () => {
  const { storage, first, second, seen } = twoTabs();
  const ballast = first.create("program", "Ballast", source("x".repeat(1000)));
  storage.room = 1600;
  first.save(seen, source("y".repeat(900)));
  assert.equal(first.isAllKept, false);
  first.save(ballast, source("x"));
  assert.deepEqual(listed(second), ["Ballast: x", `Mine: ${"y".repeat(900)}`]);
});

test("a document that fills most of the storage can still be saved", () => {
  const { storage, first, seen } = twoTabs();
  storage.room = 1500;
  first.save(first.save(seen, source("x".repeat(1000))), source("y".repeat(1000)));
  assert.equal(first.isAllKept, true);
});

test("a browser that forbids storage, and a public screen, keep documents in the tab", () => {
  const storage = new FakeStorage();
  const forbidden = new Store(() => assert.fail("forbidden"));
  const kiosk = Object.assign(new Store(() => storage), { keepsNothing: true });
  for (const store of [forbidden, kiosk]) {
    const tab = new Documents(store);
    tab.save(tab.create("program", "Mine", source("a")), source("b"));
    assert.deepEqual(listed(tab), ["Mine: b"]);
  }
  assert.equal(storage.length, 0);
});

test("an archive goes to another browser, replaces nothing there, and is not added twice", () => {
  const { first, seen } = twoTabs();
  const pennies = { kind: "pennies", program: `saved:${seen.id}`, seed: 1, choices: "pm" };
  first.create("game", "Pennies", pennies);
  const home = tabOn(new FakeStorage());
  assert.equal(readArchive(home, writeArchive(first.all())).added, 2);
  assert.equal(writeArchive(home.all()), writeArchive(first.all()));
  assert.equal(readArchive(home, writeArchive(first.all())).added, 0);

  first.save(seen, source("b"));
  readArchive(home, writeArchive(first.all()));
  assert.deepEqual(listed(home), ["Mine 2: b", "Mine: a"]);
  const players = home.list("game").map(({ content }) => content.program);
  assert.deepEqual(
    players.sort(),
    home
      .list("program")
      .map(({ id }) => `saved:${id}`)
      .sort(),
  );
  assert.equal(readArchive(home, writeArchive(first.all())).added, 0);
});

test("a file that is not a whole archive adds nothing, and the cause is named", () => {
  const whole = writeArchive(twoTabs().first.all());
  const home = tabOn(new FakeStorage());
  for (const [text, cause] of [
    ["1. d3 b4", /not a file of saved work/],
    ["null", /not a file of saved work/],
    [whole.slice(0, -20), /cut short/],
    [whole.replace('"version": 1', '"version": 2'), /later version/],
    [whole.replace('"a"', "7"), /document 1 is damaged/],
  ]) {
    assert.throws(() => readArchive(home, text), cause);
  }
  assert.deepEqual(home.all(), []);
});

test("an archive leaves out a tournament's games only if it would be too large to open", () => {
  const tournament = tabOn(new FakeStorage()).create("tournament", "T", { terms: {}, entries: [] });
  const carried = (games) =>
    readArchive(tabOn(new FakeStorage()), writeArchive([{ ...tournament, games }])).packed[0].games;
  assert.deepEqual(carried(["a game"]), ["a game"]);
  assert.equal(carried(["é".repeat(LARGEST_ARCHIVE / 2)]), undefined);
});
