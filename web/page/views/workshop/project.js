// The program that is open, and what the assembler last made of it.
//
// It is a saved document, or else what an address names, which the first change makes into one.
// Changes that need the core are made one after another, so an action can wait for them all.

import { ask } from "../../lib/api.js";
import { documents } from "../../lib/documents.js";
import {
  builtInPrograms,
  isInALink,
  programNamed,
  programTitle,
  savedAddress,
  savedProgram,
} from "../../lib/programs.js";
import { UndoHistory } from "./history.js";

/** @import { CheckedDraft, ChosenProgram, Draft } from "#core" */
/** @import { SavedProgram } from "../../lib/programs.js" */

/** @typedef {Map<string, UndoHistory>} Histories By path. */

/** Of each saved program that this tab has had open, by its id. @type {Map<string, Histories>} */
const historiesById = new Map();

/** Whether a draft began as the visitor's own files, and not as a built-in program.
 * @param {Draft} draft */
export const isOwn = (draft) => Object.hasOwn(draft.files, draft.name);

/** The draft that an address names, with the address's settings written into it.
 * @param {string} address
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>} */
async function draftAt(address, signal) {
  const { name, files, defines } = programNamed(address);
  const builtIn = (await builtInPrograms()).find((entry) => entry.name === name.toLowerCase());
  const draft = isInALink(name)
    ? await ask("assemble.unpack", name, signal)
    : { name: builtIn?.name ?? name, files: { ...files } };
  for (const define of defines ?? []) {
    const [setting, ...written] = define.split("=");
    const value = written.length > 0 ? written.join("=") : "1";
    const changed = await ask("assemble.set", { draft, name: setting.trim(), value }, signal);
    draft.files = { ...draft.files, [changed.file]: changed.text };
  }
  return draft;
}

export class Project {
  /** @type {SavedProgram | undefined} */
  saved;
  /** Called when its text or its document has changed. */
  onChange = () => {};

  #opened;
  /** The draft that `checked` is about. */
  #checkedDraft;
  /** @type {Histories} */
  #histories = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {{address: string, draft: Draft}} opened
   * @param {Draft} checkedDraft
   * @param {CheckedDraft} checked */
  constructor(opened, checkedDraft, checked) {
    this.#opened = opened;
    this.#checkedDraft = checkedDraft;
    this.checked = checked;
  }

  /** Opening writes nothing.
   * @param {string} address
   * @param {AbortSignal} signal */
  static async open(address, signal) {
    const saved = address.includes(",") ? undefined : savedProgram(address);
    const draft = saved?.content ?? (await draftAt(address, signal));
    let checkedDraft = draft;
    const checked = await ask("assemble.check", draft, signal).catch((error) => {
      if (!saved || signal.aborted) throw error;
      // The edits must stay within reach, even if they are what the core refuses.
      checkedDraft = { name: draft.name, files: isOwn(draft) ? { [draft.name]: "" } : {} };
      return ask("assemble.check", checkedDraft, signal);
    });
    const project = new Project({ address, draft }, checkedDraft, checked);
    if (saved) {
      project.#histories = historiesById.get(saved.id) ?? new Map();
      project.#adopt(saved);
    }
    return project;
  }

  /** @returns {Draft} */
  get draft() {
    return this.saved?.content ?? this.#opened.draft;
  }

  /** Its name in the workshop's address. */
  get address() {
    return this.saved ? savedAddress(this.saved) : this.#opened.address;
  }

  /** Whether it is somebody's program from a link, and not yet a copy of the visitor's own. */
  get isFromALink() {
    return isInALink(this.address);
  }

  /** Whether its document has been deleted since it was opened. A change brings that back. */
  get isDeleted() {
    return this.saved !== undefined && !savedProgram(this.address);
  }

  /** What it is called in a list, a file or a link. */
  get name() {
    return this.saved?.name ?? programTitle(this.address.split(",")[0]);
  }

  get isChecked() {
    return JSON.stringify(this.#checkedDraft) === JSON.stringify(this.draft);
  }

  get #isOnlySettings() {
    return this.isChecked && this.checked.is_only_settings;
  }

  /** Its name in a link to another view, which any browser can open if only its settings are changed. */
  get linkName() {
    return this.#isOnlySettings ? [this.draft.name, ...this.checked.changes].join() : this.address;
  }

  /** For a run or a match. A report of a built-in program then names the settings.
   * @returns {ChosenProgram} */
  get spec() {
    if (!this.#isOnlySettings) return this.draft;
    return { name: this.draft.name, defines: this.checked.changes };
  }

  /** In a few words, what sets it apart. */
  get title() {
    const isEdited = !isOwn(this.draft) && !this.#isOnlySettings;
    return [this.name, ...this.checked.changes, ...(isEdited ? ["edited"] : [])].join(", ");
  }

  /** @param {string} path */
  file(path) {
    return this.checked.files.find((file) => file.path === path);
  }

  /** @param {string} path */
  isEdited(path) {
    return Object.hasOwn(this.draft.files, path);
  }

  /** @param {string} path */
  text(path) {
    return this.isEdited(path) ? this.draft.files[path] : (this.file(path)?.stock ?? "");
  }

  /** A file's history, in which a change that another tab made is a step like any other.
   * @param {string} path */
  history(path) {
    const history = this.#histories.get(path) ?? new UndoHistory(this.text(path));
    this.#histories.set(path, history);
    history.record(this.text(path));
    return history;
  }

  /** @param {string} path
   * @param {string} text
   * @param {unknown} [burst] Changes in a row that have the same burst are undone as one. */
  write(path, text, burst) {
    this.history(path).record(text, burst);
    this.#put(path, text);
  }

  /** @param {string} path
   * @param {"undo" | "redo"} direction */
  travel(path, direction) {
    this.#put(path, this.history(path)[direction]());
  }

  /** Gives it a name, and makes it a document if it is none. */
  keepAs(name = this.#firstName) {
    if (this.saved) {
      if (this.isDeleted) documents.restore(this.saved.id);
      documents.rename(this.saved.id, name);
      this.catchUp();
    } else {
      this.#adopt(documents.create("program", name, this.draft));
    }
    this.onChange();
  }

  /** Takes up the latest revision of its document. After a clash, its own text may be in another. */
  catchUp() {
    if (!this.saved) return;
    const latest = documents.holderOf(this.saved) ?? savedProgram(this.address);
    if (latest) this.#adopt(latest);
  }

  /** Waits for every change so far, and for the check of them. */
  check() {
    return this.#inTurn(async () => {
      while (!this.isChecked) {
        const { draft } = this;
        this.checked = await ask("assemble.check", draft);
        this.#checkedDraft = draft;
      }
    });
  }

  /** Gives a setting another value in the source, and says where.
   * @param {string} name
   * @param {string} value
   * @param {{before: string}} typing One spell of typing in the setting's field. If the value is
   *   refused, the source goes back to what it had before that. */
  set(name, value, typing) {
    /** @param {string} value */
    const setTo = async (value) => {
      const changed = await this.#askOfLatest((draft) =>
        ask("assemble.set", { draft, name, value }),
      );
      this.write(changed.file, changed.text, typing);
      return changed;
    };
    return this.#inTurn(() =>
      setTo(value).catch(async (refusal) => {
        await setTo(typing.before).catch(() => {});
        throw refusal;
      }),
    );
  }

  /** Makes a built-in include one of its own files, and gives the path of the copy.
   * @param {string} path */
  copy(path) {
    return this.#inTurn(async () => {
      const copies = await this.#askOfLatest((draft) => ask("assemble.copy", { draft, path }));
      this.#save({ ...this.draft.files, ...copies.files });
      return copies.path;
    });
  }

  get #firstName() {
    const isBuiltIn = !this.isFromALink && !this.address.includes(":") && !isOwn(this.draft);
    return isBuiltIn ? `My ${this.draft.name}` : this.name;
  }

  /** A file that is as it was built in is not kept.
   * @param {string} path
   * @param {string} text */
  #put(path, text) {
    if (text === this.text(path)) return;
    const files = { ...this.draft.files, [path]: text };
    if (text === (this.file(path)?.stock ?? "") && path !== this.draft.name) delete files[path];
    this.#save(files);
  }

  /** @param {Draft["files"]} files */
  #save(files) {
    const content = { name: this.draft.name, files };
    this.#adopt(
      this.saved
        ? documents.save(this.saved, content)
        : documents.create("program", this.#firstName, content),
    );
    this.onChange();
  }

  /** @param {SavedProgram} saved */
  #adopt(saved) {
    // After a clash the histories go with the text, which is now in another document.
    if (this.saved) historiesById.delete(this.saved.id);
    historiesById.set(saved.id, this.#histories);
    this.saved = saved;
  }

  /** Asks again if the draft has changed meanwhile, so that what was typed is not written over.
   * @template T
   * @param {(draft: Draft) => Promise<T>} request */
  async #askOfLatest(request) {
    for (;;) {
      const { draft } = this;
      const reply = await request(draft);
      if (draft === this.draft) return reply;
    }
  }

  /** @template T
   * @param {() => Promise<T>} job */
  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }
}
