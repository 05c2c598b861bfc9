// One agent's mind: its needs, what it sees and remembers, and what the policy makes of that.

import { el, figure, setText } from "../../ui/dom.js";
import { heading } from "../../ui/text.js";
import { Gauges } from "./gauges.js";
import { COATS } from "./scene/models.js";

/** @import { Report } from "../../runtime/session.js" */

export const INSPECT = "Agent";
const CELL_PIXELS = 16;
// Remembered places may lie this many cells beyond the view.
const MARGIN = 3;

/** The pictures of the view that are drawn, back to front, and the share of a cell they fill. */
/** @type {[string, string, number][]} */
const LAYERS = [
  ["water", "#3d9fd0", 1],
  ["grass", "#8cc45e", 1],
  ["forest", "#4f8f4a", 1],
  ["mountain", "#8b8786", 1],
  ["berries", "#d92f57", 0.3],
  ["home", "#f5b82e", 1],
  ["prey", "#fff4e2", 0.65],
  ["agents", "#6b3fd4", 0.75],
  ["wolves", "#14161c", 0.95],
];
/** @type {Record<string, string>} */
const MEMORIES = { food: "#ff9db3", water: "#c4f1ff", danger: "#ff5c33" };

export class Inspector {
  #scenery;
  #name = el("h2");
  #summary = el("p", { class: "quiet" });
  #value = el("p", { class: "quiet" });
  #map = el("canvas", { class: "mind", role: "img", "aria-label": "Its view and its memories" });
  #needs;
  #chances;

  /** @param {any} scenery @param {() => void} selectNext */
  constructor(scenery, selectNext) {
    this.#scenery = scenery;
    this.#needs = new Gauges(scenery.needs);
    this.#chances = new Gauges(scenery.actions);
    this.#map.width = this.#map.height = CELL_PIXELS * (scenery.view + 2 * MARGIN);
    const next = el("button", { class: "outline", onclick: selectNext }, "Next agent");
    const key = "Rings are remembered food (pink), water (blue) and wolves (orange). They fade.";
    this.element = el(
      "div",
      { class: "stack" },
      el("div", { class: "spread" }, this.#name, next),
      ...[this.#summary, this.#needs.element],
      heading("What it will do", "The policy's chance of each action. A dash is a masked one."),
      ...[this.#chances.element, this.#value],
      heading("What it sees and remembers", key),
      this.#map,
    );
  }

  /** @param {Report} report */
  report({ details: { agent, names } }) {
    if (!agent) return;
    const { needs, full, fates } = this.#scenery;
    const fate = fates[agent.fate];
    const state =
      { living: "Alive for", survived: "Lived all" }[String(fate)] ?? `Died of ${fate} after`;
    const food = `Berries ${agent.berries}, meat ${agent.meat}, stored ${agent.store}.`;
    setText(this.#name, names[agent.id]);
    setText(this.#summary, `${state} ${agent.age} ticks. ${food}`);
    setText(this.#value, `Value ${figure(agent.value)}: the reward it expects from here on.`);
    /** @type {string[]} */ (needs).forEach((need, index) => {
      this.#needs.set(index, agent[need] / full, figure(agent[need], 0));
    });
    /** @type {number[]} */ (agent.chances).forEach((chance, index) => {
      this.#chances.set(index, chance, figure(agent.allowed[index] ? 100 * chance : null, 0, "%"));
    });
    this.#drawMind(agent);
  }

  /** @param {any} agent */
  #drawMind(agent) {
    const { view, channels } = this.#scenery;
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#map.getContext("2d"));
    const sight = (view - 1) / 2;
    /** A circle, so many cells from the agent.
     * @param {number} dx @param {number} dy @param {number} size */
    const circle = (dx, dy, size) => {
      pen.beginPath();
      pen.arc(dx, dy, size / 2, 0, 2 * Math.PI);
    };
    pen.reset();
    pen.translate(this.#map.width / 2, this.#map.height / 2);
    pen.scale(CELL_PIXELS, CELL_PIXELS);
    for (const [channel, colour, size] of LAYERS) {
      pen.fillStyle = colour;
      for (const cell of agent.view[channels.indexOf(channel)]) {
        const [dx, dy] = [(cell % view) - sight, Math.floor(cell / view) - sight];
        circle(dx, dy, size);
        if (size < 1) pen.fill();
        else pen.fillRect(dx - 0.5, dy - 0.5, 1, 1);
      }
    }
    pen.lineWidth = 0.18;
    const reach = sight + MARGIN - 1;
    const near = (/** @type {number} */ offset) => Math.min(Math.max(offset, -reach), reach);
    for (const { kind, x, y, strength } of agent.memories) {
      pen.globalAlpha = strength;
      pen.strokeStyle = MEMORIES[kind];
      circle(near(x - agent.x), near(y - agent.y), 1.1);
      pen.stroke();
    }
    Object.assign(pen, { globalAlpha: 1, fillStyle: COATS[agent.id], strokeStyle: "white" });
    circle(0, 0, 0.9);
    pen.fill();
    pen.stroke();
  }
}
