// Follows the settings: shows the parts that they call for, and starts and ends the modes.

import { follow, settings } from "./address.js";
import { puzzle } from "./api.js";
import { startCompare } from "./compare.js";
import { showSettings } from "./editor.js";
import { startFormulation } from "./formulation.js";
import { reporting } from "./message.js";
import { startPlay } from "./play.js";
import { startSolve } from "./solve.js";
import { startStepper } from "./stepper.js";

/** Work that starts afresh, and ends the old, whenever what it depends on changes. */
function restartable() {
  let [last, controller] = ["", new AbortController()];
  /** @type {(dependencies: unknown[], start: (signal: AbortSignal) => Promise<void>) => void} */
  return (dependencies, start) => {
    const key = JSON.stringify(dependencies);
    if (key === last) return;
    controller.abort();
    [last, controller] = [key, new AbortController()];
    const { signal } = controller;
    void reporting(signal, () => start(signal));
  };
}

/** @param {string} mode */
function searchEngineOf(mode) {
  if (mode === "search") return settings.engine;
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
  document.querySelector("main")?.removeAttribute("hidden");
}

const [runMode, runFormulation] = [restartable(), restartable()];

follow(() => {
  const isFormulation = settings.mode === "formulation";
  const live = isFormulation ? settings.live : settings.mode;
  const engine = searchEngineOf(live);
  showSettings();
  showParts([settings.puzzle, settings.mode, `live-${live}`, engine ? "stepping" : ""]);
  runMode([live, engine, puzzle(), settings.placed], (signal) => {
    if (engine) return startStepper(engine, signal);
    if (live === "play") return startPlay(signal);
    return live === "compare" ? startCompare(signal) : startSolve(signal);
  });
  runFormulation([isFormulation, puzzle(), settings.amo], async (signal) => {
    if (isFormulation) await startFormulation(signal);
  });
});
