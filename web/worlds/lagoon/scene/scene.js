import * as THREE from "three";
import { points, quad } from "./batch.js";
import { Bed } from "./bed.js";
import { Camera } from "./camera.js";
import { Coast } from "./coast.js";
import { looksOf } from "./creatures.js";
import { Garden } from "./garden.js";
import { Life } from "./life.js";
import { Layer, Painter } from "./painter.js";
import { GLINTS } from "./shaders/motes.js";
import { WATER } from "./shaders/water.js";
import { Surface } from "./surface.js";

/** @import { Frame, Inspected, Scenery, Show } from "./types.js" */

/** How much water is in view before there is a lagoon. */
const OPEN_WATER = [15, 10];
const GLINT_COUNT = 7000;
/** Shader time starts again after this many seconds, before float32 makes motion jerky. */
const TIME_WRAP = 7200;

/**
 * The lagoon's picture. Waves, shadows and swimmers are each painted into a texture; one pass
 * then looks down through the water at them and the bed, and palms and signs go on top.
 */
export class LagoonScene {
  /** @type {Show} */
  show = { swims: true, ghosts: false, forecast: false };
  /** @type {Inspected | null} */
  inspected = null;

  #camera = new Camera();
  #garden = new Garden();
  #pixels = new THREE.Vector2();
  #quality = 1;
  #painter;
  #surface;
  #bed;
  #layers;
  /** @type {Scenery | null} */
  #scenery = null;
  /** @type {Life | null} */
  #life = null;

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    const painter = new Painter(renderer);
    this.#painter = painter;
    this.#surface = new Surface(painter);
    this.#bed = new Bed(painter, this.#garden);
    this.#layers = {
      shadows: painter.layer("uShadows"),
      swimmers: painter.layer("uSwimmers"),
      screen: new Layer(painter, null),
    };
    this.#layers.screen.add(quad(), WATER, { opaque: true });
    this.#layers.screen.add(points(GLINT_COUNT), GLINTS);
    const { toClip, fromClip, widestReach } = this.#camera;
    painter.set({ uToClip: toClip, uFromClip: fromClip, uWidestReach: widestReach });
    this.#setCoast(Coast.open(OPEN_WATER), OPEN_WATER);
    renderer.domElement.addEventListener("webglcontextrestored", this.#forgetBakes);
  }

  /** @param {Scenery} scenery */
  setScenery(scenery) {
    const coast = new Coast(scenery.depth, scenery.cell);
    const { eye, radius } = scenery.whirlpool;
    this.#scenery = scenery;
    this.#setCoast(coast, scenery.size);
    this.#garden.plant(coast, scenery.size);
    this.#painter.uniforms.uEye.value.set(eye[0], eye[1], radius);
    this.#surface.calm();
    this.#life?.moveTo(scenery);
  }

  /**
   * @param {number} width In CSS pixels.
   * @param {number} height
   * @param {number} quality From 0 to 1.
   * @param {{ width: number, height: number }} room What no panel covers.
   */
  resize(width, height, quality = 1, room = { width, height }) {
    this.#camera.room = room;
    this.#camera.width = Math.max(width, 1);
    this.#camera.height = Math.max(height, 1);
    this.#quality = quality;
    this.#fitCamera();
  }

  /** @param {Frame | null} frame @param {number} seconds World time: the only clock. */
  draw(frame, seconds) {
    const painter = this.#painter;
    if (painter.renderer.getContext().isContextLost()) return;
    if (frame && this.#scenery) {
      this.#life ??= new Life(painter, this.#layers, this.#garden, this.#scenery);
      this.#life.update(frame, seconds, this.show, this.inspected);
    }
    const density = this.#fitLayers();
    painter.set({ uTime: seconds % TIME_WRAP, uPixel: 1 / density });

    painter.beginFrame();
    this.#surface.paint(seconds);
    // Open water is plain sand, and is wanted at once.
    this.#bed.cover(this.#camera, this.#scenery ? density : density / 2);
    this.#layers.shadows.paint();
    this.#layers.swimmers.paint();
    this.#layers.screen.paint();
  }

  /** @param {number} px @param {number} py */
  toWorld(px, py) {
    return this.#camera.toWorld(px, py);
  }

  /** @param {number} x @param {number} y */
  toScreen(x, y) {
    return this.#camera.toScreen(x, y);
  }

  /** @param {number} speciesIndex */
  radiusOf(speciesIndex) {
    return this.#scenery ? looksOf(this.#scenery.species[speciesIndex]).radius : 0;
  }

  /** @param {number} x @param {number} y @param {number} strength 1 for a tap. */
  ripple(x, y, strength) {
    this.#surface.touch(x, y, strength);
  }

  /**
   * Look closely at a place or, with no arguments, at the whole lagoon.
   * @param {number} [x]
   * @param {number} [y]
   */
  lookAt(x, y, zoom = 1) {
    this.#camera.closeUp = x === undefined || y === undefined ? null : { x, y, zoom };
    this.#fitCamera();
  }

  dispose() {
    const canvas = this.#painter.renderer.domElement;
    canvas.removeEventListener("webglcontextrestored", this.#forgetBakes);
    this.#painter.dispose();
  }

  #forgetBakes = () => {
    this.#surface.forget();
    this.#bed.forget();
  };

  /** @param {Coast} coast @param {number[]} size */
  #setCoast(coast, size) {
    this.#painter.map("uCoast", coast.texture(), coast.corner, coast.cell);
    this.#painter.uniforms.uWorld.value.fromArray(size);
    this.#bed.forget();
    this.#fitCamera();
  }

  #fitCamera() {
    this.#camera.fit(this.#scenery?.size ?? OPEN_WATER);
  }

  /** Size the textures to the canvas. Returns its device pixels to a world unit. */
  #fitLayers() {
    const { x, y } = this.#painter.renderer.getDrawingBufferSize(this.#pixels);
    const ratio = x / this.#camera.width;
    // Ripples and shadows are soft, so they need no more than a share of the CSS pixels.
    const soft = Math.min(1, (0.5 + 0.5 * this.#quality) / ratio);
    /** @type {(share: number) => [number, number]} */
    const size = (share) => [Math.ceil(x * share) || 1, Math.ceil(y * share) || 1];
    this.#layers.swimmers.target?.setSize(...size(1));
    this.#layers.shadows.target?.setSize(...size(0.4 * soft));
    this.#surface.resize(...size(0.75 * soft));
    return this.#camera.scale * ratio;
  }
}
