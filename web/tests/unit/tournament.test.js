import assert from "node:assert/strict";
import { test } from "node:test";

import {
  contestOf,
  entriesLinkedIn,
  isTournament,
  offerLike,
  offeredContent,
  readTerm,
  withEntries,
  withoutEntry,
} from "../../page/views/tournament/content.js";

const builtIn = (name) => ({ name, program: { name } });
const pasted = (name) => ({ ...builtIn(name), is_pasted: true });
const handedIn = (name, path, text, student) => ({
  name,
  student,
  path,
  program: { name: path, files: { [path]: text } },
});

test("an address offers settings and opponents", () => {
  const content = offeredContent({ games: "2", ideas: "0", with: "chess entry" }, builtIn);
  assert.ok(isTournament(content));
  assert.deepEqual(contestOf(content), {
    system: "round_robin",
    entries: [builtIn("chess"), builtIn("entry")],
    games: 2,
    adjudicate: true,
    seed: 1956,
    minutes: null,
    most_ideas: 0,
  });
});

test("a new tournament is offered the last one's settings and opponents, and none of its class", () => {
  const params = { games: "2", seed: "7", adjudicate: "0", with: "chess entry" };
  const content = offeredContent(params, builtIn);
  content.entries.push(handedIn("Ann", "ann.asm", "Stop"), pasted("chess-two-ply"));
  const unset = { minutes: null, ideas: null };
  assert.deepEqual(offerLike(content), { ...params, ...unset, games: 2, seed: 7 });
});

test("a setting that is not plainly a number is refused", () => {
  assert.equal(readTerm("minutes", " .5 "), 0.5);
  for (const text of ["0", "1,000", "2.5", "1e1", "0x2", "-1", "101"]) {
    assert.throws(() => readTerm("games", text), /a whole number from 1 to 100/, text);
  }
});

test("a download that is dropped again adds only what is new", () => {
  const first = [handedIn("Ann", "a.zip/ann.asm", "Stop")];
  const changed = handedIn("Ann", "b.zip/ann.asm", "T 0");
  const twin = handedIn("Bo", "b.zip/bo.asm", "Stop");
  const again = [handedIn("Ann", "b.zip/ann.asm", "Stop"), changed, twin];
  assert.deepEqual(withEntries(first, again).entries, [...first, changed, twin]);
});

test("a student's later hand-in replaces her earlier, and nothing is left out twice", () => {
  const download = (zip, text) => [
    handedIn("Ann", `${zip}/ann.asm`, text, "Ann (1)"),
    handedIn("entry", `${zip}/entry.asm`, text, null),
    { name: `${zip}/bo.docx`, reason: "it is not plain text" },
  ];
  const [first, second] = [download("a.zip", "Stop"), download("a (2).zip", "T 0")];
  const { entries, replaced } = withEntries(first, second);
  const older = {
    name: "a.zip/ann.asm",
    reason: "a (2).zip/ann.asm was added later, and replaces it",
    replaced: first[0],
  };
  assert.deepEqual(entries, [second[0], first[1], first[2], older, second[1]]);
  assert.deepEqual(replaced, [first[0]]);
  assert.deepEqual(withEntries(entries, download("a (3).zip", "T 0")).added, []);

  assert.deepEqual(withoutEntry(entries, second[0]), [...first, second[1]]);
  const withOldAgain = withEntries(entries, first);
  assert.deepEqual(withOldAgain.entries, entries);
  assert.deepEqual(withOldAgain.outdated, [first[0]]);
});

test("a file with only a student's name replaces what her course's site sent", () => {
  const fromSite = (number) => ({
    ...handedIn("Ann", `a.zip/Ann_${number}/entry.asm`, `T ${number}`, `Ann (${number})`),
    student_name: "Ann",
  });
  const loose = { ...handedIn("Ann", "Ann.asm", "Stop", "Ann"), student_name: "Ann" };
  const { entries, replaced } = withEntries([fromSite(1)], [loose]);
  assert.deepEqual(replaced, [fromSite(1)]);
  assert.deepEqual(withoutEntry(entries, loose), [fromSite(1)]);
  assert.deepEqual(withEntries([fromSite(1), fromSite(2)], [loose]).replaced, []);
  assert.deepEqual(withEntries([fromSite(1)], [fromSite(2)]).replaced, []);
});

test("two downloads that come together, or a link twice over, enter nobody twice", () => {
  const monday = handedIn("Ann", "monday.zip/ann.asm", "Stop", "Ann");
  const tuesday = handedIn("ann", "tuesday.zip/ann.asm", "T 0", "ann");
  const { entries, replaced } = withEntries([], [monday, tuesday]);
  assert.deepEqual([entries[0], replaced], [tuesday, [monday]]);
  const link = "#workshop?program=link:1:Ann:abc";
  assert.equal(entriesLinkedIn(`${link}\n> ${link}`, builtIn).length, 1);
});

test("an unchanged file is not said to be replaced when a second joins it", () => {
  const anns = (name, path, text) => ({
    ...handedIn(name, path, text, "Ann"),
    student_name: "Ann",
  });
  const first = anns("Ann", "a.zip/Ann - entry.asm", "Stop");
  const second = anns("Ann/entry (1)", "b.zip/Ann - entry (1).asm", "T 0");
  const again = anns("Ann/entry", "b.zip/Ann - entry.asm", "Stop");
  assert.deepEqual(withEntries([first], [second, again]).entries, [first, second]);
});

test("a download under another name leaves nothing out twice, but another class's does", () => {
  const download = (zip, student) => [
    handedIn(student, `${zip}/${student}.asm`, "Stop", student),
    { name: `${zip}/notes.docx`, reason: "it is not plain text" },
  ];
  const first = download("monday.zip", "Ann");
  assert.deepEqual(withEntries(first, download("tuesday.zip", "Ann")).added, []);
  assert.equal(withEntries(first, download("other.zip", "Bo")).added.length, 2);
});

test("a late namesake is added, though she hands in the same text", () => {
  const first = handedIn("Ann", "Ann - entry.asm", "Stop");
  const namesake = handedIn("Ann", "Ann - entry(1).asm", "Stop");
  assert.equal(withEntries([first], [first, namesake]).entries.length, 2);
});

test("links are found in a spreadsheet or a letter", () => {
  const text = `Ann\tfile:///My%20Files/maniac.html#workshop?program=link:1:Ann+Lee:a-b_c\r
    Mine is <https://example.org/#play?side=black&program=chess,KNIGHT=60>. Thanks!
    https://mail.example/?url=https%3A%2F%2Fexample.org%2F%23workshop%3Fprogram%3Dentry&sa=D`;
  assert.deepEqual(
    entriesLinkedIn(text, builtIn),
    ["link:1:Ann Lee:a-b_c", "chess,KNIGHT=60", "entry"].map(pasted),
  );
});

test("a link that brings no program is left out, and the others are entered", () => {
  const entryAt = (address) => (address === "saved:a" ? assert.fail("not here") : builtIn(address));
  const text = "Bo\t#workshop?program=saved:a\nCy https://example.org/cy\n#play?program=chess";
  const [bo, cy, good] = entriesLinkedIn(text, entryAt);
  assert.deepEqual(bo, { name: "Bo #workshop?program=saved:a", reason: "not here" });
  assert.match(cy.reason, /carries no program/);
  assert.deepEqual(good, pasted("chess"));
});
