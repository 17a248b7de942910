// The fields, made from the list of puzzles. Each named element mirrors the setting of its name.

import { change, fieldsOf, isSetAside, puzzle, settings } from "./address.js";
import { catalogue, textOf } from "./api.js";
import { byId, html } from "./dom.js";
import { reporting } from "./message.js";
import { TableEditor } from "./table.js";

/** @import { Field, Puzzle } from "./api.js" */
/** @import { Settings } from "./address.js" */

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
/**
 * What Undo returns to, for each time that an example, a paste or a file replaced the input.
 * @type {Settings[]}
 */
let replaced = [];

/** Says what is wrong with a number, which the server would be slower to do and less exact about. */
export function numberFault() {
  const wrong = puzzle.fields.find(({ name, look, most }, place) => {
    const value = settings[name].trim();
    if (look !== "number" || (place > 0 && !value)) return false;
    return !/^\d+$/.test(value) || Number(value) < 1 || Number(value) > most;
  });
  return wrong && `${wrong.label} must be a whole number from 1 to ${wrong.most} here. The command line goes further.`;
}

/**
 * Replaces some of the input, in a way that can be undone.
 * @param {Settings} changes
 */
export function replace(changes) {
  replaced.push({ ...fieldsOf(settings), placed: settings.placed });
  change({ placed: "", ...changes }, { remember: true });
}

export function showForm() {
  if (built !== puzzle) build();
  byId("undo").hidden = !replaced.length;
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.body.querySelectorAll("[name]"))) {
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
  [built, tables, replaced] = [puzzle, [], []];
  /** @type {(prominent: boolean) => HTMLElement[]} */
  const controls = (prominent) => puzzle.fields.filter((field) => field.prominent === prominent).map(control);
  byId("fields").replaceChildren(...controls(true));
  byId("more-fields").replaceChildren(...controls(false));
  byId("more").hidden = !byId("more-fields").children.length;
  byId("summary").textContent = `${puzzle.summary}.`;
  byId("engine").replaceChildren(...puzzle.searches.map((name) => html("option", { value: name }, ENGINE_NAMES[name] ?? name)));
  const examples = puzzle.examples.length > 1 ? puzzle.examples : [];
  const buttons = examples.map(({ name, values }) => {
    const button = html("button", {}, name);
    button.addEventListener("click", () => replace(fieldsOf(values)));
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
      return html("label", {}, label, html("input", { ...common, type: "number", min: 1, max: field.most }));
    case "choice": {
      const isPreset = puzzle.examples[0]?.values[name];
      const choices = [...(isPreset ? [] : [["", "default"]]), ...field.choices];
      const options = choices.map(([value, text]) => html("option", { value }, text));
      return html("label", { class: "grow" }, label, html("select", common, ...options));
    }
    case "word":
      return html("label", {}, label, html("input", { ...common, placeholder: /^[A-Z]*$/.test(placeholder) ? "" : placeholder }));
  }
  const text = html("textarea", { ...common, rows: look === "lines" && field === puzzle.fields[0] ? 9 : 3, wrap: "off", "aria-label": label });
  const heading = html("div", { class: "heading" }, html("span", {}, label), opener(field));
  if (look === "lines") return html("div", { class: "wide" }, heading, text);
  const table = new TableEditor(field, replace);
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
      if (read) replace({ [name]: read.text });
    }),
  );
  return html("span", {}, note, html("label", { class: "file" }, "Open a file", input));
}

byId("puzzles").append(
  ...catalogue.puzzles.map(({ name, title }) => html("label", {}, html("input", { type: "radio", name: "puzzle", value: name }), title)),
);
for (const list of document.querySelectorAll("[name=amo]")) {
  list.append(...catalogue.encodings.map((name) => html("option", {}, name)));
}
byId("undo").addEventListener("click", () => change(replaced.pop() ?? {}, { remember: true }));

document.body.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (!field.name) return;
  const tick = field.checked ? "1" : "";
  // Moves belong to the grid that they were made on. A board that only grows or shrinks keeps them.
  /** @type {Settings} */
  const moves = field.name === puzzle.fields[0].name && field.type !== "number" ? { placed: "" } : {};
  change({ ...moves, [field.name]: field.type === "checkbox" ? tick : field.value });
});
