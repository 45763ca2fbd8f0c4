// A class's entries, for the tests and the benchmark of the tournament.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { folder } from "./support.js";

const TEMPLATE = readFileSync(new URL("../../programs/entry/entry.asm", import.meta.url), "utf8");

/** The template, with this effort. */
export const entry = (effort) => TEMPLATE.replace("EFFORT = 3000", `EFFORT = ${effort}`);

/** Writes files where the command will find them, and gives the folder's whole path. */
export function writeClass(name, files) {
  for (const [path, text] of Object.entries(files)) {
    const file = join(folder, name, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return join(folder, name);
}

export const chooseFolder = (page, path) =>
  page.locator(".tournament input[webkitdirectory]").setInputFiles(path);

/** Drops a file or a folder from the disk on the page. */
export async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}

export const chooseFiles = (page, files) =>
  page.locator(".tournament input[multiple]").setInputFiles(files);
