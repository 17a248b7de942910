// Solve, count and explain. What is drawn or typed on the board changes the puzzle itself.

import { puzzle } from "./address.js";
import { read, showDrawings, showPuzzle } from "./board.js";
import { byId, onClicks } from "./dom.js";
import { showEditor } from "./editor.js";
import { askAbout, retrying } from "./job.js";
import { runJob, say, sayBusy, sayResult } from "./message.js";

const WORDS = { found: "found", highlight: "differs", conflict: "to blame", "shade conflict": "to blame" };

/** @type {(tone: string, text: string) => void} */
function showVerdict(tone, text) {
  byId("verdict").dataset.tone = tone;
  byId("verdict").textContent = text;
}

/**
 * Tells a setter how many solutions there are, while the board stays free to change.
 * @param {AbortSignal} mode
 */
async function judge(mode) {
  const result = await askAbout("solve", { unique: true }, mode).catch(() => undefined);
  if (mode.aborted) return;
  if (result?.unique) showVerdict("good", "One solution");
  else if (result?.unique === false) showVerdict("warning", "Several solutions");
  else if (result?.status === "unsatisfiable") showVerdict("bad", "No solution");
  else showVerdict("plain", "Solutions: not known");
}

/** @param {AbortSignal} mode */
async function preview(mode) {
  showVerdict("plain", "Solutions: …");
  if (!puzzle.modes.includes("play")) {
    const { drawings, tools, sentences } = await showPuzzle(mode);
    showEditor(drawings[0], tools, true);
    return say("plain", sentences[0]);
  }
  const { position, tools } = await read(askAbout("position", { setting: true }, mode), mode);
  const { drawing, faults } = position;
  await showDrawings([drawing], mode, { words: { "shade conflict": "breaks a rule" } });
  showEditor(drawing, tools, true);
  say(faults.length ? "warning" : "plain", ...(faults.length ? faults : ["Change the puzzle on the board, or solve it."]));
  void judge(mode);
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
      const isAnswer = job === "solve" || result.status === "unsatisfiable";
      if ("drawings" in result && isAnswer) await showDrawings(result.drawings, signal, { words: WORDS, answer: result });
      sayResult(result);
    });
  onClicks(mode, {
    solve: asking("solve", { pages: true }),
    unique: asking("solve", { pages: true, unique: true }),
    count: asking("count"),
    explain: asking("explain"),
  });
  await previewed();
}
