// The settings. They live in the address, so a link restores them and Back returns to earlier ones.

import { catalogue } from "./api.js";
import { record, travel } from "./history.js";

/** @import { Field, Puzzle } from "./api.js" */
/** @typedef {Record<string, string>} Settings */

/** The settings that every puzzle has. Each also has its own fields. */
const COMMON = {
  /** The mode that goes on running under Formulation. */
  live: "play",
  /** The player's entries, which only the server reads and writes. */
  placed: "",
  candidates: "",
  mrv: "",
  unfold: "",
  amo: "auto",
  solver: "cdcl",
  seed: "0",
};
const LIVE_MODES = ["play", "backtracking", "forward-checking", "search", "sat"];

/** @type {Settings} */
export let settings = {};
/** @type {Puzzle} */
export let puzzle = catalogue.puzzles[0];
/**
 * What the last link got wrong.
 * @type {string[]}
 */
export let mended = [];
/**
 * What was typed for the puzzles that are not shown. Queens and rooks share theirs.
 * @type {Map<string, Settings>}
 */
const drafts = new Map();
/** @type {() => void} */
let onChange = () => {};
let queue = Promise.resolve();

/**
 * Runs `task` after those before it, since each edit starts from what the last one made.
 * @param {() => unknown} task
 */
export const inTurn = (task) => (queue = queue.then(task).then(() => {}, reportError));

const draftName = () => (puzzle.letter ? "chessboard" : puzzle.name);

/**
 * A value for every field of the puzzle, which is empty unless `values` has it.
 * @type {(values: Settings, kind?: Puzzle) => Settings}
 */
export const fieldsOf = (values, kind = puzzle) => Object.fromEntries(kind.fields.map(({ name }) => [name, values[name] ?? ""]));

/**
 * What the user has entered, as opposed to how it is looked at.
 * @returns {Settings}
 */
const content = () => ({ puzzle: puzzle.name, ...fieldsOf(settings), placed: settings.placed });

/** @returns {Settings} */
const defaults = () => ({
  puzzle: catalogue.puzzles[0].name,
  mode: puzzle.modes[0],
  engine: puzzle.searches[0],
  ...COMMON,
  ...fieldsOf(puzzle.examples[0]?.values ?? {}),
});

/**
 * Whether another field has taken this one's place, as stock does a bin's. Its value is kept for later.
 * @type {(field: Field, values?: Settings) => boolean}
 */
export const isSetAside = ({ unless }, values = settings) => !!unless && values[unless].trim() !== "";

/** A puzzle as the server takes it. */
export function described(kind = puzzle, values = settings) {
  /** @type {Record<string, unknown>} */
  const description = { kind: kind.name };
  for (const { name, look, repeats } of kind.fields.filter((field) => !isSetAside(field, values))) {
    const value = values[name];
    if (!value.trim()) continue;
    if (look === "switch") description[name] = true;
    else if (look === "word" && repeats) description[name] = value.split(";").map((word) => word.trim()).filter(Boolean);
    else description[name] = look === "lines" || look === "table" ? value : value.trim();
  }
  return description;
}

/** The address of the puzzle as it was set, with no entries. */
export function unsolvedAddress() {
  const mode = puzzle.modes.includes("play") ? "play" : puzzle.modes[0];
  return new URL(`#${query({ ...defaults(), ...content(), placed: "", mode })}`, location.href).href;
}

/**
 * Changes settings. Any change to what the user has entered can be undone.
 * @type {(changes: Settings, typedInto?: EventTarget | null) => void}
 */
export const change = (changes, typedInto) => recorded(() => apply(changes), typedInto);

/** @param {"undo" | "redo"} way */
export function goThroughHistory(way) {
  const then = travel(way, content());
  if (then) apply(then);
}

/** @type {(update: () => void, typedInto?: EventTarget | null) => void} */
function recorded(update, typedInto) {
  const before = content();
  update();
  if (JSON.stringify(before) !== JSON.stringify(content())) record(before, typedInto);
}

/** @param {Settings} changes */
function apply(changes) {
  const before = settings;
  if ((changes.puzzle ?? puzzle.name) !== puzzle.name) {
    turnTo(changes.puzzle);
    const mode = puzzle.modes.includes(before.mode) && !["play", "solve"].includes(before.mode) ? before.mode : puzzle.modes[0];
    settings = { ...defaults(), ...drafts.get(draftName()), mode };
  }
  settings = { ...settings, ...changes };
  settle();
  // A link's mistakes are worth a word, but not what no longer applies after a click.
  mended = [];
  onChange();
  const isNewPlace = settings.puzzle !== before.puzzle || settings.mode !== before.mode;
  history[isNewPlace ? "pushState" : "replaceState"](null, "", `#${query(settings)}`);
}

/**
 * Calls `listener` now, and whenever the settings change.
 * @param {() => void} listener
 */
export function follow(listener) {
  onChange = listener;
  /** @type {() => void} */
  const read = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    mended = [];
    turnTo(link.get("puzzle") ?? catalogue.puzzles[0].name);
    settings = Object.fromEntries(Object.entries(defaults()).map(([name, value]) => [name, link.get(name) ?? value]));
    settle();
    history.replaceState(null, "", `#${query(settings)}`);
    onChange();
  };
  addEventListener("hashchange", () => recorded(read));
  read();
}

/** @param {Settings} values */
function query(values) {
  const usual = defaults();
  return new URLSearchParams(Object.entries(values).filter(([name, value]) => value !== usual[name]));
}

/** @param {string} name */
function turnTo(name) {
  if (settings.puzzle) drafts.set(draftName(), { ...fieldsOf(settings), placed: settings.placed });
  puzzle = catalogue.puzzles.find((known) => known.name === name) ?? catalogue.puzzles[0];
}

/** Mends settings that do not go together, or that a link got wrong. */
function settle() {
  const choices = puzzle.fields.filter(({ look }) => look === "choice");
  /** @type {[string, string, string[]][]} */
  const lists = [
    ["puzzle", "puzzle", [puzzle.name]],
    ["mode", "mode", puzzle.modes],
    ["live", "mode", LIVE_MODES],
    ["engine", "engine", puzzle.searches],
    ["solver", "solver", ["cdcl", "dpll"]],
    ["amo", "encoding", puzzle.encodings],
  ];
  for (const { name, label, choices: known } of choices) lists.push([name, label, ["", ...known.map(([value]) => value)]]);
  for (const [name, noun, allowed] of lists) {
    if (allowed.includes(settings[name])) continue;
    const instead = name === "puzzle" ? puzzle.name : defaults()[name];
    mended.push(`The link names an unknown ${noun}, “${settings[name]}”, so the page took ${instead || "the default"}.`);
    settings[name] = instead;
  }
  if (!/^\d{1,9}$/.test(settings.seed)) settings.seed = COMMON.seed;
  if (LIVE_MODES.includes(settings.mode)) settings.live = settings.mode;
}
