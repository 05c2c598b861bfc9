// Frames as Python declares them (pylagoon/core/frame.py), and the moments between them.

import { shortestTurn } from "./motion.js";

const ARRAYS = { float32: Float32Array, int32: Int32Array, int16: Int16Array, uint8: Uint8Array };

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {keyof typeof ARRAYS} dtype
 * @property {number[]} shape
 * @property {"step" | "linear" | "angle"} blend
 * @property {number} offset
 *
 * @typedef {{tick: number, shapes: Record<string, number[]>} & Record<string, any>} Frame
 *   A flat typed array for each field.
 */

/** @param {Field} field */
const lengthOf = (field) => field.shape.reduce((product, size) => product * size, 1);

/** The frames that have arrived and are not yet behind the picture. */
export class Frames {
  /** @type {Frame[]} */
  #queue = [];
  #fields;
  #shapes;
  /** @type {Frame} */
  #blended;

  /** @param {Field[]} fields */
  constructor(fields) {
    this.#fields = fields;
    this.#shapes = Object.fromEntries(fields.map(({ name, shape }) => [name, shape]));
    this.#blended = { tick: 0, shapes: this.#shapes };
    for (const field of fields) {
      if (field.blend !== "step") this.#blended[field.name] = new Float32Array(lengthOf(field));
    }
  }

  get newestTick() {
    return this.#queue.at(-1)?.tick ?? 0;
  }

  /** @param {number} tick @param {ArrayBuffer} buffer */
  add(tick, buffer) {
    /** @type {Frame} */
    const frame = { tick, shapes: this.#shapes };
    for (const field of this.#fields) {
      frame[field.name] = new ARRAYS[field.dtype](buffer, field.offset, lengthOf(field));
    }
    // A command changes the world without a tick.
    if (this.newestTick === tick) this.#queue.pop();
    this.#queue.push(frame);
  }

  /** The frame at a fractional tick. Earlier ones are let go. @param {number} tick */
  at(tick) {
    while (this.#queue.length > 1 && this.#queue[1].tick <= tick) this.#queue.shift();
    const [before, after] = this.#queue;
    if (!after || tick <= before.tick) return before;
    const share = (tick - before.tick) / (after.tick - before.tick);
    for (const { name, blend } of this.#fields) {
      if (blend === "step") this.#blended[name] = after[name];
      else mix(before[name], after[name], share, blend === "angle", this.#blended[name]);
    }
    this.#blended.tick = tick;
    return this.#blended;
  }
}

/**
 * @param {Float32Array} from @param {Float32Array} to @param {number} share
 * @param {boolean} areAngles @param {Float32Array} out
 */
function mix(from, to, share, areAngles, out) {
  for (let index = 0; index < out.length; index++) {
    let change = to[index] - from[index];
    if (areAngles) change = shortestTurn(change);
    out[index] = from[index] + share * change;
  }
}
