// A table of figures that change, some drawn as bars to either side of zero.

import { el, setText } from "./dom.js";

/**
 * @import { Report } from "../runtime/session.js"
 * @import { Part } from "./panel.js"
 *
 * @typedef {string | {text: string, share: number, colour?: string}} Cell
 *   A share, from -1 to 1, is drawn as a bar.
 * @typedef {{label: string, help?: string, cells: Cell[]}} Row
 */

export class Table {
  #body = el("tbody");
  #labels = "";

  /** @param {string[]} columns */
  constructor(columns) {
    const head = el("tr", {}, ...columns.map((column) => el("th", { scope: "col" }, column)));
    this.element = el("table", {}, el("thead", {}, head), this.#body);
  }

  /** @param {Row[]} rows */
  show(rows) {
    const labels = rows.map((row) => row.label).join();
    if (labels !== this.#labels) this.#body.replaceChildren(...rows.map(emptyRow));
    this.#labels = labels;
    rows.forEach(({ cells }, row) => {
      cells.forEach((cell, column) => {
        fill(this.#body.rows[row].cells[column + 1], cell);
      });
    });
  }
}

/**
 * A table that follows the run.
 * @param {string[]} columns @param {(report: Report) => Row[]} rows
 */
export function liveTable(columns, rows) {
  const table = new Table(columns);
  /** @type {Part} */
  const part = { element: table.element, report: (report) => table.show(rows(report)) };
  return part;
}

/** @param {Row} row */
function emptyRow({ label, help, cells }) {
  return el("tr", {}, el("th", { scope: "row", title: help }, label), ...cells.map(() => el("td")));
}

/** @param {HTMLElement} element @param {Cell} cell */
function fill(element, cell) {
  if (typeof cell === "string") return setText(element, cell);
  const end = 50 + 50 * Math.min(Math.max(cell.share, -1), 1);
  setText(element, cell.text);
  element.className = "meter";
  element.style.setProperty("--from", `${Math.min(end, 50)}%`);
  element.style.setProperty("--to", `${Math.max(end, 50)}%`);
  element.style.setProperty("--c", cell.colour ?? "var(--accent)");
}
