// What the visitor is told about saved work, in whichever view.

import { writeArchive } from "../lib/archive.js";
import { documents } from "../lib/documents.js";
import { download, fill, h } from "../lib/dom.js";
import { link } from "../lib/router.js";
import { packShelf } from "../lib/shelf.js";
import { browserStore } from "../lib/storage.js";
import { button } from "./controls.js";
import { notify } from "./notices.js";

/** @import { Saved } from "../lib/documents.js" */

/** @param {Saved} document
 * @param {() => unknown} [onUndo] Called once it is back. */
export function deleteWithUndo({ id, name }, onUndo) {
  documents.remove(id);
  function undo() {
    documents.restore(id);
    onUndo?.();
  }
  const takeDown = notify(`“${name}” is deleted.`, { undo });
  const stopWatching = documents.onChange(() => {
    if (documents.deleted().some((each) => each.id === id)) return;
    takeDown();
    stopWatching();
  });
}

/** The file that holds these documents, and the games of any tournament among them.
 * @param {Saved[]} saved */
export async function archiveOf(saved) {
  /** @param {Saved} document */
  async function pack(document) {
    const { content } = document;
    if (!("shelf" in content)) return document;
    // Games that cannot be read are played again, and must not cost the visitor the rest.
    return { ...document, games: await packShelf(content).catch(() => []) };
  }
  return writeArchive(await Promise.all(saved.map(pack)));
}

export async function downloadAll() {
  download("maniac-saved-work.json", await archiveOf(documents.all()));
}

/** Keeps this tab in step with the others, and makes the warning that storage is full. */
export function watchDocuments() {
  const warning = h("div", { class: "problem unkept no-print", role: "alert" });
  const isAtRisk = () => !browserStore.keepsNothing && !documents.isAllKept;

  documents.onChange(() => {
    if (!isAtRisk()) fill(warning);
    else if (!warning.hasChildNodes()) fill(warning, unkeptWarning());
  });
  documents.onClash(({ original, copy }) =>
    notify(`Two tabs changed “${original.name}”. Both versions are kept: one is “${copy.name}”.`),
  );
  addEventListener("storage", ({ key }) => {
    if (key === null || key.includes(".document.")) documents.catchUp();
  });
  // The visitor may have been making room in another tab.
  addEventListener("focus", () => isAtRisk() && documents.keepTheRest());
  addEventListener("beforeunload", (event) => {
    if (isAtRisk()) documents.keepTheRest();
    if (isAtRisk()) event.preventDefault();
  });
  documents.catchUp();
  return warning;
}

const unkeptWarning = () => [
  h(
    "p",
    {},
    "This browser is not keeping your latest work: its storage is full, or turned off. " +
      "The work is safe until this tab is closed. Download it, or ",
    h("a", { href: link("saved") }, "make room"),
    ".",
  ),
  button("Download all my work", downloadAll),
];
