// A board beside the lagoon: every weight, the exploration sizes, and the live check.

import { el, figure, setText } from "../../ui/dom.js";
import { colourOf } from "../../worlds/lagoon/portraits.js";

/**
 * @import { App } from "../../app.js"
 * @import { Report } from "../../runtime/session.js"
 * @import { LagoonScene } from "../../worlds/lagoon/scene/scene.js"
 * @import { Card } from "../overlay.js"
 *
 * @typedef {{name: string, label: string}} Ray
 */

/** @param {App} app @param {LagoonScene} scene @param {any} scenery @returns {Card} */
export function learningCard(app, scene, scenery) {
  /** @type {Ray[]} */
  const rays = scenery.species.filter((/** @type {any} */ species) => species.is_ray);
  const generation = el("h2");
  const habits = el("div");
  const ratio = el("strong");
  const interval = el("p");
  const check = el("div", { class: "film-check" }, el("p", {}, "Live check"), ratio, interval);
  const element = el("aside", { class: "film-learning film-card" }, generation, habits, check);
  return {
    element,
    enter() {
      const { width, height, quality } = app.stage;
      scene.resize(width, height, quality, { width: element.offsetLeft, height });
    },
    leave: () => app.fit(),
    update({ report }) {
      const { metrics } = report;
      setText(generation, `Generation ${metrics.generation}`);
      habits.replaceChildren(...rays.map((ray, kind) => habit(ray, kind, report)));
      const bounds = `95%: ${figure(metrics.ratio_low)} to ${figure(metrics.ratio_high)}`;
      const isKnown = metrics.ratio !== null;
      setText(ratio, isKnown ? `${figure(metrics.ratio, 2, "×")} untrained` : "No result yet");
      setText(interval, isKnown ? `plankton eaten; ${bounds}` : "plankton eaten");
    },
  };
}

/** One species' weights, as bars above and below zero.
 * @param {Ray} ray @param {number} kind @param {Report} report */
function habit({ name, label }, kind, { metrics, details }) {
  const bars = /** @type {number[]} */ (details.weights[kind]).map((weight) => {
    return el("i", { style: `--weight: ${weight / details.weight_limit}` });
  });
  const exploration = `exploration ${figure(metrics[`${name}_sigma`])}`;
  return el(
    "section",
    { style: `color: ${colourOf(name)}` },
    el("p", {}, el("b", {}, label), el("span", {}, exploration)),
    el("div", { class: "film-weights" }, ...bars),
  );
}
