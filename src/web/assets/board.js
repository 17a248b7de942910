// Shows drawings on the stage, with the assignment that a chessboard stands for.

import { letter } from "./address.js";
import { ask } from "./api.js";
import { byId, html, upTo } from "./dom.js";
import { offerPicture } from "./download.js";
import { pictures } from "./drawing.js";
import { asShown } from "./transpose.js";

/** @import { Drawing } from "./drawing.js" */

/**
 * For each column, the rows that hold a piece. A player may put several in one.
 * @type {number[][]}
 */
export let assignment = [];

/**
 * @param {Drawing[]} drawings As the server sent them.
 * @param {string} [svgFile] The same as a file to download.
 */
export function showDrawings(drawings, svgFile) {
  const shown = drawings.map(asShown);
  byId("board").replaceChildren(...shown.flatMap(pictures));
  offerPicture(svgFile);
  assignment = shown[0]?.board.kind === "chess" ? rowsByColumn(shown[0]) : [];
  const chips = assignment.map((rows, column) =>
    html("li", { class: rows.length ? "set" : "" }, `${letter()}${column + 1} = ${rows.join(", ") || "?"}`),
  );
  byId("assignment").replaceChildren(...chips);
  byId("board").dispatchEvent(new Event("drawn"));
}

/**
 * Shows the puzzle as the server reads it. One that it refuses leaves the stage empty.
 * @param {AbortSignal} signal
 * @param {object} [request]
 */
export async function showPuzzle(signal, request = {}) {
  try {
    const shown = await ask("show", request, signal);
    showDrawings(shown.drawings);
    return shown;
  } catch (error) {
    if (!signal.aborted) showDrawings([]);
    throw error;
  }
}

/** @param {Drawing} drawing */
function rowsByColumn({ width, marks }) {
  const figures = marks.filter((mark) => mark.kind === "figure");
  return upTo(width).map((column) =>
    figures.filter(({ at }) => at[0] + 1 === column).map(({ at }) => at[1] + 1),
  );
}
