// Solve, count and explain, for Sudoku and packing.

import { ask } from "./api.js";
import { showDrawings, showPuzzle } from "./board.js";
import { onClicks } from "./dom.js";
import { runJob, say, sayBusy, sayResult } from "./message.js";

/** @param {AbortSignal} mode */
export async function startSolve(mode) {
  /** @type {(job: "solve" | "count" | "explain", request?: object) => () => Promise<void>} */
  const asking = (job, request = {}) => () =>
    runJob(mode, async (signal) => {
      await preview;
      sayBusy();
      const result = await ask(job, request, signal);
      if ("drawings" in result) showDrawings(result.drawings, result.svg);
      sayResult(result);
    });
  // A click may come right after a keystroke, before the preview does.
  const preview = showPuzzle(mode).then(({ sentences }) => say("plain", ...sentences));
  onClicks(mode, {
    solve: asking("solve"),
    unique: asking("solve", { unique: true }),
    count: asking("count"),
    explain: asking("explain"),
  });
  await preview;
}
