// Whose the open program is and whether it is saved, with what can be done to it as a whole.

import { documents } from "../../lib/documents.js";
import { fill, h } from "../../lib/dom.js";
import { savedAddress } from "../../lib/programs.js";
import { go, link } from "../../lib/router.js";
import { button, ignoringDoubleClicks } from "../../ui/controls.js";
import { notify } from "../../ui/notices.js";
import { deleteWithUndo } from "../../ui/saved.js";
import { LESSON } from "../lesson/terms.js";
import { paramsFor } from "./address.js";
import { isOwn } from "./project.js";

/** @import { SavedProgram } from "../../lib/programs.js" */
/** @import { Project } from "./project.js" */

/** The most of the visitor's programs that are linked to from here. */
const MOST_LINKS = 3;

export class Standing {
  element = ignoringDoubleClicks(h("div", { class: "workshop-standing" }));
  #shown = "";

  /** @param {() => void} onLeave Called when the button that was pressed is about to go. */
  constructor(onLeave) {
    this.onLeave = onLeave;
  }

  /** @param {Project | undefined} project */
  show(project) {
    const parts = project ? this.#parts(project) : [];
    // A button that is replaced between the press and the release of the mouse is not clicked.
    const shown = `${project?.address} ${parts.map((part) => part.textContent).join()}`;
    if (shown !== this.#shown) fill(this.element, parts);
    this.#shown = shown;
  }

  /** @param {Project} project */
  #parts(project) {
    const { saved, name, draft } = project;
    if (saved && project.isDeleted) {
      return [
        h("p", {}, `“${name}” has been deleted.`),
        this.#button("Bring it back", () => documents.restore(saved.id)),
      ];
    }
    if (saved) {
      return [
        h("p", {}, "This is ", h("a", { href: link("saved") }, "one of your programs"), "."),
        ...(isOwn(draft) ? [] : [this.#button("Start again", () => startAgain(project))]),
        this.#button("Delete the program", () => deleteWithUndo(saved)),
      ];
    }
    if (project.isFromALink) {
      return [
        h(
          "p",
          {},
          `“${name}” came in a link, and none of your own work has changed. `,
          project.checked.plays && challenges(project),
        ),
        this.#button("Keep a copy", () => project.keepAs()),
      ];
    }
    const edits = links(editsOf(draft.name), (edit) => ({ program: savedAddress(edit) }));
    return [
      h(
        "p",
        {},
        "Your first change saves a copy of your own. ",
        edits.length > 0 && ["Or go on with ", ...edits, "."],
      ),
    ];
  }

  /** @param {string} label
   * @param {() => unknown} action */
  #button(label, action) {
    return button(label, () => {
      this.onLeave();
      action();
    });
  }
}

/** The visitor's programs that began as this one.
 * @param {string} name */
const editsOf = (name) => documents.list("program").filter(({ content }) => content.name === name);

/** @param {SavedProgram[]} programs
 * @param {(saved: SavedProgram) => Record<string, string>} paramsOf */
function links(programs, paramsOf) {
  return programs
    .slice(0, MOST_LINKS)
    .flatMap((saved) => [" or ", h("a", { href: link("workshop", paramsOf(saved)) }, saved.name)])
    .slice(1);
}

/** Links that make a program the opponent of the visitor's own.
 * @param {Project} project */
function challenges({ address: opponent, draft, checked }) {
  const mine = links(editsOf(draft.name), (saved) => ({ program: savedAddress(saved), opponent }));
  if (mine.length > 0) return ["Challenge it with ", ...mine, "."];
  const start = checked.plays === "losalamos" ? LESSON.entry : (checked.opponent ?? "");
  const href = link("workshop", { ...paramsFor(start), opponent });
  return [h("a", { href }, "Make a program to challenge it"), "."];
}

/** Opens the built-in program afresh. The edits stay as they are, among the visitor's programs.
 * @param {Project} project */
function startAgain({ address, name, draft }) {
  go("workshop", paramsFor(draft.name));
  notify(`You have started again. Your edits are kept as “${name}”.`, {
    undo: () => go("workshop", { program: address }),
  });
}
