// Painting and erasing: each pointer on the picture leaves a row of dabs.

/**
 * @import { App } from "../../app.js"
 * @import { Listeners } from "../../ui/shell.js"
 * @import { Pool } from "./pool.js"
 * @typedef {{x: number, y: number}} Place
 */

// In shares of the grid's side.
const DAB_SPACING = 0.025;
// A longer step has crossed from one pane to the other.
const LONGEST_STEP = 0.4;

export class Brush {
  /** The command that a dab sends. */
  tool = "paint";
  #app;
  #pool;
  /** Where each pointer that is down made its last dab. @type {Map<number, Place | null>} */
  #strokes = new Map();

  /** @param {App} app @param {Pool} pool */
  constructor(app, pool) {
    this.#app = app;
    this.#pool = pool;
  }

  /** @returns {Listeners} */
  get listeners() {
    const lift = (/** @type {PointerEvent} */ event) => this.#strokes.delete(event.pointerId);
    return {
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#drag(event),
      pointerup: lift,
      pointercancel: lift,
    };
  }

  /** @param {Place} place */
  dab({ x, y }) {
    this.#app.act(this.tool, { x: rounded(x), y: rounded(y) });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.#app.stage.canvas.setPointerCapture(event.pointerId);
    this.#strokes.set(event.pointerId, null);
    this.#drag(event);
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, clientX, clientY }) {
    if (!this.#strokes.has(pointerId)) return;
    const last = this.#strokes.get(pointerId);
    const place = this.#pool.toGrid(clientX, clientY);
    if (place && last) {
      const length = Math.hypot(place.x - last.x, place.y - last.y);
      if (length < DAB_SPACING) return;
      const dabs = length < LONGEST_STEP ? Math.ceil(length / DAB_SPACING) : 1;
      for (let dab = 1; dab < dabs; dab++) this.dab(between(last, place, dab / dabs));
    }
    if (place) this.dab(place);
    this.#strokes.set(pointerId, place);
  }
}

/**
 * A link carries every dab. A thousandth is about one cell of the largest grid.
 * @param {number} share
 */
function rounded(share) {
  return Math.round(1000 * share) / 1000;
}

/** @param {Place} from @param {Place} to @param {number} share */
function between(from, to, share) {
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}
