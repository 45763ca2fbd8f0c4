// Taking the program away, under a name of the visitor's own: as one file of source, a link or a tape.

import { ask } from "../../lib/api.js";
import { download, h } from "../../lib/dom.js";
import { addressCarrying } from "../../lib/programs.js";
import { link } from "../../lib/router.js";
import { attempt, button } from "../../ui/controls.js";
import { explained } from "../../ui/glossary.js";
import { notify } from "../../ui/notices.js";
import { LESSON } from "../lesson/terms.js";

/** @import { Project } from "./project.js" */

/** Gives the open program once every change has reached it, or nothing if the visitor must mend it first.
 * @typedef {(needs: {assembled: boolean}) => Promise<Project | undefined>} Ready */

const TAPE =
  "The assembled program, one word to a line, as it would have been punched on paper tape.";

export class Downloads {
  /** @type {Project | undefined} */
  #project;
  /** @type {HTMLInputElement} */
  #name = h("input", {
    type: "text",
    maxlength: 100,
    autocomplete: "off",
    spellcheck: "false",
    onchange: () => this.#rename(),
  });
  #link = h("input", { type: "text", readonly: true });
  #linkField = h(
    "label",
    { class: "field workshop-share", hidden: true },
    h("span", {}, "The link"),
    this.#link,
  );
  /** The name and the draft that the link carries. */
  #linked = "";
  #others;

  /** @param {Ready} ready
   * @param {() => string} shownFile Gives the path of the file in the editor. */
  constructor(ready, shownFile) {
    /** @param {string} label
     * @param {(project: Project) => unknown} action */
    const offer = (label, action, assembled = false) => {
      const control = button(label, () =>
        attempt(control, async () => {
          const project = await ready({ assembled });
          if (project) await action(project);
        }),
      );
      return control;
    };
    this.#others = h(
      "div",
      { class: "row" },
      offer("Download this file", (project) =>
        download(shownFile().replace(/.*[/:]/, ""), project.text(shownFile())),
      ),
      offer("Download the tape", downloadTape, true),
      explained("What is a tape?", TAPE),
    );
    this.element = h(
      "section",
      { class: "workshop-downloads row wide" },
      h("h2", { class: "unseen" }, "Downloads"),
      h("label", { class: "field" }, h("span", {}, "Name"), this.#name),
      h(
        "div",
        { class: "row" },
        offer("Download the program", downloadSource),
        offer("Copy a link", (project) => this.#copyLink(project)),
      ),
      h(
        "p",
        { class: "note" },
        "The file and the link each hold the whole program, under this name. Hand in either one " +
          "for a tournament, or send the link to a friend as a challenge.",
        location.protocol === "file:" &&
          " The link leads to this computer’s copy of the page, so your friend must paste it " +
            "under “Open a friend’s link”.",
      ),
      this.#linkField,
      this.#others,
    );
    // A field that is left by a reload never says that it has changed.
    addEventListener("pagehide", () => document.activeElement === this.#name && this.#rename());
  }

  /** @param {Project} project */
  show(project) {
    const isBeingNamed = project === this.#project && document.activeElement === this.#name;
    this.#project = project;
    if (!isBeingNamed) this.#name.value = project.name;
    this.#others.hidden = project.draft.name === LESSON.entry;
    this.#linkField.hidden = this.#linked !== identity(project);
  }

  #rename() {
    const project = this.#project;
    if (!project) return;
    const name = this.#name.value.trim();
    if (name && name !== project.name) attempt(this.#name, () => project.keepAs(name));
    this.#name.value = project.name;
  }

  /** @param {Project} project */
  async #copyLink(project) {
    const linked = identity(project);
    const program = await addressCarrying(project.name, project.draft);
    this.#link.value = new URL(link("workshop", { program }), location.href).href;
    this.#linked = linked;
    this.show(project);
    this.#link.focus();
    this.#link.select();
    // A page that is not served securely, or is in a frame, may have no clipboard.
    try {
      await navigator.clipboard.writeText(this.#link.value);
      notify("The link is copied.");
    } catch {
      notify("The link is selected, for you to copy.");
    }
  }
}

/** @param {Project} project */
const identity = ({ name, draft }) => JSON.stringify([name, draft]);

/** @param {Project} project */
const stem = ({ name }) => name.replace(/\.(asm|tape)$/i, "");

/** Source is saved whatever is wrong with it.
 * @param {Project} project */
async function downloadSource(project) {
  const { checked, draft } = project;
  // A program of one file can be saved without the core, which may be out of reach.
  const isAlone =
    checked.files.filter((file) => file.is_editable).length === 1 &&
    Object.keys(draft.files).length <= 1;
  const text = isAlone ? project.text(checked.main) : await ask("assemble.source", draft);
  download(`${stem(project)}.asm`, text);
}

/** @param {Project} project */
async function downloadTape(project) {
  download(`${stem(project)}.tape`, await ask("assemble.tape", project.draft));
}
