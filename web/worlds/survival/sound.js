// Survival's sound, synthesised from its frames: wind, birds, crickets, and what the agents do.

import { Voice } from "../../ui/voice.js";
import { scatter } from "./scene/models.js";

/**
 * @import { Frame } from "../../runtime/frames.js"
 * @typedef {{from: number, to: number, seconds: number, level: number, type?: OscillatorType}} Call
 *   One tone that slides between two pitches, in hertz.
 */

/** @type {Record<string, Call>} */
const EVENTS = {
  born: { from: 523, to: 784, seconds: 0.5, level: 0.07 },
  drank: { from: 500, to: 1100, seconds: 0.12, level: 0.06 },
  ate: { from: 330, to: 262, seconds: 0.1, level: 0.06, type: "triangle" },
  chased: { from: 300, to: 470, seconds: 1.5, level: 0.06 },
  bitten: { from: 170, to: 70, seconds: 0.15, level: 0.09, type: "sawtooth" },
  ended: { from: 196, to: 190, seconds: 2, level: 0.12, type: "triangle" },
};
const CRICKET = { from: 4300, to: 4400, seconds: 0.05, level: 0.012 };
// No sound comes again sooner than this, however fast the world runs.
const REST_SECONDS = 0.6;

export class SurvivalSound extends Voice {
  #events;
  #wind;
  #step = -1;
  /** When each sound may next be heard. @type {Record<string, number>} */
  #due = {};

  /** @param {AudioNode} output @param {any} scenery */
  constructor(output, scenery) {
    super(output);
    const { context } = this;
    this.#events = scenery.events;
    this.#wind = new BiquadFilterNode(context, { type: "bandpass", frequency: 300, Q: 1.2 });
    const level = new GainNode(context, { gain: 0.12 });
    this.noise().connect(this.#wind).connect(level).connect(this.out);
  }

  /**
   * @param {Frame} frame @param {number} time On the audio context's clock.
   * @param {{night: number, snow: number}} weather
   */
  hear(frame, time, { night, snow }) {
    if (frame.step[0] === this.#step) return;
    this.#step = frame.step[0];
    const gust = 1 + 0.4 * Math.sin(time * 0.5) + 0.2 * Math.sin(time * 1.3);
    this.#wind.frequency.setTargetAtTime((280 + 380 * snow) * gust, time, 0.4);

    const happened = [...frame.events].reduce((all, bits) => all | bits, 0);
    for (const [name, call] of Object.entries(EVENTS)) {
      const isHeard = (happened >> this.#events.indexOf(name)) & 1;
      if (isHeard && this.#takeTurn(name, time, REST_SECONDS + 2 * call.seconds))
        this.#sing(call, time);
    }
    const luck = scatter(this.#step, 3);
    if (snow > 0.5 || !this.#takeTurn("wildlife", time, 0.7 + 2.5 * luck * (1 - night))) return;
    const bird = { from: 2200 + 1200 * luck, to: 3600 - 900 * luck, seconds: 0.09, level: 0.02 };
    for (let note = 0; note < 3; note++)
      this.#sing(night > 0.5 ? CRICKET : bird, time + 0.11 * note);
  }

  /** @param {string} name @param {number} time @param {number} rest */
  #takeTurn(name, time, rest) {
    if (time < (this.#due[name] ?? 0)) return false;
    this.#due[name] = time + rest;
    return true;
  }

  /** @param {Call} call @param {number} time */
  #sing({ from, to, seconds, level, type }, time) {
    const tone = new OscillatorNode(this.context, { type, frequency: from });
    tone.frequency.setTargetAtTime(to, time, seconds / 3);
    const shape = { attack: seconds / 12, hold: seconds / 2, fade: seconds / 4 };
    this.strike(tone, { ...shape, peak: level, length: 2.5 * seconds }, time);
  }
}
