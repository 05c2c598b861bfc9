import * as THREE from "three";
import { Batch, grid, quad } from "./batch.js";
import { SIGN } from "./shaders/signs.js";

/** @import { Creature } from "./creatures.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Frame, Inspected } from "./types.js" */

const SWIM_STEPS = 60;

/** What is drawn over the water to explain it: imagined swims, stings and a ray's senses. */
export class Signs {
  swims = new Batch(grid([SWIM_STEPS, 1]), ["aSwim"]);
  marks = new Batch(quad(), ["aPlace", "aLook"]);
  /** A row of points for each swim. It is never filtered. */
  #paths = new THREE.DataTexture(null, 0, 0, THREE.RGFormat, THREE.FloatType);

  /** @param {Painter} painter */
  constructor(painter) {
    painter.set({ uPaths: painter.own(this.#paths) });
  }

  /** @param {Frame} frame */
  updateSwims({ swims, swim_ranks: ranks, shapes, generation }) {
    this.#paths.image = { data: swims.slice(), width: shapes.swims.at(-2), height: ranks.length };
    this.#paths.needsUpdate = true;
    this.swims.clear();
    for (let row = 0; row < ranks.length; row++) {
      if (ranks[row] >= 0) this.swims.put(row, ranks[row], generation[0] % 1);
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
