// The fields, made from the list of puzzles. Each named element mirrors the setting of its name.

import { change, fieldsOf, goThroughHistory, inTurn, isSetAside, puzzle, settings } from "./address.js";
import { textOf } from "./api.js";
import { byId, html, inputById } from "./dom.js";
import { reporting } from "./message.js";
import { TableEditor } from "./table.js";

/** @import { Field, Puzzle } from "./api.js" */

/** @type {Record<string, string | undefined>} */
export const ENGINE_NAMES = {
  backtracking: "Backtracking",
  "forward-checking": "Forward checking",
  mrv: "MRV",
  "arc-consistency": "Arc consistency",
  "min-conflicts": "Min-conflicts",
  "exact-cover": "Exact cover",
  sat: "SAT",
};

/** @type {Puzzle | undefined} */
let built;
/** @type {TableEditor[]} */
let tables = [];

/** Says what is wrong with a number, which the server would be slower to do and less exact about. */
export function numberFault() {
  const wrong = puzzle.fields.find(({ name, look, most }, place) => {
    const value = settings[name].trim();
    if (look !== "number" || (place > 0 && !value)) return false;
    return !/^\d+$/.test(value) || Number(value) < 1 || Number(value) > most;
  });
  return wrong && `${wrong.label} must be a whole number from 1 to ${wrong.most} here. The command line goes further.`;
}

export function showForm() {
  if (built !== puzzle) build();
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.body.querySelectorAll("[name]:not([name=tool])"))) {
    const value = settings[field.name];
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value !== "";
    // Writing the same text would move the caret.
    else if (field.value !== value) field.value = value;
  }
  for (const field of puzzle.fields.filter(({ unless }) => unless)) {
    document.querySelector(`[name=${field.name}]`)?.parentElement?.toggleAttribute("hidden", isSetAside(field));
  }
  // On a phone the tabs scroll sideways.
  const tab = document.querySelector("[name=mode]:checked")?.parentElement;
  requestAnimationFrame(() => tab?.parentElement?.scrollTo({ left: tab.offsetLeft - innerWidth / 3 }));
  for (const table of tables) table.show();
}

function build() {
  [built, tables] = [puzzle, []];
  /** @type {(prominent: boolean) => HTMLElement[]} */
  const controls = (prominent) => puzzle.fields.filter((field) => field.prominent === prominent).map(control);
  byId("fields").replaceChildren(...controls(true));
  byId("more-fields").replaceChildren(...controls(false));
  byId("more").hidden = !byId("more-fields").children.length;
  byId("title").textContent = puzzle.title;
  byId("rules").textContent = `${puzzle.summary}.`;
  inputById("new-size").value = puzzle.new_size;
  byId("new-grade").replaceChildren(html("option", { value: "" }, "any"), ...puzzle.grades.map((grade) => html("option", {}, grade)));
  for (const list of document.querySelectorAll("[name=amo]")) list.replaceChildren(...puzzle.encodings.map((name) => html("option", {}, name)));
  byId("engine").replaceChildren(...puzzle.searches.map((name) => html("option", { value: name }, ENGINE_NAMES[name] ?? name)));
  const examples = puzzle.examples.length > 1 ? puzzle.examples : [];
  const buttons = examples.map(({ name, values }) => {
    const button = html("button", {}, name);
    button.addEventListener("click", () => change({ ...fieldsOf(values), placed: "" }));
    return button;
  });
  byId("examples").replaceChildren(...(buttons.length ? ["Examples:"] : []), ...buttons);
  for (const [place, mode] of puzzle.modes.entries()) {
    const tab = document.querySelector(`[name=mode][value=${mode}]`)?.parentElement;
    if (tab && tab.parentElement?.children[place] !== tab) tab.parentElement?.children[place].before(tab);
  }
}

/** @type {(field: Field) => HTMLElement} */
function control(field) {
  const { name, label, help, look, placeholder } = field;
  const common = { name, title: help, spellcheck: "false" };
  switch (look) {
    case "switch":
      return html("label", { class: "inline", title: help }, html("input", { name, type: "checkbox" }), label);
    case "number":
      return html("label", {}, label, html("input", { ...common, type: "number", inputmode: "numeric", min: 1, max: field.most }));
    case "choice": {
      const isPreset = puzzle.examples[0]?.values[name];
      const choices = [...(isPreset ? [] : [["", "default"]]), ...field.choices];
      const options = choices.map(([value, text]) => html("option", { value }, text));
      return html("label", { class: "grow" }, label, html("select", common, ...options));
    }
    case "word":
      return html("label", {}, label, html("input", { ...common, inputmode: placeholder.length === 1 ? "decimal" : "text", placeholder: /^[A-Z]*$/.test(placeholder) ? "" : placeholder }));
  }
  const text = html("textarea", { ...common, rows: look === "lines" && field === puzzle.fields[0] ? 9 : 3, wrap: "off", "aria-label": label });
  const heading = html("div", { class: "heading" }, html("span", {}, label), opener(field));
  if (look === "lines") return html("div", { class: "wide" }, heading, text);
  const table = new TableEditor(field);
  tables.push(table);
  return html("div", { class: "wide" }, heading, table.element, html("details", {}, html("summary", {}, "As text"), text));
}

/**
 * A button that fills a field from a file.
 * @param {Field} field
 */
function opener({ name }) {
  const input = /** @type {HTMLInputElement} */ (html("input", { type: "file", id: `file-${name}` }));
  const note = html("small");
  input.addEventListener("change", () =>
    reporting(undefined, async () => {
      const [file] = input.files ?? [];
      const read = file && (await textOf(file).finally(() => (input.value = "")));
      note.textContent = read?.note ?? "";
      if (read) change({ [name]: read.text, placed: "" });
    }),
  );
  return html("span", {}, note, html("label", { class: "file" }, "Open a file", input));
}

/**
 * Whether less than half of a text is left at its start and its end.
 * @type {(before: string, after: string) => boolean}
 */
function isReplaced(before, after) {
  /** @type {(place: (index: number) => number) => number} */
  const shared = (place) => before.split("").findIndex((_, index) => before.at(place(index)) !== after.at(place(index)));
  const [start, end] = [shared((index) => index), shared((index) => -1 - index)];
  return start >= 0 && end >= 0 && start + end < before.length / 2;
}

document.body.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (!field.name) return;
  const value = field.type === "checkbox" ? (field.checked ? "1" : "") : field.value;
  // A player's entries outlast a correction of the grid, but not another puzzle.
  const isNew = field.name === puzzle.fields[0].name && field.type !== "number" && isReplaced(settings[field.name], value);
  change({ ...(isNew && { placed: "" }), [field.name]: value }, field.matches("select, [type=checkbox]") ? undefined : field);
});

for (const way of /** @type {const} */ (["undo", "redo"])) {
  byId(way).addEventListener("click", () => inTurn(() => goThroughHistory(way)));
}
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // These fields are no part of the puzzle, and keep the browser's own Undo.
  if (event.target instanceof Element && event.target.closest("#gallery, #new-size")) return;
  event.preventDefault();
  void inTurn(() => goThroughHistory(key === "y" || event.shiftKey ? "redo" : "undo"));
});
