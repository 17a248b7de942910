// A search's steps, fetched from the server a stretch at a time.

import { ask } from "./api.js";

/** @import { End, Step } from "./api.js" */

/** How far before the wanted step a stretch starts, going forwards and going backwards. */
const [LEAD_FORWARDS, LEAD_BACKWARDS] = [25, 200];

export class Trace {
  /** @type {Step[]} */
  #stretch = [];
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
    const lead = wanted < this.#stretch[0]?.step ? LEAD_BACKWARDS : LEAD_FORWARDS;
    const request = { engine: this.#engine, skip: Math.max(0, wanted - lead) };
    const { steps, end } = await ask("trace", request, signal);
    this.#stretch = steps;
    this.end ??= end;
    return this.step(wanted, signal);
  }
}
