// A line chart of columns of the run's history.

import uPlot from "uplot";
import { el } from "./dom.js";

/**
 * @import { History } from "../runtime/session.js"
 *
 * @typedef {object} Plan
 * @property {string} label What the chart shows, for those who cannot see it.
 * @property {string} x The column along the bottom.
 * @property {string} xLabel
 * @property {{key: string, label: string, colour: string, dashed?: boolean}[]} lines
 * @property {[string, string]} [band] Columns of the first line's lower and upper bounds.
 * @property {number} [level] A value to draw a line at, and to keep in view.
 * @property {{key: string, labels: string[]}} [marks] A column whose changes are marked.
 * @property {(value: number) => string} [format] How to write the values up the side.
 * @property {number} [last] Show only so many of the newest rows.
 */

/** The same in every world: what has learned, and what it is measured against. */
export const LEARNER = "#8ff0d8";
export const BASELINE = "#c9d6dc";

const HEIGHT = 150;
const INK = "#a9c7d2";
const FAINT = "#ffffff1c";
const FONT = "11px Figtree, sans-serif";
const AXIS = { stroke: INK, font: FONT, ticks: { show: false }, gap: 4 };

export class Chart {
  #plan;
  #holder;
  /** @type {uPlot | null} */
  #plot = null;
  /** @type {(number | null)[]} */
  #marked = [];
  #observer = new ResizeObserver(() => this.#fit());

  /** @param {Plan} plan */
  constructor(plan) {
    this.#plan = plan;
    this.#holder = el("div", { class: "plot", role: "img", "aria-label": plan.label });
    const keys = plan.lines.map(({ label, colour, dashed }) => {
      return el("span", { class: dashed ? "key dashed" : "key", style: `--c: ${colour}` }, label);
    });
    const caption = el("figcaption", {}, ...keys, el("span", { class: "across" }, plan.xLabel));
    this.element = el("figure", { class: "chart" }, this.#holder, caption);
    this.#observer.observe(this.#holder);
  }

  /** @param {History} history */
  plot(history) {
    const { x, lines, band = [], marks, last = Infinity } = this.#plan;
    const column = (/** @type {string} */ key) => history[key].slice(-last);
    const columns = [x, ...lines.map(({ key }) => key), ...band].map(column);
    const data = /** @type {uPlot.AlignedData} */ (columns);
    this.#marked = marks ? column(marks.key) : [];
    if (this.#plot) this.#plot.setData(data);
    else this.#plot = new uPlot(this.#options(), data, this.#holder);
  }

  dispose() {
    this.#observer.disconnect();
    this.#plot?.destroy();
  }

  #fit() {
    const width = this.#holder.clientWidth;
    if (width) this.#plot?.setSize({ width, height: HEIGHT });
  }

  /** @returns {uPlot.Options} */
  #options() {
    const { lines, band, level = 0, format } = this.#plan;
    /** @type {uPlot.Axis} */
    const written = format ? { values: (_, values) => values.map(format) } : {};
    const points = { show: false };
    const drawn = lines.map(({ colour, dashed }) => {
      return { stroke: colour, width: 2, dash: dashed ? [5, 4] : [], points };
    });
    const bounds = (band ?? []).map(() => ({ stroke: "transparent", points }));
    const fill = `${lines[0].colour}33`;
    return {
      width: this.#holder.clientWidth,
      height: HEIGHT,
      padding: [8, 18, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      series: [{}, ...drawn, ...bounds],
      bands: band ? [{ series: [lines.length + 2, lines.length + 1], fill }] : [],
      scales: {
        x: { time: false, range: (_, low, high) => [low ?? 0, Math.max(high, low + 20)] },
        y: { range: (_, low, high) => padded(Math.min(low ?? level, level), high, level) },
      },
      axes: [
        { ...AXIS, size: 22, grid: { show: false } },
        { ...AXIS, ...written, size: 38, space: 26, grid: { stroke: FAINT, width: 1 } },
      ],
      hooks: { drawAxes: [(plot) => this.#drawGuides(plot)] },
    };
  }

  /** @param {uPlot} plot */
  #drawGuides(plot) {
    const { ctx: pen, bbox: box } = plot;
    const { level, marks } = this.#plan;
    const pixel = devicePixelRatio;
    pen.save();
    pen.fillStyle = INK;
    if (level) pen.fillRect(box.left, plot.valToPos(level, "y", true), box.width, pixel);
    pen.font = `${10 * pixel}px Figtree, sans-serif`;
    pen.textAlign = "left";
    pen.textBaseline = "top";
    let count = 0;
    this.#marked.forEach((value, row) => {
      if (row === 0 || value === this.#marked[row - 1]) return;
      const x = plot.valToPos(plot.data[0][row - 1], "x", true);
      const label = marks?.labels[value ?? 0] ?? "";
      const furthest = box.left + box.width - pen.measureText(label).width;
      pen.fillRect(x, box.top, pixel / 2, box.height);
      pen.fillText(label, Math.min(x + 3 * pixel, furthest), box.top + (count++ % 3) * 11 * pixel);
    });
    pen.restore();
  }
}

/**
 * @param {number} low @param {number | null} high @param {number} level
 * @returns {[number, number]}
 */
function padded(low, high, level) {
  const top = Math.max(high ?? level + 1, level);
  const room = 0.15 * (top - low) || 1;
  return [low === 0 ? 0 : low - room, top + room];
}
