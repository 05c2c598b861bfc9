// Without a GPU, drawing takes every core. While Python needs them more, it must wait its turn.

// A display frame longer than this was held up by drawing.
const SLOW_FRAME = 0.045;
const REST_PER_SECOND_DRAWN = 3;
const LONGEST_REST = 1;

export class Rationing {
  #lastTime = 0;
  #lastDraw = 0;
  #rest = 0;

  /** Whether to draw in this display frame. Call it for each. @param {number} time In seconds. */
  allows(time) {
    const gap = time - (this.#lastTime || time);
    this.#lastTime = time;
    if (gap > SLOW_FRAME) this.#rest += REST_PER_SECOND_DRAWN * gap;
    if (time - this.#lastDraw < Math.min(this.#rest, LONGEST_REST)) return false;
    // Drawing is queued, so its cost shows late. Forget it by halves.
    this.#rest = this.#rest < SLOW_FRAME ? 0 : Math.min(this.#rest, 2 * LONGEST_REST) / 2;
    this.#lastDraw = time;
    return true;
  }
}
