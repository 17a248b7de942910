// Asks the server. Every answer comes from the Rust engines.

import { isChess, settings } from "./address.js";

/** @import { Drawing } from "./drawing.js" */

/**
 * @typedef {{ rule: string, variables: number, clauses: number }} RuleSize
 * @typedef {{ seconds: number, assignments?: number, backtracks?: number }} Stats
 * @typedef {{ sentences: string[], drawings: Drawing[], attacking_pairs?: number }} Shown
 * @typedef {{ status: string, method: string, sentences: string[], stats: Stats }} Result
 * @typedef {Result & { drawings: Drawing[], svg: string }} Pictured
 * @typedef {{ step: number, kind: string, text: string, assignments: number, backtracks: number,
 *   drawing: Drawing }} Step
 * @typedef {{ steps: number, status: string, text: string }} End
 * @typedef {{ rule: string, text: string, between: number[] }} Constraint
 * @typedef {{ variables: number, clauses: number, rules: RuleSize[] }} FormulaSize
 *
 * @typedef {object} Answers
 * @property {Shown} show
 * @property {Pictured & { solution?: unknown }} solve
 * @property {Result & { count?: string }} count
 * @property {Pictured & { conflict: unknown[] }} explain
 * @property {{ steps: Step[], end?: End }} trace
 * @property {{ constraints: Constraint[], encodings: string[], stats: FormulaSize }} formula
 */

/** The puzzle of the settings, as the server takes it. A chessboard is empty. */
export function puzzle() {
  const { puzzle: kind, size, grid, bin, pieces, goal, rotate, flip, kerf } = settings;
  if (isChess()) return { kind, size: Number(size) };
  if (kind === "sudoku") return { kind, grid };
  return { kind, bin, pieces, goal, rotate: !!rotate, flip: !!flip, kerf: kerf.trim() || undefined };
}

/**
 * @param {string} job
 * @param {object} request
 * @param {AbortSignal} signal Aborting it also ends the job on the server.
 */
export async function post(job, request, signal) {
  const body = JSON.stringify({ puzzle: puzzle(), ...request });
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${job}`, { method: "POST", headers, body, signal }).catch(() => {
    throw new Error("the server does not answer; is `puzzlesat serve` still running?");
  });
  if (response.ok) return response;
  /** @type {{ message: string }} */
  const { message } = await response.json();
  // The library's messages name the command line's options, which are fields here.
  throw new Error(message.replace(/--(bin|goal|kerf)\b/g, "$1"));
}

/**
 * @template {keyof Answers} Job
 * @param {Job} job
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Job]>}
 */
export async function ask(job, request, signal) {
  const answer = await (await post(job, request, signal)).json();
  signal.throwIfAborted();
  return answer;
}
