// Formulation: the textbook's constraints under the current assignment, beside the SAT formula.

import { described, puzzle, settings } from "./address.js";
import { post } from "./api.js";
import { assignment } from "./board.js";
import { byId, grouped, html, onClicks } from "./dom.js";
import { save } from "./download.js";
import { graph } from "./graph.js";
import { askAbout, retrying } from "./job.js";
import { reporting } from "./message.js";
import { wordsAsShown } from "./transpose.js";

/** @import { Constraint, FormulaSize } from "./api.js" */

/** @param {AbortSignal} signal */
export async function startFormulation(signal) {
  const request = { puzzle: described(), amo: settings.amo };
  const size = Number(settings[puzzle.fields[0].name]);
  const loaded = retrying(async () => {
    const { constraints, stats } = await askAbout("formula", request, signal);
    byId("variables").textContent = `${puzzle.letter}1 … ${puzzle.letter}${size}, the row of each column's piece`;
    byId("domains").textContent = `1 … ${size}`;
    const [first, second] = ["i", "j"].map((index) => puzzle.letter + index);
    const diagonals = constraints.some(({ rule }) => rule === "diagonal") ? ` and |${first} − ${second}| ≠ |i − j|` : "";
    byId("scheme").textContent = `${first} ≠ ${second}${diagonals}`;
    showSize(stats);
    return constraints;
  });
  /** @type {() => Promise<void>} */
  const showLive = async () => {
    const constraints = await loaded();
    if (assignment.length === size) showConstraints(constraints);
  };
  /** @type {() => Promise<void>} */
  const download = async () => save(await (await post("dimacs", request, signal)).blob(), `${settings.puzzle}-${size}.cnf`);
  byId("board").addEventListener("drawn", () => reporting(signal, showLive), { signal });
  onClicks(signal, { "download-dimacs": () => reporting(signal, download) });
  await showLive();
}

/** @type {(constraint: Constraint) => import("./graph.js").State} */
function stateOf({ rule, between: [i, j] }) {
  const forbidden = rule === "diagonal" ? j - i : 0;
  const gaps = assignment[i - 1].flatMap((row) => assignment[j - 1].map((other) => Math.abs(row - other)));
  if (gaps.length === 0) return "open";
  return gaps.includes(forbidden) ? "broken" : "holds";
}

/** @param {Constraint[]} constraints */
function showConstraints(constraints) {
  const judged = constraints.map((constraint) => ({ ...constraint, state: stateOf(constraint) }));
  const tally = ["holds", "broken", "open"].map((kind) => judged.filter(({ state }) => state === kind).length);
  // Two pieces in one column break no constraint: they are no assignment at all.
  const doubled = assignment.flatMap((rows, column) => (rows.length > 1 ? [`${puzzle.letter}${column + 1} has ${rows.length} values`] : []));
  const counts = `${judged.length} constraints: ${tally[0]} hold, ${tally[1]} broken, ${tally[2]} open`;
  byId("tally").textContent = doubled.length ? `Broken: ${doubled.join(", ")}, but a variable takes one. ${counts}` : counts;
  byId("constraints").replaceChildren(...doubled.map((text) => html("li", { class: "broken" }, text)), ...judged.map(({ state, text }) => html("li", { class: state }, text)));
  byId("graph").replaceChildren(graph(assignment, judged));
}

/** @param {FormulaSize} size */
function showSize({ variables, clauses, rules }) {
  /** @type {(name: string, ...amounts: number[]) => HTMLElement} */
  const row = (name, ...amounts) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...amounts.map((amount) => html("td", {}, grouped(amount))));
  const squares = rules.reduce((left, rule) => left - rule.variables, variables);
  const perRule = rules.map((rule) => row(wordsAsShown(rule.rule), rule.variables, rule.clauses));
  byId("rule-sizes").replaceChildren(row("the squares", squares, 0), ...perRule);
  byId("formula-size").replaceChildren(row("Total", variables, clauses));
}
