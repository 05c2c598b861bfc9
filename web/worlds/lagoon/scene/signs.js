import { Batch, quad } from "./batch.js";
import { SIGN } from "./shaders/signs.js";

/** @import { Creature } from "./creatures.js" */
/** @import { Frame, Inspected } from "./types.js" */

/** What is drawn over the water to explain it: imagined swims, stings and a ray's senses. */
export class Signs {
  /** One copy for each leg of each swim. */
  swims = new Batch(quad(), ["aLeg", "aAround", "aLook"]);
  marks = new Batch(quad(), ["aPlace", "aLook"]);
  #generation = Number.NaN;
  #firstPoint = Number.NaN;

  /** @param {Frame} frame */
  updateSwims({ swims, swim_ranks: ranks, shapes, generation }) {
    // The paths change only with the generation, or with the run.
    if (Math.floor(generation[0]) === this.#generation && swims[0] === this.#firstPoint) return;
    this.#generation = Math.floor(generation[0]);
    this.#firstPoint = swims[0];

    const legs = shapes.swims.at(-2) - 1;
    this.swims.clear();
    for (let swim = 0; swim < ranks.length; swim++) {
      if (ranks[swim] < 0) continue;
      const first = 2 * swim * (legs + 1);
      for (let leg = 0; leg < legs; leg++) {
        const from = first + 2 * leg;
        const before = Math.max(from - 2, first);
        const after = Math.min(from + 4, first + 2 * legs);
        this.swims
          .put(swims[from], swims[from + 1], swims[from + 2], swims[from + 3])
          .put(swims[before], swims[before + 1], swims[after], swims[after + 1])
          .put(leg / legs, (leg + 1) / legs, ranks[swim]);
      }
    }
  }

  /** @param {Creature[]} creatures @param {Inspected | null} inspected */
  updateMarks(creatures, inspected) {
    this.marks.clear();
    for (const creature of creatures) {
      const { x, y, radius, stung, seed } = creature;
      if (stung > 0) this.marks.put(x, y, radius + 0.55, SIGN.sting).put(stung, seed);
      if (creature.id === inspected?.id) this.#inspect(creature, inspected);
    }
  }

  /** @param {Creature} creature @param {Inspected} inspected */
  #inspect({ x, y, heading, radius }, { probes }) {
    const cos = Math.cos(heading);
    const sin = Math.sin(heading);
    this.marks.put(x, y, radius * 1.12 + 0.16, SIGN.ring).put();
    for (const { kind, ahead, left, value } of probes) {
      const sign = kind === "scent" ? SIGN.scent : SIGN.food;
      // The root gives the faint values, which are the usual ones, room to differ.
      this.marks
        .put(x + ahead * cos - left * sin, y + ahead * sin + left * cos, 0.2, sign)
        .put(Math.sqrt(Math.max(value, 0)));
    }
  }
}
