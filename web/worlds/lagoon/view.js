// The lagoon on the page: it joins the scene, the visitor's hands, the panels and the sound.

import { figure } from "../../ui/dom.js";
import { Hands } from "./hands.js";
import { Inspector } from "./inspector.js";
import { LagoonScene } from "./scene/scene.js";
import { LagoonSound } from "./sound.js";
import { tabs } from "./tabs.js";
import { SpeciesBar, WeatherBar } from "./toolbar.js";

/**
 * @import { App } from "../../app.js"
 * @import { Frame } from "../../runtime/frames.js"
 * @import { Description, Report } from "../../runtime/session.js"
 */

const INTRODUCTION = {
  title: "These rays teach themselves",
  text:
    "They start from nothing, and learn to find plankton and dodge stings by practising in " +
    "their own model of this lagoon. The faint lines are swims that they imagine. " +
    "Tap the water to feed them.",
  action: "Dive in",
};

/** @type {[string, string][]} */
const GESTURES = [
  ["Tap the water", "Feed"],
  ["Sweep across it", "Scatter the fish. A fast stroke stirs the water."],
  ["Touch a creature", "See its name, and give it a fright"],
  ["Drag a creature", "Lead it"],
  ["Tap a species", "Add one"],
  ["Hold a species", "Remove one"],
  ["Drag a species", "Place one on the water"],
];

export default class LagoonView {
  #app;
  /** @type {{hands: Hands, species: SpeciesBar, weather: WeatherBar, inspector: Inspector} | null} */
  #parts = null;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.scene = new LagoonScene(app.stage.renderer);
    app.stage.canvas.setAttribute("aria-label", "A lagoon from above, with rays, jellies and fish");
  }

  /** @param {Description} description */
  open(description) {
    const app = this.#app;
    const { scene } = this;
    const { scenery } = description;
    scene.setScenery(scenery);
    const inspector = new Inspector(app, scene, scenery);
    const hands = new Hands(app, scene, scenery, inspector);
    const species = new SpeciesBar(app, scene, scenery);
    const weather = new WeatherBar(app, scenery);
    this.#parts = { hands, species, weather, inspector };
    app.shell.furnish({
      introduction: INTRODUCTION,
      gestures: GESTURES,
      shortcuts: [...hands.shortcuts, ...species.shortcuts, ...weather.shortcuts],
      listeners: hands.listeners,
      overlay: hands.overlay,
      bars: [species.element, weather.element],
      tabs: tabs(app, scene, description, inspector),
    });
  }

  /** @param {number} width @param {number} height @param {number} quality */
  resize(width, height, quality) {
    this.scene.resize(width, height, quality, this.#app.shell.panel.roomLeft(width, height));
  }

  /** @param {Frame | null} frame @param {number} seconds */
  draw(frame, seconds) {
    this.scene.draw(frame, seconds);
    if (!frame) return;
    this.#parts?.hands.draw(frame);
    this.#app.hear(LagoonSound, frame);
  }

  /** @param {Report} report */
  report(report) {
    this.#parts?.species.report(report);
    this.#parts?.weather.report(report);
    this.#parts?.inspector.follow(report);
    this.#app.shell.setBadge(...badge(report), report.details.verdict === "better");
  }

  dispose() {
    this.scene.dispose();
  }
}

/** @param {Report} report @returns {[string, string]} */
function badge({ metrics, details }) {
  const interval = `95%: ${figure(metrics.ratio_low)} to ${figure(metrics.ratio_high)}`;
  switch (details.verdict) {
    case "waiting":
      return [
        `Generation ${metrics.generation}`,
        `first check in ${Math.ceil(details.seconds_to_check)} s`,
      ];
    case "no_food":
      return ["Too little food to tell", "tap the water to feed"];
    case "too_early":
      return ["Too early to tell", interval];
    default:
      return [`Eating ${figure(metrics.ratio, 2, "×")} untrained`, interval];
  }
}
