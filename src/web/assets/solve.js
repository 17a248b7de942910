// Solve, count and explain. On a grid of values, typing in a cell edits the puzzle itself.

import { change, puzzle, settings } from "./address.js";
import { read, showDrawings, showPuzzle } from "./board.js";
import { onClicks } from "./dom.js";
import { askAbout, retrying } from "./job.js";
import { reporting, runJob, say, sayBusy, sayResult } from "./message.js";
import { laySquares } from "./squares.js";

const WORDS = { found: "found", highlight: "differs", conflict: "to blame", "shade conflict": "to blame" };

/** Each edit needs the text that the one before it made. */
let editing = Promise.resolve();

/** @type {import("./squares.js").Write} */
function write(column, row, value) {
  const edited = puzzle;
  /** @type {() => Promise<void>} */
  const edit = async () => {
    const { name } = edited.fields[0];
    const before = settings[name];
    const { text } = await askAbout("edit", { moves: [[row, column, value]] });
    // What was typed into the text meanwhile must not be written over.
    if (puzzle === edited && settings[name] === before) change({ [name]: text, placed: "" });
  };
  editing = editing.then(() => reporting(undefined, edit));
}

/** @param {AbortSignal} mode */
async function preview(mode) {
  if (puzzle.moves !== "values") return say("plain", (await showPuzzle(mode)).sentences[0]);
  const { drawing, symbols, faults } = await read(askAbout("position", {}, mode), mode);
  await showDrawings([drawing], mode, { words: { "shade conflict": "breaks a rule" } });
  laySquares(drawing, symbols, write);
  say(faults.length ? "warning" : "plain", ...(faults.length ? faults : ["Click a cell and type to change the clues."]));
}

/** @param {AbortSignal} mode */
export async function startSolve(mode) {
  // A click may come right after a keystroke, before the preview does.
  const previewed = retrying(() => preview(mode));
  /** @type {(job: "solve" | "count" | "explain", request?: object) => () => Promise<void>} */
  const asking = (job, request = {}) => () =>
    runJob(mode, async (signal) => {
      await previewed();
      sayBusy();
      const result = await askAbout(job, request, signal);
      if ("drawings" in result) await showDrawings(result.drawings, signal, { words: WORDS, answer: result });
      sayResult(result);
    });
  onClicks(mode, {
    solve: asking("solve", { pages: true }),
    unique: asking("solve", { unique: true }),
    count: asking("count"),
    explain: asking("explain"),
  });
  await previewed();
}
