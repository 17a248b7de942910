// Step, Back, Auto, End and Reset, for any puzzle and search engine.

import { change, settings } from "./address.js";
import { showDrawings, showPuzzle } from "./board.js";
import { byId, grouped, inputById, onClicks } from "./dom.js";
import { retrying } from "./job.js";
import { messageOf, runJob, say, toneOf } from "./message.js";
import { showSolver } from "./solver.js";
import { Trace } from "./trace.js";
import { wordsAsShown } from "./transpose.js";

/** @import { End, Shown, Step } from "./api.js" */

/** Steps per second, for each notch of the slider. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 300, 1000];
/** Faster speeds take several steps per picture. */
const MAX_PICTURES_PER_SECOND = 30;

/**
 * What the key calls the marks that a step draws attention to, by the step's kind.
 * @type {Record<string, import("./board.js").Words | undefined>}
 */
const WORDS = {
  try: { "shade highlight": "being tried as empty" },
  decide: { highlight: "just decided", "shade highlight": "decided to be empty" },
  propagate: { highlight: "just forced", "shade highlight": "just ruled out", "candidate pruned": "just ruled out" },
  prune: { "shade highlight": "just ruled out", "candidate pruned": "just ruled out" },
  undo: { highlight: "taken back" },
  conflict: { conflict: "in the conflict", "shade conflict": "in the conflict", "candidate conflict": "in the conflict" },
  learn: { conflict: "never together", "shade conflict": "never together", "candidate conflict": "never together" },
};

/** @param {Step} [step] */
function wordsOf(step) {
  // Only a formula's values are ever greyed: those that are false.
  const values = { "value pruned": "false" };
  return { ...values, ...(step?.broken && { "shade conflict": "breaks a rule" }), ...WORDS[step?.kind ?? ""] };
}

const speed = () => SPEEDS[inputById("speed").valueAsNumber];

class Stepper {
  /** The step that is asked for. It runs ahead of the one shown while a stretch is on its way. */
  #wanted = 0;
  #shown = 0;
  #move = new AbortController();
  #auto = new AbortController();
  #trace;
  #start;
  #mode;

  /**
   * @param {string} engine
   * @param {() => Promise<Shown>} start
   * @param {AbortSignal} mode
   */
  constructor(engine, start, mode) {
    this.#trace = new Trace(engine);
    this.#start = start;
    this.#mode = mode;
    this.#pause();
    mode.addEventListener("abort", () => this.#pause());
  }

  /** @param {number} steps */
  moveBy(steps) {
    this.#pause();
    return this.#goTo(this.#wanted + steps);
  }

  reset() {
    return this.moveBy(-this.#wanted);
  }

  toEnd() {
    this.#pause();
    return runJob(this.#mode, (job) => this.#show(Number.MAX_SAFE_INTEGER, job));
  }

  toConflict() {
    this.#pause();
    return runJob(this.#mode, async (job) => {
      let [number, step] = [this.#wanted, /** @type {Step | undefined} */ (undefined)];
      do step = await this.#trace.step(++number, job);
      while (step?.step === number && step.kind !== "conflict");
      await this.#show(number, job);
    });
  }

  async toggleAuto() {
    if (!this.#auto.signal.aborted) return this.#pause();
    if (this.#wanted === this.#trace.end?.steps) this.#wanted = 0;
    const { signal } = (this.#auto = new AbortController());
    showAuto(true);
    while (!signal.aborted) {
      const stride = Math.ceil(speed() / MAX_PICTURES_PER_SECOND);
      const beat = new Promise((resolve) => setTimeout(resolve, (1000 * stride) / speed()));
      await Promise.all([this.#goTo(this.#wanted + stride), beat]);
    }
  }

  #pause() {
    this.#auto.abort();
    showAuto(false);
  }

  /** @param {number} number */
  #goTo(number) {
    this.#wanted = Math.max(0, number);
    return this.#show(this.#wanted, this.#mode);
  }

  /**
   * @param {number} number
   * @param {AbortSignal} outer
   */
  async #show(number, outer) {
    this.#move.abort();
    this.#move = new AbortController();
    const signal = AbortSignal.any([outer, this.#move.signal]);
    try {
      const { drawings } = await this.#start();
      const step = await this.#trace.step(number, outer);
      signal.throwIfAborted();
      this.#wanted = step?.step ?? 0;
      const end = number > 0 && this.#trace.end?.steps === this.#wanted ? this.#trace.end : undefined;
      if (end) this.#pause();
      const board = showDrawings(step ? [step.drawing] : drawings, signal, { steady: true, words: wordsOf(step) });
      await Promise.all([board, showSolver(step, signal)]);
      this.#shown = step?.step ?? 0;
      showCounters(step);
      sayStep(step, end);
    } catch (error) {
      if (signal.aborted) return;
      // The step that could not be fetched is still to come.
      this.#wanted = this.#shown;
      this.#pause();
      say("bad", messageOf(error));
    }
  }
}

/** @param {boolean} isRunning */
function showAuto(isRunning) {
  byId("auto").textContent = isRunning ? "Pause" : "Auto";
  // A screen reader would fall ever further behind.
  byId("message").setAttribute("aria-live", isRunning ? "off" : "polite");
}

/** @param {Step} [step] */
function showCounters(step) {
  byId("step-number").textContent = grouped(step?.step ?? 0);
  byId("assignments").textContent = grouped(step?.assignments ?? 0);
  byId("backtracks").textContent = grouped(step?.conflicts ?? step?.backtracks ?? 0);
}

/** @type {(step?: Step, end?: End) => void} */
function sayStep(step, end) {
  const sentence = step ? [wordsAsShown(step.text)] : [];
  if (end?.status === "stopped") say("warning", end.text, ...sentence);
  else if (end) say(toneOf(end.status), `The search is over: ${end.text}.`, ...sentence);
  else if (step) say(["reject", "empty", "conflict"].includes(step.kind) ? "bad" : "plain", ...sentence);
  else say("plain", "Nothing is tried yet. Press Step or Auto.");
}

/** @type {(engine: string, mode: AbortSignal) => Promise<void>} */
export async function startStepper(engine, mode) {
  showCounters();
  const start = retrying(async () => {
    const [shown] = await Promise.all([showPuzzle(mode, true), showSolver(undefined, mode)]);
    sayStep();
    return shown;
  });
  const stepper = new Stepper(engine, start, mode);
  onClicks(mode, {
    step: () => stepper.moveBy(1),
    back: () => stepper.moveBy(-1),
    reset: () => stepper.reset(),
    auto: () => stepper.toggleAuto(),
    end: () => stepper.toEnd(),
    conflict: () => stepper.toConflict(),
    restart: () => change({ seed: String(Number(settings.seed) + 1) }),
  });
  await start();
}

const showSpeed = () => (byId("speed-text").textContent = `${speed()}/s`);
byId("speed").addEventListener("input", showSpeed);
showSpeed();
