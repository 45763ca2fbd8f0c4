// A gallery's screen, which starts afresh when its visitor has walked away.
//
// #story?kiosk=1&idle=90    `idle` is the seconds without a touch or a key, and is 90 unless given

import { isKiosk, link, route } from "./router.js";

const USUAL_IDLE_SECONDS = 90;
const VISITORS_VIEWS = ["story", "games", "play", "tree", "machine"];

/** Whether this screen may show a view. A kiosk has only a visitor's, whatever its address says.
 * @param {string} view */
export const mayShow = (view) => !isKiosk() || VISITORS_VIEWS.includes(view);

/** Watches for as long as the page is open, and does nothing unless it is a kiosk. */
export function watchForIdleness() {
  const { idle, pace } = route().params;
  const seconds = Number(idle);
  const milliseconds = 1000 * (seconds > 0 ? seconds : USUAL_IDLE_SECONDS);
  let timer = 0;

  /** A kiosk stores nothing, so nothing of the last visitor's outlasts a reload. */
  function startAfresh() {
    location.replace(link("story", { pace }));
    location.reload();
  }

  /** The story loops by itself, so the wait begins only when someone has been here. */
  function wait() {
    clearTimeout(timer);
    if (isKiosk()) timer = setTimeout(startAfresh, milliseconds);
  }

  for (const kind of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(kind, wait, { capture: true, passive: true });
  }
  if (route().view !== "story") wait();
}
