// The run as the page sees it: what is open, how fast it goes, and the frame to draw.

import { Clock } from "./clock.js";
import { Frames } from "./frames.js";

/**
 * @import { Python } from "./python.js"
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

/** Emits "change" when the picture or the report is out of date other than by time passing. */
export class Session extends EventTarget {
  /** @type {Description | null} */
  description = null;
  /** The id of the thing that reports give details of. @type {number | null} */
  focus = null;
  #python;
  #clock = new Clock();
  #frames = new Frames([]);
  #paused = false;
  #speed = 1;
  #busy = false;
  #racers = 0;

  /** @param {Python} python */
  constructor(python) {
    super();
    this.#python = python;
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
    return Boolean(this.description) && !this.#paused && !this.#python.failure;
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
    const { result, frame } = await this.#python.ask("open", [world, values], true);
    this.description = /** @type {Description} */ (result);
    this.focus = null;
    this.#frames = new Frames(result.fields);
    this.#frames.add(0, frame);
    this.#clock = new Clock();
    return this.description;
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

  /** @returns {Promise<Report>} */
  async report() {
    return (await this.#python.ask("report", [this.focus])).result;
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
    return (await this.#python.ask("history", [known])).result;
  }

  /** @returns {Promise<string>} */
  async digest() {
    return (await this.#python.ask("digest")).result;
  }

  /** Keep Python busy without waiting for the display, which may be slow. */
  async #race() {
    if (this.#racers >= RACERS) return;
    this.#racers++;
    while (this.running && this.#speed === Infinity && !document.hidden) {
      await this.#fetchFrame("advance", [MOST_TICKS, FAST_SLICE_SECONDS]);
      this.#catchUp();
    }
    this.#racers--;
    this.#changed();
  }

  /** @param {number} ticks @param {number} seconds */
  async #runAhead(ticks, seconds) {
    if (this.#busy) return;
    this.#busy = true;
    await this.#fetchFrame("advance", [ticks, seconds]);
    this.#busy = false;
    if (this.#paused) this.#changed();
  }

  /** @param {string} name @param {unknown[]} args */
  async #fetchFrame(name, args) {
    const { result: tick, frame } = await this.#python.ask(name, args, true);
    this.#frames.add(tick, frame);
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
