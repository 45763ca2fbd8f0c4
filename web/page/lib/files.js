// Files that a visitor brings.

import { ask } from "./api.js";
import { refuseSavedWork } from "./archive.js";
import { h } from "./dom.js";

/** In bytes. */
const LARGEST_TEXT = 4 << 20;

/** A file's text, in whichever encoding it was saved, as the command would read it.
 * @param {File} file
 * @param {number} largest In bytes.
 * @returns {Promise<string>} */
export async function readText(file, largest) {
  if (file.size > largest) {
    throw new Error(`${file.name}: the page takes files of ${largest >> 20} MiB at most.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte));
  return ask("files.decode", { bytes: characters.join("") });
}

/** The text of a file that should hold source or games.
 * @param {File} file */
export async function readWork(file) {
  const text = await readText(file, LARGEST_TEXT);
  refuseSavedWork(file.name, text);
  return text;
}

/** A button that opens files.
 * @param {string} label
 * @param {(files: File[]) => unknown} onFiles */
export function fileButton(label, onFiles, { multiple = false } = {}) {
  const input = h("input", { type: "file", multiple, hidden: true });
  input.onchange = () => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = "";
  };
  const button = h("button", { type: "button", onclick: () => input.click() }, label);
  return h("span", {}, button, input);
}

/** Takes files that are dropped anywhere, while `view` is on the page.
 * @param {HTMLElement} view
 * @param {(files: File[]) => unknown} onFiles */
export function acceptDrops(view, onFiles) {
  /** @param {DragEvent} event */
  const accept = (event) => {
    if (!view.isConnected || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  };
  addEventListener("dragover", accept);
  addEventListener("drop", accept);
}
