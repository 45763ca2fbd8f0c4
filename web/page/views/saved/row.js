// One document in a list, with what can be done to it.

import { LONGEST_NAME, documents } from "../../lib/documents.js";
import { download, fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { MIGRATED_RELEASE, isMigrated } from "../../lib/migration.js";
import { savedAddress } from "../../lib/programs.js";
import { clearUnusedShelves } from "../../lib/shelf.js";
import { attempt, button } from "../../ui/controls.js";
import { notify } from "../../ui/notices.js";
import { deleteWithUndo } from "../../ui/saved.js";
import { present } from "./kinds.js";

/** @import { Saved } from "../../lib/documents.js" */

/** The event that a row sends up when its form closes. Its document may have changed meanwhile. */
export const FORM_CLOSED = "formclosed";

/** How long the question before erasing cannot be answered, in milliseconds. */
const TIME_TO_READ = 1000;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A button whose name, to a screen reader, says which document it is for.
 * @param {string} label
 * @param {Saved} saved
 * @param {() => unknown} action */
function actionButton(label, { id, name }, action) {
  const attributes = { "aria-label": `${label} ${name}`, "data-action": `${id} ${label}` };
  /** @type {HTMLButtonElement} */
  const control = button(label, () => attempt(control, action), attributes);
  return control;
}

/** @param {Saved} saved */
function details(saved) {
  const parts = [present(saved).about, WHEN.format(saved.changed)];
  return h("p", { class: "note" }, parts.filter(Boolean).join(" · "));
}

/** @param {Saved} saved */
export function savedRow(saved) {
  const { href, extension, text } = present(saved);
  const stem = saved.name.replace(/\.(asm|pgn|json)$/i, "");
  const row = h("li");
  const rename = actionButton("Rename", saved, () =>
    openForm(row, rename, (close) => renamingForm(saved, close)),
  );
  return fill(
    row,
    h("div", {}, h("a", { href }, saved.name), details(saved)),
    h(
      "div",
      { class: "row" },
      rename,
      actionButton("Download", saved, async () => download(`${stem}.${extension}`, await text())),
      actionButton("Delete", saved, () => deleteWithUndo(saved)),
    ),
  );
}

/** Puts a form in place of what a row holds, until it closes itself.
 * @param {HTMLElement} row
 * @param {HTMLElement} opener It has the focus again afterwards.
 * @param {(close: () => void) => HTMLFormElement} makeForm */
function openForm(row, opener, makeForm) {
  const plain = [...row.childNodes];
  const form = makeForm(() => {
    fill(row, plain);
    opener.focus();
    row.dispatchEvent(new Event(FORM_CLOSED, { bubbles: true }));
  });
  fill(row, form);
  const first = form.querySelector("input, button");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

/** @param {Saved} saved
 * @param {() => void} close */
function renamingForm({ id, name }, close) {
  const input = h("input", { value: name, maxlength: LONGEST_NAME, autocomplete: "off" });
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    attempt(input, () => {
      documents.rename(id, input.value);
      close();
    });
  }
  /** @param {KeyboardEvent} event */
  function cancelOnEscape({ key, isComposing }) {
    if (key === "Escape" && !isComposing) close();
  }
  return h(
    "form",
    { class: "row", onsubmit: submit, onkeydown: cancelOnEscape },
    h("label", { class: "field" }, h("span", {}, "New name"), input),
    h("button", { class: "primary" }, "Save the name"),
    button("Cancel", close),
  );
}

/** @param {Saved} saved */
export function deletedRow(saved) {
  function restore() {
    documents.restore(saved.id);
    notify(`“${saved.name}” is back in its list.`);
  }
  const row = h("li");
  const erase = actionButton("Erase for good", saved, () =>
    openForm(row, erase, (close) => erasingForm(saved, close)),
  );
  return fill(
    row,
    h("div", {}, h("b", {}, saved.name), details(saved)),
    h("div", { class: "row" }, actionButton("Restore", saved, restore), erase),
  );
}

/** @param {Saved} saved
 * @param {() => void} close */
function erasingForm({ id, name }, close) {
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    documents.erase(id);
    await clearUnusedShelves();
    notify(`“${name}” is erased.`);
  }
  // It may come up under the finger, which may tap again.
  const confirm = h("button", { disabled: true }, "Erase it");
  setTimeout(() => (confirm.disabled = false), TIME_TO_READ);
  const games = documents.list("game").filter(({ content }) => isPlayedBy(content, id)).length;
  return h(
    "form",
    { class: "row", onsubmit: submit },
    h(
      "p",
      { role: "alert" },
      `Erasing “${name}” cannot be undone.`,
      games > 0 && ` Without it, ${counted(games, "saved game")} cannot be played on.`,
      isMigrated({ id }) &&
        ` The copy that release ${MIGRATED_RELEASE} kept stays, until the browser’s data is cleared.`,
    ),
    button("Keep it", close),
    confirm,
  );
}

/** @param {Saved<"game">["content"]} game
 * @param {string} id A saved program's. */
function isPlayedBy(game, id) {
  const players = ["program" in game && game.program, "against" in game && game.against];
  return players.some((address) => address && address.startsWith(savedAddress({ id })));
}
