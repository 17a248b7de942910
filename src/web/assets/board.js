// Shows drawings on the stage. The server's renderer makes the pictures, so the page knows no shapes.

import { puzzle } from "./address.js";
import { Refusal, ask } from "./api.js";
import { byId, html, upTo } from "./dom.js";
import { offerFiles } from "./download.js";
import { askAbout } from "./job.js";
import { showNotes } from "./message.js";
import { markFault } from "./table.js";
import { asShown } from "./transpose.js";

/** @import { Drawing, Pictured, Stage } from "./api.js" */

/**
 * What the key calls each look, by its role or by its kind of mark and its role.
 * @typedef {Record<string, string | undefined>} Words
 * @type {Words}
 */
const WORDS = {
  given: "given",
  found: "placed",
  highlight: "being tried",
  pruned: "ruled out",
  conflict: "breaks a rule",
  blocked: "blocked",
  "shade conflict": "no way left",
  "shade given": "",
  "candidate pruned": "ruled out",
  "candidate given": "candidate",
  "candidate conflict": "no way left",
};
/** The room that a bin's rulers take beside it, in pixels. */
const RULERS = 56;
/** In rem. A small board does not fill the stage. */
const LARGEST_CELL = 6;
/** A longer board has a number on every fifth line. */
const MOST_NUMBERS = 20;

/**
 * For each column, the rows that hold a piece. A player may put several in one.
 * @type {number[][]}
 */
export let assignment = [];

/** @param {string} text An SVG document of the renderer's, in which users' text is escaped. */
export const picture = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/**
 * @param {Drawing[]} drawings As the server sent them.
 * @param {AbortSignal} signal
 * @param {{ words?: Words, answer?: Pictured, steady?: boolean }} [how] The key's own words; the
 *   answer whose files are offered; and whether the layout must stay as it is from step to step.
 */
export async function showDrawings(drawings, signal, { words = {}, answer, steady = false } = {}) {
  const shown = drawings.filter(({ width }) => width > 0).map(asShown);
  const isSquare = shown[0]?.board.kind !== "bins";
  const width = byId("frame").clientWidth / (isSquare ? shown.length : 1) - (isSquare ? 12 : RULERS);
  const stages = await Promise.all(shown.map((drawing) => ask("picture", { drawing, width, steady }, signal)));
  byId("board").replaceChildren(...stages.map(({ svg }) => picture(svg)));
  fitFrame(stages, isSquare || steady);
  const across = (shown.length * shown[0]?.width) / (stages[0]?.cells?.[2] ?? 1);
  byId("frame").style.setProperty("--widest", isSquare && across ? `${LARGEST_CELL * across}rem` : "100%");
  numberLines(["chess", "bins"].includes(shown[0]?.board.kind) || !puzzle.modes.includes("play") ? undefined : shown[0]);
  showKey(stages.flatMap(({ key }) => key), { ...WORDS, ...words });
  offerFiles(answer);
  showAssignment(shown[0]);
}

export function clearBoard() {
  for (const id of ["board", "key"]) byId(id).replaceChildren();
  fitFrame([], false);
  numberLines(undefined);
  offerFiles(undefined);
  showAssignment(undefined);
}

/**
 * Waits for the server to read the puzzle, and shows its rules and notes. If it refuses, the last board fades.
 * @template {import("./api.js").Reading} Answer
 * @param {Promise<Answer>} reading
 * @param {AbortSignal} signal
 */
export async function read(reading, signal) {
  try {
    const answer = await reading;
    showNotes(answer.notes);
    markFault(undefined);
    if (answer.rules.length) byId("rules").textContent = answer.rules.join(" ");
    return answer;
  } catch (error) {
    if (error instanceof Refusal && !signal.aborted) {
      byId("frame").classList.add("stale");
      offerFiles(undefined);
      showNotes([]);
      markFault(error.cell);
    }
    throw error;
  }
}

/**
 * Shows the puzzle as the server reads it.
 * @type {(signal: AbortSignal, steady?: boolean) => Promise<import("./api.js").Shown>}
 */
export async function showPuzzle(signal, steady = false) {
  const shown = await read(askAbout("show", {}, signal), signal);
  await showDrawings(shown.drawings, signal, { steady });
  return shown;
}

/**
 * Gives the frame the picture's shape, and puts the buttons of the squares over its cells.
 * @type {(stages: Stage[], mustFit: boolean) => void}
 */
function fitFrame(stages, mustFit) {
  const [frame, first] = [byId("frame"), byId("board").firstElementChild];
  const aspect = (stages.length * Number(first?.getAttribute("width"))) / Number(first?.getAttribute("height"));
  frame.className = [mustFit && first ? "fitted" : "", stages[0]?.cells ? "celled" : ""].join(" ");
  frame.style.setProperty("--aspect", String(aspect || 1));
  /** @type {(place: number) => void} */
  const cover = (place) => {
    const [left, top, width, height] = stages[place]?.cells ?? [0, 0, 0, 0];
    const sides = { left: (place + left) / stages.length, top, width: width / stages.length, height };
    for (const [side, share] of Object.entries(sides)) byId("paper").style.setProperty(`--${side}`, `${100 * share}%`);
  };
  cover(0);
  // Pictures side by side share the buttons, which move to the one under the pointer.
  for (const [place, shown] of [...byId("board").children].entries()) {
    shown.addEventListener("pointerover", () => cover(place));
  }
}

/**
 * Numbers the rows and the columns, which sentences name. A chessboard's picture has its own numbers.
 * @param {Drawing | undefined} drawing
 */
function numberLines(drawing) {
  for (const [id, count] of Object.entries({ "column-numbers": drawing?.width ?? 0, "row-numbers": drawing?.height ?? 0 })) {
    const isNamed = (/** @type {number} */ line) => count <= MOST_NUMBERS || line === 1 || line % 5 === 0;
    byId(id).replaceChildren(...upTo(count).map((line) => html("span", {}, isNamed(line) ? String(line) : "")));
  }
  byId("frame").classList.toggle("numbered", !!drawing);
}

/** @type {(key: Stage["key"], words: Words) => void} */
function showKey(key, words) {
  const entries = new Map(key.map(({ mark, role, svg }) => [words[`${mark} ${role}`] ?? words[role], svg]));
  const items = [...entries].flatMap(([text, svg]) => (text ? [html("li", {}, picture(svg), text)] : []));
  byId("key").replaceChildren(...items);
}

/** @param {Drawing | undefined} drawing */
function showAssignment(drawing) {
  const figures = drawing?.marks.flatMap(({ kind, at }) => (kind === "figure" && at ? [at] : [])) ?? [];
  const columns = upTo(puzzle.letter && drawing ? drawing.width : 0);
  assignment = columns.map((column) => figures.filter(([x]) => x + 1 === column).map(([, y]) => y + 1));
  const chips = assignment.map((rows, column) =>
    html("li", { class: rows.length ? "set" : "" }, `${puzzle.letter}${column + 1} = ${rows.join(", ") || "?"}`),
  );
  byId("assignment").replaceChildren(...chips);
  byId("board").dispatchEvent(new Event("drawn"));
}
