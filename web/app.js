// Joins the parts: a session with Python, a stage to draw on, the controls, and one world's view.

import { readAddress, writeAddress } from "./runtime/address.js";
import { hideStages, showFailure } from "./runtime/boot.js";
import { Refusal, Stopped } from "./runtime/python.js";
import { Rationing } from "./runtime/rationing.js";
import { Session } from "./runtime/session.js";
import { Timeline } from "./runtime/timeline.js";
import { Shell } from "./ui/shell.js";
import { Sound } from "./ui/sound.js";
import { Stage } from "./ui/stage.js";
import { FRONT_PAGE, loadView } from "./worlds/index.js";

/**
 * @import { Frame } from "./runtime/frames.js"
 * @import { Python } from "./runtime/python.js"
 * @import { Description } from "./runtime/session.js"
 * @import { View, WorldVoice } from "./worlds/index.js"
 */

const REPORT_SECONDS = 0.25;
const FADE_MILLISECONDS = 600;
const NEW_SEEDS = 100000;

export class App {
  /** @type {View | null} */
  view = null;
  world = FRONT_PAGE;
  /** A film draws each of its frames itself, and the display then draws none. */
  isFilmed = false;
  /** The run that the view has been opened on. @type {Description | null} */
  #shown = null;
  /** @type {WorldVoice | null} */
  #voice = null;
  #showing = Promise.resolve();
  #rationing = new Rationing();
  #pictureIsStale = true;
  #reportIsStale = true;
  #reporting = false;
  #lastReportTime = 0;

  /** @param {Python} python @param {string[]} worlds */
  constructor(python, worlds) {
    this.worlds = [...new Set([FRONT_PAGE, ...worlds])];
    const { capture, fast } = readAddress();
    /** Under ?capture, time moves only by `advance`. */
    this.capture = capture;
    this.session = new Session(python);
    this.session.paused = this.capture || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.session.speed = fast ? Infinity : 1;
    this.session.addEventListener("change", () => this.refresh());
    this.timeline = new Timeline(this.session);
    this.stage = new Stage(() => this.fit());
    this.sound = new Sound();
    this.shell = new Shell(this);
  }

  async start() {
    const { world = this.world, values, link } = readAddress();
    await this.#mount(this.worlds.includes(world) ? world : this.world);
    this.#draw(0);
    performance.mark("first draw");
    requestAnimationFrame(this.#onDisplayFrame);
    try {
      await (link ? this.session.openLink(link) : this.session.open(world, values));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.session.open(this.world, {});
      this.shell.notify(`${error.message} The default settings are in use.`, 15);
    }
    await this.show();
    hideStages();
    this.shell.reveal();
    // A link that is pasted over this page's own address does not reload it.
    addEventListener("hashchange", () => this.#followAddress());
  }

  /** Show another world, on the Python that is already loaded. @param {string} world */
  async visit(world) {
    if (world === this.world) return;
    await this.begin(this.session.open(world, {}));
    this.shell.reveal();
  }

  /** Begin again from tick 0. */
  async startOver() {
    await this.begin(this.session.open(this.world, { ...this.#shown?.values }));
  }

  async startNew() {
    const seed = 1 + Math.floor(Math.random() * NEW_SEEDS);
    await this.begin(this.session.open(this.world, { ...this.#shown?.values, seed }));
  }

  /**
   * Show the run that the session is opening, or say why it was refused.
   * @param {Promise<void>} opening
   */
  async begin(opening) {
    if (!(await this.unlessRefused(opening, 12))) return;
    await this.show();
    if (!this.session.status.replayEnd) writeAddress(this.world, { ...this.#shown?.values });
  }

  /** Bring the view to the session's run, which may be of another world. */
  show() {
    this.#showing = this.#showing.then(() => this.#openView()).catch(this.#failUnlessStopped);
    return this.#showing;
  }

  /** Take exactly so many ticks, and draw the last. @param {number} ticks */
  async advance(ticks) {
    await this.session.advance(ticks);
    // Drawn last, and only once: the caller can read the canvas until the browser next paints.
    this.#pictureIsStale = false;
    await this.#report();
    this.#draw(0);
  }

  /**
   * Send the visitor's command, and tell them if it is refused.
   * @param {string} name @param {object} [args]
   * @returns {Promise<boolean>} Whether it was carried out.
   */
  act(name, args) {
    return this.unlessRefused(this.session.send(name, args));
  }

  /**
   * Let the world's voice follow a frame, if anyone is listening.
   * @param {new (output: AudioNode, scenery: any) => WorldVoice} Kind
   * @param {Frame} frame @param {unknown} [more] What else the voice needs to know.
   */
  hear(Kind, frame, more) {
    const { sound, session } = this;
    if (!sound.on || !sound.bus || !session.running) return;
    this.#voice ??= new Kind(sound.bus.input, session.description?.scenery);
    this.#voice.hear(frame, this.#voice.context.currentTime, more);
  }

  /** The picture as a PNG, at its best quality. @returns {Promise<Blob>} */
  photograph() {
    return this.stage.photograph(() => this.#draw(0));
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

  /**
   * Whether a request was carried out. If not, the visitor is told why.
   * @param {Promise<unknown>} request @param {number} [seconds] How long a refusal shows.
   */
  async unlessRefused(request, seconds) {
    try {
      await request;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.shell.notify(error.message, seconds);
      this.refresh();
      return false;
    }
  }

  /** Where Python has stopped, the run can be rescued. @param {Error} error */
  #failUnlessStopped = (error) => {
    if (!(error instanceof Stopped)) showFailure(error);
  };

  #followAddress() {
    const { link } = readAddress();
    if (link) this.begin(this.session.openLink(link));
  }

  /** @param {string} world */
  async #mount(world) {
    this.view?.dispose();
    this.#voice?.dispose();
    this.view = this.#voice = null;
    this.shell.clearPicture();
    this.world = world;
    const WorldView = await loadView(world);
    this.view = new WorldView(this);
    this.fit();
  }

  async #openView() {
    const { description, paused } = this.session;
    if (!description || description === this.#shown) return;
    if (description.world !== this.world) await this.#mount(description.world);
    this.view?.open(description);
    this.#shown = description;
    await this.#report();
    this.refresh();
    if (!paused) this.stage.canvas.animate({ opacity: [0, 1] }, FADE_MILLISECONDS);
  }

  /** False while the session has a run that the view is not yet ready for. */
  get #inStep() {
    return this.#shown === this.session.description;
  }

  /** A hidden tab gets no display frames, and so does no work. @param {number} milliseconds */
  #onDisplayFrame = (milliseconds) => {
    if (this.isFilmed) return;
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
    if (!this.#inStep) return;
    const { frame, seconds } = this.session;
    this.#pictureIsStale = false;
    this.view?.draw(frame, frame ? seconds : loadingTime);
  }

  async #report() {
    this.#reporting = true;
    this.#reportIsStale = false;
    try {
      const report = await this.session.report();
      if (!this.#inStep) return;
      this.view?.report(report);
      await this.shell.report(report);
    } finally {
      this.#reporting = false;
    }
  }
}
