// A list as an editable table. The setting stays the list's text, with the user's own columns: the
// server splits it into cells, and each edit joins them again.

import { change, puzzle, settings } from "./address.js";
import { Refusal, ask } from "./api.js";
import { html } from "./dom.js";
import { reporting } from "./message.js";
import { cellsOf, isCells, isWholeList } from "./paste.js";

/** @import { Cell, Field, Table } from "./api.js" */
/** @import { Settings } from "./address.js" */

const RETRY_MS = 1000;
const NUMBER_TITLES = /^(length|width|height|thickness|copies|qty|quantity|count|value|cost|price)\b/i;

/** @type {Cell | undefined} */
let fault;

/**
 * Marks the cell that an error is about, or its whole row.
 * @param {Cell | undefined} cell
 * @param {boolean} reveals Whether the table scrolls to it, unless the user is typing there.
 */
export function markFault(cell, reveals = !fault) {
  fault = cell;
  for (const input of document.querySelectorAll(".table [aria-invalid]")) input.removeAttribute("aria-invalid");
  const row = cell && document.querySelectorAll(`#table-${cell.field} tr.filled`)[cell.row];
  const inputs = [...(row?.querySelectorAll("input") ?? [])].filter((_, column) => (cell?.column ?? column) === column);
  for (const input of inputs) input.ariaInvalid = "true";
  const scroll = row?.closest(".scroll");
  if (reveals && row && scroll && !scroll.contains(document.activeElement)) scroll.scrollTop = /** @type {HTMLElement} */ (row).offsetTop - scroll.clientHeight / 2;
}

/** @type {(cells: string[]) => boolean} */
const isFilled = (cells) => cells.some((cell) => cell?.trim());

export class TableEditor {
  element = html("div", { class: "table" });
  /** @type {Table | undefined} */
  #table;
  /**
   * The text that the cells stand for.
   * @type {string | undefined}
   */
  #text;
  #field;

  /** @param {Field} field */
  constructor(field) {
    this.#field = field;
    this.element.id = `table-${field.name}`;
    this.element.addEventListener("paste", (event) => void reporting(undefined, () => this.#paste(event)));
  }

  /** Follows the setting, unless the change came from here. */
  show() {
    const text = settings[this.#field.name];
    if (text === this.#text) return;
    this.#text = text;
    // Cells of the old text must not be edited back over the new.
    const focused = this.element.contains(document.activeElement) ? document.activeElement?.getAttribute("data-at") : undefined;
    this.element.inert = true;
    this.#split(text).then(
      (table) => {
        if (text !== this.#text) return;
        this.#table = table;
        this.#draw(focused);
      },
      () => {
        // The server may come back.
        this.#text = undefined;
        setTimeout(() => this.element.isConnected && this.show(), RETRY_MS);
      },
    );
  }

  /** @type {(text: string) => Promise<Table | undefined>} */
  #split(text) {
    return ask("table", { kind: puzzle.name, field: this.#field.name, text }).catch((error) => {
      if (error instanceof Refusal) return undefined;
      throw error;
    });
  }

  /** @param {string | null} [focused] The row and the column of the cell that gets the focus. */
  #draw(focused) {
    const table = this.#table;
    this.element.inert = false;
    if (!table) {
      this.element.parentElement?.querySelector("details")?.setAttribute("open", "");
      return this.element.replaceChildren(html("p", {}, "The table comes back once the text below can be read."));
    }
    /** @type {(text: string, attributes: import("./dom.js").Attributes, action: () => void) => HTMLElement} */
    const button = (text, attributes, action) => Object.assign(html("button", attributes, text), { onclick: action });
    const rows = table.rows.map((_, row) => {
      const remove = button("×", { "aria-label": `Remove row ${row + 1}` }, () => {
        table.rows.splice(row, 1);
        change(this.#joined(table));
        this.#draw();
      });
      return html("tr", {}, html("th", { scope: "row" }), ...this.#inputs(table, row), html("td", {}, remove));
    });
    const addRow = button("Add a row", {}, () => this.#draw(`${table.rows.push([]) - 1},0`));
    const spare = table.spare.filter((title) => rows.length && !table.header.includes(title));
    const addColumns = spare.map((title) => button(`Add ${title}`, {}, () => this.#draw(`0,${table.header.push(title) - 1}`)));
    const head = html("thead", {}, html("tr", {}, html("th"), ...this.#inputs(table, -1), html("td")));
    const [scroll, before] = [html("div", { class: "scroll" }, html("table", {}, head, html("tbody", {}, ...rows))), this.element.querySelector(".scroll")];
    const place = { top: before?.scrollTop, left: before?.scrollLeft };
    this.element.replaceChildren(...(rows.length ? [scroll] : []), html("div", { class: "buttons" }, addRow, ...addColumns));
    scroll.scrollTo(place);
    /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-at="${focused}"]`))?.focus();
    this.#number(table);
    markFault(fault, !before);
  }

  /**
   * The cells of a row; of the header, for -1.
   * @type {(table: Table, row: number) => HTMLElement[]}
   */
  #inputs(table, row) {
    const cells = table.rows[row] ?? table.header;
    return table.header.map((title, column) => {
      const label = row < 0 ? `Column ${column + 1}` : `${title} ${row + 1}`;
      const size = Math.max(4, title.length - 1, ...table.rows.map((other) => Math.min(16, other[column]?.length ?? 0)));
      // A phone's digits have no fraction, unit or `any`, so a cell that holds one keeps all keys.
      const inputmode = row >= 0 && NUMBER_TITLES.test(title) && /^[\d.,]*$/.test(cells[column] ?? "") ? "decimal" : "text";
      const attributes = { value: cells[column] ?? "", size, inputmode, "aria-label": label, "data-at": `${row},${column}`, spellcheck: "false" };
      const input = /** @type {HTMLInputElement} */ (html("input", attributes));
      input.addEventListener("input", () => {
        cells[column] = input.value;
        this.#number(table);
        change(this.#joined(table), input);
      });
      return html(row < 0 ? "th" : "td", {}, input);
    });
  }

  /**
   * Empty rows are not sent, so they get no number.
   * @param {Table} table
   */
  #number({ rows }) {
    let number = 0;
    this.element.querySelectorAll("tbody tr").forEach((row, index) => {
      row.children[0].textContent = row.classList.toggle("filled", isFilled(rows[index])) ? String(++number) : "";
    });
  }

  /** @type {(table: Table) => Settings} */
  #joined({ preamble, delimiter, header, needed, rows }) {
    /** @type {(cell?: string) => string} */
    const quoted = (cell = "") => (/[",;|\t\n#]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const filled = rows.filter(isFilled);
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
    if (!table || !isCells(text)) return;
    event.preventDefault();
    const at = /** @type {HTMLElement} */ (event.target).dataset.at;
    const [top, left] = at?.split(",").map(Number) ?? [table.rows.length, 0];
    if (isWholeList(text, await this.#split(text), left)) return change({ [this.#field.name]: text });
    for (const [down, pasted] of cellsOf(text).entries()) {
      const cells = top + down < 0 ? table.header : (table.rows[top + down] ??= []);
      pasted.forEach((cell, across) => (cells[left + across] = cell));
      while (table.header.length < cells.length) table.header.push("");
    }
    change(this.#joined(table));
    this.#draw(at);
  }
}
