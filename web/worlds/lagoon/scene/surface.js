import * as THREE from "three";
import { Batch, copies, grid, quad } from "./batch.js";
import { RAINDROPS, RIPPLE_SECONDS, RIPPLES, WHIRLPOOL } from "./shaders/ripples.js";
import { BEAMS, CAUSTICS, NOISE, WAVES } from "./shaders/tiles.js";

/** @import { Painter } from "./painter.js" */

const TILE = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping };
const SIGNED = { type: THREE.HalfFloatType };
const MIPMAPS = { generateMipmaps: true, minFilter: THREE.LinearMipmapNearestFilter };
const CAUSTIC_TEXELS = 448;
const MOST_TOUCHES = 64;
const DROPS = 440;
/** A moving pointer starts a new ring only this far from its last one, or this much later. */
const TOUCH_SPACING = 0.22;
const TOUCH_SECONDS = 0.15;

/** The water's surface: its waves, the light that they focus, and rings from touches and rain. */
export class Surface {
  #noise;
  #waves;
  #beams;
  #caustics;
  #ripples;
  #rain;
  #whirlpool;
  #uniforms;
  #rings = new Batch(quad(), ["aRing"]);
  /** @type {{ x: number, y: number, strength: number, since: number }[]} */
  #touches = [];
  #seconds = 0;
  #hasNoise = false;

  /** @param {Painter} painter */
  constructor(painter) {
    this.#uniforms = painter.uniforms;
    this.#noise = painter.layer("uNoise", 256, { ...TILE, ...SIGNED });
    this.#noise.add(quad(), NOISE, { opaque: true });
    this.#waves = painter.layer("uWaves", 128, { ...TILE, ...SIGNED });
    this.#waves.add(quad(), WAVES, { opaque: true });
    this.#beams = painter.layer("uBeams", CAUSTIC_TEXELS, { ...TILE, ...SIGNED });
    this.#beams.add(grid([104, 104]), BEAMS);
    this.#caustics = painter.layer("uCaustics", CAUSTIC_TEXELS, { ...TILE, ...MIPMAPS });
    this.#caustics.add(quad(), CAUSTICS, { opaque: true });
    this.#ripples = painter.layer("uRipples", 1, SIGNED);
    this.#whirlpool = this.#ripples.add(quad(), WHIRLPOOL);
    this.#ripples.add(this.#rings.geometry, RIPPLES);
    this.#rain = this.#ripples.add(copies(quad(), DROPS), RAINDROPS);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.#ripples.target?.setSize(width, height);
  }

  /** The baked noise is gone, as after a lost context. */
  forget() {
    this.#hasNoise = false;
  }

  /** Smooth away the rings of every touch. */
  calm() {
    this.#touches = [];
  }

  /** @param {number} x @param {number} y @param {number} strength */
  touch(x, y, strength) {
    const last = this.#touches.at(-1);
    if (last && strength <= last.strength && this.#seconds - last.since < TOUCH_SECONDS) {
      if (Math.hypot(x - last.x, y - last.y) < TOUCH_SPACING) return;
    }
    this.#touches.push({ x, y, strength, since: this.#seconds });
    if (this.#touches.length > MOST_TOUCHES) this.#touches.shift();
  }

  /** @param {number} seconds */
  paint(seconds) {
    this.#seconds = seconds;
    this.#touches = this.#touches.filter(
      ({ since }) => since <= seconds && seconds < since + RIPPLE_SECONDS,
    );
    this.#rings.clear();
    for (const { x, y, strength, since } of this.#touches) {
      this.#rings.put(x, y, seconds - since, strength);
    }
    this.#rain.visible = this.#uniforms.uRain.value > 0;
    this.#whirlpool.visible = this.#uniforms.uWhirl.value > 0;

    if (!this.#hasNoise) this.#noise.paint();
    this.#hasNoise = true;
    this.#waves.paint();
    this.#beams.paint();
    this.#caustics.paint();
    this.#ripples.paint();
  }
}
