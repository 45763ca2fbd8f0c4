// All of a visitor's documents as one file, to be opened in another browser.

import { isWellFormed } from "./contents.js";

/** @import { Documents, Portable } from "./documents.js" */

/** A document in the file. A tournament's finished games, which are kept apart from it, go beside it.
 * @typedef {Portable & {games?: string[]}} Packed */

const FORMAT = "maniac saved work";
const VERSION = 1;
/** Both limits are far above what a browser will store. */
export const LARGEST_ARCHIVE = 16 << 20;
const MOST_DOCUMENTS = 2000;

/** If it would be too large to open, tournaments go without their games, and play them again.
 * @param {Packed[]} saved */
export function writeArchive(saved) {
  /** @param {boolean} withGames */
  function write(withGames) {
    const documents = saved.map(({ id, kind, name, changed, content, games }) => {
      return { id, kind, name, changed, content, games: withGames ? games : undefined };
    });
    return `${JSON.stringify({ format: FORMAT, version: VERSION, documents }, null, 1)}\n`;
  }
  const whole = write(true);
  return new Blob([whole]).size <= LARGEST_ARCHIVE ? whole : write(false);
}

/** For a view that wants some other kind of file.
 * @param {string} name
 * @param {string} text The file's, or the start of it. */
export function refuseSavedWork(name, text) {
  if (new RegExp(`^\\s*\\{\\s*"format":\\s*"${FORMAT}"`).test(text)) {
    throw new Error(`${name} is a file of saved work. Open it in Saved work, under More.`);
  }
}

/** @param {string} text
 * @returns {Packed[]} */
function parse(text) {
  let archive;
  try {
    archive = JSON.parse(text);
  } catch (error) {
    if (text.includes(FORMAT)) throw new Error("it is damaged or cut short", { cause: error });
  }
  if (archive?.format !== FORMAT || !Array.isArray(archive.documents)) {
    throw new Error("it is not a file of saved work, which is what “Download all” writes");
  }
  if (archive.version !== VERSION) throw new Error("it was written by a later version of the page");
  if (archive.documents.length > MOST_DOCUMENTS) {
    throw new Error(`it has more than ${MOST_DOCUMENTS} documents`);
  }
  /** @type {Packed[]} */
  const all = archive.documents;
  const damaged = all.findIndex((each) => !each || !isWellFormed(each));
  if (damaged >= 0) {
    const name = all[damaged]?.name;
    const named = typeof name === "string" ? ` (“${name}”)` : "";
    throw new Error(`its document ${damaged + 1} is damaged${named}, so none was added`);
  }
  return all;
}

/** Adds an archive's documents to those that are here: all of them, or none if it is damaged.
 * @param {Documents} documents
 * @param {string} text */
export function readArchive(documents, text) {
  const all = parse(text);
  const programs = all.filter(({ kind }) => kind === "program");
  const others = all.filter(({ kind }) => kind !== "program");
  /** Games and tournaments name programs by id, and a program may get another on its way in.
   * @type {Map<string, string>} */
  const programIds = new Map();
  let added = 0;
  for (const portable of programs) {
    const { document, isNew } = documents.adopt(portable);
    programIds.set(portable.id, document.id);
    added += Number(isNew);
  }
  for (const portable of others) {
    const contentText = JSON.stringify(portable.content).replaceAll(
      /(?<=")saved:(\w+)/g,
      (_, id) => `saved:${programIds.get(id) ?? id}`,
    );
    added += Number(documents.adopt({ ...portable, content: JSON.parse(contentText) }).isNew);
  }
  return { added, packed: all };
}
