// For each kind of document: where it opens, what to say of it, and the file that it makes.

import { ask } from "../../lib/api.js";
import { capital, counted } from "../../lib/format.js";
import { pgnOf } from "../../lib/pgn.js";
import { link } from "../../lib/router.js";
import { archiveOf } from "../../ui/saved.js";

/** @import { Saved } from "../../lib/documents.js" */

/**
 * @typedef {object} Presented
 * @property {string} href
 * @property {string} about
 * @property {string} extension
 * @property {() => string | Promise<string>} text
 */

/** @param {Saved} saved
 * @returns {Presented} */
export function present(saved) {
  if (saved.kind === "game") return game(/** @type {Saved<"game">} */ (saved));
  if (saved.kind === "program") return program(/** @type {Saved<"program">} */ (saved));
  return tournament(/** @type {Saved<"tournament">} */ (saved));
}

/** @param {Saved<"tournament">} saved
 * @returns {Presented} */
function tournament(saved) {
  const href = link("tournament", { doc: saved.id });
  const count = saved.content.entries.length;
  const about = `${count === 1 ? "1 entry" : `${count} entries`}, counting any left out`;
  return { href, about, ...asArchive(saved) };
}

/** For what has no format but the page's own.
 * @param {Saved} saved */
const asArchive = (saved) => ({ extension: "json", text: () => archiveOf([saved]) });

/** @param {Saved<"game">} saved
 * @returns {Presented} */
function game(saved) {
  const { id, content, changed } = saved;
  if (content.kind === "pgn") {
    const href = link("games", { doc: id });
    return { href, about: "Games to replay", extension: "pgn", text: () => content.text };
  }
  const href = link("play", { doc: id });
  if (content.kind === "pennies") {
    return { href, about: counted(content.choices.length, "round"), ...asArchive(saved) };
  }
  const seat = content.side === "none" ? "Two programs" : `You as ${capital(content.side)}`;
  const moves = counted(Math.ceil(content.game.moves.length / 2), "move");
  const text = () => pgnOf(content, new Date(changed));
  return { href, about: `${seat}, ${moves}`, extension: "pgn", text };
}

/** @param {Saved<"program">} saved
 * @returns {Presented} */
function program({ id, content }) {
  const files = counted(Object.keys(content.files).length, "file");
  const isWhollyOwn = Object.hasOwn(content.files, content.name);
  return {
    href: link("workshop", { program: `saved:${id}` }),
    about: isWhollyOwn
      ? `Your own, in ${files}`
      : `From ${content.name}, with ${files} of your own`,
    extension: "asm",
    text: () => ask("assemble.source", content),
  };
}
