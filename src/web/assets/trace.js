// A search's steps, fetched from the server a stretch at a time.

import { puzzle, settings } from "./address.js";
import { askAbout } from "./job.js";

/** @import { End, Step } from "./api.js" */

/** The steps of a stretch. A chessboard's are light; others come with candidates or a solver's trail. */
const [LONG_STRETCH, SHORT_STRETCH] = [250, 50];
/** The part of a stretch that comes before the wanted step, going forwards and going backwards. */
const [LEAD_FORWARDS, LEAD_BACKWARDS] = [0.1, 0.8];

export class Trace {
  /** @type {Step[]} */
  #stretch = [];
  /** @type {{ skip: number, controller: AbortController, signal: AbortSignal, done: Promise<void> } | undefined} */
  #coming;
  #engine;
  /**
   * Known once a stretch has reached it.
   * @type {End | undefined}
   */
  end;

  /** @param {string} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * The step of this number, or the last one if there are fewer; none stands for the start.
   * @param {number} number
   * @param {AbortSignal} signal
   * @returns {Promise<Step | undefined>}
   */
  async step(number, signal) {
    const wanted = Math.min(number, this.end?.steps ?? number);
    const known = this.#stretch.find(({ step }) => step === wanted);
    if (known || wanted < 1) return known;
    const isSat = ["cdcl", "dpll"].includes(this.#engine);
    const take = puzzle.letter && !isSat ? LONG_STRETCH : SHORT_STRETCH;
    // Quick clicks wait for the stretch that is on its way, and do not ask for it again.
    const coming = this.#coming;
    if (!coming || coming.signal.aborted || wanted <= coming.skip || wanted > coming.skip + take) {
      const lead = take * (wanted < this.#stretch[0]?.step ? LEAD_BACKWARDS : LEAD_FORWARDS);
      const formula = isSat ? { amo: settings.amo, fold: !settings.unfold } : {};
      const request = { engine: this.#engine, seed: Number(settings.seed), ...formula, skip: Math.max(0, wanted - lead), take };
      this.#fetch(request, signal);
    }
    await this.#coming?.done;
    return this.step(wanted, signal);
  }

  /** @type {(request: { skip: number }, outer: AbortSignal) => void} */
  #fetch(request, outer) {
    this.#coming?.controller.abort();
    const controller = new AbortController();
    const signal = AbortSignal.any([outer, controller.signal]);
    const done = askAbout("trace", request, signal)
      .then(({ steps, end }) => {
        this.#stretch = steps;
        this.end ??= end;
      })
      .finally(() => controller.abort());
    this.#coming = { skip: request.skip, controller, signal, done };
  }
}
