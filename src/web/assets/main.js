// Follows the settings: shows the parts that they call for, and starts and ends the modes.

import { described, follow, puzzle, settings } from "./address.js";
import { Refusal } from "./api.js";
import { clearBoard } from "./board.js";
import { startCompare } from "./compare.js";
import { byId } from "./dom.js";
import { showEditor } from "./editor.js";
import { numberFault, showForm } from "./form.js";
import { startFormulation } from "./formulation.js";
import "./gallery.js";
import { messageOf, say, showNotes } from "./message.js";
import { startPlay } from "./play.js";
import { startSolve } from "./solve.js";
import { startStepper } from "./stepper.js";

/** Work that starts afresh, and ends the old, whenever what it depends on changes. */
function restartable() {
  let [last, controller] = ["", new AbortController()];
  /** @type {(dependencies: unknown[], start: (signal: AbortSignal) => Promise<unknown>) => void} */
  return (dependencies, start) => {
    const key = JSON.stringify(dependencies);
    if (key === last) return;
    controller.abort();
    [last, controller] = [key, new AbortController()];
    const { signal } = controller;
    start(signal).catch((/** @type {unknown} */ error) => {
      if (signal.aborted) return;
      // Input that is still being typed is no mistake yet. Asking for a job on it is.
      if (error instanceof Refusal) return say("plain", "This cannot be used yet:", error.message);
      last = "";
      say("bad", messageOf(error));
    });
  };
}

/** @param {string} mode */
function searchEngineOf(mode) {
  if (mode === "search") return settings.engine;
  if (mode === "sat") return settings.solver;
  if (mode === "forward-checking") return settings.mrv ? "mrv" : mode;
  return mode === "backtracking" ? mode : undefined;
}

/**
 * A part's `data-when` holds conditions apart by spaces, each with alternatives apart by bars.
 * @param {string[]} facts
 */
function showParts(facts) {
  for (const part of document.querySelectorAll("[data-when]")) {
    const conditions = part.getAttribute("data-when")?.split(" ") ?? [];
    const holds = conditions.every((condition) => condition.split("|").some((fact) => facts.includes(fact)));
    part.toggleAttribute("hidden", !holds);
  }
  document.body.className = facts.filter((fact) => ["stepping", "live-sat", "has-play"].includes(fact)).join(" ");
  document.querySelector("main")?.removeAttribute("hidden");
}

const [runEditor, runMode, runFormulation] = [restartable(), restartable(), restartable()];

follow(() => {
  const isFormulation = settings.mode === "formulation";
  const live = isFormulation ? settings.live : settings.mode;
  const [engine, fault] = [searchEngineOf(live), numberFault()];
  const facts = {
    [settings.mode]: true,
    [`live-${live}`]: true,
    valid: !fault,
    textbook: puzzle.letter,
    stepping: engine,
    [live === "sat" ? "decides" : engine === "min-conflicts" ? "repairs" : "backtracks"]: true,
    encodings: puzzle.encodings.length > 1,
    generates: puzzle.new_size,
    grades: puzzle.grades.length,
  };
  showForm();
  showParts([...Object.keys(facts).filter((fact) => facts[fact]), ...puzzle.modes.map((mode) => `has-${mode}`)]);
  // The tools of one puzzle or mode must not act on the next, while its board is on its way.
  runEditor([live, puzzle.name], async () => showEditor(undefined, []));
  const extras = live === "play" ? [settings.placed, settings.candidates] : [settings.seed, live === "sat" && [settings.amo, settings.unfold]];
  runMode([live, engine, described(), extras], async (signal) => {
    byId("links").replaceChildren();
    if (fault) {
      clearBoard();
      showNotes([]);
      return say("warning", fault);
    }
    if (engine) return startStepper(engine, signal);
    if (live === "play") return startPlay(signal);
    return live === "compare" ? startCompare(signal) : startSolve(signal);
  });
  runFormulation([isFormulation, described(), settings.amo], async (signal) => {
    if (isFormulation && !fault) await startFormulation(signal);
  });
});
