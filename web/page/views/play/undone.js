// What Undo has taken from a game, kept until the game goes another way.

/** @import { PlayedGame } from "#core" */
/** @import { Undone } from "../../lib/contents.js" */

/** @param {Undone} one
 * @param {Undone} other */
const areAlike = (one, other) =>
  one.resigned === other.resigned && JSON.stringify(one.moves) === JSON.stringify(other.moves);

/** A game with what was last taken from it put back.
 * @param {PlayedGame} game
 * @param {Undone[]} undone
 * @returns {PlayedGame} */
export function redone(game, undone) {
  const last = undone.at(-1);
  if (!last) return game;
  return { ...game, moves: [...game.moves, ...last.moves], resigned: last.resigned };
}

/** What there is to put back, once a game has changed.
 * @param {PlayedGame} before
 * @param {PlayedGame} after
 * @param {Undone[]} undone What there was before.
 * @returns {Undone[]} */
export function undoneAfter(before, after, undone) {
  if (areAlike(before, after)) return undone;
  if (areAlike(redone(before, undone), after)) return undone.slice(0, -1);
  const moves = before.moves.slice(after.moves.length);
  const wasUndo = moves.length > 0 || (before.resigned && !after.resigned);
  return wasUndo ? [...undone, { moves, resigned: before.resigned }] : [];
}
