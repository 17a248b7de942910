// The engines fill a chessboard row by row; the page shows it mirrored, so columns fill left to right.

import { isChess } from "./address.js";

/** @import { Drawing, Mark } from "./drawing.js" */

/** @type {Record<string, string>} */
const MIRRORED = { row: "column", column: "row", "down and left": "up and right" };

/** @param {string} sentence */
export const wordsAsShown = (sentence) =>
  isChess() ? sentence.replace(/\b(row|column|down and left)\b/g, (words) => MIRRORED[words]) : sentence;

/** @type {(drawing: Drawing) => Drawing} */
export function asShown(drawing) {
  if (drawing.board.kind !== "chess") return drawing;
  return { ...drawing, marks: drawing.marks.map(mirrored), caption: wordsAsShown(drawing.caption) };
}

/** @type {(mark: Mark) => Mark} */
function mirrored(mark) {
  if (mark.kind === "region") return mark;
  if (mark.kind === "link") return { ...mark, from: mark.from.toReversed(), to: mark.to.toReversed() };
  return { ...mark, at: mark.at.toReversed() };
}
