// What is saved of a tournament, and how the address and the core speak of it.

import { linksIn, programOf } from "../../lib/pasted-links.js";

/** @import { ChosenContest, EntrySpec } from "#core" */
/** @import { Params } from "../../lib/router.js" */

/**
 * @typedef {object} Terms
 * @property {number} games For each pairing.
 * @property {number | null} minutes For a move. Null is the command's default.
 * @property {number | null} ideas The most that an entry may turn on.
 * @property {number} seed
 * @property {boolean} adjudicate
 * @property {boolean} gauntlet Whether the first entry meets the rest, who do not meet one another.
 *
 * @typedef {EntrySpec & {replaced?: EntrySpec}} Entry Work that a later hand-in replaced is left
 * out, and is kept in `replaced`.
 *
 * @typedef {object} TournamentContent
 * @property {1} version
 * @property {Terms} terms
 * @property {Entry[]} entries
 * @property {string} shelf The name under which its finished games are kept. They are too many for a document.
 *
 * @typedef {"games" | "minutes" | "ideas" | "seed"} NumericTerm
 */

/** As `maniac tournament` has them.
 * @type {Terms} */
const USUAL_TERMS = {
  games: 4,
  minutes: null,
  ideas: null,
  seed: 1956,
  adjudicate: true,
  gauntlet: false,
};

/** @type {Record<NumericTerm, {least: number, most: number, isWhole: boolean}>} */
const RANGES = {
  games: { least: 1, most: 100, isWhole: true },
  minutes: { least: 0.001, most: 1_000_000, isWhole: false },
  ideas: { least: 0, most: 12, isWhole: true },
  seed: { least: 0, most: 999_999_999, isWhole: true },
};

/** The fields of an address that describe a tournament which has not been saved. */
const OFFERS = [...Object.keys(USUAL_TERMS), "with", "new"];

/** So many characters of a pasted line are enough to know it by. */
const LONGEST_LINE = 100;

export const newShelf = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A term as it was typed. Left empty, it is the usual one.
 * @param {NumericTerm} name
 * @param {string} text */
export function readTerm(name, text) {
  if (text.trim() === "") return USUAL_TERMS[name];
  const { least, most, isWhole } = RANGES[name];
  const isNumber = (isWhole ? /^\d+$/ : /^\d*\.?\d+$/).test(text.trim());
  const value = Number(text);
  if (isNumber && value >= least && value <= most) return value;
  const kind = isWhole ? "a whole number" : "a number";
  throw new Error(`Expected ${name} to be ${kind} from ${least} to ${most}, not “${text}”.`);
}

/** @param {Params} params */
export const offersTournament = (params) => OFFERS.some((name) => name in params);

/** The tournament that an address offers.
 * @param {Params} params
 * @param {(address: string) => EntrySpec} entryAt
 * @returns {TournamentContent} */
export function offeredContent(params, entryAt) {
  const term = (/** @type {NumericTerm} */ name) => readTerm(name, params[name] ?? "");
  return {
    version: 1,
    terms: {
      games: term("games") ?? USUAL_TERMS.games,
      minutes: term("minutes"),
      ideas: term("ideas"),
      seed: term("seed") ?? USUAL_TERMS.seed,
      adjudicate: params.adjudicate !== "0",
      gauntlet: params.gauntlet === "1",
    },
    entries: (params.with ?? "").split(" ").filter(Boolean).map(entryAt),
    shelf: newShelf(),
  };
}

/** The fields of an address that offers the same settings and built-in opponents to another class.
 * @param {TournamentContent} content */
export function offerLike({ terms, entries }) {
  const { games, minutes, ideas, seed, adjudicate } = terms;
  const opponents = entries.flatMap((entry) => {
    if (!("program" in entry) || entry.is_pasted || entry.program.files) return [];
    return [entry.program.name, ...(entry.program.defines ?? [])].join();
  });
  return {
    games,
    minutes,
    ideas,
    seed: seed !== USUAL_TERMS.seed && seed,
    adjudicate: !adjudicate && "0",
    with: opponents.join(" "),
  };
}

/** Whether what came from storage or a file can be shown. The core judges the rest.
 * @param {TournamentContent} content */
export const isTournament = ({ version, terms, entries, shelf }) =>
  version === 1 &&
  typeof shelf === "string" &&
  Number.isInteger(terms?.games) &&
  Array.isArray(entries) &&
  entries.every((entry) => typeof entry?.name === "string");

/** @param {TournamentContent} content
 * @returns {ChosenContest} */
export const contestOf = ({ terms, entries }) => ({
  system: terms.gauntlet ? "gauntlet" : "round_robin",
  entries,
  games: terms.games,
  adjudicate: terms.adjudicate,
  seed: terms.seed,
  minutes: terms.minutes,
  most_ideas: terms.ideas,
});

/** `entries` with those of `more` that they lack, so that a download can be dropped twice. Two
 * namesakes may hand in the same text, so each entry that is here answers for only one.
 *
 * A student's new work takes the place of her old, which stays in the list as left out. If the old
 * comes again, it is `outdated`, and replaces nothing. Downloads that come together are taken in turn.
 * @param {Entry[]} entries
 * @param {EntrySpec[]} more
 * @returns {Addition} */
export function withEntries(entries, more) {
  /** @type {Addition} */
  const all = { entries, added: [], replaced: [], outdated: [] };
  for (const download of new Set(more.map(downloadOf))) {
    const its = more.filter((entry) => downloadOf(entry) === download);
    const next = withDownload(all.entries, its);
    all.entries = next.entries;
    all.added.push(...next.added);
    all.replaced.push(...next.replaced);
    all.outdated.push(...next.outdated);
  }
  return all;
}

/** @typedef {{entries: Entry[], added: EntrySpec[], replaced: EntrySpec[], outdated: EntrySpec[]}} Addition */

/** @param {Entry[]} entries
 * @param {EntrySpec[]} more
 * @returns {Addition} */
function withDownload(entries, more) {
  const formerNames = formerNamesOfDownloads(entries, more);
  const unmatched = entries.map((entry) => ({ entry, essence: essence(entry.replaced ?? entry) }));
  /** @type {EntrySpec[]} */
  const added = [];
  const outdated = [];
  for (const entry of more) {
    const forms = [entry, ...underFormerNames(entry, formerNames)].map(essence);
    const match = unmatched.findIndex((each) => forms.includes(each.essence));
    if (match < 0) added.push(entry);
    else if (unmatched.splice(match, 1)[0].entry.replaced) outdated.push(entry);
  }
  /** @type {Entry[]} */
  const all = [...entries, ...added];
  const replaced = [];
  const successors = [...added];
  for (const { entry } of unmatched) {
    const at = successors.findIndex((later) => isSameStudents(later, entry, all));
    if (at < 0) continue;
    const [later] = successors.splice(at, 1);
    const reason = `${pathOf(later)} was added later, and replaces it`;
    all[all.indexOf(later)] = { name: pathOf(entry), reason, replaced: entry };
    all[all.indexOf(entry)] = later;
    replaced.push(entry);
  }
  return { entries: all, added, replaced, outdated };
}

/** `entries` without one of them. If it had replaced a student's earlier work, that comes back.
 * @param {Entry[]} entries
 * @param {Entry} removed */
export function withoutEntry(entries, removed) {
  const earlier = entries.findLast(
    ({ replaced }) => replaced && isSameStudents(replaced, removed, entries),
  );
  const returning = earlier?.replaced ? [earlier.replaced] : [];
  return entries
    .filter((entry) => entry !== earlier)
    .flatMap((entry) => (entry === removed ? returning : [entry]));
}

/** Whether two hand-ins are one student's. A file that has only her name is hers, unless the course's
 * site has numbered two students of that name.
 * @param {EntrySpec} one
 * @param {EntrySpec} other
 * @param {EntrySpec[]} all */
function isSameStudents(one, other, all) {
  if (!studentOf(one) || !studentOf(other)) return false;
  if (studentOf(one) === studentOf(other)) return true;
  const [named, numbered] = studentOf(one) === studentsName(other) ? [one, other] : [other, one];
  const name = studentOf(named);
  const isNamesake = (/** @type {EntrySpec} */ entry) =>
    studentsName(entry) === name && ![name, studentOf(numbered)].includes(studentOf(entry));
  return studentsName(numbered) === name && !all.some(isNamesake);
}

/** @param {EntrySpec} entry */
const studentOf = (entry) => ("program" in entry ? entry.student?.toLowerCase() : undefined);

/** @param {EntrySpec} entry */
const studentsName = (entry) =>
  "program" in entry ? entry.student_name?.toLowerCase() : undefined;

/** @param {EntrySpec} entry */
const pathOf = (entry) => ("program" in entry && entry.path) || entry.name;

/** The zip or the folder that an entry came in.
 * @param {EntrySpec} entry */
const downloadOf = (entry) => pathOf(entry).match(/^[^/]*\//)?.[0];

/** What is the same for a student's work wherever it came from: her name, and the texts.
 * @param {EntrySpec} entry */
function essence(entry) {
  if (!("program" in entry)) return JSON.stringify([inAnyDownload(entry.name), entry.reason]);
  const { name: main, files, defines } = entry.program;
  const texts = Object.values(files ?? {}).sort();
  const name = studentsName(entry) ?? entry.name;
  return JSON.stringify([name, entry.path ? "" : main, texts, defines ?? []]);
}

/** A path without the ` (2)` that a browser gives to a second download of its zip or folder.
 * @param {string} path */
const inAnyDownload = (path) => path.replace(/^([^/]*?) ?\(\d+\)(?=(\.zip)?\/)/i, "$1");

/** For each download among `more`, those already here that have the same work of some student.
 * @param {Entry[]} entries
 * @param {EntrySpec[]} more */
function formerNamesOfDownloads(entries, more) {
  const isWork = (/** @type {EntrySpec} */ entry) => studentOf(entry) && downloadOf(entry);
  const works = entries.map((entry) => entry.replaced ?? entry).filter(isWork);
  const here = new Map(works.map((entry) => [essence(entry), downloadOf(entry)]));
  /** @type {Map<string | undefined, Set<string>>} */
  const formerNames = new Map();
  for (const entry of more.filter(isWork)) {
    const former = here.get(essence(entry));
    const known = formerNames.get(downloadOf(entry)) ?? new Set();
    if (former) formerNames.set(downloadOf(entry), known.add(former));
  }
  return formerNames;
}

/** A file that is left out, as it would be named if its download had not been renamed.
 * @param {EntrySpec} entry
 * @param {ReturnType<typeof formerNamesOfDownloads>} formerNames */
function underFormerNames(entry, formerNames) {
  const download = downloadOf(entry);
  if ("program" in entry || !download) return [];
  const within = entry.name.slice(download.length);
  const names = [...(formerNames.get(download) ?? [])];
  return names.map((former) => ({ ...entry, name: former + within }));
}

/** An entry for each link in some text, such as a column of a spreadsheet. A link that brings no
 * program is someone's attempt to hand in, so it is left out under the start of its line.
 * @param {string} text
 * @param {(address: string) => EntrySpec} entryAt
 * @returns {EntrySpec[]} */
export function entriesLinkedIn(text, entryAt) {
  const seen = new Set();
  return text.split("\n").flatMap((line) =>
    linksIn(line).flatMap(
      /** @returns {EntrySpec[]} */ (link) => {
        if (seen.has(link)) return [];
        seen.add(link);
        try {
          return [{ ...entryAt(programOf(link)), is_pasted: true }];
        } catch (error) {
          const words = line.trim().replaceAll(/\s+/g, " ");
          const name = words.length > LONGEST_LINE ? `${words.slice(0, LONGEST_LINE)}…` : words;
          return [{ name, reason: error instanceof Error ? error.message : String(error) }];
        }
      },
    ),
  );
}
