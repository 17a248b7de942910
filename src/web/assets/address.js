// The settings. They live in the address, so a link restores them and Back returns to earlier ones.

import { catalogue } from "./api.js";

/** @import { Field, Puzzle } from "./api.js" */
/** @typedef {Record<string, string>} Settings */

/** The settings that every puzzle has. Each also has its own fields. */
const COMMON = {
  /** The mode that goes on running under Formulation. */
  live: "play",
  /** The player's moves as the page shows them: `column.row` or `column.row.value`, joined by `_`. */
  placed: "",
  candidates: "",
  mrv: "",
  unfold: "",
  amo: "auto",
  solver: "cdcl",
};
const LIVE_MODES = ["play", "backtracking", "forward-checking"];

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
 * What was typed for the puzzles that are not shown. Those whose instances have one name share it.
 * @type {Map<string, Settings>}
 */
const drafts = new Map();
/** @type {() => void} */
let onChange = () => {};

/**
 * A value for every field of the puzzle, which is empty unless `values` has it.
 * @type {(values: Settings) => Settings}
 */
export const fieldsOf = (values) => Object.fromEntries(puzzle.fields.map(({ name }) => [name, values[name] ?? ""]));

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
 * @param {Field} field
 */
export const isSetAside = ({ unless }) => !!unless && settings[unless].trim() !== "";

/** The puzzle as the server takes it. */
export function described() {
  /** @type {Record<string, unknown>} */
  const description = { kind: puzzle.name };
  for (const { name, look, repeats } of puzzle.fields.filter((field) => !isSetAside(field))) {
    const value = settings[name];
    if (!value.trim()) continue;
    if (look === "switch") description[name] = true;
    else if (look === "word" && repeats) description[name] = value.split(";").map((word) => word.trim()).filter(Boolean);
    else description[name] = look === "lines" || look === "table" ? value : value.trim();
  }
  return description;
}

/**
 * @param {Settings} changes
 * @param {{ remember?: boolean }} [how] Whether Back should return to the settings before.
 */
export function change(changes, { remember = "puzzle" in changes || "mode" in changes } = {}) {
  if ("puzzle" in changes) {
    const { mode } = settings;
    turnTo(changes.puzzle);
    settings = { ...defaults(), ...drafts.get(puzzle.fields[0].name), mode: puzzle.modes.includes(mode) && mode !== "play" ? mode : puzzle.modes[0] };
  }
  settings = { ...settings, ...changes };
  settle();
  // A link's mistakes are worth a word, but not what no longer applies after a click.
  mended = [];
  onChange();
  history[remember ? "pushState" : "replaceState"](null, "", `#${query()}`);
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
    history.replaceState(null, "", `#${query()}`);
    onChange();
  };
  addEventListener("hashchange", read);
  read();
}

function query() {
  const usual = defaults();
  return new URLSearchParams(Object.entries(settings).filter(([name, value]) => value !== usual[name]));
}

/** @param {string} name */
function turnTo(name) {
  if (settings.puzzle) drafts.set(puzzle.fields[0].name, { ...fieldsOf(settings), placed: settings.placed });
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
    ["amo", "encoding", catalogue.encodings],
  ];
  for (const { name, label, choices: known } of choices) lists.push([name, label, ["", ...known.map(([value]) => value)]]);
  for (const [name, noun, allowed] of lists) {
    if (allowed.includes(settings[name])) continue;
    const instead = name === "puzzle" ? puzzle.name : defaults()[name];
    mended.push(`The link names an unknown ${noun}, “${settings[name]}”, so the page took ${instead || "the default"}.`);
    settings[name] = instead;
  }
  if (LIVE_MODES.includes(settings.mode)) settings.live = settings.mode;
}
