// What pasted text is: a whole list, or bare cells as a spreadsheet copies them.

/** @import { Table } from "./api.js" */

/** @type {(cells: string[]) => boolean} */
const hasSizes = (cells) => cells.filter((cell) => /^\s*"?\d/.test(cell)).length >= 2;

/**
 * Whether a text is cells, and not just what goes into one. Spreadsheets quote even a single cell.
 * @param {string} text
 */
export const isCells = (text) => /[\t\n]/.test(text) || /^"([^"]|"")*"$/.test(text);

/**
 * Whether the text should take the place of the table. In doubt it does not, since filling cells loses less.
 * @param {string} text
 * @param {Table | undefined} read What the server makes of it.
 * @param {number} column Where it was pasted, from 0.
 */
export function isWholeList(text, read, column) {
  if (!read) return false;
  // Names such as L and T are shapes too, so it takes a size or a count to make words a list.
  if (read.source === "words") return column === 0 && !text.includes("\t") && /\d\s*[x×*]\s*\d|[:=]/i.test(text);
  // A heading below rows of parts is one of the rows.
  if (read.preamble.split("\n").some((line) => !line.startsWith("#") && hasSizes(line.split(read.delimiter)))) return false;
  return read.source === "table" || (column === 0 && read.header.filter(Boolean).length > 1 && read.rows.some(hasSizes));
}

/**
 * Spreadsheets put tabs between cells, so a comma is a decimal mark or part of a name. Only rows of
 * a CSV file, with a name and two sizes, are split elsewhere.
 * @param {string} text
 */
function delimiterOf(text) {
  const lines = text.split("\n").filter(Boolean);
  if (text.includes("\t")) return "\t";
  if (lines.every((line) => /;\s*\d/.test(line))) return ";";
  return lines.every((line) => /^[^,]*\p{L}[^,]*(,\s*\d[^,]*){2}/u.test(line)) ? "," : "\t";
}

/**
 * The rows of cells in a text. A cell in quotes may hold a delimiter or a line break.
 * @param {string} text
 */
export function cellsOf(text) {
  const delimiter = delimiterOf(text);
  const pattern = new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\n]*))(${delimiter}|\n|$)`, "g");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(pattern)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"').replaceAll("\n", " ") ?? plain).trim());
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}
