// Formulation: the textbook's constraints under the current assignment, beside the SAT formula.

import { letter, settings } from "./address.js";
import { ask, post } from "./api.js";
import { assignment } from "./board.js";
import { byId, grouped, html, inputById, onClicks } from "./dom.js";
import { save } from "./download.js";
import { graph } from "./graph.js";
import { reporting } from "./message.js";
import { wordsAsShown } from "./transpose.js";

/** @import { Constraint, FormulaSize } from "./api.js" */

/** @param {AbortSignal} signal */
export async function startFormulation(signal) {
  const request = { amo: settings.amo };
  const { constraints, encodings, stats } = await ask("formula", request, signal);
  if (!byId("amo").children.length) byId("amo").append(...encodings.map((name) => html("option", {}, name)));
  inputById("amo").value = settings.amo;
  const size = Number(settings.size);
  byId("variables").textContent = `${letter()}1 … ${letter()}${size}, the row of each column's piece`;
  byId("domains").textContent = `1 … ${size}`;
  showSize(stats);

  const showLive = () => assignment.length === size && showConstraints(constraints);
  byId("board").addEventListener("drawn", showLive, { signal });
  showLive();
  const download = async () =>
    save(await (await post("dimacs", request, signal)).blob(), `${settings.puzzle}-${size}.cnf`);
  onClicks(signal, { "download-dimacs": () => reporting(signal, download) });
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
  byId("tally").textContent =
    `${judged.length} constraints: ${tally[0]} hold, ${tally[1]} broken, ${tally[2]} open`;
  byId("constraints").replaceChildren(...judged.map(({ state, text }) => html("li", { class: state }, text)));
  byId("graph").replaceChildren(graph(assignment, judged));
}

/** @param {FormulaSize} size */
function showSize({ variables, clauses, rules }) {
  /** @type {(name: string, ...amounts: number[]) => HTMLElement} */
  const row = (name, ...amounts) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...amounts.map((amount) => html("td", {}, grouped(amount))));
  const squares = rules.reduce((left, rule) => left - rule.variables, variables);
  const perRule = rules.map((rule) => row(wordsAsShown(rule.rule), rule.variables, rule.clauses));
  byId("rules").replaceChildren(row("the squares", squares, 0), ...perRule);
  byId("formula-size").replaceChildren(row("Total", variables, clauses));
}
