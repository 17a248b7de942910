// Play: the user fills the board, and the solvers say whether that can be finished.

import { change, described, inTurn, settings } from "./address.js";
import { read, showDrawings } from "./board.js";
import { byId, onClicks } from "./dom.js";
import { showEditor } from "./editor.js";
import { askAbout, retrying } from "./job.js";
import { runJob, say, sayBusy, sayResult } from "./message.js";
import { wordsAsShown } from "./transpose.js";

/** @import { Position } from "./api.js" */

const PLAYING = { "figure given": "given", found: "yours", "shade pruned": "threatened", "shade conflict": "breaks a rule", "candidate given": "may go here" };
const ON_CHESSBOARD = { "figure given": "your piece" };
const HINTING = { highlight: "the reason", "shade highlight": "look here", "value highlight": "goes here", "figure highlight": "goes here", "candidate found": "goes here" };
const BLAMING = { conflict: "to blame", "shade conflict": "to blame", highlight: "move this one" };

/** Whether the entries that come next should get a hint at once. */
let isFollowing = false;

/** @param {Position} position */
function sayState({ faults, is_solved: isSolved }) {
  if (faults.length) say("bad", ...faults.map(wordsAsShown));
  else if (isSolved) say("good", "Solved: every rule holds.");
  else say("plain", settings.placed ? "No rule is broken so far." : "Nothing is entered yet.");
}

/** @param {AbortSignal} mode */
export async function startPlay(mode) {
  const { placed } = settings;
  /** @type {(position: Position) => import("./board.js").Words} */
  const wordsFor = ({ drawing }) => ({ ...PLAYING, ...(drawing.board.kind === "chess" && ON_CHESSBOARD) });
  const shown = retrying(async () => {
    const { position, tools } = await read(askAbout("position", { placed, candidates: !!settings.candidates }, mode), mode);
    await showDrawings([position.drawing], mode, { words: wordsFor(position) });
    showEditor(position.drawing, tools);
    byId("frame").classList.toggle("solved", position.is_solved);
    byId("placed").textContent = position.progress?.join(" of ") ?? "";
    byId("pairs").textContent = String(position.attacking_pairs ?? "");
    byId("candidates").hidden = !position.has_candidates;
    sayState(position);
    return position;
  });
  /** @type {(job: (signal: AbortSignal, position: Position) => Promise<unknown>) => () => Promise<void>} */
  const asking = (job) => () =>
    runJob(mode, async (signal) => {
      const position = await shown();
      sayBusy();
      await job(signal, position);
    });
  /**
   * The entries once the hint that is shown is followed.
   * @type {string | null}
   */
  let applied = null;
  /** @param {string | null} entries */
  const offer = (entries) => byId("apply").toggleAttribute("disabled", (applied = entries) === null);
  /** @type {(hint: boolean) => () => Promise<void>} */
  const advising = (hint) =>
    asking(async (signal, position) => {
      if (position.is_solved) return sayState(position);
      const { advice, applied: entries } = await askAbout("advice", { placed, hint }, signal);
      await showDrawings([advice.drawing], signal, { words: { ...wordsFor(position), ...(advice.can_finish ? HINTING : BLAMING) } });
      offer(entries);
      say(advice.can_finish ? "good" : "bad", ...advice.sentences.map(wordsAsShown), ...(entries ? ["Apply takes this step; Hint also goes on."] : []));
    });
  /** @param {boolean} follows */
  const apply = (follows) => {
    isFollowing = follows && applied !== placed;
    change({ placed: applied ?? placed });
  };
  offer(null);
  onClicks(mode, {
    clear: () => inTurn(() => change({ placed: "" })),
    finish: advising(false),
    hint: () => (applied === null ? advising(true)() : apply(true)),
    apply: () => apply(false),
    completions: asking(async (signal, { drawing }) => {
      const squares = drawing.marks.flatMap(({ kind, at }) => (kind === "figure" && at ? [[at[1] + 1, at[0] + 1]] : []));
      sayResult(await askAbout("count", { puzzle: { ...described(), placed: squares } }, signal));
    }),
  });
  const first = isFollowing ? advising(true) : shown;
  isFollowing = false;
  await first();
}
