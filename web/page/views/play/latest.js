// The visitor's saved games, as Play's address names them.

import { documents } from "../../lib/documents.js";
import { go, isKiosk, onLeave } from "../../lib/router.js";
import { notify } from "../../ui/notices.js";

/** Those that can be played on, the latest first. */
export const savedGames = () =>
  documents.list("game").flatMap(({ id, content }) => {
    if (content.kind === "pgn") return [];
    return { doc: id, variant: content.kind === "pennies" ? "pennies" : content.game.variant };
  });

/** @param {string} variant */
export const latestOf = (variant) => savedGames().find((game) => game.variant === variant);

/** Says where the last game is, for as long as the new one that has just been begun is on the screen.
 * @param {string} name
 * @param {import("../../lib/router.js").LinkParams} address */
export function offerWayBack(name, address) {
  if (isKiosk()) return;
  const undo = () => go("play", address);
  untilLeft(notify(`“${name}” is among your saved games.`, { undo }));
}

/** A link may have been copied later than the document that it names, on another computer.
 * @param {import("./match.js").Match} match
 * @param {import("../../lib/router.js").Params} params The link. */
export function offerFurtherMoves({ saved, game, undone }, params) {
  const own = game.plies.map(({ move }) => `${move},`).join("");
  if (!saved || undone.length > 0 || !params.moves?.startsWith(own)) return;
  const action = { label: "Open those", run: () => go("play", { ...params, doc: null }) };
  untilLeft(notify(`The link has more moves than “${saved.name}”, which is shown.`, { action }));
}

/** @param {() => void} takeDown A notice's. */
function untilLeft(takeDown) {
  const offered = new AbortController();
  offered.signal.addEventListener("abort", takeDown);
  onLeave(() => offered.abort(), offered.signal);
}
