// Pause, step and speed, and the menu that starts again.

import { el, icon, iconButton, relabel, setText, titled } from "./dom.js";

/** @import { App } from "../app.js" */

const SPEEDS = [1, 2, 4, 10, Infinity];

/** A button for each world, if there is a choice. @param {App} app */
export function worldButtons(app) {
  if (app.worlds.length < 2) return [];
  return app.worlds.map((world) => {
    const pressed = String(world === app.world);
    return el(
      "button",
      { "aria-pressed": pressed, onclick: () => app.visit(world) },
      titled(world),
    );
  });
}

export class Transport {
  #app;
  #pause = iconButton("pause", "Pause", () => this.togglePause());
  #step = iconButton("step-forward", "Single step", () => this.step());
  #speed = el("button", { class: "round speed", onclick: () => this.nextSpeed() });
  #worlds = el("div", { class: "worlds" });
  #newLabel = el("span");
  #seed = el("p", { class: "quiet" });

  /** @param {App} app @param {() => void} hideControls */
  constructor(app, hideControls) {
    this.#app = app;
    const menu = el(
      "div",
      { id: "menu", class: "menu glass", popover: true, onclick: () => menu.hidePopover() },
      this.#worlds,
      el("button", { onclick: () => app.startOver() }, icon("rotate-ccw"), "Start over"),
      el("button", { onclick: () => app.startNew() }, icon("dices"), this.#newLabel),
      el("button", { onclick: hideControls }, icon("eye-off"), "Hide the controls"),
      this.#seed,
    );
    const more = iconButton("ellipsis", "More", () => {});
    more.popoverTargetElement = menu;
    menu.addEventListener("beforetoggle", () => this.#worlds.replaceChildren(...worldButtons(app)));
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
