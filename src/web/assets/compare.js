// Compare: each engine on the same puzzle, as a table with bars.

import { puzzle } from "./address.js";
import { showDrawings, showPuzzle } from "./board.js";
import { byId, grouped, html, onClicks } from "./dom.js";
import { ENGINE_NAMES } from "./form.js";
import { askAbout } from "./job.js";
import { duration, messageOf, runJob, say, toneOf, whyStopped } from "./message.js";

/** @import { Result, Stats } from "./api.js" */

const ENGINES = ["backtracking", "forward-checking", "mrv", "arc-consistency", "min-conflicts", "sat"];
/** @type {[keyof Stats, (amount: number) => string][]} */
const COLUMNS = [["assignments", grouped], ["backtracks", grouped], ["seconds", duration]];

/** The engines that suit the puzzle, each with its name. */
const contestants = () =>
  ENGINES.filter((engine) => engine === "sat" || puzzle.searches.includes(engine)).map((engine) => [engine, ENGINE_NAMES[engine] ?? engine]);

/** @param {AbortSignal} mode */
export async function startCompare(mode) {
  showTable(new Map());
  const pressed = new AbortController();
  onClicks(mode, { "run-all": () => (pressed.abort(), runJob(mode, runAll)) });
  await showPuzzle(mode);
  if (!pressed.signal.aborted) say("plain", "Press Run All.");
}

/**
 * One at a time, so that no engine slows another down.
 * @param {AbortSignal} signal
 */
async function runAll(signal) {
  /** @type {Map<string, Result>} */
  const results = new Map();
  const problems = [];
  showTable(results);
  for (const [engine, name] of contestants()) {
    say("busy", `Running ${name}…`);
    try {
      const result = await askAbout("solve", { engine }, signal);
      results.set(engine, result);
      if (result.solution) await showDrawings(result.drawings, signal);
      if (toneOf(result.status) === "warning") problems.push(`${name}: ${whyStopped(result)}`);
    } catch (error) {
      signal.throwIfAborted();
      problems.push(`${name}: ${messageOf(error)}`);
    }
    showTable(results);
  }
  if (problems.length) say("warning", "Not every engine finished.", ...problems);
  else say("good", "All finished. Shorter bars are better.");
}

/** @param {Map<string, Result>} results */
function showTable(results) {
  const rows = contestants().map(([engine, name]) => {
    const result = results.get(engine);
    const cells = COLUMNS.map(([column, format]) => {
      const amount = result?.stats[column];
      if (amount === undefined) return html("td", {}, "–");
      const most = Math.max(...[...results.values()].map(({ stats }) => stats[column] ?? 0));
      const bar = html("span", { class: `bar ${column}` });
      bar.style.width = `${most && (100 * amount) / most}%`;
      return html("td", {}, format(amount), bar);
    });
    // Deductions or a heuristic may answer before the SAT engine needs its solver.
    const withoutSolver = engine === "sat" && result && !result.stats.formulas;
    const outcome = !result ? "not run" : result.method === engine ? result.status : `${result.status} by ${result.method}`;
    const title = html("th", { scope: "row" }, withoutSolver ? `${name}: no solver ran` : name, html("small", {}, outcome));
    return html("tr", { id: `row-${engine}` }, title, ...cells);
  });
  byId("contestants").replaceChildren(...rows);
}
