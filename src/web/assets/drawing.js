// Turns a drawing into SVG. Roles become classes, and each has a shape as well as a colour.

import { svg, upTo } from "./dom.js";

/**
 * @typedef {{ kind: "figure", at: number[], glyph: string, role: string }} Figure
 * @typedef {{ kind: "text", at: number[], text: string, role: string }} Value
 * @typedef {{ kind: "shade", at: number[], role: string }} Shade
 * @typedef {{ kind: "link", from: number[], to: number[], role: string }} Link
 * @typedef {{ kind: "region", rectangles: number[][], colour: number, label: string, bin: number,
 *   role: string }} Region
 * @typedef {Figure | Value | Shade | Link | Region} Mark
 * @typedef {{ kind: "chess" } | { kind: "boxes", rows: number, columns: number }
 *   | { kind: "bins", count: number, decimals: number }} Board
 * @typedef {{ width: number, height: number, board: Board, marks: Mark[], caption: string }} Drawing
 */

/** A board's longer side and the room for its labels. board.css lays the squares over the same. */
const [SIDE, MARGIN] = [100, 5];
const REGION_COLOURS = 12;
/** A bin with more cells along a side gets no grid. */
const MAX_GRID = 40;
const LAYERS = ["shade", "region", "link", "figure", "text"];

/** Outlines in a square of 100, so that pieces look alike whatever fonts there are. */
const QUEEN =
  "M29 68 17 33l19 18 1-28 13 25 13-25 1 28 19-18-12 35zM28 73h44l3 10H25z" +
  [[16, 29], [37, 19], [63, 19], [84, 29]].map(([x, y]) => `M${x - 5} ${y}a5 5 0 1 0 0-.1z`).join("");
const ROOK = "M27 18h11v8h7v-8h10v8h7v-8h11v19l-8 6 3 25H32l3-25-8-6zM27 73h46l3 10H24z";
/** @type {Record<string, string>} */
const SHADE_SIGNS = {
  pruned: "M.3 .7l.4-.4",
  conflict: "M.4 .4l.2 .2m0-.2l-.2 .2",
  highlight: "M.06 .06h.88v.88H.06z",
};

/**
 * One picture for each bin of the drawing.
 * @param {Drawing} drawing
 */
export function pictures(drawing) {
  const { width, height, board, marks, caption } = drawing;
  const cell = SIDE / Math.max(width, height);
  const viewBox = [-MARGIN, -MARGIN, width * cell + 2 * MARGIN, height * cell + 2 * MARGIN].join(" ");
  return upTo(board.kind === "bins" ? board.count : 1).map((bin) => {
    const layers = LAYERS.flatMap((kind) => marks.filter((mark) => mark.kind === kind))
      .filter((mark) => mark.kind !== "region" || mark.bin === bin - 1)
      .map((mark) => svg("g", { class: `${mark.kind} ${mark.role}` }, ...shapes(mark, cell)));
    const rules = board.kind === "boxes" ? [grid(drawing, cell, board.columns, board.rows, "box-line")] : [];
    const attributes = { viewBox, class: board.kind, role: "img", "aria-label": caption || "The board" };
    return svg("svg", attributes, ...background(drawing, cell), ...layers, ...rules);
  });
}

/** @type {(drawing: Drawing, cell: number) => SVGElement[]} */
function background(drawing, cell) {
  const { width, height, board } = drawing;
  const paper = svg("rect", { class: "paper", width: width * cell, height: height * cell });
  /** @type {(x: number, y: number, text: number) => SVGElement} */
  const label = (x, y, text) => svg("text", { class: "axis", x, y }, String(text));
  const outside = -MARGIN / 2;
  if (board.kind === "bins") {
    const unit = 10 ** board.decimals;
    const sideways = label((-height * cell) / 2, outside, height / unit);
    sideways.setAttribute("transform", "rotate(-90)");
    const lines = Math.max(width, height) <= MAX_GRID ? [grid(drawing, cell, 1, 1, "cell-line")] : [];
    return [paper, ...lines, label((width * cell) / 2, outside, width / unit), sideways];
  }
  const numbers = upTo(width).flatMap((line) => [
    label((line - 0.5) * cell, outside, line),
    label(outside, (line - 0.5) * cell, line),
  ]);
  if (board.kind === "boxes") return [paper, grid(drawing, cell, 1, 1, "cell-line"), ...numbers];
  const dark = upTo(width).flatMap((x) =>
    upTo(height).filter((y) => (x + y) % 2).map((y) => outline([x - 1, y - 1, 1, 1], cell)),
  );
  return [paper, svg("path", { class: "dark", d: dark.join("") }), ...numbers];
}

/** @type {(drawing: Drawing, cell: number, across: number, down: number, look: string) => SVGElement} */
function grid({ width, height }, cell, across, down, look) {
  const columns = upTo(width / across).map((at) => outline([(at - 1) * across, 0, across, height], cell));
  const rows = upTo(height / down).map((at) => outline([0, (at - 1) * down, width, down], cell));
  return svg("path", { class: look, d: [...columns, ...rows].join("") });
}

/** @type {(rectangle: number[], cell: number) => string} */
const outline = ([x, y, width, height], cell) =>
  `M${x * cell} ${y * cell}h${width * cell}v${height * cell}h${-width * cell}z`;

/** @type {(mark: Mark, cell: number) => SVGElement[]} */
function shapes(mark, cell) {
  if (mark.kind === "region") return region(mark, cell);
  if (mark.kind === "link") {
    const [x1, y1, x2, y2] = [...mark.from, ...mark.to].map((at) => (at + 0.5) * cell);
    return [svg("line", { x1, y1, x2, y2 })];
  }
  const [x, y] = mark.at.map((at) => at * cell);
  /** @type {(d: string, units: number, look: string) => SVGElement} */
  const path = (d, units, look) =>
    svg("path", { d, class: look, transform: `translate(${x} ${y}) scale(${cell / units})` });
  if (mark.kind === "shade") {
    return [path("M0 0h1v1H0z", 1, "tint"), path(SHADE_SIGNS[mark.role] ?? "", 1, "sign")];
  }
  const centre = { x: x + cell / 2, y: y + cell / 2 };
  const ring = svg("circle", { class: "ring", cx: centre.x, cy: centre.y, r: cell * 0.45 });
  if (mark.kind === "text") return [ring, svg("text", { ...centre, "font-size": cell * 0.58 }, mark.text)];
  return [ring, path(mark.glyph === "♜" ? ROOK : QUEEN, 100, "piece")];
}

/** @type {(region: Region, cell: number) => SVGElement[]} */
function region({ rectangles, colour, label }, cell) {
  const area = rectangles.map((rectangle) => outline(rectangle, cell)).join("");
  const [x, y, width, height] = rectangles[rectangles.length >> 1].map((length) => length * cell);
  const fontSize = Math.min(5, height * 0.6, (1.4 * width) / Math.max(label.length, 2));
  return [
    svg("title", {}, label),
    svg("path", { class: `fill colour-${colour % REGION_COLOURS}`, d: area }),
    svg("path", { class: "edge", d: outerEdges(rectangles, cell) }),
    svg("text", { x: x + width / 2, y: y + height / 2, "font-size": fontSize }, label),
  ];
}

/**
 * An edge that two of the rectangles share lies inside the piece.
 * @type {(rectangles: number[][], cell: number) => string}
 */
function outerEdges(rectangles, cell) {
  const edges = new Set();
  for (const [x, y, width, height] of rectangles) {
    const [left, top, right, bottom] = [x, y, x + width, y + height].map((at) => at * cell);
    const across = [top, bottom].map((at) => `M${left} ${at}H${right}`);
    const down = [left, right].map((at) => `M${at} ${top}V${bottom}`);
    for (const edge of [...across, ...down]) if (!edges.delete(edge)) edges.add(edge);
  }
  return [...edges].join("");
}
