// When Python stops or stalls: say so, and offer to go on from the last snapshot.

import { Refusal, Stopped } from "../runtime/python.js";
import { el } from "./dom.js";
import { timeAt } from "./timebars.js";

/** @import { App } from "../app.js" */

export class Rescue {
  element = el("section", { class: "rescue sheet glass", role: "alert", hidden: true });
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { python } = app.session;
    python.on("failure", (error) => this.#onFailure(error));
    python.on("stall", (stalled) => {
      if (stalled) this.#offer("Python is not answering", "It is busy, in a loop, or has died.");
      else this.element.hidden = true;
    });
  }

  /** Start a new Python, and go on from the last snapshot. */
  async restart() {
    this.element.replaceChildren(el("p", {}, "Starting Python again…"));
    this.#app.session.python.restart();
    this.element.hidden = false;
    await this.#goBack();
    this.element.hidden = true;
  }

  /** @param {Stopped} error */
  #onFailure(error) {
    const { session, shell } = this.#app;
    // Before the first run there is nothing to rescue, and the page shows why it cannot start.
    if (!session.description) return;
    if (typeof error.cause === "string" && shell.console.takeBlame(error.cause)) {
      // Only the run is spoilt. The visitor's names and functions are worth keeping.
      this.#goBack();
    } else {
      this.#offer("Python has stopped", error.message, error.cause);
    }
  }

  /** @param {string} title @param {string} message @param {unknown} [traceback] */
  #offer(title, message, traceback) {
    const { moments, place } = this.#app.timeline;
    const label = `Go on from ${timeAt(this.#app, moments[place]?.tick ?? 0)}`;
    const button = el("button", { class: "primary", onclick: () => this.restart() }, label);
    this.element.replaceChildren(
      el("h2", {}, title),
      el("p", {}, message),
      ...(traceback ? [el("pre", { tabindex: 0 }, String(traceback))] : []),
      el("div", { class: "buttons" }, button),
    );
    this.element.hidden = false;
  }

  async #goBack() {
    const { session, shell } = this.#app;
    const { paused } = session;
    session.paused = true;
    await this.#restoreNewestSound();
    await this.#app.show();
    session.paused = paused;
    shell.notify(`The run has gone back to ${timeAt(this.#app, session.status.tick)}.`, 8);
  }

  /** Code may have spoilt the run before the last snapshots were taken. */
  async #restoreNewestSound() {
    const { session, timeline, world } = this.#app;
    for (const moment of timeline.moments.slice(0, timeline.place + 1).reverse()) {
      try {
        return await timeline.returnTo(moment);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    session.python.failure = null;
    await session.open(world, { ...session.description?.values });
  }
}
