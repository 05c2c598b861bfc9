// The pages of the lagoon's learning panel.

import { BASELINE, Chart, LEARNER } from "../../ui/chart.js";
import { settingControl, toggle } from "../../ui/controls.js";
import { el, figure } from "../../ui/dom.js";
import { liveTable } from "../../ui/table.js";
import { heading, liveText } from "../../ui/text.js";
import { INSPECT } from "./inspector.js";
import { colourOf } from "./portraits.js";

/**
 * @import { App } from "../../app.js"
 * @import { Description, Report } from "../../runtime/session.js"
 * @import { Part, Tab } from "../../ui/panel.js"
 * @import { Row } from "../../ui/table.js"
 * @import { Inspector } from "./inspector.js"
 * @import { LagoonScene } from "./scene/scene.js"
 *
 * @typedef {object} Kit What every page is built from.
 * @property {{name: string, label: string}[]} rays
 * @property {{x: string, xLabel: string, marks: {key: string, labels: string[]}}} overTime
 * @property {(name: string) => Part} setting
 * @property {(name: keyof LagoonScene["show"], label: string) => HTMLElement} layer
 */

const ROWS_OF_FORECAST = 80;

const LOOP = [
  ["Copy.", "The rays take the lagoon as it is now, and forecast the next seconds."],
  ["Imagine.", "They swim in that copy many times, each time with a slightly different habit."],
  ["Keep.", "The habit shifts toward the swims that ate more and were stung less."],
  ["Act.", "The real rays follow the new habit, and the next generation begins."],
];

/**
 * @param {App} app @param {LagoonScene} scene @param {Description} description
 * @param {Inspector} inspector
 * @returns {Tab[]}
 */
export function tabs(app, scene, { scenery, options }, inspector) {
  /** @type {Kit} */
  const kit = {
    rays: scenery.species.filter((/** @type {any} */ species) => species.is_ray),
    overTime: {
      x: "lifetime_generations",
      xLabel: "generations",
      marks: { key: "weather", labels: scenery.weathers },
    },
    setting: (name) => settingControl(app, options[name]),
    layer(name, label) {
      const show = (/** @type {boolean} */ shown) => {
        scene.show[name] = shown;
        app.refresh();
      };
      return toggle(label, scene.show[name], show).element;
    },
  };
  return [
    { label: "Proof", parts: proof(kit) },
    { label: "Habits", parts: habits(kit) },
    { label: "Model", parts: model(kit) },
    { label: INSPECT, parts: [inspector] },
    { label: "Teach", parts: teach(kit, app) },
  ];
}

/** @param {Kit} kit */
function proof({ rays, overTime, layer }) {
  return [
    heading(
      "Learned against untrained",
      "In each check, both habits swim in the same frozen copy of the lagoon. " +
        "Above 1, the learned habit eats more. The band is the 95% interval for the last three " +
        "copies; the ratio itself moves as the food does.",
    ),
    new Chart({
      ...overTime,
      label: "Plankton eaten, learned over untrained",
      lines: [{ key: "ratio", label: "Learned over untrained", colour: LEARNER }],
      band: ["ratio_low", "ratio_high"],
      level: 1,
    }),
    liveTable(["Species", "Rays", "Over untrained", "Exploration"], ({ metrics }) =>
      rays.map(({ name, label }) => {
        const ratio = figure(metrics[`${name}_ratio`], 2, "×");
        const sigma = figure(metrics[`${name}_sigma`]);
        return { label, cells: [String(metrics[`${name}_count`]), ratio, sigma] };
      }),
    ),
    heading(
      "The twin lagoon",
      "Its rays never learn. It gets the same blooms, taps and weather as this one.",
    ),
    liveTable(["So far", "Learners", "Twin", "Ratio"], ({ metrics }) => [
      race("Plankton", metrics.eaten, metrics.twin_eaten, 1),
      race("Stings", metrics.stings, metrics.twin_stings, 0),
    ]),
    layer("ghosts", "Show the twin's rays as ghosts"),
  ];
}

/** @param {string} label @param {number} own @param {number | null} twin @param {number} digits */
function race(label, own, twin, digits) {
  const ratio = figure(twin ? own / twin : null, 2, "×");
  return { label, cells: [figure(own, digits), figure(twin, digits), ratio] };
}

/** @param {Kit} kit */
function habits({ rays, overTime, layer }) {
  const steps = LOOP.map(([verb, text]) => el("li", {}, el("b", {}, verb), ` ${text}`));
  /** @param {boolean} steers @returns {(report: Report) => Row[]} */
  const weights =
    (steers) =>
    ({ details }) =>
      /** @type {any[]} */ (details.senses).flatMap((sense, index) => {
        const cells = rays.map(({ name }, kind) => {
          const weight = details.weights[kind][index];
          const share = Math.tanh((2 * weight) / details.weight_limit);
          return { text: figure(weight, 1), share, colour: colourOf(name) };
        });
        return sense.steers === steers ? [{ ...sense, cells }] : [];
      });
  const labels = rays.map(({ label }) => label);
  return [
    heading("How they learn"),
    el("ol", { class: "steps" }, ...steps),
    layer("swims", "Show the imagined swims"),
    heading("Weights", "A habit is how much each sense counts. Every weight began at zero."),
    liveTable(["Turn", ...labels], weights(true)),
    liveTable(["Speed", ...labels], weights(false)),
    heading(
      "Exploration size",
      "How different the imagined habits are. It grows while generations agree on the way.",
    ),
    new Chart({
      ...overTime,
      label: "Each species' exploration size",
      lines: rays.map(({ name, label }) => ({
        key: `${name}_sigma`,
        label,
        colour: colourOf(name),
      })),
    }),
  ];
}

/** @param {Kit} kit */
function model({ overTime, layer, setting }) {
  return [
    heading(
      "A world model, learned",
      "By watching plankton and jellies, the rays learn how the water moves. Nobody tells them " +
        "the weather: change it, and the error jumps and then falls.",
    ),
    new Chart({
      ...overTime,
      label: "Error in the plankton map half a second ahead",
      lines: [
        { key: "forecast_error", label: "Model's error", colour: LEARNER },
        { key: "frozen_error", label: "A frozen map's", colour: BASELINE, dashed: true },
      ],
      last: ROWS_OF_FORECAST,
    }),
    liveText(({ metrics }) => {
      const share = figure(100 * metrics.food_loss, 1, "%");
      const horizon = "Errors are in the plankton map, half a second ahead.";
      return `${horizon} The model now expects ${share} of the food to go each second.`;
    }),
    layer("forecast", "Lay the forecast over the water"),
    setting("world_model"),
  ];
}

/** @param {Kit} kit @param {App} app */
function teach({ setting }, app) {
  const forget = el("button", { class: "outline", onclick: () => app.act("forget") });
  forget.append("Put the habits back to zero");
  return [
    heading("What counts", "Each change takes hold within a generation."),
    ...["food_reward", "sting_cost", "effort_cost", "edge_cost"].map(setting),
    heading("How they practise"),
    ...["swims", "horizon", "exploration", "habit"].map(setting),
    forget,
  ];
}
