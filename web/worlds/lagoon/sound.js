// The lagoon's sound, synthesised from its frames: surf, rain, grazing, stings and moving water.

import { glide, Voice } from "../../ui/voice.js";

/** @import { Frame } from "../../runtime/frames.js" */

// A pentatonic scale, so that any notes sound well together. In semitones.
const SCALE = [0, 2, 4, 7, 9, 12];
const GRAZING_PER_NOTE = 0.35;
const SECONDS_BETWEEN_NOTES = 0.22;

/** The larger the animal, the lower its notes and the water that it moves. In hertz. */
/** @type {Record<string, {wash: number, note: number}>} */
const VOICES = {
  manta: { wash: 170, note: 196 },
  eagle_ray: { wash: 380, note: 392 },
  stingray: { wash: 900, note: 587.3 },
  moon_jelly: { wash: 620, note: 0 },
  nettle: { wash: 1400, note: 0 },
};

export class LagoonSound extends Voice {
  #scenery;
  #surf;
  #rain;
  #washes;
  /** What each creature has eaten since its last note, and its last flinch. */
  /** @type {Map<number, {eaten: number, stung: number}>} */
  #heard = new Map();
  #lastTime = 0;
  #lastNoteTime = 0;
  #lastStingTime = 0;
  #notes = 0;

  /** @param {AudioNode} output @param {any} scenery */
  constructor(output, scenery) {
    super(output);
    this.#scenery = scenery;
    this.#surf = this.#bed("lowpass", 500, 0.4);
    this.#rain = this.#bed("bandpass", 4200, 0.5);
    this.#washes = /** @type {any[]} */ (scenery.species).map(({ name }) => {
      return this.#bed("bandpass", VOICES[name].wash, 2.5);
    });
  }

  /** @param {Frame} frame @param {number} time On the audio context's clock. */
  hear(frame, time) {
    const elapsed = time - this.#lastTime;
    if (elapsed < 0.05) return;
    this.#lastTime = time;
    /** @param {string} name */
    const strength = (name) => frame.weather[this.#scenery.weathers.indexOf(name)];
    const swell = (0.5 + 0.35 * Math.sin(time * 0.75) + 0.15 * Math.sin(time * 0.31)) ** 2;
    const rush = strength("current") + strength("whirlpool");
    glide(this.#surf.gain, 0.12 + 0.3 * swell + 0.2 * rush, time);
    glide(this.#surf.frequency, 320 + 620 * swell + 200 * rush, time);
    glide(this.#rain.gain, 0.2 * strength("rain"), time);
    this.#hearWashes(frame, time);
    this.#hearMouths(frame, time, Math.min(elapsed, 0.2));
  }

  /** @param {Frame} frame @param {number} time */
  #hearWashes(frame, time) {
    this.#washes.forEach((wash, kind) => {
      const { top_speed: topSpeed } = this.#scenery.species[kind];
      let power = 0;
      let across = 0;
      for (let slot = 0; slot < frame.id.length; slot++) {
        if (!frame.id[slot] || frame.species[slot] !== kind) continue;
        const beat = 0.6 + 0.4 * Math.sin(time * (2 + kind) + frame.id[slot]);
        const moved = (beat * frame.speed[slot]) / topSpeed;
        power += moved * moved;
        across += moved * moved * this.#pan(frame, slot);
      }
      glide(wash.gain, 0.3 * Math.tanh(0.5 * Math.sqrt(power)) * 0.7 ** kind, time);
      glide(wash.pan, power ? across / power : 0, time);
    });
  }

  /** @param {Frame} frame @param {number} time @param {number} elapsed */
  #hearMouths(frame, time, elapsed) {
    const heard = new Map();
    for (let slot = 0; slot < frame.id.length; slot++) {
      const id = frame.id[slot];
      if (!id) continue;
      const last = this.#heard.get(id) ?? { eaten: 0, stung: 0 };
      let eaten = last.eaten + frame.grazing[slot] * elapsed;
      if (eaten > GRAZING_PER_NOTE && time - this.#lastNoteTime > SECONDS_BETWEEN_NOTES) {
        this.#note(frame, slot, time);
        eaten = 0;
      }
      if (frame.stung[slot] > last.stung) this.#sting(frame, slot, time);
      heard.set(id, { eaten, stung: frame.stung[slot] });
    }
    this.#heard = heard;
  }

  /** @param {Frame} frame @param {number} slot @param {number} time */
  #note(frame, slot, time) {
    this.#lastNoteTime = time;
    const step =
      SCALE[(++this.#notes * 7 + frame.id[slot] ** 2 + (this.#notes >> 2)) % SCALE.length];
    const root = VOICES[this.#scenery.species[frame.species[slot]].name].note;
    const tone = new OscillatorNode(this.context, { frequency: root * 2 ** (step / 12) });
    this.#pluck(tone, 0.11, 0.45, this.#pan(frame, slot), time);
  }

  /** @param {Frame} frame @param {number} slot @param {number} time */
  #sting(frame, slot, time) {
    if (time - this.#lastStingTime < SECONDS_BETWEEN_NOTES) return;
    this.#lastStingTime = time;
    const zap = new OscillatorNode(this.context, { type: "sawtooth", frequency: 1500 });
    zap.frequency.setTargetAtTime(220, time, 0.06);
    this.#pluck(zap, 0.13, 0.07, this.#pan(frame, slot), time);
  }

  /**
   * @param {OscillatorNode} source @param {number} peak @param {number} fade In seconds.
   * @param {number} pan @param {number} time
   */
  #pluck(source, peak, fade, pan, time) {
    const envelope = { peak, attack: 0.008, hold: 0.04, fade, length: 7 * fade };
    this.strike(source, envelope, time, new StereoPannerNode(this.context, { pan }));
  }

  /** @param {Frame} frame @param {number} slot */
  #pan(frame, slot) {
    return Math.tanh((2 * frame.x[slot]) / this.#scenery.size[0] - 1);
  }

  /** Endless filtered noise. @param {BiquadFilterType} type @param {number} frequency @param {number} Q */
  #bed(type, frequency, Q) {
    const filter = new BiquadFilterNode(this.context, { type, frequency, Q });
    const level = new GainNode(this.context, { gain: 0 });
    const panner = new StereoPannerNode(this.context);
    this.noise().connect(filter).connect(level).connect(panner).connect(this.out);
    return { gain: level.gain, frequency: filter.frequency, pan: panner.pan };
  }
}
