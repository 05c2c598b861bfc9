// The pages of survival's learning panel.

import { BASELINE, Chart, LEARNER } from "../../ui/chart.js";
import { settingControl } from "../../ui/controls.js";
import { el, figure, setText, titled } from "../../ui/dom.js";
import { liveTable } from "../../ui/table.js";
import { heading, liveList } from "../../ui/text.js";
import { INSPECT } from "./inspector.js";

/**
 * @import { App } from "../../app.js"
 * @import { Description } from "../../runtime/session.js"
 * @import { Part, Tab } from "../../ui/panel.js"
 * @import { Row } from "../../ui/table.js"
 * @import { Inspector } from "./inspector.js"
 */

const ARMS = [
  { arm: "learner", prefix: "", colour: LEARNER, dashed: false },
  { arm: "script", prefix: "script_", colour: "#f5c36b", dashed: true },
  { arm: "random", prefix: "random_", colour: BASELINE, dashed: true },
];
const ARM_LABELS = ARMS.map(({ arm }) => titled(arm));
const OVER_TIME = { x: "seconds", xLabel: "seconds of practice" };

const DIAGNOSTICS = [
  ["entropy", "Entropy", "How undecided the policy is. It falls as habits form."],
  ["explained_variance", "Explained variance", "How well values predict returns. 1 is perfectly."],
  ["kl", "KL divergence", "How far one update moves the policy."],
  ["clip_fraction", "Clip fraction", "The share of samples that had moved far enough to be held."],
  ["value_loss", "Value loss", "The mean squared error of the values."],
];

/** @param {number | null} share */
export const percent = (share) => figure(share === null ? null : 100 * share, 0, "%");

/** @param {any} check @param {string} achievement */
export const isLearned = (check, achievement) => check.learner[achievement] > 0.5;

/** @param {App} app @param {Description} description @param {Inspector} inspector
 * @returns {Tab[]} */
export function tabs(app, { scenery, options }, inspector) {
  const settings = (/** @type {string[]} */ ...names) => {
    return names.map((name) => settingControl(app, options[name]));
  };
  const teach = [
    // A control lists its default first, and these read better from mild to fierce.
    settingControl(app, { ...options.predators, default: scenery.profiles[0] }),
    heading("What counts", "A living tick never earns less than nothing, whatever the costs."),
    ...settings("alive_reward", "hunger_cost", "thirst_cost", "tiredness_cost"),
    ...settings("death_cost", "store_reward"),
    heading("How it practises"),
    ...settings("practice", "learning_rate", "entropy_weight", "discount"),
    heading("A harder world", "With nothing to eat all winter, only a store gets one through."),
    winterLink(),
  ];
  return [
    { label: "Progress", parts: progress(scenery) },
    { label: "Story", parts: [diary()] },
    { label: INSPECT, parts: [inspector] },
    { label: "Teach", parts: teach },
    { label: "PPO", parts: diagnostics() },
  ];
}

/** A preset cannot change during a run, so this begins another. @returns {Part} */
function winterLink() {
  const element = el("a", { class: "winter" });
  return {
    element,
    report({ settings }) {
      const isHard = settings.preset === "hard_winter";
      element.href = isHard ? "?world=survival" : "?world=survival&preset=hard_winter";
      setText(element, `Start over with ${isHard ? "mild winters" : "a hard winter"}`);
    },
  };
}

/** @param {string} title @param {(check: any) => Row[]} rows @returns {Part} */
function checkTable(title, rows) {
  return liveTable([title, ...ARM_LABELS], ({ details }) => rows(details.check));
}

/** @param {any} check @param {string} name */
const shares = (check, name) => ARMS.map(({ arm }) => percent(check[arm][name]));

/** @param {any} scenery */
function progress({ profiles, causes, achievements }) {
  /** @param {string} label @param {string} suffix */
  const survival = (label, suffix) => {
    const lines = ARMS.map(({ arm, prefix, ...style }) => {
      return { key: `${prefix}survival_rate${suffix}`, label: titled(arm), ...style };
    });
    const marks = { key: "curriculum_level", labels: profiles };
    return new Chart({ ...OVER_TIME, label, lines, marks, level: 1, format: percent });
  };
  return [
    heading("Without wolves", "The share that live a whole life, in worlds it never trains on."),
    survival("Survival without wolves", ""),
    heading("With wolves", "Against the full pack. The marks show when practice got fiercer."),
    survival("Survival with wolves", "_with_wolves"),
    heading("Achievements", "With wolves or without, whichever is more. ✓ is most lives."),
    checkTable("Share of lives", (check) =>
      Object.entries(achievements).map(([name, { label, days }]) => {
        const [own, ...others] = shares(check, name);
        const mark = isLearned(check, name) ? "✓ " : "";
        return { label, help: `Days of a life it takes: ${days}`, cells: [mark + own, ...others] };
      }),
    ),
    heading("Causes of death", "Against the full pack."),
    checkTable("Share of lives", (check) =>
      /** @type {string[]} */ (causes).map((cause) => {
        return { label: titled(cause), cells: shares(check, cause) };
      }),
    ),
  ];
}

/** @param {{day: number, season: string, lines: string[]}} entry */
function diaryDay({ day, season, lines }) {
  const sentences = lines.map((line) => el("p", { class: "quiet" }, line));
  return el("div", {}, el("h2", {}, `Day ${day}, ${season}`), ...sentences);
}

/** @returns {Part} */
function diary() {
  const element = el("div", { class: "stack diary" });
  return liveList(element, ({ details }) => details.diary.toReversed(), diaryDay);
}

function diagnostics() {
  const totals = liveTable(["So far", "Count"], ({ metrics }) =>
    ["samples", "updates"].map((name) => {
      return { label: titled(name), cells: [metrics[name].toLocaleString("en")] };
    }),
  );
  const method =
    "One small network plays many maps at once. After each stretch, it makes the actions that " +
    "turned out better than it expected a little more likely.";
  return [
    heading("Proximal policy optimisation", method),
    totals,
    ...DIAGNOSTICS.flatMap(([key, label, help]) => [
      heading(label, help),
      new Chart({ ...OVER_TIME, label, lines: [{ key, label, colour: LEARNER }] }),
    ]),
  ];
}
