// The buttons that lie over the board in Play. They are one tab stop, and arrow keys move among them.

import { place, placedSquares } from "./address.js";
import { byId, html, upTo } from "./dom.js";
import { asShown } from "./transpose.js";

/** @type {Record<string, number[] | undefined>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const squares = byId("squares");

/**
 * Gives each square a button that says what is on it.
 * @param {import("./drawing.js").Drawing} drawing
 */
export function laySquares(drawing) {
  const size = drawing.width;
  // Buttons are kept where they can be, since one of them has the focus.
  if (squares.children.length !== size * size) {
    squares.style.setProperty("--size", String(size));
    squares.replaceChildren(...upTo(size).flatMap((row) => upTo(size).map((column) => square(column, row))));
  }
  const marks = asShown(drawing).marks.filter((mark) => "at" in mark);
  const byIndex = new Map(marks.map((mark) => [mark.at[1] * size + mark.at[0], mark]));
  [...squares.children].forEach((button, index) => {
    const mark = byIndex.get(index);
    const name = `column ${(index % size) + 1}, row ${Math.floor(index / size) + 1}`;
    button.setAttribute("aria-label", mark?.role === "conflict" ? `${name}, threatened` : name);
    button.setAttribute("aria-pressed", String(mark?.kind === "figure"));
  });
}

/** @type {(column: number, row: number) => HTMLElement} */
function square(column, row) {
  const button = html("button", { id: `square-${column}-${row}`, tabindex: column + row === 2 ? 0 : -1 });
  button.addEventListener("click", () => {
    const placed = placedSquares();
    const others = placed.filter((at) => at[0] !== column || at[1] !== row);
    place(others.length < placed.length ? others : [...placed, [column, row]]);
  });
  button.addEventListener("focus", () => {
    squares.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    button.tabIndex = 0;
  });
  button.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    document.getElementById(`square-${column + move[0]}-${row + move[1]}`)?.focus();
  });
  return button;
}
