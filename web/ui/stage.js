// The canvas and its renderer: size, and a drawing quality that holds the frame rate.

import { WebGLRenderer } from "three";

const QUALITIES = [1, 0.8, 0.6, 0.45];
const MOST_PIXEL_RATIO = 2;
const JUDGING_SECONDS = 1;
const SLOW_FRAME = 1 / 45;
const FIRST_PATIENCE = 5;

/** @param {number} frameSeconds */
const isThirtyHertz = (frameSeconds) => Math.abs(30 * frameSeconds - 1) < 0.03;

export class Stage {
  canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
  #onResize;
  #level = 0;
  /** @type {{start: number, frames: number} | null} */
  #judging = null;
  #frameAtBest = 0;
  #displayIsSlow = false;
  #quickSeconds = 0;
  #patience = FIRST_PATIENCE;

  /** @param {() => void} onResize Also called when the picture must be drawn again. */
  constructor(onResize) {
    this.#onResize = onResize;
    try {
      this.renderer = new WebGLRenderer({ canvas: this.canvas });
    } catch {
      throw new Error("This browser gives no WebGL 2, which pylagoon needs to draw.");
    }
    this.width = this.height = 0;
    this.#fit();
    addEventListener("resize", () => this.#refit());
    // Three.js rebuilds its own buffers after a lost context.
    this.canvas.addEventListener("webglcontextrestored", onResize);
  }

  /** From 0 to 1. It changes only the picture. */
  get quality() {
    return QUALITIES[this.#level];
  }

  /** @param {() => void} draw @returns {Promise<Blob>} A PNG, at the best quality. */
  photograph(draw) {
    const level = this.#level;
    this.#level = 0;
    this.#refit();
    draw();
    // The copy is made at the call, before the browser clears the canvas.
    const png = new Promise((resolve) => this.canvas.toBlob(resolve));
    this.#level = level;
    this.#refit();
    return png;
  }

  /** Call for each display frame. @param {number | null} time Null while nothing moves. */
  holdFrameRate(time) {
    if (time === null || this.#displayIsSlow) {
      this.#judging = null;
      return;
    }
    this.#judging ??= { start: time, frames: -1 };
    const frames = ++this.#judging.frames;
    const seconds = time - this.#judging.start;
    if (seconds < JUDGING_SECONDS) return;
    this.#judging = null;
    // One long gap is a hidden tab, and not slow drawing.
    if (seconds < 3 * JUDGING_SECONDS) this.#judge(seconds / frames);
  }

  /** @param {number} frameSeconds */
  #judge(frameSeconds) {
    const level = this.#level;
    if (level === 0) this.#frameAtBest = frameSeconds;
    this.#quickSeconds = frameSeconds > SLOW_FRAME ? 0 : this.#quickSeconds + JUDGING_SECONDS;
    if (frameSeconds <= SLOW_FRAME) {
      if (level === 0 || this.#quickSeconds < this.#patience) return;
      // Wait longer after each try, so that the quality does not flicker.
      this.#patience *= 2;
      this.#quickSeconds = 0;
      this.#level--;
    } else if (level < QUALITIES.length - 1) {
      this.#level++;
    } else if ([frameSeconds, this.#frameAtBest].every(isThirtyHertz)) {
      // Fewer pixels bought nothing: the display itself runs at this rate, to save power.
      this.#displayIsSlow = true;
      this.#level = 0;
    }
    if (this.#level !== level) this.#refit();
  }

  #refit() {
    this.#fit();
    this.#onResize();
  }

  #fit() {
    this.width = Math.max(this.canvas.clientWidth, 1);
    this.height = Math.max(this.canvas.clientHeight, 1);
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO) * this.quality;
    this.renderer.setDrawingBufferSize(this.width, this.height, ratio);
  }
}
