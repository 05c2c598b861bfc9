// The pages of the automaton's learning panel.

import { BASELINE, Chart, LEARNER } from "../../ui/chart.js";
import { settingControl, settingRow } from "../../ui/controls.js";
import { el, figure, setText, titled } from "../../ui/dom.js";
import { liveTable } from "../../ui/table.js";
import { heading, liveText } from "../../ui/text.js";
import { Gallery } from "./gallery.js";
import { log } from "./journal.js";
import { Fields, ValueMap } from "./maps.js";

/**
 * @import { App } from "../../app.js"
 * @import { Description } from "../../runtime/session.js"
 * @import { Part, Tab } from "../../ui/panel.js"
 * @typedef {(name: string) => Part} Setting
 */

const AMBER = "#ffc978";
const VIOLET = "#bfa5ff";
const OVER_TIME = { x: "tick", xLabel: "ticks", last: 120 };

/** @type {Record<string, string>} */
const KNOB_HELP = {
  g: "How fast an infection worsens",
  k1: "Infected neighbours that it takes to infect a cell",
  k2: "The same for neighbours that are fully ill",
};
const PARTS = ["flee", "haven", "lookahead", "hold", "value_map", "boredom", "rescue"];

/** @param {App} app @param {Description} description @returns {Tab[]} */
export function tabs(app, description) {
  const { options, scenery } = description;
  /** @type {Setting} */
  const setting = (name) => settingControl(app, options[name]);
  return [
    { label: "Agents", parts: agents(scenery) },
    { label: "Traces", parts: traces(setting) },
    { label: "Model", parts: model() },
    { label: "Hits", parts: hits(app, description, setting) },
    { label: "Steer", parts: steer(app, scenery, setting) },
  ];
}

/** @param {any} scenery */
function agents(scenery) {
  return [
    heading("Decisions", "Two agents take turns, unless they must flee."),
    log(),
    heading("The value map", "How good a future they expect from each state."),
    new ValueMap(scenery.map_side),
    heading("Rescues", "Times when moves were not enough."),
    liveTable(["Kind", "So far"], ({ details }) =>
      Object.entries(details.rescues).map(([kind, count]) => {
        return { label: titled(kind), cells: [String(count)] };
      }),
    ),
  ];
}

/** @param {Setting} setting */
function traces(setting) {
  return [
    heading("The rule"),
    new Chart({
      ...OVER_TIME,
      label: "The rule's three knobs",
      lines: [
        { key: "g", label: "g", colour: LEARNER },
        { key: "k1", label: "k1", colour: AMBER },
        { key: "k2", label: "k2", colour: VIOLET },
      ],
    }),
    heading("Interest", "High for a pattern that is alive, intricate, coherent and not in a loop."),
    new Chart({
      ...OVER_TIME,
      label: "Interest and boredom",
      lines: [
        { key: "interest", label: "Interest", colour: LEARNER },
        { key: "boredom", label: "Boredom", colour: AMBER },
        { key: "twin_interest", label: "Twin's interest", colour: BASELINE, dashed: true },
      ],
    }),
    setting("twin"),
    liveText(({ settings, details: { twin } }) => {
      if (!settings.twin || !twin.mean_interest) {
        return "A twin is a copy of this grid that meets the same shocks with no controller.";
      }
      const [steered, alone] = twin.mean_interest.map((/** @type {number} */ mean) => figure(mean));
      const means = `Mean interest since they split: ${steered} here, ${alone} in the twin.`;
      return `${means} Times the twin died out: ${twin.revivals}.`;
    }),
  ];
}

function model() {
  return [
    heading(
      "Predicted against actual",
      "Before each move, a small network guesses what the grid will be like ten ticks later.",
    ),
    new Chart({
      ...OVER_TIME,
      last: 40,
      label: "The live share, predicted and actual",
      lines: [
        { key: "actual_live", label: "Actual live share", colour: BASELINE },
        { key: "predicted_live", label: "Predicted", colour: LEARNER, dashed: true },
      ],
    }),
    liveTable(["Last move", "Predicted", "Actual"], ({ details }) =>
      /** @type {any[]} */ (details.guesses).map(({ name, predicted, actual }) => {
        return { label: titled(name), cells: [figure(predicted), figure(actual)] };
      }),
    ),
    heading("Its error", "Each guess is scored before the network learns from it."),
    new Chart({
      ...OVER_TIME,
      last: Infinity,
      label: "Squared error over the last 20 moves or so",
      lines: [
        { key: "model_error", label: "Model's error", colour: LEARNER },
        { key: "no_change_error", label: "“Nothing changes”", colour: BASELINE, dashed: true },
      ],
    }),
    liveText(({ metrics }) => {
      return `So far its error is ${figure(metrics.model_error_ratio)} of that of “nothing changes”.`;
    }),
  ];
}

/** @param {App} app @param {Description} description @param {Setting} setting */
function hits(app, description, setting) {
  return [
    heading("Greatest hits", "The best moments, with rule and interest. Choose one to go back."),
    new Gallery(app, description),
    heading(
      "A rule that varies",
      "With fields on, a beam search shifts, bumps and smooths the rule from place to place.",
    ),
    setting("fields"),
    new Fields(description.scenery),
  ];
}

/** @param {App} app @param {any} scenery @param {Setting} setting */
function steer(app, scenery, setting) {
  const patterns = /** @type {string[]} */ (scenery.patterns).map((pattern) => {
    return el("button", { onclick: () => app.act("reset", { pattern }) }, titled(pattern));
  });
  const forget = el("button", { class: "outline", onclick: () => app.act("forget") });
  forget.append("Forget what was learned");
  return [
    heading("The rule", "Switch the controller off to keep a rule as you set it."),
    .../** @type {string[]} */ (scenery.knobs).map((knob, index) => knobSlider(app, knob, index)),
    setting("controller"),
    setting("disturbance"),
    heading("Begin from a pattern"),
    el("div", { class: "choices patterns", role: "group", "aria-label": "Patterns" }, ...patterns),
    heading("The controller's parts", "Take one out, and see what it was for."),
    ...[...PARTS, "agents", "goal"].map(setting),
    forget,
  ];
}

/** @param {App} app @param {string} knob @param {number} index @returns {Part} */
function knobSlider(app, knob, index) {
  const output = el("b");
  const input = el("input", {
    type: "range",
    "aria-label": knob,
    oninput: () => {
      setText(output, input.value);
      app.act("tune", { knob, value: input.valueAsNumber });
    },
  });
  return {
    element: settingRow(knob, KNOB_HELP[knob], input, output),
    report({ metrics, details }) {
      if (input.matches(":active")) return;
      const offset = details.offsets[index];
      const hidden = offset ? ` (drift ${offset > 0 ? "+" : ""}${offset})` : "";
      input.min = details.ranges[0][index];
      input.max = details.ranges[1][index];
      input.value = metrics[knob];
      setText(output, metrics[knob] + hidden);
    },
  };
}
