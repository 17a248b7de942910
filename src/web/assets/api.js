// Asks the server. Every answer and every picture comes from the Rust library.

/**
 * @typedef {{ kind: string, role?: string, at?: number[], from?: number[], to?: number[], text?: string,
 *   square?: boolean, fill?: string | null }} Mark
 * @typedef {{ width: number, height: number, board: { kind: string }, marks: Mark[], caption: string }} Drawing
 * @typedef {{ svg: string, cells: number[] | null, key: { role: string, mark: string, svg: string }[] }} Stage
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"switch" | "word" | "number" | "choice" | "lines" | "table"} look
 * @property {boolean} prominent
 * @property {boolean} repeats
 * @property {string} placeholder
 * @property {string[][]} choices Each a value and its label.
 * @property {number} most
 * @property {string | null} unless The field that takes this one's place when it is filled in.
 *
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} title
 * @property {string | null} group
 * @property {string} summary
 * @property {string[]} modes
 * @property {string[]} searches
 * @property {string[]} encodings
 * @property {string} new_size The size that a new puzzle has at first; empty if none can be made.
 * @property {string[]} grades
 * @property {string} letter What textbooks call its variables; empty if they have no such form.
 * @property {Field[]} fields The first one holds the instance.
 * @property {{ name: string, values: Record<string, string> }[]} examples The first is the default.
 *
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} help
 * @property {"choose" | "tap" | "sweep" | "join"} gesture
 * @property {"cells" | "corners" | "points" | "framed"} places
 * @property {string[]} keys
 * @property {number} most Digits that are typed one after another make a number up to this.
 * @property {boolean} is_phrase Whether all keys that are typed in one place make one text.
 *
 * @typedef {{ rule: string, variables: number, clauses: number }} RuleSize
 * @typedef {{ seconds: number, assignments?: number, backtracks?: number, formulas?: number }} Stats
 * @typedef {{ notes: string[], rules: string[], tools: Tool[] }} Reading
 * @typedef {Reading & { kind: string, sentences: string[], drawings: Drawing[] }} Shown
 * @typedef {{ status: string, method: string, sentences: string[], stats: Stats, count?: string,
 *   unique?: boolean, unplaced?: { name: string }[] }} Result
 * @typedef {{ drawings: Drawing[], svg: string, pages?: unknown }} Pictured
 * @typedef {{ drawing: Drawing, progress: number[] | null, is_solved: boolean, attacking_pairs?: number,
 *   faults: string[], has_candidates: boolean }} Position
 * @typedef {{ can_finish: boolean, sentences: string[], drawing: Drawing }} Advice
 * @typedef {{ level: number, decided: boolean, text: string }} Assigned
 * @typedef {{ trail?: Assigned[], at_work?: { text: string, value: boolean | null }[], rule?: string,
 *   learnt?: { text: string }[], learnt_count?: number, graph?: Drawing }} Solver
 * @typedef {{ step: number, kind: string, text: string, assignments: number, backtracks: number,
 *   drawing: Drawing, conflicts?: number, broken?: { text: string, conflicts: number, weight: number }[] } & Solver} Step
 * @typedef {{ steps: number, status: string, text: string }} End
 * @typedef {{ rule: string, text: string, between: number[] }} Constraint
 * @typedef {{ variables: number, clauses: number, rules: RuleSize[] }} FormulaSize
 * @typedef {{ source: "table" | "faulty_table" | "words", preamble: string, delimiter: string,
 *   header: string[], needed: number, rows: string[][], spare: string[] }} Table
 * @typedef {{ field: string, row: number, column: number | null }} Cell
 *
 * @typedef {object} Answers
 * @property {Shown} show
 * @property {Result & Pictured & { solution?: unknown }} solve
 * @property {Result} count
 * @property {Result & Pictured} explain
 * @property {Reading & { position: Position }} position
 * @property {{ advice: Advice, applied: string | null }} advice
 * @property {{ field: string, text: string }} move
 * @property {{ field: string, text: string }} edit
 * @property {{ text: string }} generate
 * @property {{ text: string }} blank
 * @property {Pictured & { text: string | null, link: string | null }} export
 * @property {Table} table
 * @property {Stage} picture
 * @property {{ steps: Step[], end?: End }} trace
 * @property {{ constraints: Constraint[], stats: FormulaSize }} formula
 */

/** The server refused what the user wrote. */
export class Refusal extends Error {
  /** @param {{ message: string, cell?: Cell }} failure */
  constructor({ message, cell }) {
    super(message);
    /** The cell of a table that is at fault. */
    this.cell = cell;
  }
}

/** @type {(route: string, init?: RequestInit) => Promise<Response>} */
async function send(route, init) {
  const response = await fetch(`/api/${route}`, init).catch(() => {
    throw new Error("the server does not answer; is `puzzlesat serve` still running?");
  });
  if (response.ok) return response;
  const failure = await response.json();
  throw response.status < 500 ? new Refusal(failure) : new Error(failure.message);
}

/** @type {{ puzzles: Puzzle[] }} */
export const catalogue = await (await send("puzzles")).json();

/**
 * @param {string} job
 * @param {object} request
 * @param {AbortSignal} [signal] Aborting it also ends the job on the server.
 */
export const post = (job, request, signal) =>
  send(job, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request), signal });

/**
 * @template {keyof Answers} Job
 * @param {Job} job
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Job]>}
 */
export async function ask(job, request, signal) {
  const answer = await (await post(job, request, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/**
 * A file's text, read as the command would read it.
 * @param {File} file
 * @returns {Promise<{ text: string, note?: string }>}
 */
export async function textOf(file) {
  const headers = { "Content-Type": "application/octet-stream" };
  return (await send(file.name.toLowerCase().endsWith(".xlsx") ? "workbook" : "text", { method: "POST", headers, body: file })).json();
}
