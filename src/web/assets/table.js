// A list as an editable table. The setting stays the list's text, with the user's own columns: the
// server splits it into cells, and each edit joins them again.

import { change, puzzle, settings } from "./address.js";
import { Refusal, ask } from "./api.js";
import { html } from "./dom.js";
import { reporting } from "./message.js";
import { cellsOf, isWholeList } from "./paste.js";

/** @import { Field, Table } from "./api.js" */
/** @import { Settings } from "./address.js" */

export class TableEditor {
  element = html("div", { class: "editor" });
  /** @type {Table | undefined} */
  #table;
  /**
   * The text that the cells stand for.
   * @type {string | undefined}
   */
  #text;
  #field;
  #replace;

  /**
   * @param {Field} field
   * @param {(changes: Settings) => void} replace Changes settings in a way that can be undone.
   */
  constructor(field, replace) {
    this.#field = field;
    this.#replace = replace;
    this.element.id = `table-${field.name}`;
    this.element.addEventListener("paste", (event) => void reporting(undefined, () => this.#paste(event)));
  }

  /** Follows the setting, unless the change came from here. */
  show() {
    const text = settings[this.#field.name];
    if (text === this.#text) return;
    this.#text = text;
    // Cells of the old text must not be edited back over the new.
    this.element.inert = true;
    void reporting(undefined, async () => {
      const table = await this.#split(text).catch((error) => {
        this.#text = undefined;
        throw error;
      });
      if (text !== this.#text) return;
      this.#table = table;
      this.#draw();
    });
  }

  /** @type {(text: string) => Promise<Table | undefined>} */
  #split(text) {
    return ask("table", { kind: puzzle.name, field: this.#field.name, text }).catch((error) => {
      if (error instanceof Refusal) return undefined;
      throw error;
    });
  }

  #draw() {
    const table = this.#table;
    this.element.inert = false;
    if (!table) {
      this.element.parentElement?.querySelector("details")?.setAttribute("open", "");
      return this.element.replaceChildren(html("p", {}, "The table comes back once the text below can be read."));
    }
    /** @type {(cells: string[], row: number) => HTMLElement[]} */
    const inputs = (cells, row) =>
      table.header.map((title, column) => {
        const label = row < 0 ? `Column ${column + 1}` : `${title} ${row + 1}`;
        const size = Math.max(4, title.length - 1, ...table.rows.map((other) => Math.min(16, other[column]?.length ?? 0)));
        const attributes = { value: cells[column] ?? "", size, "aria-label": label, "data-at": `${row},${column}`, spellcheck: "false" };
        const input = /** @type {HTMLInputElement} */ (html("input", attributes));
        input.addEventListener("input", () => {
          cells[column] = input.value;
          change(this.#joined(table));
        });
        return html(row < 0 ? "th" : "td", {}, input);
      });
    const rows = table.rows.map((cells, row) => {
      const remove = html("button", { "aria-label": `Remove row ${row + 1}` }, "×");
      remove.addEventListener("click", () => {
        table.rows.splice(row, 1);
        this.#replace(this.#joined(table));
        this.#draw();
      });
      return html("tr", {}, ...inputs(cells, row), html("td", {}, remove));
    });
    const add = html("button", {}, "Add a row");
    add.addEventListener("click", () => {
      const row = table.rows.push([]) - 1;
      this.#draw();
      /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-at="${row},0"]`))?.focus();
    });
    const grid = html("table", {}, html("thead", {}, html("tr", {}, ...inputs(table.header, -1))), html("tbody", {}, ...rows));
    this.element.replaceChildren(...(rows.length ? [html("div", { class: "scroll" }, grid)] : []), add);
  }

  /** @type {(table: Table) => Settings} */
  #joined({ preamble, delimiter, header, needed, rows }) {
    /** @type {(cell?: string) => string} */
    const quoted = (cell = "") => (/[",;|\t\n#]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const filled = rows.filter((cells) => cells.some((cell) => cell?.trim()));
    const length = Math.max(needed, ...filled.map((cells) => cells.findLastIndex((cell) => cell?.trim()) + 1));
    const lines = [header, ...filled].map((cells) => Array.from({ length }, (_, column) => quoted(cells[column])).join(delimiter));
    this.#text = filled.length ? `${preamble}${lines.join("\n")}\n` : preamble;
    return { [this.#field.name]: this.#text };
  }

  /**
   * A whole list takes the place of this one. Bare cells from a spreadsheet spread from the caret.
   * @param {ClipboardEvent} event
   */
  async #paste(event) {
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n").replace(/\n$/, "") ?? "";
    const table = this.#table;
    if (!table || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    const at = /** @type {HTMLElement} */ (event.target).dataset.at;
    const [top, left] = at?.split(",").map(Number) ?? [table.rows.length, 0];
    if (isWholeList(text, await this.#split(text), left)) return this.#replace({ [this.#field.name]: text });
    for (const [down, pasted] of cellsOf(text).entries()) {
      const cells = top + down < 0 ? table.header : (table.rows[top + down] ??= []);
      pasted.forEach((cell, across) => (cells[left + across] = cell));
      while (table.header.length < cells.length) table.header.push("");
    }
    this.#replace(this.#joined(table));
    this.#draw();
  }
}
