// What a solver holds at one step: a SAT solver's trail, clause at work and learnt clauses, or the
// rules that a local search has yet to mend.

import { ask } from "./api.js";
import { picture } from "./board.js";
import { byId, grouped, html } from "./dom.js";
import { asShown, wordsAsShown } from "./transpose.js";

/** @import { Assigned, Step } from "./api.js" */

/** A graph shrinks to fit its box, but not below this part of its size. */
const LEGIBLE = 0.6;

/** @type {(literal: { text: string, value: boolean | null }) => HTMLElement} */
const literalChip = ({ text, value }) => html("li", { class: `is-${value}`, title: value === null ? "open" : String(value) }, wordsAsShown(text));

/** @type {(rule: { text: string, conflicts: number, weight: number }) => HTMLElement} */
const brokenRule = ({ text, conflicts, weight }) => html("li", {}, html("b", {}, `${conflicts} × `), wordsAsShown(text), weight > 1 ? html("b", {}, ` (weighs ${weight})`) : "");

/**
 * One level of the trail. What its decision forced is folded away, unless it is the last.
 * @type {(level: Assigned[], isLast: boolean) => HTMLElement}
 */
function trailLevel(level, isLast) {
  const [{ level: number, decided, text }] = level;
  const forced = level.slice(Number(decided)).map((entry) => html("li", {}, wordsAsShown(entry.text)));
  const name = html("span", { class: decided ? "decided" : "" }, decided ? wordsAsShown(text) : "before any decision");
  const summary = html("summary", {}, `${number} `, name, html("small", {}, ` +${forced.length}`));
  return html("li", {}, html("details", isLast ? { open: "" } : {}, summary, html("ul", {}, ...forced)));
}

/**
 * @param {Step | undefined} step None before the first.
 * @param {AbortSignal} signal
 */
export async function showSolver(step, signal) {
  const { trail = [], at_work: atWork = [], rule = "", learnt = [], learnt_count: total = 0, graph, broken = [] } = step ?? {};
  const stage = graph && (await ask("picture", { drawing: asShown(graph), width: byId("implications").clientWidth }, signal));
  const levels = [...Map.groupBy(trail, ({ level }) => level).values()];
  byId("trail").replaceChildren(...levels.map((level) => trailLevel(level, level === levels.at(-1))));
  const newest = /** @type {HTMLElement | null} */ (byId("trail").lastElementChild);
  byId("trail").scrollTop = (newest?.offsetTop ?? 0) - 0.75 * byId("trail").clientHeight;
  byId("clause").replaceChildren(...atWork.map(literalChip));
  byId("rule").textContent = rule && `${step?.kind === "conflict" ? "Broken rule" : "Rule"}: ${wordsAsShown(rule)}`;
  byId("learnt").replaceChildren(...learnt.toReversed().map(({ text }) => html("li", {}, wordsAsShown(text))));
  byId("learnt-count").textContent = total > learnt.length ? `the last ${learnt.length} of ${grouped(total)}` : String(total);
  byId("broken").replaceChildren(...broken.map(brokenRule));
  showGraph(stage && picture(stage.svg));
}

/** @param {HTMLElement | undefined} graph */
function showGraph(graph) {
  const box = byId("implications");
  box.replaceChildren(...(graph ? [graph] : []));
  if (!graph) return;
  const [width, height] = ["width", "height"].map((side) => Number(graph.getAttribute(side)));
  const scale = Math.max(LEGIBLE, Math.min(1.4, box.clientWidth / width, box.clientHeight / height));
  Object.assign(graph.style, { width: `${Math.floor(scale * width)}px`, height: `${Math.floor(scale * height)}px` });
  // The conflict is at the right, half way down.
  box.scrollTo(box.scrollWidth, (box.scrollHeight - box.clientHeight) / 2);
}
