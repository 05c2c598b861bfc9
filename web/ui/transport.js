// Pause, step and speed, and the menu that starts again.

import { el, icon, iconButton, relabel, setText } from "./dom.js";

/** @import { App } from "../app.js" */

const SPEEDS = [1, 2, 4, 10, Infinity];

export class Transport {
  #app;
  #pause = iconButton("pause", "Pause", () => this.togglePause());
  #step = iconButton("step-forward", "Single step", () => this.step());
  #speed = el("button", { class: "round speed", onclick: () => this.nextSpeed() });
  #newLabel = el("span");
  #seed = el("p", { class: "quiet" });

  /** @param {App} app @param {() => void} hideControls */
  constructor(app, hideControls) {
    this.#app = app;
    const menu = el(
      "div",
      { id: "menu", class: "menu glass", popover: true, onclick: () => menu.hidePopover() },
      el("button", { onclick: () => app.startOver() }, icon("rotate-ccw"), "Start over"),
      el("button", { onclick: () => app.startNew() }, icon("dices"), this.#newLabel),
      el("button", { onclick: hideControls }, icon("eye-off"), "Hide the controls"),
      this.#seed,
    );
    const more = iconButton("ellipsis", "More", () => {});
    more.popoverTargetElement = menu;
    this.element = el(
      "div",
      { class: "bar glass", role: "group", "aria-label": "Time" },
      ...[this.#pause, this.#step, this.#speed, more, menu],
    );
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
    const { paused, speed, description } = this.#app.session;
    relabel(this.#pause, paused ? "play" : "pause", paused ? "Play" : "Pause");
    // The two share a place, since each is of use only when the other is not.
    this.#step.hidden = !paused;
    this.#speed.hidden = paused;
    const pace = speed === Infinity ? "max" : `${speed}×`;
    setText(this.#speed, pace);
    this.#speed.setAttribute("aria-label", `Speed: ${pace}`);
    this.#speed.title = "Speed";
    setText(this.#newLabel, `New ${description?.world}`);
    setText(this.#seed, `Seed ${description?.seed}`);
  }
}
