// The run as the page sees it: what is open, how fast it goes, and the frame to draw.

import { Clock } from "./clock.js";
import { Frames } from "./frames.js";
import { pathOf } from "./python.js";

/**
 * @import { Answer, Python, Status } from "./python.js"
 * @import { Field, Frame } from "./frames.js"
 *
 * @typedef {object} Option A setting, as pylagoon/core/schema.py describes it.
 * @property {string} name
 * @property {"int" | "float" | "bool" | "choice"} kind
 * @property {string} help
 * @property {string} unit
 * @property {any} default
 * @property {number} low
 * @property {number} high
 * @property {string[]} choices
 *
 * @typedef {object} Description
 * @property {string} world
 * @property {number} seed
 * @property {Record<string, unknown>} values The seed and unusual settings that it began with.
 * @property {number} ticksPerSecond
 * @property {Record<string, Option>} options
 * @property {Field[]} fields
 * @property {any} scenery
 *
 * @typedef {{tick: number, settings: Record<string, any>, metrics: Record<string, any>,
 *   details: any}} Report
 * @typedef {Record<string, (number | null)[]>} History
 */

// Python works this long at most before it hears the visitor again.
const SLICE_SECONDS = 0.1;
const FAST_SLICE_SECONDS = 0.025;
// Requests that wait in line at top speed, so that Python works on while the page draws.
const RACERS = 3;
const MOST_TICKS = 1e6;

/**
 * Emits "begin" for a new run, "move" for each step or command, and "change" when the picture or
 * the report is out of date other than by time passing.
 */
export class Session extends EventTarget {
  /** @type {Description | null} */
  description = null;
  /** The id of the thing that reports give details of. @type {number | null} */
  focus = null;
  /** @type {Status} */
  status = { tick: 0, replayEnd: null, changedByCode: false };
  /** The link that is replayed while there is a `status.replayEnd`. @type {string | null} */
  link = null;
  #clock = new Clock();
  #frames = new Frames([]);
  #paused = false;
  #speed = 1;
  #busy = false;
  #racers = 0;

  /** @param {Python} python */
  constructor(python) {
    super();
    this.python = python;
    document.addEventListener("visibilitychange", () => this.#clock.rest());
  }

  get paused() {
    return this.#paused;
  }

  set paused(paused) {
    this.#paused = paused;
    this.#changed();
  }

  /** Times real time. Infinity is as fast as the machine goes. */
  get speed() {
    return this.#speed;
  }

  set speed(speed) {
    this.#speed = speed;
    this.#changed();
  }

  get running() {
    return Boolean(this.description) && !this.#paused && !this.python.failure;
  }

  /** @returns {Frame | null} */
  get frame() {
    return this.description && this.#frames.at(this.#clock.tick);
  }

  /** World time, which is also the time of every shader and animation. */
  get seconds() {
    return this.#clock.tick / (this.description?.ticksPerSecond ?? 1);
  }

  /** @param {string} world @param {Record<string, unknown>} values A seed and settings. */
  async open(world, values) {
    await this.#begin("open", [world, values]);
  }

  /** @param {string} link */
  async openLink(link) {
    await this.#begin("open_link", [link], { link });
  }

  /** A saved run, or a policy. @param {File} file */
  async openFile(file) {
    await this.#begin("open_file", [pathOf(file)], { file });
  }

  /** @param {File} file A snapshot. @param {string | null} link What it was replaying. */
  async goBack(file, link) {
    const options = { wantsFrame: true, file };
    this.#adopt(await this.python.revive("go_back", [pathOf(file), link], options));
    this.link = link;
  }

  /** Call once for each display frame. @param {number} time In seconds. */
  keepTime(time) {
    if (!this.description || !this.running) return this.#clock.rest();
    const newest = this.#frames.newestTick;
    if (this.#speed === Infinity) {
      this.#clock.rest();
      this.#race();
      return;
    }
    this.#clock.advance(time, this.#speed * this.description.ticksPerSecond, newest);
    const lacking = this.#clock.wantedTick - newest;
    if (lacking > 0) this.#runAhead(lacking, SLICE_SECONDS);
  }

  /** Fetch frames early, for the picture to live on while Python is busy. @param {number} seconds */
  async stockUp(seconds) {
    if (!this.description || !this.running || this.#speed === Infinity) return;
    const length = Math.ceil(seconds * this.description.ticksPerSecond);
    const ticks = Math.ceil(this.#speed);
    await Promise.all(Array.from({ length }, () => this.#fetchFrame("advance", [ticks])));
    if (this.#paused) this.#changed();
  }

  /** Take exactly so many ticks, and show the last. @param {number} ticks */
  async advance(ticks) {
    await this.#fetchFrame("advance", [ticks]);
    this.#catchUp();
    this.#changed();
  }

  /** A command, or "set". Rejects with a Refusal. @param {string} name @param {object} args */
  async send(name, args = {}) {
    await this.#fetchFrame("send", [name, args]);
    this.#changed();
  }

  /** Run the console's code. @param {string} source @param {File} [file] One that it can read. */
  async execute(source, file) {
    const answer = await this.python.ask("execute", [source], { wantsFrame: true, file });
    if (answer.result || answer.status.tick < this.status.tick) {
      this.#adopt(answer);
      this.dispatchEvent(new Event("begin"));
    } else {
      this.#take(answer);
      this.#catchUp();
      this.#changed();
    }
  }

  /** Work through the rest of a replay unseen, and pause at its end. */
  async skipToEnd() {
    this.paused = true;
    while (this.status.replayEnd && this.#paused) {
      await this.#fetchFrame("skip", [SLICE_SECONDS]);
      this.#catchUp();
    }
    this.#changed();
  }

  /** Leave a replay, and go on from here. */
  async takeOver() {
    await this.#fetchFrame("take_over", []);
    this.#changed();
  }

  /** @returns {Promise<Report>} */
  async report() {
    return (await this.python.ask("report", [this.focus])).result;
  }

  async metrics() {
    const { metrics, tick } = await this.report();
    return { ...metrics, tick };
  }

  /**
   * @param {string} known The version that the caller has. If it is current, no columns come.
   * @returns {Promise<{version: string, columns: History | null}>}
   */
  async history(known = "") {
    return (await this.python.ask("history", [known])).result;
  }

  /** @returns {Promise<string>} */
  async digest() {
    return (await this.python.ask("digest")).result;
  }

  /** Keep Python busy without waiting for the display, which may be slow. */
  async #race() {
    if (this.#racers >= RACERS) return;
    this.#racers++;
    try {
      while (this.running && this.#speed === Infinity && !document.hidden) {
        await this.#fetchFrame("advance", [MOST_TICKS, FAST_SLICE_SECONDS]);
        this.#catchUp();
      }
    } finally {
      this.#racers--;
    }
    this.#changed();
  }

  /** @param {number} ticks @param {number} seconds */
  async #runAhead(ticks, seconds) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await this.#fetchFrame("advance", [ticks, seconds]);
    } finally {
      this.#busy = false;
    }
    if (this.#paused) this.#changed();
  }

  /** @param {string} name @param {unknown[]} args @param {{file?: File, link?: string}} from */
  async #begin(name, args, { file, link } = {}) {
    this.#adopt(await this.python.ask(name, args, { wantsFrame: true, file }));
    this.link = link ?? null;
    this.dispatchEvent(new Event("begin"));
  }

  /** Turn to the run that an answer describes. @param {Answer} answer */
  #adopt({ result, status, frame }) {
    const description = /** @type {Description} */ (result ?? this.description);
    this.description = description;
    this.status = status;
    this.focus = null;
    this.#frames = new Frames(description.fields);
    this.#frames.add(status.tick, frame);
    this.#clock = new Clock();
    this.#catchUp();
    this.#changed();
  }

  /** @param {string} name @param {unknown[]} args */
  async #fetchFrame(name, args) {
    this.#take(await this.python.ask(name, args, { wantsFrame: true }));
  }

  /** @param {Answer} answer */
  #take({ status, frame }) {
    this.status = status;
    this.#frames.add(status.tick, frame);
    this.dispatchEvent(new Event("move"));
  }

  #catchUp() {
    this.#clock.tick = this.#frames.newestTick;
    this.#frames.at(this.#clock.tick);
  }

  #changed() {
    // Paused, the picture shows the very tick that Python is at.
    if (this.#paused) this.#catchUp();
    this.dispatchEvent(new Event("change"));
  }
}
