// The line that answers the user, the notes under it, and the jobs that report to it.

import { mended } from "./address.js";
import { byId, html } from "./dom.js";

/** @import { Result } from "./api.js" */
/** @typedef {"plain" | "good" | "bad" | "warning" | "busy"} Tone */

/** @type {Record<string, Tone>} */
const TONES = { unsatisfiable: "bad", stopped: "warning", feasible: "warning" };
/** A job that stops this soon was not ended by the time limit. */
const IN_TIME_SECONDS = 9;
const GIVEN_UP = "it gave up, and cannot tell whether there is a solution";
const OUT_OF_TIME = "the page's time limit ended this job; the command line goes further";

let running = new AbortController();

/** @param {string} status */
export const toneOf = (status) => TONES[status] ?? "good";

/** @param {Result} result */
export const whyStopped = ({ method, stats }) => (method === "min-conflicts" && stats.seconds < IN_TIME_SECONDS ? GIVEN_UP : OUT_OF_TIME);

/**
 * @param {Tone} tone
 * @param {string[]} lines
 */
export function say(tone, ...lines) {
  byId("message").dataset.tone = tone;
  byId("message").replaceChildren(...lines.map((line) => html("p", {}, line)));
  byId("stop").hidden = tone !== "busy";
}

/**
 * Notes on how the input was read. They stay for as long as the input does.
 * @param {string[]} notes
 */
export const showNotes = (notes) => byId("notes").replaceChildren(...[...mended, ...notes].map((note) => html("li", {}, note)));

/**
 * Says a job's result, what it left out, and whether the time limit cut it short.
 * @param {Result} result
 */
export function sayResult({ status, sentences, method, stats, count, unique, unplaced = [] }) {
  const cut = toneOf(status) === "warning" ? [OUT_OF_TIME] : [];
  const tone = count === "0" || unique === false ? "warning" : toneOf(status);
  /** @type {Map<string, number>} */
  const copies = new Map();
  for (const { name } of unplaced) copies.set(name, (copies.get(name) ?? 0) + 1);
  const names = [...copies].map(([name, number]) => (number > 1 ? `${name} (${number})` : name));
  const leftOut = names.length ? [`left out: ${names.join(", ")}`] : [];
  say(tone, ...sentences, ...leftOut, ...cut, `method: ${method}, ${duration(stats.seconds)}`);
}

export const sayBusy = () => say("busy", "Working…");

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds >= 1 ? `${seconds.toFixed(2)} s` : `${(seconds * 1000).toFixed(2)} ms`;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Runs `task`, and shows its error unless nobody waits for it any more.
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<unknown>} task
 */
export async function reporting(signal, task) {
  try {
    await task();
  } catch (error) {
    if (!signal?.aborted) say("bad", messageOf(error));
  }
}

/**
 * Runs a job that may be slow, in place of any earlier one, with a button to stop it.
 * @param {AbortSignal} modeSignal
 * @param {(signal: AbortSignal) => Promise<unknown>} job
 */
export function runJob(modeSignal, job) {
  running.abort();
  running = new AbortController();
  const signal = AbortSignal.any([modeSignal, running.signal]);
  sayBusy();
  return reporting(signal, () => job(signal));
}

byId("stop").addEventListener("click", () => {
  running.abort();
  say("plain", "Stopped.");
});
