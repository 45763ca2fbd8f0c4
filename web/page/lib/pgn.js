// A game against the machine, as a file.

import { ApiError, ask } from "./api.js";
import { MIGRATED_RELEASE } from "./migration.js";
import { programNamed } from "./programs.js";

/** @import { PlayedContent } from "./contents.js" */

/** @param {PlayedContent} content
 * @param {Date} day When it was played. */
export async function pgnOf(content, day = new Date()) {
  const { side, program, against, game } = content;
  const date = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  const request = {
    seated: { game, person: side === "none" ? null : side },
    date: date.map((part) => String(part).padStart(2, "0")).join("."),
  };
  async function withPrograms() {
    const second = side === "none" ? programNamed(against) : null;
    return ask("game.pgn", { ...request, program: programNamed(program), against: second });
  }
  // A game outlasts a program that has been deleted, or that no longer assembles.
  const text = await withPrograms().catch((error) => {
    if (error instanceof ApiError && error.isUnreachable) throw error;
    return ask("game.pgn", { ...request, program: null, against: null });
  });
  return text.replace(
    /^\[ManiacVersion "(.*)"\]/m,
    (_, present) => `[ManiacVersion "${releasesOf(content, present)}"]`,
  );
}

/** The releases in which the machine made its moves, since their times differ.
 * @param {PlayedContent} content
 * @param {string} present */
function releasesOf({ game, migratedPlies = 0 }, present) {
  const releases = game.moves.flatMap(({ by }, ply) => {
    if (typeof by !== "object") return [];
    return ply < migratedPlies ? MIGRATED_RELEASE : present;
  });
  return [...new Set(releases)].join(", then ") || present;
}
