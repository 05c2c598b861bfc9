// A label over each agent: its name, its health, and what it is doing.

import { el, icon, setText } from "../../ui/dom.js";
import { COATS } from "./scene/models.js";
import { ACTIONS, DEEDS } from "./toolbar.js";

/**
 * @import { Frame } from "../../runtime/frames.js"
 * @import { Icon } from "../../ui/dom.js"
 * @import { Camera } from "./scene/camera.js"
 */

// A deed lasts one step, which is too short to read.
const LINGER_SECONDS = 0.8;
const HEAD_HEIGHT = 1.55;

class Tag {
  name = el("span");
  #sign = el("span");
  element = el("div", { class: "name-tag" }, this.name, this.#sign);
  /** @type {Icon | null} */
  #shown = null;
  #since = -Infinity;

  /** @param {Icon | null} sign @param {number} seconds */
  signal(sign, seconds) {
    if (sign === this.#shown || Math.abs(seconds - this.#since) < LINGER_SECONDS) return;
    this.#shown = sign;
    this.#since = sign ? seconds : -Infinity;
    this.#sign.replaceChildren(...(sign ? [icon(sign)] : []));
  }
}

export class Tags {
  #scenery;
  #tags;

  /** @param {any} scenery */
  constructor(scenery) {
    this.#scenery = scenery;
    this.#tags = /** @type {unknown[]} */ (scenery.homes).map(() => new Tag());
    const elements = this.#tags.map((tag) => tag.element);
    this.element = el("div", { class: "name-tags", "aria-hidden": "true" }, ...elements);
  }

  /** @param {string[]} names */
  name(names) {
    this.#tags.forEach((tag, who) => {
      setText(tag.name, names[who]);
    });
  }

  /** @param {Frame} frame @param {Camera} camera @param {number | null} selected
   * @param {number} seconds */
  draw(frame, camera, selected, seconds) {
    const { events, full } = this.#scenery;
    this.#tags.forEach((tag, who) => {
      const [east, south] = frame.agent_places.subarray(2 * who);
      const { x, y } = camera.toPixels(east, south, HEAD_HEIGHT);
      const { style, classList } = tag.element;
      style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
      style.setProperty("--coat", COATS[who]);
      style.setProperty("--health", `${(100 * frame.health[who]) / full}%`);
      classList.toggle("selected", who === selected);
      classList.toggle("bitten", Boolean((frame.events[who] >> events.indexOf("bitten")) & 1));
      tag.signal(this.#sign(frame, who), seconds);
    });
  }

  /** @param {Frame} frame @param {number} who @returns {Icon | null} */
  #sign(frame, who) {
    const fate = this.#scenery.fates[frame.fate[who]];
    if (fate !== "living") return fate === "survived" ? "sparkles" : "skull";
    const action = this.#scenery.actions[frame.action[who]];
    return DEEDS.includes(action) ? ACTIONS[action].icon : null;
  }
}
