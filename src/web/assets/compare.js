// Compare: each engine on the same puzzle, as a table with bars.

import { ask } from "./api.js";
import { showDrawings, showPuzzle } from "./board.js";
import { byId, grouped, html, onClicks } from "./dom.js";
import { OUT_OF_TIME, duration, messageOf, runJob, say, toneOf } from "./message.js";

/** @import { Result, Stats } from "./api.js" */

const ENGINES = { backtracking: "Backtracking", "forward-checking": "Forward checking", mrv: "MRV", sat: "SAT" };
/** @type {[keyof Stats, (amount: number) => string][]} */
const COLUMNS = [["assignments", grouped], ["backtracks", grouped], ["seconds", duration]];

/** @param {AbortSignal} mode */
export async function startCompare(mode) {
  showTable(new Map());
  await showPuzzle(mode);
  say("plain", "Press Run All.");
  onClicks(mode, { "run-all": () => runJob(mode, runAll) });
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
  for (const [engine, name] of Object.entries(ENGINES)) {
    say("busy", `Running ${name}…`);
    try {
      const result = await ask("solve", { engine }, signal);
      results.set(engine, result);
      if (result.solution) showDrawings(result.drawings);
      if (toneOf(result.status) === "capped") problems.push(`${name}: ${OUT_OF_TIME}`);
    } catch (error) {
      signal.throwIfAborted();
      problems.push(`${name}: ${messageOf(error)}`);
    }
    showTable(results);
  }
  if (problems.length) say("capped", "Not every engine finished.", ...problems);
  else say("good", "All four finished. Shorter bars are better.");
}

/** @param {Map<string, Result>} results */
function showTable(results) {
  const rows = Object.entries(ENGINES).map(([engine, name]) => {
    const result = results.get(engine);
    const cells = COLUMNS.map(([column, format]) => {
      const amount = result?.stats[column];
      if (amount === undefined) return html("td", {}, "–");
      const most = Math.max(...[...results.values()].map(({ stats }) => stats[column] ?? 0));
      const bar = html("span", { class: `bar ${column}` });
      bar.style.width = `${most && (100 * amount) / most}%`;
      return html("td", {}, format(amount), bar);
    });
    const title = html("th", { scope: "row" }, name, html("small", {}, result?.status ?? "not run"));
    return html("tr", { id: `row-${engine}` }, title, ...cells);
  });
  byId("contestants").replaceChildren(...rows);
}
