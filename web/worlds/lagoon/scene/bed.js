import { quad } from "./batch.js";
import { GROWTHS, SAND } from "./shaders/bed.js";

/** @import { Camera } from "./camera.js" */
/** @import { Garden } from "./garden.js" */
/** @import { Painter } from "./painter.js" */

/** The bake reaches a little past the window, for refraction and for a camera that moves. */
const SPARE = 1.08;
const MOST_TEXELS = 3072;

/** Sand and reef never change, so they are painted once, and again only for another view. */
export class Bed {
  #layer;
  #rect;
  #garden;
  #growths;
  /** Texels to a world unit that were asked for; 0 when there is no bake. */
  #density = 0;

  /** @param {Painter} painter @param {Garden} garden */
  constructor(painter, garden) {
    this.#garden = garden;
    this.#rect = painter.uniforms.uBedRect.value;
    this.#layer = painter.layer("uBed");
    this.#layer.add(quad(), SAND, { opaque: true });
    this.#growths = this.#layer.add(garden.growths.geometry, GROWTHS);
  }

  forget() {
    this.#density = 0;
  }

  /** @param {Camera} camera @param {number} density Device pixels to a world unit. */
  cover({ centre, reach }, density) {
    const rect = this.#rect;
    const coversX = Math.abs(centre.x - rect.x - rect.z / 2) + reach.x < rect.z / 2;
    const coversY = Math.abs(centre.y - rect.y - rect.w / 2) + reach.y < rect.w / 2;
    const isSharp = Math.abs(Math.log(density / this.#density)) < 0.25;
    if (coversX && coversY && isSharp) return;

    const width = 2 * SPARE * reach.x;
    const height = 2 * SPARE * reach.y;
    const texels = Math.min(density, MOST_TEXELS / width);
    this.#density = density;
    rect.set(centre.x - width / 2, centre.y - height / 2, width, height);
    this.#growths.visible = this.#garden.growths.geometry.instanceCount > 0;
    this.#layer.target?.setSize(Math.ceil(width * texels), Math.ceil(height * texels));
    this.#layer.paint();
  }
}
