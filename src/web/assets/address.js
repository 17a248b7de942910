// The settings. They live in the address, so a link restores them.

export const DEFAULTS = {
  puzzle: "queens",
  mode: "play",
  /** The mode that goes on running under Formulation. */
  live: "play",
  size: "8",
  /** Squares as the page shows them: `column.row`, joined by `_`. */
  placed: "",
  mrv: "",
  amo: "auto",
  engine: "mrv",
  grid: "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79",
  bin: "4x4",
  pieces: "3x1:2 1x3:2 2x2",
  goal: "pieces",
  rotate: "",
  flip: "",
  kerf: "",
};

/** @typedef {typeof DEFAULTS} Settings */

const LIVE_MODES = ["play", "backtracking", "forward-checking"];
const NAMES = /** @type {(keyof Settings)[]} */ (Object.keys(DEFAULTS));

export const settings = { ...DEFAULTS };
let onChange = () => {};

export const isChess = () => settings.puzzle === "queens" || settings.puzzle === "rooks";

/** What the variables of the textbook form are called. */
export const letter = () => (settings.puzzle === "queens" ? "Q" : "R");

/** Each placed piece's column and row, from 1. */
export const placedSquares = () =>
  [...new Set(settings.placed.match(/\d+\.\d+/g))]
    .map((square) => square.split(".").map(Number))
    .filter((square) => square.every((line) => line >= 1 && line <= Number(settings.size)));

/** @param {number[][]} squares */
export const place = (squares) => change({ placed: squares.map((at) => at.join(".")).join("_") });

/** @param {Partial<Settings>} changes */
export function change(changes) {
  Object.assign(settings, changes);
  settle();
  onChange();
  const changed = NAMES.filter((name) => settings[name] !== DEFAULTS[name]);
  const query = new URLSearchParams(changed.map((name) => [name, settings[name]]));
  history.replaceState(null, "", `#${query}`);
}

/**
 * Calls `listener` now, and whenever the settings change.
 * @param {() => void} listener
 */
export function follow(listener) {
  onChange = listener;
  const read = () => {
    const query = new URLSearchParams(location.hash.slice(1));
    change(Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? DEFAULTS[name]])));
  };
  addEventListener("hashchange", read);
  read();
}

/** Mends settings that do not go together, or that a link got wrong. */
function settle() {
  if (!isChess() && !["sudoku", "pack"].includes(settings.puzzle)) settings.puzzle = DEFAULTS.puzzle;
  const modes = isChess() ? [...LIVE_MODES, "formulation", "compare"] : ["solve", "search", "compare"];
  if (!modes.includes(settings.mode)) settings.mode = modes[0];
  if (LIVE_MODES.includes(settings.mode)) settings.live = settings.mode;
  if (!LIVE_MODES.includes(settings.live)) settings.live = DEFAULTS.live;
  if (!/^\d{1,9}$/.test(settings.size)) settings.size = DEFAULTS.size;
}
