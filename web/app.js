// Joins the parts: a session with Python, a stage to draw on, the controls, and one world's view.

import { readAddress, writeAddress } from "./runtime/address.js";
import { hideStages, showFailure } from "./runtime/boot.js";
import { Refusal } from "./runtime/python.js";
import { Rationing } from "./runtime/rationing.js";
import { Session } from "./runtime/session.js";
import { Shell } from "./ui/shell.js";
import { Sound } from "./ui/sound.js";
import { Stage } from "./ui/stage.js";
import { FRONT_PAGE, loadView } from "./worlds/index.js";

/**
 * @import { Python } from "./runtime/python.js"
 * @import { Description } from "./runtime/session.js"
 * @import { View } from "./worlds/index.js"
 */

const REPORT_SECONDS = 0.25;
const FADE_MILLISECONDS = 600;
const NEW_SEEDS = 100000;

export class App {
  /** @type {View | null} */
  view = null;
  world = FRONT_PAGE;
  /** The seed and settings that the run began with. @type {Record<string, unknown>} */
  #values = {};
  #address;
  #rationing = new Rationing();
  #pictureIsStale = true;
  #reportIsStale = true;
  #reporting = false;
  #lastReportTime = 0;

  /** @param {Python} python @param {string[]} worlds @param {URLSearchParams} query */
  constructor(python, worlds, query) {
    this.worlds = [...new Set([FRONT_PAGE, ...worlds])];
    this.#address = readAddress(query);
    /** Under ?capture, time moves only by `advance`. */
    this.capture = this.#address.capture;
    this.session = new Session(python);
    this.session.paused = this.capture || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.session.speed = this.#address.fast ? Infinity : 1;
    this.session.addEventListener("change", () => this.refresh());
    this.stage = new Stage(() => this.fit());
    this.sound = new Sound();
    this.shell = new Shell(this);
  }

  async start() {
    const { world = this.world, values } = this.#address;
    if (this.worlds.includes(world)) this.world = world;
    await this.#mount();
    this.#draw(0);
    performance.mark("first draw");
    requestAnimationFrame(this.#onDisplayFrame);
    try {
      await this.#begin(world, values);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.#begin(this.world, {});
      this.shell.notify(`${error.message} The default settings are in use.`, 15);
    }
    hideStages();
    this.shell.reveal();
  }

  /** Show another world, on the Python that is already loaded. @param {string} world */
  async visit(world) {
    if (world === this.world || !this.view) return;
    this.view.dispose();
    this.view = null;
    this.world = world;
    try {
      await this.session.open(world, {});
      await this.#mount();
      await this.#show({});
    } catch (error) {
      return showFailure(/** @type {Error} */ (error));
    }
    writeAddress(world, {});
    this.shell.reveal();
  }

  /** Begin again from tick 0. */
  async startOver() {
    await this.#begin(this.world, this.#values);
  }

  async startNew() {
    const seed = 1 + Math.floor(Math.random() * NEW_SEEDS);
    await this.#begin(this.world, { ...this.#values, seed });
    writeAddress(this.world, this.#values);
  }

  /** Take exactly so many ticks, and draw the last. @param {number} ticks */
  async advance(ticks) {
    await this.session.advance(ticks);
    await this.#report();
    this.#draw(0);
  }

  /**
   * Send the visitor's command, and tell them if it is refused.
   * @param {string} name @param {object} [args]
   * @returns {Promise<boolean>} Whether it was carried out.
   */
  async act(name, args) {
    try {
      await this.session.send(name, args);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.shell.notify(error.message);
      this.refresh();
      return false;
    }
  }

  /** Have the picture and the panels brought up to date, even while paused. */
  refresh() {
    this.#pictureIsStale = true;
    this.#reportIsStale = true;
  }

  /** The window, the drawing quality or what covers the picture has changed. */
  fit() {
    this.view?.resize(this.stage.width, this.stage.height, this.stage.quality);
    this.refresh();
  }

  async #mount() {
    const WorldView = await loadView(this.world);
    this.view = new WorldView(this);
    this.fit();
  }

  /** @param {string} world @param {Record<string, unknown>} values */
  async #begin(world, values) {
    await this.session.open(world, values);
    await this.#show(values);
  }

  /** @param {Record<string, unknown>} values What the session's run began with. */
  async #show(values) {
    this.#values = values;
    this.view?.open(/** @type {Description} */ (this.session.description));
    await this.#report();
    this.refresh();
    if (!this.session.paused) this.stage.canvas.animate({ opacity: [0, 1] }, FADE_MILLISECONDS);
  }

  /** A hidden tab gets no display frames, and so does no work. @param {number} milliseconds */
  #onDisplayFrame = (milliseconds) => {
    const time = milliseconds / 1000;
    const { session } = this;
    const loading = !session.description && !session.paused;
    const moving = !this.capture && (session.running || loading);
    try {
      if (!this.capture) session.keepTime(time);
      const rationed = moving && (loading || session.speed === Infinity);
      const hasTurn = this.#rationing.allows(time) || !rationed;
      this.stage.holdFrameRate(moving && hasTurn ? time : null);
      if (hasTurn && (moving || this.#pictureIsStale)) this.#draw(moving ? time : 0);
    } catch (error) {
      return showFailure(/** @type {Error} */ (error));
    }
    const isDue = time - this.#lastReportTime > REPORT_SECONDS / (this.#reportIsStale ? 4 : 1);
    if (session.description && (moving || this.#reportIsStale) && isDue && !this.#reporting) {
      this.#lastReportTime = time;
      this.#report();
    }
    this.sound.playing = session.running;
    if (!document.body.classList.contains("failed")) requestAnimationFrame(this.#onDisplayFrame);
  };

  /** @param {number} loadingTime Moves the water until the world has a time of its own. */
  #draw(loadingTime) {
    const { frame, seconds } = this.session;
    this.#pictureIsStale = false;
    this.view?.draw(frame, frame ? seconds : loadingTime);
  }

  async #report() {
    this.#reporting = true;
    this.#reportIsStale = false;
    const report = await this.session.report();
    if (this.view) {
      this.view.report(report);
      await this.shell.report(report);
    }
    this.#reporting = false;
  }
}
