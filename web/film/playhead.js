// Where in its run a film is. Python takes whole ticks, and the picture may lie between two.

import { Frames } from "../runtime/frames.js";

/**
 * @import { Python } from "../runtime/python.js"
 * @import { Description } from "../runtime/session.js"
 */

// Sums of fractions miss a whole tick by less than this.
const ROUNDING = 1e-6;

export class Playhead {
  #python;
  #frames;

  /** @param {Python} python @param {Description} description @param {number} tick */
  constructor(python, description, tick) {
    this.#python = python;
    this.#frames = new Frames(description.fields);
    this.description = description;
    this.tick = tick;
    this.pythonsTick = tick;
  }

  get frame() {
    return this.#frames.at(this.tick);
  }

  /** World time. */
  get seconds() {
    return this.tick / this.description.ticksPerSecond;
  }

  /** @param {number} seconds Of world time. */
  async advance(seconds) {
    const tick = this.tick + seconds * this.description.ticksPerSecond;
    const whole = Math.round(tick);
    this.tick = Math.abs(tick - whole) < ROUNDING ? whole : tick;
    await this.#ask("advance", [Math.ceil(this.tick) - this.pythonsTick]);
  }

  /** @param {string} name @param {object} args */
  async send(name, args) {
    await this.#ask("send", [name, args]);
  }

  /** Not through the session, which would keep snapshots to rewind to.
   * @param {string} name @param {unknown[]} args */
  async #ask(name, args) {
    const { status, frame } = await this.#python.ask(name, args, { wantsFrame: true });
    this.pythonsTick = status.tick;
    this.#frames.add(status.tick, frame);
  }
}
