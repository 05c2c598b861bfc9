// What every world's sound is built from.

/**
 * @typedef {object} Envelope In seconds, but for `peak`.
 * @property {number} peak
 * @property {number} attack
 * @property {number} hold
 * @property {number} fade
 * @property {number} length
 */

const NOISE_SECONDS = 5;
const GLIDE_SECONDS = 0.15;

/** A world extends it with `hear(frame, time)`, and plays into `out`. */
export class Voice {
  /** @type {AudioScheduledSourceNode[]} */
  #endless = [];
  #noise;

  /** @param {AudioNode} output */
  constructor(output) {
    this.context = output.context;
    this.out = new GainNode(this.context);
    this.out.connect(output);
    this.#noise = noiseBuffer(this.context);
  }

  /** A tone that never ends. @param {OscillatorOptions} options */
  drone(options) {
    const source = new OscillatorNode(this.context, options);
    source.start();
    this.#endless.push(source);
    return source;
  }

  /** White noise that never ends. */
  noise() {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.#noise, loop: true });
    // Each starts elsewhere in the buffer, so that no two are alike.
    source.start(0, 0.6 * this.#endless.length);
    this.#endless.push(source);
    return source;
  }

  /**
   * Play a tone once.
   * @param {OscillatorNode} tone @param {Envelope} envelope @param {number} time
   * @param {AudioNode} [effect] One to play it through, such as a panner.
   */
  strike(tone, { peak, attack, hold, fade, length }, time, effect) {
    const level = new GainNode(this.context, { gain: 0 });
    level.gain.setTargetAtTime(peak, time, attack);
    level.gain.setTargetAtTime(0, time + hold, fade);
    tone.connect(level);
    const last = effect ? level.connect(effect) : level;
    last.connect(this.out);
    tone.onended = () => last.disconnect();
    tone.start(time);
    tone.stop(time + length);
  }

  dispose() {
    for (const source of this.#endless) source.stop();
    this.out.disconnect();
  }
}

/**
 * Ease toward a value, since a jump would click.
 * @param {AudioParam} param @param {number} value @param {number} time
 */
export function glide(param, value, time) {
  param.setTargetAtTime(value, time, GLIDE_SECONDS);
}

/** It is seeded, so a film's sound repeats. @param {BaseAudioContext} context */
function noiseBuffer(context) {
  const buffer = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
  const samples = buffer.getChannelData(0);
  let state = 1;
  for (let index = 0; index < samples.length; index++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    samples[index] = state / 2 ** 31;
  }
  return buffer;
}
