// Labelled bars that fill from the left.

import { el, setText, titled } from "../../ui/dom.js";

export class Gauges {
  /** @param {string[]} names */
  constructor(names) {
    this.rows = names.map((name) => el("div", { class: "gauge" }, titled(name), el("b")));
    this.element = el("div", { class: "gauges" }, ...this.rows);
  }

  /** @param {number} index @param {number} share @param {string} text */
  set(index, share, text) {
    this.rows[index].style.setProperty("--share", `${100 * share}%`);
    setText(/** @type {Node} */ (this.rows[index].lastChild), text);
  }
}
