// The standings and the crosstable, as one table. Its rows and squares last from one drawing to the
// next, so that the focus and the pointer keep their hold while the games come in.

import { fill, h, set } from "../../lib/dom.js";
import { halves, signed } from "../../lib/format.js";

/** @import { LiveTournament, StandingRow } from "#core" */

/** @typedef {{cell: HTMLTableCellElement, button: HTMLButtonElement, shown: string}} Square */

const HEADINGS = ["Points", "Won", "Drawn", "Lost", "Elo"];
/** How long a row takes to reach its new place, in milliseconds. */
const GLIDE = 250;
/** If more squares than this would move, the rows jump. Gliding, they would cost the page its frames. */
const MOST_SQUARES_GLIDING = 120;
/** In large type the standings are lists, side by side. Another is begun after so many entries. */
const LIST_LENGTH = 12;
const MOST_LISTS = 3;
/** A square is one of so many shades, from all lost to all won. */
const SHADES = 5;
/** The change of row and of column for each key.
 * @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** One entry's row. */
class Row {
  #rank = h("td", { class: "rank" });
  #name = h("span");
  #bar = h("i", { class: "bar" });
  #figures = HEADINGS.map((heading) => h("td", { class: `number ${heading.toLowerCase()}` }));
  #head = h("th", { scope: "row" }, this.#name, this.#bar);
  /** By the opponent's entry. @type {Map<number, Square>} */
  #squares = new Map();
  element = h("tr");

  /** @param {StandingRow} standing
   * @param {number} share Of the leader's points. */
  show(standing, share) {
    const { rank, name, points, games, wins, draws, losses, elo, elo_low, elo_high } = standing;
    const rounded = (/** @type {number} */ figure) => signed(Math.round(figure));
    const rating = rounded(elo) + (standing.elo_rests_on_forfeits ? "*" : "");
    const margin = `±${Math.round((elo_high - elo_low) / 2)}`;
    const figures = [halves(points), wins, draws, losses];
    fill(this.#rank, games > 0 && rank);
    fill(set(this.#name, { title: name }), name);
    figures.forEach((figure, index) => fill(this.#figures[index], figure));
    fill(this.#figures[figures.length], games > 0 && [rating, " ", h("small", {}, margin)]);
    this.#bar.style.scale = `${share} 1`;
    this.element.classList.toggle("leader", rank === 1 && points > 0);
  }

  /** @param {number} opponent
   * @param {() => void} onPick */
  square(opponent, onPick) {
    let square = this.#squares.get(opponent);
    if (!square) {
      const button = h("button", { type: "button", tabindex: -1, onclick: onPick });
      square = { cell: h("td", { class: "meeting" }), button, shown: "" };
      this.#squares.set(opponent, square);
    }
    return square;
  }

  /** @param {Square[]} squares In the order of the columns. */
  arrange(squares) {
    const cells = squares.map(({ cell }) => cell);
    putInOrder(this.element, [this.#rank, this.#head, ...this.#figures, ...cells]);
  }
}

export class StandingsTable {
  /** By entry. @type {Map<number, Row>} */
  #rows = new Map();
  #headings = h("tr");
  #body = h("tbody");
  #table = h("table", {}, h("thead", {}, this.#headings), this.#body);
  /** The square that Tab leads to. The arrow keys lead to the others.
   * @type {HTMLButtonElement | null} */
  #tabStop = null;
  #onPick;

  element = h(
    "div",
    { class: "tournament-table scroll", role: "region", tabindex: 0 },
    this.#table,
  );

  /** @param {(entry: number, opponent: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    set(this.element, { "aria-label": "Standings and crosstable" });
    this.#body.addEventListener("keydown", (event) => this.#moveFocus(event));
    this.#body.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#setTabStop(target);
    });
  }

  /** Forgets the rows, for when the entries have changed. */
  clear() {
    this.#rows.clear();
    fill(this.#body);
  }

  /** @param {LiveTournament} live */
  show(live) {
    const { standings } = live.results;
    const focused = document.activeElement;
    const before = new Map([...this.#body.rows].map((row, place) => [row, place]));
    const met = meetings(live);
    const isGauntlet = live.columns.length < standings.length;
    const most = Math.max(1, ...standings.map(({ points }) => points));
    const rows = standings.map((standing, place) => {
      const entry = live.entries[place];
      const row = this.#rows.get(entry) ?? new Row();
      this.#rows.set(entry, row);
      row.show(standing, standing.points / most);
      const meetsNoColumn = isGauntlet && live.columns.includes(place);
      const squares = live.columns.map((column) => {
        const opponent = live.entries[column];
        const square = row.square(opponent, () => this.#onPick(entry, opponent));
        const points = live.results.crosstable[place][column];
        square.cell.classList.toggle("apart", place === column || meetsNoColumn);
        showSquare(square, points, met[place][column], standing.name, standings[column].name);
        return square;
      });
      row.arrange(squares);
      return row.element;
    });
    putInOrder(this.#body, rows);
    this.#showHeadings(live);
    this.#tellShape(rows.length, live.columns.length);

    if (!this.#tabStop?.isConnected) this.#setTabStop(this.#body.querySelector("button"));
    if (focused instanceof HTMLElement && this.#body.contains(focused)) {
      focused.focus({ preventScroll: true });
    }
    const distances = rows.map((row, place) => (before.get(row) ?? place) - place);
    const moving = distances.filter((distance) => distance !== 0).length;
    if (moving * live.columns.length <= MOST_SQUARES_GLIDING) {
      rows.forEach((row, place) => glide(row, distances[place]));
    }
  }

  /** Gives the style sheet what it needs to choose the size of the type.
   * @param {number} rows
   * @param {number} columns */
  #tellShape(rows, columns) {
    const lists = Math.min(Math.ceil(rows / LIST_LENGTH), MOST_LISTS);
    const shape = { rows, columns, lists, "list-length": Math.ceil(rows / lists) };
    for (const [name, count] of Object.entries(shape)) {
      this.#table.style.setProperty(`--${name}`, String(count));
    }
  }

  /** @param {LiveTournament} live */
  #showHeadings({ columns, results }) {
    /** @param {string} name */
    const heading = (name) => h("th", { scope: "col", class: name.toLowerCase() }, name);
    const opponents = columns.map((column) => {
      const { name } = results.standings[column];
      return h("th", { scope: "col", class: "opponent", title: name }, h("span", {}, name));
    });
    fill(this.#headings, ["Rank", "Entry", ...HEADINGS].map(heading), opponents);
  }

  /** @param {HTMLButtonElement | null} button */
  #setTabStop(button) {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    this.#tabStop = button;
    if (button) button.tabIndex = 0;
  }

  /** Goes to the next square in an arrow's direction that has games.
   * @param {KeyboardEvent} event */
  #moveFocus(event) {
    const step = STEPS[event.key];
    let cell = this.#tabStop?.closest("td");
    if (!step || !cell || event.altKey || event.metaKey) return;
    event.preventDefault();
    let row = cell.closest("tr")?.sectionRowIndex ?? 0;
    let column = cell.cellIndex;
    do {
      row += step[0];
      column += step[1];
      cell = this.#body.rows[row]?.cells[column];
    } while (cell && !cell.querySelector("button"));
    cell?.querySelector("button")?.focus();
  }
}

/** How many games each row has played against each other.
 * @param {LiveTournament} live */
function meetings({ entries, played }) {
  const met = entries.map(() => entries.map(() => 0));
  for (const { rows } of played) {
    const [white, black] = rows;
    met[white][black]++;
    met[black][white]++;
  }
  return met;
}

/** @param {Square} square
 * @param {number | null} points Null if the two have not met.
 * @param {number} games
 * @param {string} own
 * @param {string} other */
function showSquare(square, points, games, own, other) {
  const shown = `${points} ${games}`;
  if (square.shown === shown) return;
  square.shown = shown;
  if (points === null) return;
  const shade = Math.round((points / games) * (SHADES - 1));
  const label = `${halves(points)} of ${games} for ${own} against ${other}`;
  fill(
    set(square.button, { "aria-label": label, title: label, "data-shade": shade }),
    halves(points),
  );
  if (!square.cell.hasChildNodes()) square.cell.append(square.button);
}

/** Gives `parent` these children, and moves only those that are out of place.
 * @param {Element} parent
 * @param {Element[]} children */
function putInOrder(parent, children) {
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  while (parent.childElementCount > children.length) parent.lastElementChild?.remove();
}

/** Lets a row come to its place from so many rows further down.
 * @param {HTMLElement} row
 * @param {number} distance */
function glide(row, distance) {
  if (distance === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const translate = [`0 ${100 * distance}%`, "0 0"];
  row.animate({ translate }, { duration: GLIDE, easing: "ease-out" });
}
