// Turns wall-clock time into the tick to show. It never affects what happens in a tick.

// A longer gap between two display frames is a stall, and is not made up for.
const LONGEST_GAP = 0.4;

export class Clock {
  /** The fractional tick on screen. */
  tick = 0;
  #stride = 0;
  /** @type {number | null} */
  #lastTime = null;

  /** Forget the last display frame, so that the time since then does not count. */
  rest() {
    this.#lastTime = null;
  }

  /**
   * @param {number} time Of this display frame, in seconds.
   * @param {number} ticksPerSecond
   * @param {number} newestTick The picture cannot pass what Python has delivered.
   */
  advance(time, ticksPerSecond, newestTick) {
    const gap = Math.min(time - (this.#lastTime ?? time), LONGEST_GAP);
    this.#lastTime = time;
    this.#stride = gap * ticksPerSecond;
    this.tick = Math.min(this.tick + this.#stride, newestTick);
  }

  /** The tick that Python should reach, for the next display frames to have theirs. */
  get wantedTick() {
    return Math.ceil(this.tick + 2 * this.#stride + 0.5);
  }
}
