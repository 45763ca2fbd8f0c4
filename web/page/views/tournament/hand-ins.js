// Reading the files, folders and zips that a teacher brings. The core sorts them into entries.

import { REQUEST_LIMIT, ask } from "../../lib/api.js";
import { refuseSavedWork } from "../../lib/archive.js";

/** @import { DroppedFile } from "#core" */

/** @typedef {{path: string, file: Blob}} Brought An empty folder has a path that ends in `/`. */
/**
 * @typedef {object} Delivery
 * @property {Brought[]} brought
 * @property {string[]} closed The folders that could not be opened.
 * @property {boolean} mayLackFiles Whether the browser may have hidden some, because of their names.
 */
/** @typedef {FileSystemHandle & {values(): AsyncIterable<FileSystemHandle>}} FolderHandle */

/** The bytes that fit in a request as base64, with room left for the names. */
const MOST_BYTES = REQUEST_LIMIT * 0.7;
/** The core refuses fewer than this, so a whole disk that is dropped need not be gone through. */
const MOST_FILES = 20_000;

/** Files that were chosen in a dialog, alone or as a folder.
 * @param {File[]} files
 * @returns {Delivery} */
export const chosen = (files) => ({
  brought: files.map((file) => ({ path: file.webkitRelativePath || file.name, file })),
  closed: [],
  mayLackFiles: false,
});

/** Files and folders that were dropped. It must be called while the drop is being handled.
 * @param {DataTransfer} transfer
 * @returns {Promise<Delivery>} */
export async function dropped(transfer) {
  const items = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return { entry, file: item.getAsFile(), handle: entry?.isDirectory ? handleOf(item) : null };
  });
  /** @type {Delivery} */
  const delivery = { brought: [], closed: [], mayLackFiles: false };
  for (const { entry, file, handle } of items) {
    if (entry?.isDirectory) await addFolder(delivery, entry, await handle);
    else if (file) delivery.brought.push({ path: file.name, file });
  }
  return delivery;
}

/** @param {Delivery} delivery
 * @param {FileSystemEntry} entry
 * @param {FileSystemHandle | null | undefined} handle For the same folder. */
async function addFolder(delivery, entry, handle) {
  const whole = await filesByEntry(entry).catch(() => null);
  const files = whole ?? (handle && (await filesByHandle(handle).catch(() => null)));
  if (!files) {
    delivery.closed.push(entry.name);
    return;
  }
  delivery.brought.push(...files);
  delivery.mayLackFiles ||= !whole;
}

/** Only some browsers give one.
 * @param {DataTransferItem & {getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>}} item */
const handleOf = (item) => item.getAsFileSystemHandle?.().catch(() => null);

/** The only way in which Chromium lets a page that was opened from disk read a dropped folder.
 * It passes over names that Windows would not allow.
 * @param {FileSystemHandle} folder */
async function filesByHandle(folder) {
  const waiting = [{ path: folder.name, handle: folder }];
  const brought = [];
  for (const { path, handle } of waiting) {
    if (brought.length > MOST_FILES) break;
    if (handle instanceof FileSystemFileHandle) {
      brought.push({ path, file: await handle.getFile() });
      continue;
    }
    const count = waiting.length;
    for await (const inner of /** @type {FolderHandle} */ (handle).values()) {
      waiting.push({ path: `${path}/${inner.name}`, handle: inner });
    }
    if (waiting.length === count) brought.push({ path: `${path}/`, file: new Blob() });
  }
  return brought;
}

/** @param {FileSystemEntry} folder */
async function filesByEntry(folder) {
  const waiting = [folder];
  const brought = [];
  for (const entry of waiting) {
    if (brought.length > MOST_FILES) break;
    if (entry.isDirectory) {
      const contents = await contentsOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      if (contents.length === 0)
        brought.push({ path: `${entry.fullPath.slice(1)}/`, file: new Blob() });
      waiting.push(...contents);
    } else {
      const file = await fileOf(/** @type {FileSystemFileEntry} */ (entry));
      brought.push({ path: entry.fullPath.slice(1), file });
    }
  }
  return brought;
}

/** @param {FileSystemFileEntry} entry
 * @returns {Promise<File>} */
const fileOf = (entry) => new Promise((resolve, reject) => entry.file(resolve, reject));

/** A browser lists a folder a hundred names at a time.
 * @param {FileSystemDirectoryEntry} folder */
async function contentsOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return entries;
    entries.push(...some);
  }
}

/** Null if it cannot be read.
 * @param {Blob} file
 * @returns {Promise<string | null>} */
const base64Of = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file.slice());
  });

/** The entries among some files, and what is left out. If they are too large to send, the largest are
 * only named.
 * @param {Brought[]} brought */
export async function entriesAmong(brought) {
  /** @type {DroppedFile[]} */
  const files = [];
  let total = 0;
  for (const { path, file } of [...brought].sort((a, b) => a.file.size - b.file.size)) {
    total += file.size;
    files.push({ path, size: file.size, bytes: total <= MOST_BYTES ? await base64Of(file) : null });
  }
  const entries = await ask("contest.hand_ins", files);
  if (entries.length > 0) return entries;
  for (const { path, file } of brought) refuseSavedWork(path, await file.slice(0, 100).text());
  throw new Error("There is no program among those files.");
}
