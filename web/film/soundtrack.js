// The page's own sound, played into a context whose clock stops at each frame of the film.

import { masterBus } from "../ui/sound.js";

/** @import { Sound } from "../ui/sound.js" */

export const SAMPLE_RATE = 48000;

export class Soundtrack {
  #context;
  /** @type {Promise<AudioBuffer> | null} */
  #rendered = null;

  /** @param {Sound} sound @param {number} seconds */
  constructor(sound, seconds) {
    this.#context = new OfflineAudioContext(2, Math.ceil(seconds * SAMPLE_RATE), SAMPLE_RATE);
    sound.bus = masterBus(this.#context);
    sound.on = true;
  }

  /** @param {number} time */
  async playUntil(time) {
    const reached = this.#context.suspend(time);
    if (this.#rendered) await this.#context.resume();
    else this.#rendered = this.#context.startRendering();
    await reached;
  }

  /** Play to the end. @returns {Promise<Blob>} Samples as 32-bit floats, left and right in turn. */
  async finish() {
    await this.#context.resume();
    const buffer = /** @type {AudioBuffer} */ (await this.#rendered);
    const samples = new Float32Array(2 * buffer.length);
    for (const channel of [0, 1]) {
      buffer.getChannelData(channel).forEach((sample, index) => {
        samples[2 * index + channel] = sample;
      });
    }
    return new Blob([samples], { type: "application/octet-stream" });
  }
}
