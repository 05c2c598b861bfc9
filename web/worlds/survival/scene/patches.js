// Still things are merged into one mesh for each patch of the map, so that only the patches in
// view are drawn, and each in one go.

import { Group, Mesh } from "three";
import { coloured } from "./models.js";

/**
 * @import { BufferGeometry, Material } from "three"
 * @typedef {{positions: number[], colours: number[], leafiness: number[]}} Triangles
 */

const PATCH_CELLS = 8;

/** @param {number} x @param {number} y */
export const patchOf = (x, y) => `${Math.floor(x / PATCH_CELLS)},${Math.floor(y / PATCH_CELLS)}`;

export class Patches extends Group {
  #material;
  #castsShadows;
  /** @type {Map<string, Triangles>} */
  #waiting = new Map();

  /** @param {Material} material */
  constructor(material, castsShadows = true) {
    super();
    this.#material = material;
    this.#castsShadows = castsShadows;
  }

  /** The next triangles of the patch that a cell is in. @param {number} x @param {number} y */
  at(x, y) {
    const name = patchOf(x, y);
    const triangles = this.#waiting.get(name) ?? { positions: [], colours: [], leafiness: [] };
    this.#waiting.set(name, triangles);
    return triangles;
  }

  /**
   * @param {BufferGeometry} model @param {number} x @param {number} height @param {number} y
   * @param {number} size
   */
  put(model, x, height, y, size, heading = 0) {
    const { positions, colours, leafiness } = this.at(Math.round(x), Math.round(y));
    const { position, color, leafy } = model.attributes;
    const [sine, cosine] = [size * Math.sin(heading), size * Math.cos(heading)];
    for (let corner = 0; corner < position.count; corner++) {
      const [across, along] = [position.getX(corner), position.getZ(corner)];
      positions.push(x + across * cosine + along * sine);
      positions.push(height + size * position.getY(corner));
      positions.push(y - across * sine + along * cosine);
      colours.push(color.getX(corner), color.getY(corner), color.getZ(corner));
      leafiness.push(leafy.getX(corner));
    }
  }

  /** Replace each patch that has been added to. */
  build() {
    for (const [name, { positions, colours, leafiness }] of this.#waiting) {
      const old = /** @type {Mesh | undefined} */ (this.getObjectByName(name));
      old?.removeFromParent().geometry.dispose();
      if (!positions.length) continue;
      const mesh = new Mesh(coloured(positions, colours, leafiness), this.#material);
      this.add(Object.assign(mesh, { name, castShadow: this.#castsShadows, receiveShadow: true }));
    }
    this.#waiting.clear();
    return this;
  }
}
