// How an address names a program. Settings may follow any of these after commas, as in `maniac match`.
//
//   chess               a built-in program
//   saved:ID            one of the visitor's saved programs
//   link:1:TITLE:TEXT   a whole program, carried in the link and unpacked by the core
//   own                 in links of version 0.1.1: what its workshop last had open

import { ask } from "./api.js";
import { documents } from "./documents.js";
import { load } from "./storage.js";

/** @import { CatalogEntry, ChosenProgram, Draft } from "#core" */

/** @typedef {[address: string, label: string]} ProgramOption */
/** @typedef {NonNullable<ReturnType<typeof savedProgram>>} SavedProgram */

const SAVED = "saved:";
const IN_A_LINK = "link:";
const RELEASED_OWN = "own";

const NOT_HERE =
  "This link is to a program that was saved in another browser, or has been erased. " +
  "Ask its author for the file, or for a link from “Copy a link” in the workshop.";

/** @param {{id: string}} saved */
export const savedAddress = ({ id }) => SAVED + id;

/** The saved program that an address names, if it names one that this browser has.
 * @param {string} address */
export function savedProgram(address) {
  const [name] = address.split(",");
  return name.startsWith(SAVED) ? documents.get("program", name.slice(SAVED.length)) : undefined;
}

/** Whether the fields of a link name a document or a saved program that this browser does not have.
 * @param {Record<string, string>} params */
export function namesMissingWork({ doc, program, against, opponent }) {
  if (doc && !documents.all().some(({ id }) => id === doc)) return true;
  return [program, against, opponent].some(
    (name) => name?.startsWith(SAVED) && !savedProgram(name),
  );
}

/** Whether an address carries a whole program.
 * @param {string} address */
export const isInALink = (address) => address.startsWith(IN_A_LINK);

/** The program that an address names. It throws a sentence for the visitor if that is not here.
 * @param {string} address
 * @returns {ChosenProgram} */
export function programNamed(address) {
  const [name, ...defines] = address.split(",");
  if (isInALink(name)) return { name, defines, title: carriedTitle(name) };
  if (name !== RELEASED_OWN && !name.startsWith(SAVED)) return { name, defines };
  const saved = savedProgram(name);
  const draft =
    name === RELEASED_OWN
      ? load("own-program", /** @type {Draft | null} */ (null))
      : saved?.content;
  if (draft) return { ...draft, defines, title: saved?.name };
  documents.refuseIfDeleted(name.slice(SAVED.length));
  throw new Error(NOT_HERE);
}

/** What to call the program that an address names, with its settings.
 * @param {string} address */
export function programTitle(address) {
  const [name, ...settings] = address.split(",");
  return [titleOf(name), ...settings].join(", ");
}

/** @param {string} name */
function titleOf(name) {
  if (name === RELEASED_OWN) return "yours, from the workshop";
  if (name.startsWith(SAVED)) return savedProgram(name)?.name ?? "a program that is not here";
  return isInALink(name) ? (carriedTitle(name) ?? "a program from a link") : name;
}

/** @param {string} name One that carries a whole program. */
function carriedTitle(name) {
  const [, , escaped = ""] = name.split(":");
  return new URLSearchParams(`title=${escaped}`).get("title") || undefined;
}

/** An address that carries the whole of a program, and so names it in any browser.
 * @param {string} title
 * @param {ChosenProgram} program */
export async function addressCarrying(title, { name, files = {}, defines = [] }) {
  const escaped = String(new URLSearchParams({ title })).slice("title=".length);
  const carried = isInALink(name)
    ? name
    : await ask("assemble.pack", { title: escaped, draft: { name, files: files ?? {} } });
  return [carried, ...(defines ?? [])].join();
}

/** @type {CatalogEntry[] | undefined} */
let catalog;

/** The built-in programs. */
export async function builtInPrograms() {
  catalog ??= await ask("programs.list", null);
  return catalog;
}

/** The visitor's programs as a menu's options, the latest first.
 * @returns {ProgramOption[]} */
export const savedOptions = () => documents.list("program").map(optionOf);

/** @param {SavedProgram} saved
 * @returns {ProgramOption} */
const optionOf = (saved) => [savedAddress(saved), `${saved.name} (yours)`];

/** A menu's options, with one for the program that is chosen if they lack it.
 * @param {ProgramOption[]} options
 * @param {string | undefined} chosen
 * @returns {ProgramOption[]} */
export function withChosen(options, chosen) {
  if (!chosen || options.some(([address]) => address === chosen)) return options;
  return [...options, [chosen, programTitle(chosen)]];
}

/** The programs that play a game, as a menu's options: the built-in ones, and then the visitor's.
 * @param {string} game A variant, or `pennies`.
 * @param {string} [chosen] It is offered too, under its title.
 * @returns {Promise<ProgramOption[]>} */
export async function programsFor(game, chosen) {
  const builtIn = (await builtInPrograms()).filter(({ plays }) => plays === game);
  /** @type {ProgramOption[]} */
  const options = builtIn.map(({ name }) => [name, name]);
  for (const saved of documents.list("program")) {
    if ((await gameOf(saved)) === game) options.push(optionOf(saved));
  }
  return withChosen(options, chosen);
}

/** What each saved program plays, by its id. @type {Map<string, {revision: unknown, plays: string | null}>} */
const games = new Map();

/** One that does not assemble plays what it began as, if anything.
 * @param {SavedProgram} saved */
async function gameOf({ id, revision, content }) {
  const known = games.get(id);
  if (known?.revision === revision) return known.plays;
  const { plays } = await ask("assemble.check", content).catch(() => ({ plays: null }));
  games.set(id, { revision, plays });
  return plays;
}

/** @param {ChosenProgram} program */
export const describe = (program) => ask("programs.describe", { program });
