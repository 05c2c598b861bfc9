// The automaton on the page: it joins the picture, the brush, the panels and the sound.

import { el, setText } from "../../ui/dom.js";
import { Brush } from "./brush.js";
import { REASONS, status } from "./journal.js";
import { Pool } from "./pool.js";
import { AutomatonSound } from "./sound.js";
import { tabs } from "./tabs.js";
import { Toolbar } from "./toolbar.js";

/**
 * @import { App } from "../../app.js"
 * @import { Frame } from "../../runtime/frames.js"
 * @import { Description, Report } from "../../runtime/session.js"
 * @import { Entry } from "./journal.js"
 */

const INTRODUCTION = {
  title: "Two agents keep this pool alight",
  text:
    "Each wave of light is a sickness passing from cell to cell. The agents know nothing yet, " +
    "and are learning to nudge its rule so that it neither dies out nor turns to static. " +
    "Draw on it, or shock the rule and watch them recover.",
  action: "Wade in",
};

/** @type {[string, string][]} */
const GESTURES = [
  ["Tap or drag", "Paint ill cells, or with the eraser make them healthy"],
  ["Tap a hit", "Go back to that moment. The hits are in the learning panel."],
];

// However fast the world runs, a status stays up this long.
const READING_MILLISECONDS = 700;

export default class AutomatonView {
  #app;
  /** @type {Toolbar | null} */
  #toolbar = null;
  #labels = [0, 1].map(() => el("p", { class: "pane-label glass", hidden: true }));
  #rescues = 0;
  #statusShownAt = -Infinity;
  #headline = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.pool = new Pool(app.stage.renderer);
    app.stage.canvas.setAttribute("aria-label", "Waves of light spreading across a dark pool");
  }

  /** @param {Description} description */
  open(description) {
    const app = this.#app;
    this.pool.setScenery(description.scenery);
    this.#rescues = 0;
    const brush = new Brush(app, this.pool);
    const toolbar = new Toolbar(app, this.pool, brush);
    this.#toolbar = toolbar;
    const dab = () => brush.dab({ x: 0.5, y: 0.5 });
    app.shell.furnish({
      introduction: INTRODUCTION,
      gestures: GESTURES,
      shortcuts: [
        ...toolbar.shortcuts,
        { label: "D", help: "Dab the middle", keys: ["d"], run: dab },
      ],
      listeners: brush.listeners,
      overlay: this.#labels,
      bars: toolbar.bars,
      tabs: tabs(app, description),
    });
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.pool.resize(width, height, this.#app.shell.panel.roomLeft(width, height));
  }

  /** @param {Frame | null} frame @param {number} seconds */
  draw(frame, seconds) {
    this.pool.draw(frame, seconds);
    this.#placeLabels();
    if (frame) this.#app.hear(AutomatonSound, frame);
  }

  /** @param {Report} report */
  report(report) {
    const { settings, metrics, details } = report;
    const rule = [metrics.g, metrics.k1, metrics.k2].join("/");
    this.#toolbar?.report(report);
    this.#showStatus(report, rule);
    setText(this.#labels[0], `${settings.controller ? "Steered" : "Controller off"} · ${rule}`);
    setText(this.#labels[1], `No controller · ${details.twin.knobs.join("/")}`);
    if (metrics.rescues > this.#rescues) this.#announceRescue(details.journal, metrics.rescues);
    this.#rescues = metrics.rescues;
  }

  dispose() {
    this.pool.dispose();
  }

  /** @param {Report} report @param {string} rule */
  #showStatus({ settings, metrics, details }, rule) {
    const newest = details.journal[0];
    const words = newest ? status(newest) : "watching";
    const headline = settings.controller ? words : "controller off";
    const now = performance.now();
    const wasRead = !this.#app.session.running || now - this.#statusShownAt > READING_MILLISECONDS;
    if (headline !== this.#headline && wasRead) {
      this.#headline = headline;
      this.#statusShownAt = now;
    }
    const rescues = `${metrics.rescues} ${metrics.rescues === 1 ? "rescue" : "rescues"}`;
    const isCalm = settings.controller && !this.#headline.startsWith("flee");
    this.#app.shell.setBadge(this.#headline, `rule ${rule} · ${rescues}`, isCalm);
  }

  /** @param {Entry[]} journal @param {number} count */
  #announceRescue(journal, count) {
    const rescue = journal.find(({ actor }) => actor === "rescue");
    this.#app.shell.notify(`Rescue ${count}${rescue ? `, ${REASONS[rescue.reason]}` : ""}`);
  }

  #placeLabels() {
    const { panes } = this.pool;
    this.#labels.forEach((label, index) => {
      label.hidden = panes.length < 2;
      if (label.hidden) return;
      const { left, top } = panes[index];
      label.style.left = `${left}px`;
      label.style.top = top ? `${top + 10}px` : "";
    });
  }
}
