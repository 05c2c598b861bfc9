// Small grids of colour for the panel: the value map, and the rule's fields.

import { el, figure, setText } from "../../ui/dom.js";

/** @import { Report } from "../../runtime/session.js" */

/** Violet at 0, through blue, to aqua at 1. @param {number} share */
function heat(share) {
  return `oklch(${0.38 + 0.5 * share} 0.13 ${295 - 125 * share})`;
}

/** A square of cells, which are given from the bottom left, row by row. @param {number} side */
function squares(side) {
  const cells = Array.from({ length: side * side }, (_, index) => {
    const row = side - Math.floor(index / side);
    return el("i", { style: `grid-area: ${row} / ${1 + (index % side)}` });
  });
  return { cells, element: el("div", { class: "squares" }, ...cells) };
}

export class ValueMap {
  #squares;
  #knows = el("b");
  #range = el("span");

  /** @param {number} side */
  constructor(side) {
    this.#squares = squares(side);
    this.#squares.element.setAttribute("role", "img");
    this.#squares.element.setAttribute("aria-label", "Values by live share and changed share");
    const scale = `background: linear-gradient(90deg, ${[0, 0.5, 1].map(heat)})`;
    this.element = el(
      "figure",
      { class: "value-map" },
      el("span", { class: "quiet upward" }, "live share →"),
      this.#squares.element,
      el(
        "figcaption",
        { class: "quiet" },
        this.#knows,
        el("span", {}, "The ring is the current bin. Dark bins were never visited."),
        el("span", { class: "scale", style: scale }),
        this.#range,
      ),
      el("span", { class: "quiet rightward" }, "changed share →"),
    );
  }

  /** @param {Report} report */
  report({ metrics, details }) {
    /** @type {{values: number[], visits: number[], bin: number}} */
    const { values, visits, bin } = details.map;
    const low = Math.min(...values);
    const high = Math.max(...values);
    this.#squares.cells.forEach((cell, index) => {
      const share = high > low ? (values[index] - low) / (high - low) : 0.5;
      cell.style.background = visits[index] ? heat(share) : "";
      cell.title = `Value ${figure(values[index])}, visits ${visits[index]}`;
      cell.classList.toggle("current", index === bin && visits[index] > 0);
    });
    setText(this.#knows, `knows ${metrics.knows}/${values.length}`);
    setText(this.#range, `value ${figure(low, 1)} to ${figure(high, 1)}`);
  }
}

export class Fields {
  #maps;

  /** @param {{knobs: string[], field_side: number, field_reach: number[]}} scenery */
  constructor({ knobs, field_side: side, field_reach: reaches }) {
    this.#maps = knobs.map((name, knob) => {
      return { name, reach: reaches[knob], caption: el("figcaption"), ...squares(side) };
    });
    const figures = this.#maps.map(({ element, caption }) => el("figure", {}, element, caption));
    this.element = el("div", { class: "thirds quiet" }, ...figures);
  }

  /** @param {Report} report */
  report({ metrics, details }) {
    this.#maps.forEach(({ name, reach, caption, cells }, knob) => {
      /** @type {number[]} */
      const nodes = details.fields[knob].flat();
      cells.forEach((cell, index) => {
        cell.style.background = heat(0.5 + nodes[index] / (2 * reach));
      });
      const ends = [Math.min(...nodes), Math.max(...nodes)];
      setText(caption, `${name} ${ends.map((end) => figure(metrics[name] + end, 1)).join(" to ")}`);
    });
  }
}
