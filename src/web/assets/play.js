// Play: the user places pieces, and SAT says whether they can be completed.

import { place, placedSquares, settings } from "./address.js";
import { ask, puzzle } from "./api.js";
import { showDrawings, showPuzzle } from "./board.js";
import { byId, onClicks } from "./dom.js";
import { runJob, say, sayResult } from "./message.js";
import { laySquares } from "./squares.js";
import { wordsAsShown } from "./transpose.js";

/** @import { Drawing } from "./drawing.js" */

/** The page's column and row are the engines' row and column, so the squares go as they are. */
const position = () => ({ puzzle: { ...puzzle(), placed: placedSquares() } });

/** @param {AbortSignal} mode */
export async function startPlay(mode) {
  onClicks(mode, { clear: () => place([]) });
  const { drawings, attacking_pairs: pairs } = await showPuzzle(mode, position());
  laySquares(drawings[0]);
  const [placed, size] = [placedSquares().length, Number(settings.size)];
  byId("placed").textContent = `${placed} of ${size}`;
  byId("pairs").textContent = String(pairs);
  const sayState = () => {
    if (pairs) say("bad", "Some pieces attack each other. Click one to remove it.");
    else if (placed === size) say("good", "Solved: every piece is placed, and none attacks another.");
    else say("plain", placed ? "No attacks so far." : "The board is empty. Place a piece anywhere.");
  };
  sayState();
  onClicks(mode, {
    finish: () => runJob(mode, judge),
    hint: () => (placed === size && !pairs ? sayState() : runJob(mode, (job) => hint(drawings[0], job))),
    completions: () => runJob(mode, async (job) => sayResult(await ask("count", position(), job))),
  });
}

/** @param {AbortSignal} signal */
async function judge(signal) {
  const verdict = await ask("explain", { ...position(), engine: "sat" }, signal);
  if (verdict.status === "solved") return say("good", "Yes, this can still be finished.");
  showDrawings(verdict.drawings);
  const [summary, ...culprits] = verdict.sentences.map(wordsAsShown);
  if (verdict.status === "stopped") return sayResult({ ...verdict, sentences: [summary] });
  if (!verdict.conflict.some((culprit) => "row" in Object(culprit))) {
    return say("bad", "No, and no piece of yours is to blame: this board has no solution at all.");
  }
  const blame = culprits.length === 1 ? "This piece alone is" : `These ${culprits.length} pieces together are`;
  say("bad", `No. ${blame} to blame:`, ...culprits);
}

/** @type {(board: Drawing, signal: AbortSignal) => Promise<void>} */
async function hint(board, signal) {
  const { drawings } = await ask("solve", { ...position(), engine: "sat" }, signal);
  const next = drawings[0].marks.filter((mark) => mark.kind === "figure").find(({ role }) => role === "found");
  if (!next) return judge(signal);
  const [row, column] = next.at;
  // A shade, since the piece is not placed yet.
  showDrawings([{ ...board, marks: [...board.marks, { kind: "shade", at: next.at, role: "highlight" }] }]);
  say("good", `Try column ${column + 1}, row ${row + 1}: a solution goes through it.`);
}
