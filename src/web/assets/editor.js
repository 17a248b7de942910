// The one editor of all boards. Buttons lie over the places of the current tool. A click, a drag or a
// key becomes an action, and the server says what that does to the entries or to the puzzle.

import { change, inTurn, puzzle, settings } from "./address.js";
import { byId, html, svg, upTo } from "./dom.js";
import { askAbout } from "./job.js";
import { reporting } from "./message.js";
import { asShown } from "./transpose.js";

/** @import { Drawing, Tool } from "./api.js" */
/** @typedef {number[]} Place A column and a row among the tool's places, from 0. */

/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In cells: how far a kind of places reaches beyond the board, and how far apart they are. */
const GRIDS = { cells: [0, 1], corners: [0.5, 1], points: [-0.25, 0.5], framed: [1, 1] };
const KEYBOARD = {
  choose: "Arrows move.",
  tap: "Or use the arrows and Space.",
  sweep: "Or use the arrows and Space; with Shift, they drag.",
  join: "Or use the arrows; with Shift, they draw.",
};
/** A drag enters a place only this near its middle, so that it can cut a corner. */
const REACH = 0.42;

const squares = byId("squares");
/** @type {Tool[]} */
let tools = [];
/** @type {Tool | undefined} */
let tool;
/** @type {Drawing | undefined} */
let board;
let isSetting = false;
/** The columns and rows of places. */
let size = [0, 0];
let cursor = [0, 0];
/** What has been typed since the cursor came here. */
let typed = "";
/**
 * The drag in progress.
 * @type {{ tool: Tool, path: Place[] } | undefined}
 */
let drag;

/**
 * Offers tools for the board that is shown.
 * @type {(drawing: Drawing | undefined, offered: Tool[], setting?: boolean) => void}
 */
export function showEditor(drawing, offered, setting = false) {
  [board, isSetting] = [drawing, setting];
  if (JSON.stringify(offered) !== JSON.stringify(tools)) {
    tools = offered;
    const chips = tools.map(({ name }, index) => html("label", {}, html("input", { type: "radio", name: "tool", value: index }), name));
    byId("tools").replaceChildren(...chips);
    byId("tools").hidden = tools.length < 2;
    // Room for the keypad is kept under every tool, so that nothing below it moves.
    byId("keypad").hidden = !tools.some(({ keys }) => keys.length);
    take(tools[0]);
  }
  byId("editor").hidden = squares.hidden = !tools.length;
  lay();
}

/** @param {Tool | undefined} chosen */
function take(chosen) {
  [tool, typed, drag] = [chosen, "", undefined];
  if (!tool) return;
  byId("tools").querySelectorAll("input")[tools.indexOf(tool)].checked = true;
  byId("tool-help").textContent = `${tool.help} ${KEYBOARD[tool.gesture]}`;
  const keys = tool.keys.map((key) => html("button", { value: key }, key === " " ? "␣" : key));
  byId("keypad").replaceChildren(...keys, ...(keys.length ? [html("button", { value: "" }, "Erase")] : []));
  squares.className = `${tool.gesture} ${keys.length ? "typed" : ""}`;
}

/** Gives each place a button that says what is on it. */
function lay() {
  if (!tool || !board) return;
  const [beyond, pitch] = GRIDS[tool.places];
  const counts = [board.width, board.height].map((cells) => (cells + 2 * beyond) / pitch);
  squares.style.inset = `${(-100 * beyond) / board.height}% ${(-100 * beyond) / board.width}%`;
  // Buttons are kept where they can be, since one of them has the focus.
  if (counts.join() !== size.join()) {
    size = counts;
    squares.style.gridTemplate = `repeat(${size[1]}, minmax(0, 1fr)) / repeat(${size[0]}, minmax(0, 1fr))`;
    const buttons = upTo(size[1]).flatMap((row) => upTo(size[0]).map((column) => html("button", { id: `square-${column}-${row}`, tabindex: -1 })));
    squares.replaceChildren(...buttons);
    moveTo([0, 0], false);
  }
  const byCell = Map.groupBy(asShown(board).marks, ({ at }) => String(at?.map(Math.floor)));
  const { places } = tool;
  [...squares.querySelectorAll("button")].forEach((button, index) => {
    const cell = placeOf(index).map((along) => along - Number(places === "framed"));
    const own = ["cells", "framed"].includes(places) ? (byCell.get(String(cell)) ?? []) : [];
    const fault = own.some(({ role }) => role === "conflict") && "breaks a rule";
    button.ariaLabel = [`column ${cell[0] + 1}`, `row ${cell[1] + 1}`, ...own.map(spoken), fault].filter(Boolean).join(", ");
  });
}

/**
 * What a screen reader says of a mark in a cell.
 * @param {import("./api.js").Mark} mark
 */
function spoken({ kind, role, text, square, fill }) {
  if (kind === "shade") return role === "pruned" ? "threatened" : role === "blocked" && "blocked";
  if (kind === "figure") return "a piece";
  return kind !== "candidate" && (text || (square ? "shaded" : fill && `a ${fill} circle`));
}

/** @type {(index: number) => Place} */
const placeOf = (index) => [index % size[0], Math.floor(index / size[0])];
/** @type {(place: Place) => boolean} */
const exists = (place) => place.every((along, axis) => along >= 0 && along < size[axis]);

/** @type {(place: Place, takesFocus?: boolean) => void} */
function moveTo(place, takesFocus = true) {
  const button = document.getElementById(`square-${place[0] + 1}-${place[1] + 1}`);
  if (!button) return;
  squares.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  [button.tabIndex, cursor, typed] = [0, place, ""];
  if (takesFocus) button.focus({ preventScroll: true });
}

/** @type {(used: Tool, path: Place[], typing?: { text: string, replaces?: string }) => void} */
function act({ name }, path, typing) {
  // The server counts rows first, which on a mirrored board are the columns.
  const action = { tool: name, path: puzzle.letter ? path : path.map((place) => place.toReversed()), ...typing };
  const [job, edited] = /** @type {const} */ ([isSetting ? "edit" : "move", puzzle]);
  inTurn(() =>
    reporting(undefined, async () => {
      if (puzzle !== edited) return;
      const before = settings;
      const { field, text } = await askAbout(job, { action, placed: settings.placed });
      // What was typed into the text meanwhile must not be written over.
      if (puzzle === edited && settings[field] === before[field]) change({ [field]: text });
    }),
  );
}

/** @type {(used: Tool, text: string) => boolean} */
const canGrow = ({ most, is_phrase: isPhrase }, text) => text !== "" && (isPhrase || (Number(text) > 0 && 10 * Number(text) <= most));

/** Setters type a grid as they would a text. */
const movesOn = () => isSetting && tool?.gesture === "choose" && tool.places !== "framed" && !tool.is_phrase;

/** @param {number} cells */
const moveAlong = (cells) => moveTo(placeOf(cursor[1] * size[0] + cursor[0] + cells));

/**
 * Types a key at the cursor, unless the tool has no use for it. An empty key erases.
 * @type {(used: Tool, key: string, joins: boolean) => boolean}
 */
function type(used, key, joins) {
  const known = used.keys.find((own) => own.toLowerCase() === key.toLowerCase());
  const continues = used.is_phrase ? known !== undefined : /^\d$/.test(key) && Number(typed + key) <= used.most;
  const replaces = joins && canGrow(used, typed) && continues ? typed : undefined;
  if (!replaces && known === undefined && !["", "0", ".", " "].includes(key)) return false;
  typed = replaces ? typed + (known ?? key) : (known ?? "");
  act(used, [cursor], { text: typed, replaces });
  return true;
}

/** @type {(used: Tool, key: string) => boolean} */
function press(used, key) {
  if (key === "Backspace" && used.is_phrase && typed) {
    typed = typed.slice(0, -1);
    act(used, [cursor], { text: typed });
    return true;
  }
  if (key === "Backspace" || key === "Delete") {
    type(used, "", false);
    if (key === "Backspace" && movesOn()) moveAlong(-1);
    return true;
  }
  // A space after a number only ends it.
  if (key === " " && typed && !used.keys.includes(key)) typed = "";
  else if (!type(used, key, true)) return false;
  if (movesOn() && !canGrow(used, typed)) moveAlong(1);
  return true;
}

/**
 * Takes the drag to a place, through those between. A step back takes the last one back.
 * @param {Place} to
 */
function dragTo(to) {
  if (!drag) return;
  const { path } = drag;
  for (let last = path[path.length - 1]; String(last) !== String(to); last = path[path.length - 1]) {
    const gaps = [0, 1].map((axis) => to[axis] - last[axis]);
    const longer = Math.abs(gaps[0]) >= Math.abs(gaps[1]) ? 0 : 1;
    const next = last.map((along, axis) => along + (axis === longer || drag?.tool.gesture !== "join" ? Math.sign(gaps[axis]) : 0));
    if (String(path.at(-2)) === String(next)) path.pop();
    else path.push(next);
  }
  moveTo(to);
  const line = svg("polyline", { points: path.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ") });
  squares.querySelector("svg")?.remove();
  squares.append(svg("svg", { viewBox: `0 0 ${size.join(" ")}`, preserveAspectRatio: "none" }, line));
}

/** @param {boolean} acts */
function endDrag(acts) {
  if (drag && acts) act(drag.tool, drag.path);
  drag = undefined;
  squares.querySelector("svg")?.remove();
}

/**
 * The place under the pointer, and how far the pointer is from its middle.
 * @param {MouseEvent} event
 */
function under({ clientX, clientY }) {
  const { x, y, width, height } = squares.getBoundingClientRect();
  const spot = [((clientX - x) / width) * size[0], ((clientY - y) / height) * size[1]];
  const place = spot.map((along, axis) => Math.max(0, Math.min(size[axis] - 1, Math.floor(along))));
  return { place, offset: spot.map((along, axis) => along - place[axis] - 0.5) };
}

squares.addEventListener("pointerdown", (event) => {
  const isSecond = event.button === 2 && !isSetting;
  const used = tool && (isSecond ? tools[tools.indexOf(tool) | 1] : tool);
  if (!used || !event.isPrimary || (event.button !== 0 && !isSecond)) return;
  const { place } = under(event);
  squares.toggleAttribute("data-pointed", true);
  moveTo(place);
  if (used.gesture === "choose") return;
  drag = { tool: used, path: [place] };
  squares.setPointerCapture(event.pointerId);
});
squares.addEventListener("pointermove", (event) => {
  if (!drag || drag.tool.gesture === "tap" || !squares.hasPointerCapture(event.pointerId)) return;
  const { place, offset } = under(event);
  if (Math.hypot(...offset) < REACH) dragTo(place);
});
squares.addEventListener("pointerup", (event) => {
  const { place, offset } = under(event);
  if (drag?.tool.gesture === "join" && drag.path.length === 1 && Math.hypot(...offset) > 0.15) {
    const axis = Math.abs(offset[0]) > Math.abs(offset[1]) ? 0 : 1;
    const beside = place.with(axis, place[axis] + Math.sign(offset[axis]));
    if (exists(beside)) drag.path = [place, beside];
  } else if (drag?.tool.gesture !== "tap") dragTo(place);
  endDrag(true);
});
squares.addEventListener("pointercancel", () => endDrag(false));
squares.addEventListener("contextmenu", (event) => event.preventDefault());
// The pointer has moved the focus already, and the browser would take it elsewhere.
squares.addEventListener("mousedown", (event) => event.preventDefault());
// Space, Enter and screen readers click with no pointer.
squares.addEventListener("click", ({ detail, target }) => {
  if (detail || !tool || tool.gesture === "choose" || target === squares) return;
  act(tool, [placeOf([...squares.children].indexOf(/** @type {Element} */ (target)))]);
});

squares.addEventListener("keydown", (event) => {
  if (!tool || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = STEPS[event.key];
  const next = cursor.map((along, axis) => along + (step?.[axis] ?? 0));
  if (step && event.shiftKey && ["sweep", "join"].includes(tool.gesture)) {
    drag ??= { tool, path: [cursor] };
    if (exists(next)) dragTo(next);
  } else if (step) moveTo(next);
  else if (event.key === "Escape") endDrag(false);
  else if (event.key === "PageDown" || event.key === "PageUp") {
    take(tools.at((tools.indexOf(tool) + (event.key === "PageUp" ? -1 : 1)) % tools.length));
    lay();
    moveTo(cursor);
  } else if (!tool.keys.length || (event.key === " " && tool.gesture !== "choose") || !press(tool, event.key)) return;
  event.preventDefault();
});
addEventListener("keydown", () => squares.removeAttribute("data-pointed"));
addEventListener("keyup", ({ key }) => key === "Shift" && endDrag(true));

byId("tools").addEventListener("input", (event) => {
  event.stopPropagation();
  take(tools[Number(/** @type {HTMLInputElement} */ (event.target).value)]);
  lay();
});
// After a click on a tool or a key, the keyboard still types on the board.
byId("editor").addEventListener("click", ({ target, detail }) => {
  if (tool && target instanceof HTMLButtonElement) type(tool, target.value, tool.is_phrase || tool.most > tool.keys.length);
  if (detail) /** @type {HTMLElement | null} */ (squares.querySelector("[tabindex='0']"))?.focus({ preventScroll: true });
});
