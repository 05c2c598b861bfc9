import * as THREE from "three";
import { hash } from "./random.js";
import { FORM } from "./shaders/common.js";

/** @import { Frame, Scenery, Species } from "./types.js" */

const { clamp, damp } = THREE.MathUtils;

/** Each species' drawn radius, as a share of its reach. */
const SIZES = { manta: 1.25, eagle_ray: 1.08, stingray: 0.78, moon_jelly: 0.85, nettle: 0.72 };
/** After a longer step than this, nothing is known of what happened in between. */
const JUMP_SECONDS = 2;

/** @param {Species} species */
export function looksOf(species) {
  const name = /** @type {keyof typeof FORM} */ (species.name);
  return { form: FORM[name], radius: SIZES[name] * species.reach };
}

/** One ray or jelly as it is drawn: the frame's values, and the few that ease or are remembered. */
export class Creature {
  x = 0;
  y = 0;
  heading = 0;
  presence = 0;
  pulse = 0;
  stung = 0;
  speed = 0;
  turn = 0;
  grazing = 0;
  /** From 0 to 1: how far it has gone into a dash, and into the sand. */
  haste = 0;
  rest = 0;
  isResting = false;
  somersaultAt = -Infinity;
  /** Where and when it last settled or rose. */
  puff = { x: 0, y: 0, at: -Infinity };

  /** @param {number} id @param {Species} species */
  constructor(id, species) {
    const { form, radius } = looksOf(species);
    this.id = id;
    this.species = species;
    this.form = form;
    this.seed = hash(id);
    this.radius = radius * (0.93 + 0.14 * hash(-id));
  }

  /**
   * @param {Frame} frame
   * @param {number} slot
   * @param {boolean} isResting
   * @param {number} seconds
   * @param {number} step Seconds since the last frame; infinite after a jump.
   */
  follow(frame, slot, isResting, seconds, step) {
    this.x = frame.x[slot];
    this.y = frame.y[slot];
    this.heading = frame.heading[slot];
    this.presence = clamp(frame.presence[slot], 0, 1);
    this.pulse = frame.pulse[slot];
    this.stung = frame.stung[slot];

    const urge = frame.fright[slot] + frame.stung[slot] + frame.led[slot];
    this.speed = damp(this.speed, frame.speed[slot], 3, step);
    this.turn = damp(this.turn, frame.turn[slot], 2.5, step);
    this.grazing = damp(this.grazing, frame.grazing[slot], 4, step);
    this.haste = damp(this.haste, Number(urge > 0), 5, step);
    this.rest = damp(this.rest, Number(isResting), isResting ? 1.4 : 4, step);

    if (isResting !== this.isResting && step < Infinity) {
      this.puff = { x: this.x, y: this.y, at: seconds };
    }
    this.isResting = isResting;
    // The frame counts in whole ticks. Keeping the start lets the loop run smoothly between them.
    const start = seconds - frame.since_somersault[slot];
    if (Math.abs(start - this.somersaultAt) > 0.1) this.somersaultAt = start;
  }
}

/** Everyone in the lagoon, followed from frame to frame. */
export class Creatures {
  /** Those nearest the bed first. @type {Creature[]} */
  all = [];
  /** Seconds from the last frame to this one; infinite after a jump. */
  step = Infinity;
  #scenery;
  #seconds = -Infinity;
  /** @type {Creature[]} */
  #slots = [];

  /** @param {Scenery} scenery */
  constructor(scenery) {
    this.#scenery = scenery;
  }

  /** @param {Frame} frame @param {number} seconds */
  follow(frame, seconds) {
    const { modes, species } = this.#scenery;
    const step = seconds - this.#seconds;
    this.step = step < 0 || step > JUMP_SECONDS ? Infinity : step;
    this.#seconds = seconds;
    if (this.step === Infinity) this.#slots = [];

    this.all.length = 0;
    for (let slot = 0; slot < frame.mode.length; slot++) {
      if (frame.mode[slot] === modes.empty) continue;
      const isNew = this.#slots[slot]?.id !== frame.id[slot];
      if (isNew) this.#slots[slot] = new Creature(frame.id[slot], species[frame.species[slot]]);
      const isResting = frame.mode[slot] === modes.resting;
      this.#slots[slot].follow(frame, slot, isResting, seconds, isNew ? Infinity : this.step);
      this.all.push(this.#slots[slot]);
    }
    this.all.sort((one, other) => one.form - other.form);
  }
}
