// The dock's buttons: the tools, and the pad for playing an agent.

import { bar, el, figure, iconButton, setPressed, titled } from "../../ui/dom.js";
import { Gauges } from "./gauges.js";

/**
 * @import { App } from "../../app.js"
 * @import { Frame } from "../../runtime/frames.js"
 * @import { Report } from "../../runtime/session.js"
 * @import { Icon } from "../../ui/dom.js"
 * @import { Shortcut } from "../../ui/keys.js"
 * @import { Hands } from "./hands.js"
 * @import { SurvivalScene } from "./scene/scene.js"
 */

const REPEAT_MILLISECONDS = 160;
const ZOOM_STEP = 1.25;

/** @type {Record<string, {icon: Icon, key: string}>} */
export const ACTIONS = {
  west: { icon: "arrow-left", key: "arrowleft" },
  north: { icon: "arrow-up", key: "arrowup" },
  south: { icon: "arrow-down", key: "arrowdown" },
  east: { icon: "arrow-right", key: "arrowright" },
  forage: { icon: "hand", key: "Digit1" },
  hunt: { icon: "crosshair", key: "Digit2" },
  drink: { icon: "droplet", key: "Digit3" },
  eat: { icon: "utensils", key: "Digit4" },
  rest: { icon: "armchair", key: "Digit5" },
  sleep: { icon: "moon", key: "Digit6" },
  store: { icon: "package-plus", key: "Digit7" },
  retrieve: { icon: "package-minus", key: "Digit8" },
};
const MOVES = Object.keys(ACTIONS).slice(0, 4);
export const DEEDS = Object.keys(ACTIONS).slice(4);

/** @type {[string, Icon, string][]} */
const TOOLS = [
  ["select", "mouse-pointer-2", "Select an agent"],
  ["berries", "cherry", "Drop berries"],
  ["wolf", "paw-print", "Drop a wolf"],
];

export class Toolbar {
  #app;
  #scene;
  #hands;
  #scenery;
  #select;
  #tools = TOOLS.map(([tool, icon, label]) => iconButton(icon, label, () => this.#choose(tool)));
  #playButton = iconButton("gamepad-2", "Play an agent", () => this.#togglePlay());
  #keys = Object.keys(ACTIONS).map((action) => this.#key(action));
  #needs;
  #played = -1;
  #repeating = 0;

  /**
   * @param {App} app @param {SurvivalScene} scene @param {Hands} hands @param {any} scenery
   * @param {(who: number) => void} select
   */
  constructor(app, scene, hands, scenery, select) {
    this.#app = app;
    this.#scene = scene;
    this.#hands = hands;
    this.#scenery = scenery;
    this.#select = select;
    const map = iconButton("map", "Whole map", () => hands.toggleMap(scenery.homes[0]));
    const pad = { class: "bar pad", role: "group", "aria-label": "Actions" };
    this.element = bar("Tools", [...this.#tools, this.#playButton, map]);
    this.#needs = new Gauges(scenery.needs);
    const playing = [this.#needs.element, el("div", pad, ...this.#keys)];
    const card = el("div", { class: "playing glass" }, ...playing);
    this.pad = el("div", { class: "own-row", hidden: true }, card);
    this.#choose("select");
  }

  /** @returns {Shortcut[]} */
  get shortcuts() {
    const hands = this.#hands;
    /** @param {string} label @param {string} help @param {string[]} actions @returns {Shortcut} */
    const playing = (label, help, actions) => {
      const keys = actions.map((action) => ACTIONS[action].key);
      return { label, help, keys, repeats: true, run: (index) => this.#act(actions[index]) };
    };
    return [
      { label: "P", help: "Play an agent, or stop", keys: ["p"], run: () => this.#togglePlay() },
      playing("Arrows", "Walk", MOVES),
      playing(`1 to ${DEEDS.length}`, titled(DEEDS.join(", ")), DEEDS),
      {
        label: "B W",
        help: "Drop berries or a wolf in the middle",
        keys: ["b", "w"],
        run: (index) => hands.drop(["berries", "wolf"][index], this.#scene.camera.goal),
      },
      {
        label: "+ -",
        help: "Zoom",
        keys: ["+", "=", "-"],
        repeats: true,
        run: (index) => hands.zoom(index < 2 ? 1 / ZOOM_STEP : ZOOM_STEP),
      },
      {
        label: "M",
        help: "Whole map",
        keys: ["m"],
        run: () => hands.toggleMap(this.#scenery.homes[0]),
      },
    ];
  }

  /** @param {Frame} frame */
  draw(frame) {
    this.#played = frame.played[0];
    this.pad.hidden = this.#played < 0;
    setPressed(this.#playButton, this.#played >= 0);
    if (this.pad.hidden) return clearInterval(this.#repeating);
    /** @type {string[]} */ (this.#scenery.needs).forEach((need, index) => {
      const level = frame[need][this.#played];
      this.#needs.set(index, level / this.#scenery.full, figure(level, 0));
    });
  }

  /** @param {Report} report */
  report({ details: { agent } }) {
    Object.keys(ACTIONS).forEach((action, index) => {
      const allowed = agent?.allowed[this.#scenery.actions.indexOf(action)];
      this.#keys[index].classList.toggle("masked", agent?.id === this.#played && !allowed);
    });
  }

  dispose() {
    clearInterval(this.#repeating);
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#hands.tool = tool;
    TOOLS.forEach(([name], index) => {
      setPressed(this.#tools[index], name === tool);
    });
  }

  #togglePlay() {
    if (this.#played >= 0) this.#app.act("release");
    else this.#act("rest");
  }

  /** Acting takes over the selected agent. @param {string} action */
  #act(action) {
    const agent = this.#app.session.focus ?? 0;
    this.#select(agent);
    this.#app.act("play", { agent, action });
  }

  /** A button that acts for as long as it is held. @param {string} action */
  #key(action) {
    const button = iconButton(ACTIONS[action].icon, titled(action), () => {});
    const stop = () => clearInterval(this.#repeating);
    button.addEventListener("pointerdown", () => {
      stop();
      this.#act(action);
      this.#repeating = setInterval(() => this.#act(action), REPEAT_MILLISECONDS);
    });
    for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
      button.addEventListener(type, stop);
    }
    // A click with no pointer behind it comes from the keyboard.
    button.addEventListener("click", ({ detail }) => detail === 0 && this.#act(action));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    return button;
  }
}
