// Pause, step and speed, and the way to the menu.

import { bar, el, iconButton, relabel, setText } from "./dom.js";

/** @import { App } from "../app.js" */

const SPEEDS = [1, 2, 4, 10, Infinity];

export class Transport {
  #app;
  #pause = iconButton("pause", "Pause", () => this.togglePause());
  #step = iconButton("step-forward", "Single step", () => this.step());
  #speed = el("button", { class: "round speed", onclick: () => this.nextSpeed() });

  /** @param {App} app @param {HTMLElement} menu */
  constructor(app, menu) {
    this.#app = app;
    const more = iconButton("ellipsis", "More", () => {});
    more.popoverTargetElement = menu;
    this.element = bar("Time", [this.#pause, this.#step, this.#speed, more, menu], "transport");
    app.session.addEventListener("change", () => this.update());
  }

  togglePause() {
    this.#app.session.paused = !this.#app.session.paused;
  }

  step() {
    this.#app.session.paused = true;
    this.#app.session.advance(1);
  }

  nextSpeed() {
    const { session } = this.#app;
    session.speed = SPEEDS[(SPEEDS.indexOf(session.speed) + 1) % SPEEDS.length];
  }

  update() {
    const { paused, speed } = this.#app.session;
    relabel(this.#pause, paused ? "play" : "pause", paused ? "Play" : "Pause");
    // The two share a place, since each is of use only when the other is not.
    this.#step.hidden = !paused;
    this.#speed.hidden = paused;
    const pace = speed === Infinity ? "max" : `${speed}×`;
    setText(this.#speed, pace);
    this.#speed.setAttribute("aria-label", `Speed: ${pace}`);
    this.#speed.title = "Speed";
  }
}
