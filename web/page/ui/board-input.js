// A board that a person moves on: by tapping, dragging, or the arrow keys and Enter.
// It offers the moves that it is given, and knows no rules.

import { fill, h, set } from "../lib/dom.js";
import { Board } from "./board.js";
import { colourOf, man, roleOf } from "./men.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How far a pointer must go, in pixels, to be dragging. */
const DRAG = 6;

export class PlayableBoard extends Board {
  /** @type {string[]} */
  #legal = [];
  /** Other ways to make a legal move, such as the king onto his rook. @type {Record<string, string | undefined>} */
  #shorthands = {};
  /** Puts back a man that is being pressed or dragged. @type {(() => void) | undefined} */
  #cancelPress;
  #held = "";
  #cursor = "";
  #chooser = h("div", { class: "chooser", role: "group", "aria-label": "Promote to" });
  #said = h("p", { class: "unseen", "aria-live": "polite" });

  /** @param {string} label
   * @param {(move: string) => void} onMove */
  constructor(label, onMove) {
    super(label, { animated: true });
    this.onMove = onMove;
    this.element.append(this.#chooser, this.#said);
    set(this.element, { onkeydown: (event) => this.#key(event) });
    addEventListener("pointerdown", (event) => this.#pressElsewhere(event), { capture: true });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    set(this.grid, { role: "grid", onpointerdown: (event) => this.#press(event) });
    // A screen reader's click comes with no pointer.
    set(this.grid, { onclick: (event) => event.detail === 0 && this.#choose(squareAt(event)) });
  }

  describe() {
    return `${this.label}. Arrow keys go from square to square; Enter picks up and puts down.`;
  }

  /** @param {import("./board.js").Diagram & {legal?: string[], shorthands?: Record<string, string | undefined>}} diagram */
  show({ legal = [], shorthands = {}, ...diagram }) {
    super.show(diagram);
    this.animated = true;
    this.#shorthands = shorthands;
    this.#offer(legal);
  }

  offerNoMoves() {
    this.#offer([]);
  }

  /** @param {string[]} legal */
  #offer(legal) {
    if (String(legal) !== String(this.#legal)) {
      this.#cancelPress?.();
      this.#held = "";
      fill(this.#chooser);
    }
    this.#legal = legal;
    if (!this.squares.has(this.#cursor)) this.#cursor = legal[0]?.slice(0, 2) ?? "a1";
    this.#mark();
  }

  /** @param {string} squares A square, or two.
   * @returns {string[]} The moves that begin so. */
  #moves(squares) {
    return squares ? this.#legal.filter((move) => move.startsWith(squares)) : [];
  }

  #mark() {
    const targets = this.#moves(this.#held).map((move) => move.slice(2, 4));
    for (const row of this.grid.children) set(row, { role: "row" });
    for (const [name, square] of this.squares) {
      const letter = this.men.get(name);
      const holds = letter ? `${colourOf(letter)} ${roleOf(letter)}` : "empty";
      square.classList.toggle("target", targets.includes(name));
      square.classList.toggle("movable", this.#moves(name).length > 0);
      set(square, {
        role: "gridcell",
        tabindex: name === this.#cursor ? 0 : -1,
        "aria-selected": name === this.#held,
        "aria-label": `${name}, ${holds}${targets.includes(name) ? ", move here" : ""}`,
      });
    }
    const held = this.men.get(this.#held);
    fill(this.#said, held && `${roleOf(held)} in hand. It can go to ${[...new Set(targets)]}.`);
  }

  /** Whether choosing a square would take its man in hand.
   * @param {string} name */
  #picksUp(name) {
    const isPutDown = name === this.#held || Object.hasOwn(this.#shorthands, this.#held + name);
    return !isPutDown && this.#moves(name).length > 0;
  }

  /** Picks a man up from a square, or puts the one in hand down on it.
   * @param {string} name */
  #choose(name) {
    if (!name) return;
    fill(this.#chooser);
    const meant = this.#shorthands[this.#held + name] ?? this.#held + name;
    const moves = this.#held ? this.#moves(meant) : [];
    const mover = this.men.get(this.#held) ?? "";
    this.#cursor = name;
    this.#held = this.#picksUp(name) ? name : "";
    this.#mark();
    if (moves.length === 1) this.onMove(moves[0]);
    else if (moves.length > 1) this.#offerPromotions(moves, colourOf(mover));
  }

  /** @param {string[]} moves
   * @param {string} colour */
  #offerPromotions(moves, colour) {
    const buttons = [..."qrbn"].flatMap((letter) => {
      const move = moves.find((each) => each[4] === letter);
      if (!move) return [];
      const onclick = () => {
        this.#putBack();
        this.onMove(move);
      };
      const picture = man(colour === "white" ? letter.toUpperCase() : letter);
      return h("button", { "aria-label": roleOf(letter), onclick }, picture);
    });
    // After the press that chose the square has ended, or its click would land on a button.
    setTimeout(() => {
      fill(this.#chooser, buttons);
      buttons[0].focus();
    });
  }

  /** Gives up a move that has been begun: a man in hand, a drag, or the choice of a promotion. */
  #cancel() {
    this.#cancelPress?.();
    if (this.#held || this.#chooser.hasChildNodes()) this.#putBack();
  }

  /** A second finger or another button gives up a drag, and a press beside the promotions gives them up.
   * @param {PointerEvent} event */
  #pressElsewhere(event) {
    const isOnPromotion =
      event.target instanceof Element && event.target.closest(".chooser button");
    const isChoosing = this.#chooser.hasChildNodes() && !isOnPromotion;
    if (!this.#cancelPress && !isChoosing) return;
    this.#cancel();
    if (event.target instanceof Node && this.element.contains(event.target))
      event.stopPropagation();
  }

  #putBack() {
    fill(this.#chooser);
    this.#held = "";
    this.#mark();
    this.squares.get(this.#cursor)?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const name = squareAt(event);
    if (!name || event.altKey) return;
    if (event.key in STEPS) {
      const [x, y] = this.place(name).map((at, axis) =>
        Math.max(0, Math.min(this.size - 1, at + STEPS[event.key][axis])),
      );
      this.#cursor = [...this.squares.keys()][y * this.size + x];
      for (const [each, square] of this.squares) square.tabIndex = each === this.#cursor ? 0 : -1;
      this.squares.get(this.#cursor)?.focus();
    } else if (event.key === "Enter" || event.key === " ") this.#choose(name);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const name = squareAt(press);
    if (press.button !== 0 || !press.isPrimary || !name) return;
    const picture = this.squares.get(name)?.querySelector("svg");
    const picksUp = this.#picksUp(name);
    if (picksUp) this.#choose(name);
    let dragged = false;
    const ended = new AbortController();
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", run: (event: PointerEvent) => void) => void} */
    const on = (type, run) => addEventListener(type, run, { signal: ended.signal });
    const end = () => {
      ended.abort();
      this.#cancelPress = undefined;
      picture?.classList.remove("dragged");
      picture?.style.removeProperty("translate");
    };
    this.#cancelPress = end;
    on("pointercancel", end);
    addEventListener(
      "contextmenu",
      (event) => {
        // A finger that rests on a man asks for the menu too, and has not changed its mind.
        event.preventDefault();
        if (press.pointerType === "mouse") this.#cancel();
      },
      { signal: ended.signal },
    );
    on("pointermove", ({ clientX, clientY, buttons }) => {
      // A mouse tells of a second button by a move.
      if (buttons > 1) return this.#cancel();
      const x = clientX - press.clientX;
      const y = clientY - press.clientY;
      dragged ||= name === this.#held && Math.hypot(x, y) > DRAG;
      if (!dragged) return;
      picture?.classList.add("dragged");
      picture?.style.setProperty("translate", `${x}px ${y}px`);
    });
    on("pointerup", ({ clientX, clientY }) => {
      end();
      const under = squareAt({ target: document.elementFromPoint(clientX, clientY) });
      if (dragged && under !== name) {
        this.animated = false;
        this.#choose(under);
      } else if (!dragged && !picksUp) this.#choose(name);
    });
  }
}

/** @param {{target: EventTarget | null}} event */
function squareAt({ target }) {
  const square = target instanceof Element ? target.closest("[data-square]") : null;
  return square?.getAttribute("data-square") ?? "";
}
