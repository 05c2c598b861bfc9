// Survival on the page: it joins the scene, the visitor's hands, the panels and the sound.

import { el, figure, setText } from "../../ui/dom.js";
import { Hands } from "./hands.js";
import { INSPECT, Inspector } from "./inspector.js";
import { SurvivalScene } from "./scene/scene.js";
import { SurvivalSound } from "./sound.js";
import { isLearned, percent, tabs } from "./tabs.js";
import { Tags } from "./tags.js";
import { Toolbar } from "./toolbar.js";

/**
 * @import { App } from "../../app.js"
 * @import { Frame } from "../../runtime/frames.js"
 * @import { Description, Report } from "../../runtime/session.js"
 */

const INTRODUCTION = {
  title: "Nobody told them to drink",
  text:
    "These people share one small mind, and it starts out blank. It is practising in hundreds " +
    "of worlds that you cannot see. As it learns to stay alive, the wolves will come.",
  action: "Watch",
};

const WELCOME = "Your policy now plays this map. The charts still follow the page's own learner.";

/** @type {[string, string][]} */
const GESTURES = [
  ["Tap an agent", "Follow it, and see into its mind"],
  ["Drag", "Look around"],
  ["Pinch or scroll", "Zoom"],
  ["Berries or paw, then tap", "Drop berries or a wolf there"],
  ["Game pad", "Play the selected agent yourself"],
];

export default class SurvivalView {
  #app;
  /** @type {{toolbar: Toolbar, tags: Tags} | null} */
  #parts = null;
  #date = el("b");
  #news = el("span");
  /** The achievements that have been announced. @type {Set<string>} */
  #learned = new Set();
  #hasWelcomed = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.scene = new SurvivalScene(app.stage.renderer);
    const label = "A landscape of lakes, forests and mountains, with people, huts and animals";
    app.stage.canvas.setAttribute("aria-label", label);
  }

  /** @param {Description} description */
  open(description) {
    const app = this.#app;
    const { scene } = this;
    const { scenery, fields } = description;
    this.#parts?.toolbar.dispose();
    this.#learned.clear();
    this.#hasWelcomed = false;
    scene.setScenery(scenery, fields.find(({ name }) => name === "animal_kinds")?.shape[0] ?? 0);
    const hands = new Hands(app, scene, (who) => this.#inspect(who));
    const toolbar = new Toolbar(app, scene, hands, scenery, (who) => this.#select(who));
    const tags = new Tags(scenery);
    const selectNext = () => this.#select(((app.session.focus ?? -1) + 1) % scenery.homes.length);
    const caption = el("p", { class: "caption" }, this.#date, " ", this.#news);
    this.#parts = { toolbar, tags };
    app.shell.furnish({
      introduction: INTRODUCTION,
      gestures: GESTURES,
      shortcuts: [
        { label: "N", help: "Follow the next agent", keys: ["n"], run: selectNext },
        ...toolbar.shortcuts,
      ],
      listeners: hands.listeners,
      overlay: [tags.element],
      bars: [el("div", { class: "own-row" }, caption), toolbar.pad, toolbar.element],
      tabs: tabs(app, description, new Inspector(scenery, selectNext)),
    });
  }

  /** @param {number} width @param {number} height @param {number} quality */
  resize(width, height, quality) {
    const room = this.#app.shell.panel.roomLeft(width, height);
    this.scene.resize(width, height, quality);
    this.scene.camera.aside = { x: (width - room.width) / 2, y: (height - room.height) / 2.4 };
  }

  /** @param {Frame | null} frame @param {number} seconds */
  draw(frame, seconds) {
    const { scene } = this;
    const { session } = this.#app;
    scene.draw(frame, seconds);
    if (!frame || !this.#parts) return;
    this.#parts.tags.draw(frame, scene.camera, session.focus, seconds);
    this.#parts.toolbar.draw(frame);
    const weather = { night: scene.climate.night, snow: scene.climate.uniforms.snow.value };
    this.#app.hear(SurvivalSound, frame, weather);
  }

  /** @param {Report} report */
  report(report) {
    const { shell } = this.#app;
    const { details, metrics } = report;
    if (!this.#parts) return;
    this.#parts.tags.name(details.names);
    this.#parts.toolbar.report(report);
    setText(this.#date, `Day ${details.day}, ${details.season}.`);
    setText(this.#news, details.news);
    shell.setBadge(...badge(report), !details.guest && metrics.survival_rate > 0.5);
    if (details.guest) this.#welcome();
    else this.#announce(details.check);
    if (shell.panel.isOpen && shell.panel.tab === INSPECT && !details.agent) this.#select(0);
  }

  dispose() {
    this.#parts?.toolbar.dispose();
    this.scene.dispose();
  }

  #welcome() {
    if (!this.#hasWelcomed) this.#app.shell.notify(WELCOME, 10);
    this.#hasWelcomed = true;
  }

  /** @param {any} check */
  #announce(check) {
    const { session, shell } = this.#app;
    const achievements = session.description?.scenery.achievements;
    const fresh = Object.keys(achievements).filter((name) => {
      return isLearned(check, name) && !this.#learned.has(name);
    });
    if (!fresh.length) return;
    for (const name of fresh) this.#learned.add(name);
    const labels = fresh.map((name) => achievements[name].label.toLowerCase());
    shell.notify(`Learned: ${labels.join(", ")}.`, 6);
  }

  /** @param {number} who */
  #select(who) {
    this.#app.session.focus = this.scene.followed = who;
    this.#app.refresh();
  }

  /** @param {number} who */
  #inspect(who) {
    this.#select(who);
    this.#app.shell.panel.turnTo(INSPECT);
    this.#app.shell.panel.toggle(true);
  }
}

/** @param {Report} report @returns {[string, string]} */
function badge({ details, metrics, settings }) {
  const practice = `${figure((details.guest ?? metrics).samples / 1e6, 1)} M steps`;
  if (details.guest) return ["Your policy plays", `${practice} of practice`];
  if (metrics.survival_rate === null) return ["Knows nothing yet", `${practice} of practice`];
  const wolves = `${percent(metrics.survival_rate_with_wolves)} with wolves, ${practice}`;
  const subline = settings.predators === "none" ? `${practice} of practice` : wolves;
  return [`${percent(metrics.survival_rate)} survive`, subline];
}
