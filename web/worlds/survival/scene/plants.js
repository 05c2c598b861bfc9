// Trees and stones, which stand still, and berry bushes, which follow the frames.

import { Group, MeshLambertMaterial } from "three";
import { Crowd } from "./crowd.js";
import { berry, bush, flowers, oak, pine, scatter, stone } from "./models.js";

/** @import { Climate } from "./climate.js" */

const MOST_BERRIES_SHOWN = 5;
const GOLDEN_ANGLE = 2.4;

export class Plants extends Group {
  #scenery;
  #bushes;
  #berries;
  #shown = new Uint8Array();

  /** @param {any} scenery @param {Climate} climate */
  constructor(scenery, climate) {
    super();
    this.#scenery = scenery;
    const { side, wood_limit: wood, stone_limit: heaps, homes } = scenery;
    const leaves = climate.material("leaves");
    const [pines, oaks, stones, bushes] = [pine, oak, stone, bush].map((model) => {
      return new Crowd(model(), leaves, side * side);
    });
    const plain = new MeshLambertMaterial({ vertexColors: true });
    this.#bushes = bushes;
    this.#berries = new Crowd(berry(), plain, side * side * MOST_BERRIES_SHOWN);
    this.#berries.castShadow = bushes.castShadow = false;
    this.flowers = new Crowd(flowers(), plain, side * side);
    this.flowers.castShadow = false;
    this.add(pines, oaks, stones, bushes, this.#berries, this.flowers);

    const tallest = Math.max(...wood);
    for (let cell = 0; cell < side * side; cell++) {
      const [x, y] = [cell % side, Math.floor(cell / side)];
      const [left, turn] = [scatter(x, y) - 0.5, 7 * scatter(y, x)];
      /** @param {number[]} home */
      const hides = ([homeX, homeY]) => Math.abs(x - homeX) < 2 && Math.abs(y - homeY) < 2;
      if (homes.some(hides)) continue;
      // Things stand off the middle of their cell, which is where everyone walks.
      if (heaps[cell]) stones.put(x - 0.25, 0, y + 0.3, 1 + left * 0.6, turn);
      const isFertile = scenery.soils[scenery.soil[cell]] === "fertile";
      const isGrass = scenery.terrains[scenery.terrain[cell]] === "grass";
      if (isGrass && isFertile && left > 0) this.flowers.put(x + left, 0, y - left, 1, turn);
      if (!wood[cell]) continue;
      const grove = Math.sin(x * 0.23) + Math.sin(y * 0.19 + 1) + 2 * left;
      const size = 0.8 + (0.6 * wood[cell]) / tallest;
      (grove > 0 ? pines : oaks).put(x + 0.7 * left, 0, y - 0.35, size, turn);
    }
  }

  /** @param {Uint8Array} berries On each cell. */
  show(berries) {
    if (this.#shown.length && berries.every((count, cell) => count === this.#shown[cell])) return;
    this.#shown = berries.slice();
    const { side, most_berries: most } = this.#scenery;
    this.#bushes.count = this.#berries.count = 0;
    berries.forEach((count, cell) => {
      if (!count) return;
      const x = (cell % side) + 0.6 * (scatter(cell, 1) - 0.5);
      const y = Math.floor(cell / side) + 0.6 * (scatter(cell, 2) - 0.5);
      const size = 0.55 + (0.55 * count) / most;
      this.#bushes.put(x, 0, y, size, cell);
      for (let index = 0; index < Math.min(count, MOST_BERRIES_SHOWN); index++) {
        const angle = cell + index * GOLDEN_ANGLE;
        const out = size * (0.07 + 0.025 * index);
        const height = size * (0.22 - 0.022 * index);
        this.#berries.put(x + out * Math.cos(angle), height, y + out * Math.sin(angle), 0.9);
      }
    });
  }
}
