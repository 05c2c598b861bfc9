// Two bars that take the place of a world's tools: one rewinds, and one follows a replay.

import { el, iconButton, setText } from "./dom.js";

/** @import { App } from "../app.js" */

/** The world's time at a tick, such as "1:15". @param {App} app @param {number} tick */
export function timeAt(app, tick) {
  const seconds = Math.floor(tick / (app.session.description?.ticksPerSecond ?? 1));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class RewindBar {
  #app;
  #slider = el("input", { type: "range", min: 0, "aria-label": "Moment" });
  #time = el("output");
  #wasPaused = false;
  /** The index of the moment on screen. */
  #shown = 0;
  #seeking = Promise.resolve();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.element = el(
      "div",
      { class: "timebar rewind bar glass", role: "group", "aria-label": "Rewind", hidden: true },
      el("label", { class: "setting" }, this.#time, this.#slider),
      el("button", { class: "primary", onclick: () => this.#close() }, "Go on from here"),
      iconButton("x", "Back to now", () => this.#cancel()),
    );
    this.#slider.addEventListener("input", () => this.#seek());
    for (const type of ["begin", "move"]) {
      app.session.addEventListener(type, () => {
        this.element.hidden = true;
      });
    }
  }

  async open() {
    const { session, timeline, shell } = this.#app;
    if (!this.element.hidden) return this.#cancel();
    this.#wasPaused = session.paused;
    session.paused = true;
    // Ticks that were already asked for come first.
    await session.metrics();
    await timeline.keep();
    this.#shown = timeline.place;
    this.#slider.max = String(timeline.moments.length - 1);
    this.#slider.valueAsNumber = this.#shown;
    this.#label();
    shell.panel.toggle(false);
    this.element.hidden = false;
    this.#slider.focus();
  }

  #label() {
    const { moments } = this.#app.timeline;
    const time = timeAt(this.#app, moments[this.#slider.valueAsNumber].tick);
    setText(this.#time, `${time} of ${timeAt(this.#app, moments[moments.length - 1].tick)}`);
    this.#slider.ariaValueText = time;
  }

  /** A slider that is dragged asks for many moments. Only the newest is fetched. */
  #seek() {
    this.#label();
    const fetchNewest = async () => {
      if (this.#shown === this.#slider.valueAsNumber) return;
      this.#shown = this.#slider.valueAsNumber;
      const { timeline } = this.#app;
      await this.#app.unlessRefused(timeline.returnTo(timeline.moments[this.#shown]));
      await this.#app.show();
    };
    this.#seeking = this.#seeking.then(fetchNewest, fetchNewest);
  }

  async #cancel() {
    this.#slider.value = this.#slider.max;
    this.#seek();
    await this.#close();
  }

  async #close() {
    await this.#seeking;
    this.element.hidden = true;
    this.#app.session.paused = this.#wasPaused;
  }
}

export class ReplayBar {
  #app;
  #time = el("output");
  #progress = el("progress", { "aria-label": "Replay" });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { session } = app;
    const takeOver = async () => {
      await session.takeOver();
      session.paused = app.capture;
    };
    this.element = el(
      "div",
      { class: "timebar replay bar glass", role: "group", "aria-label": "Replay", hidden: true },
      el("div", {}, this.#time, this.#progress),
      el("button", { class: "outline", onclick: () => session.skipToEnd() }, "Skip to end"),
      el("button", { class: "primary", onclick: takeOver }, "Take over"),
    );
    for (const type of ["change", "move"]) session.addEventListener(type, () => this.#update());
  }

  #update() {
    const { tick, replayEnd } = this.#app.session.status;
    this.element.hidden = !replayEnd;
    if (!replayEnd) return;
    setText(this.#time, `Replay ${timeAt(this.#app, tick)} of ${timeAt(this.#app, replayEnd)}`);
    this.#progress.value = tick / replayEnd;
  }
}
