// Undo and Redo, a step at a time, for everything that a user enters.

import { byId } from "./dom.js";

/** @import { Settings } from "./address.js" */

const MOST_STEPS = 1000;
/** Keys that are typed into one field are one step, until a pause this long. */
const PAUSE_MS = 1500;

/** @type {{ undo: Settings[], redo: Settings[] }} */
const stacks = { undo: [], redo: [] };
/** @type {{ field?: EventTarget | null, time: number }} */
let last = { time: 0 };

function showButtons() {
  for (const [id, stack] of Object.entries(stacks)) byId(id).toggleAttribute("disabled", !stack.length);
}

/**
 * Remembers the settings from before a change.
 * @type {(before: Settings, typedInto?: EventTarget | null) => void}
 */
export function record(before, typedInto) {
  const isSameStep = typedInto && typedInto === last.field && performance.now() - last.time < PAUSE_MS;
  last = { field: typedInto, time: performance.now() };
  if (!isSameStep) stacks.undo = [...stacks.undo.slice(1 - MOST_STEPS), before];
  stacks.redo = [];
  showButtons();
}

/**
 * The settings a step back or on, if there are any.
 * @type {(way: "undo" | "redo", now: Settings) => Settings | undefined}
 */
export function travel(way, now) {
  const then = stacks[way].pop();
  if (then) stacks[way === "undo" ? "redo" : "undo"].push(now);
  last = { time: 0 };
  showButtons();
  return then;
}
