// Trees and stones, which stand still, and berry bushes, which follow the frames.

import { Group } from "three";
import { berry, bush, flowers, oak, pine, scatter, stone } from "./models.js";
import { Patches, patchOf } from "./patches.js";

/** @import { Climate } from "./climate.js" */

const MOST_BERRIES_SHOWN = 5;
const GOLDEN_ANGLE = 2.4;

export class Plants extends Group {
  #scenery;
  #bushes;
  #bush = bush();
  #berry = berry();
  #shown;

  /** @param {any} scenery @param {Climate} climate */
  constructor(scenery, climate) {
    super();
    this.#scenery = scenery;
    const { side, wood_limit: wood, stone_limit: heaps, homes } = scenery;
    const leaves = climate.material("leaves");
    const models = { pine: pine(), oak: oak(), stone: stone(), flowers: flowers() };
    const still = new Patches(leaves);
    this.#bushes = new Patches(leaves, false);
    this.#shown = new Uint8Array(side * side);

    const tallest = Math.max(...wood);
    for (let cell = 0; cell < side * side; cell++) {
      const [x, y] = [cell % side, Math.floor(cell / side)];
      const [left, turn] = [scatter(x, y) - 0.5, 7 * scatter(y, x)];
      /** @param {number[]} home */
      const hides = ([homeX, homeY]) => Math.abs(x - homeX) < 2 && Math.abs(y - homeY) < 2;
      if (homes.some(hides)) continue;
      // Things stand off the middle of their cell, which is where everyone walks.
      if (heaps[cell]) still.put(models.stone, x - 0.25, 0, y + 0.3, 1 + left * 0.6, turn);
      const isFertile = scenery.soils[scenery.soil[cell]] === "fertile";
      const isGrass = scenery.terrains[scenery.terrain[cell]] === "grass";
      if (isGrass && isFertile && left > 0)
        still.put(models.flowers, x + left, 0, y - left, 1, turn);
      if (!wood[cell]) continue;
      const grove = Math.sin(x * 0.23) + Math.sin(y * 0.19 + 1) + 2 * left;
      const size = 0.8 + (0.6 * wood[cell]) / tallest;
      still.put(grove > 0 ? models.pine : models.oak, x + 0.7 * left, 0, y - 0.35, size, turn);
    }
    this.add(still.build(), this.#bushes);
  }

  /** @param {Uint8Array} berries On each cell. */
  show(berries) {
    const { side } = this.#scenery;
    /** @param {number} cell @returns {[number, number]} */
    const placeOf = (cell) => [cell % side, Math.floor(cell / side)];
    const changed = new Set();
    berries.forEach((count, cell) => {
      if (count !== this.#shown[cell]) changed.add(patchOf(...placeOf(cell)));
    });
    if (!changed.size) return;
    this.#shown.set(berries);
    berries.forEach((count, cell) => {
      if (!changed.has(patchOf(...placeOf(cell)))) return;
      // Even a patch with no bush left must be replaced.
      this.#bushes.at(...placeOf(cell));
      if (count) this.#putBush(...placeOf(cell), count);
    });
    this.#bushes.build();
  }

  /** A bush and its berries stay inside their cell.
   * @param {number} cellX @param {number} cellY @param {number} count */
  #putBush(cellX, cellY, count) {
    const x = cellX + 0.55 * (scatter(cellX + 1, cellY) - 0.5);
    const y = cellY + 0.55 * (scatter(cellX, cellY + 2) - 0.5);
    const size = 0.55 + (0.55 * count) / this.#scenery.most_berries;
    this.#bushes.put(this.#bush, x, 0, y, size, 9 * x);
    for (let index = 0; index < Math.min(count, MOST_BERRIES_SHOWN); index++) {
      const angle = 9 * x + index * GOLDEN_ANGLE;
      const out = size * (0.07 + 0.025 * index);
      const height = size * (0.22 - 0.022 * index);
      this.#bushes.put(
        this.#berry,
        x + out * Math.cos(angle),
        height,
        y + out * Math.sin(angle),
        0.9,
      );
    }
  }
}
