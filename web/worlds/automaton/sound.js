// The automaton's sound, synthesised from its frames: a chord that breathes with the live share,
// hiss as the pattern turns to static, a bell for each change of rule and a thud for a shock.

import { glide, Voice } from "../../ui/voice.js";

/** @import { Frame } from "../../runtime/frames.js" */

// A pentatonic scale, so that any notes sound well together. In semitones.
const SCALE = [0, 3, 5, 7, 10];
const ROOT_HERTZ = 110;
// Each tone of the chord is so many steps of the scale above the lowest.
const CHORD = [0, 3, 6];
const SECONDS_BETWEEN_BELLS = 0.3;

/** @param {number} step Of the scale, from the root. */
function pitch(step) {
  const octave = Math.floor(step / SCALE.length);
  return ROOT_HERTZ * 2 ** (octave + SCALE[step - octave * SCALE.length] / 12);
}

export class AutomatonSound extends Voice {
  #chord;
  #hiss;
  #tones;
  /** @type {{knobs: number[], shocks: number} | null} */
  #heard = null;
  #lastTime = -Infinity;
  #lastBellTime = -Infinity;

  /** @param {AudioNode} output */
  constructor(output) {
    super(output);
    this.#chord = this.#channel("lowpass");
    this.#hiss = this.#channel("bandpass");
    this.noise().connect(this.#hiss.filter);
    this.#tones = CHORD.map((step) => this.drone({ type: "triangle", frequency: pitch(step) }));
    for (const tone of this.#tones) tone.connect(this.#chord.filter);
  }

  /** @param {Frame} frame @param {number} time On the audio context's clock. */
  hear(frame, time) {
    if (time - this.#lastTime < 0.05) return;
    this.#lastTime = time;
    const grain = 1 - Math.max(frame.correlation[0], 0);
    glide(this.#chord.level.gain, frame.live[0] * (0.02 + 0.05 * frame.interest[0]), time);
    glide(this.#chord.filter.frequency, 200 + 1100 * frame.edges[0], time);
    glide(this.#hiss.level.gain, frame.changed[0] * (0.03 + 0.1 * grain), time);
    glide(this.#hiss.filter.frequency, 350 + 2200 * grain ** 2, time);
    const lowest = Math.min(Math.max(Math.floor(frame.knobs[0] / 3), 0), SCALE.length);
    this.#tones.forEach((tone, index) => {
      glide(tone.frequency, pitch(lowest + CHORD[index]), time);
    });
    this.#hearEvents(frame, time);
  }

  /** @param {Frame} frame @param {number} time */
  #hearEvents(frame, time) {
    const last = this.#heard;
    const knobs = [...frame.knobs];
    this.#heard = { knobs, shocks: frame.shocks[0] };
    if (!last || time - this.#lastBellTime < SECONDS_BETWEEN_BELLS) return;
    const turned = knobs.findIndex((value, knob) => value !== last.knobs[knob]);
    if (frame.shocks[0] > last.shocks) this.#ring(pitch(-2), 0.3, time);
    else if (turned >= 0) this.#ring(pitch(9 + 2 * turned + (knobs[turned] % 7)), 0.05, time);
  }

  /** @param {number} frequency @param {number} peak @param {number} time */
  #ring(frequency, peak, time) {
    this.#lastBellTime = time;
    const bell = new OscillatorNode(this.context, { frequency });
    this.strike(bell, { peak, attack: 0.01, hold: 0.05, fade: 0.45, length: 3 }, time);
  }

  /** @param {BiquadFilterType} type */
  #channel(type) {
    const filter = new BiquadFilterNode(this.context, { type, Q: 0.7 });
    const level = new GainNode(this.context, { gain: 0 });
    filter.connect(level).connect(this.out);
    return { filter, level };
  }
}
