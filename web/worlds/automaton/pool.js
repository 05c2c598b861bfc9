// The picture: the grid, and its twin beside it, as a glowing pool or as crisp cells.

import * as THREE from "three";
import { COVER, CRISP, GLOW, PHASES } from "./shaders.js";

/**
 * @import { Frame } from "../../runtime/frames.js"
 * @typedef {{left: number, top: number, width: number, height: number}} Pane In CSS pixels.
 */

const WAITING_SCENERY = { size: 144, ill: 1, wraps: false };
const GAP_PIXELS = 2;
const GAP_COLOUR = 0x4f7f8c;
const ALARM_SECONDS = 1.6;
const NO_CAMERA = new THREE.Camera();

export class Pool {
  crisp = false;
  #renderer;
  #width = 1;
  #height = 1;
  #room = { width: 1, height: 1 };
  #hasTwin = false;
  /** Infinite until the first frame, whose shocks are all in the past. */
  #shocks = Infinity;
  #shockedAt = -Infinity;
  #planes = makePlanes(WAITING_SCENERY);
  /** @type {Record<string, THREE.IUniform>} */
  #uniforms = {};
  #materials;
  #quad = new THREE.Mesh(new THREE.PlaneGeometry(2, 2));

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    this.#quad.frustumCulled = false;
    const material = (/** @type {string} */ fragmentShader) => {
      const uniforms = this.#uniforms;
      const flat = { depthTest: false, blending: THREE.NoBlending };
      return new THREE.ShaderMaterial({ vertexShader: COVER, fragmentShader, uniforms, ...flat });
    };
    this.#materials = { phases: material(PHASES), glow: material(GLOW), crisp: material(CRISP) };
    this.setScenery(WAITING_SCENERY);
    renderer.domElement.addEventListener("webglcontextlost", this.#release);
  }

  /** @param {typeof WAITING_SCENERY} scenery */
  setScenery(scenery) {
    this.#release();
    this.#planes = makePlanes(scenery);
    this.#shocks = Infinity;
    this.#shockedAt = -Infinity;
    const { before, cells, phases } = this.#planes;
    this.#set({ before, cells, phases: phases.texture, size: scenery.size, ill: scenery.ill });
  }

  /**
   * @param {number} width @param {number} height
   * @param {{width: number, height: number}} room The part that no panel covers.
   */
  resize(width, height, room) {
    this.#room = room;
    this.#width = width;
    this.#height = height;
  }

  /** The steered grid's pane, and the twin's if there is one. @returns {Pane[]} */
  get panes() {
    const whole = { left: 0, top: 0, ...this.#room };
    if (!this.#hasTwin) return [whole];
    const [start, length] = /** @type {["left", "width"] | ["top", "height"]} */ (
      whole.width > whole.height ? ["left", "width"] : ["top", "height"]
    );
    const half = (whole[length] - GAP_PIXELS) / 2;
    const first = { ...whole, [length]: half };
    return [first, { ...first, [start]: half + GAP_PIXELS }];
  }

  /**
   * The place under a pixel, in shares of the grid's side, or null if it is off the grid.
   * @param {number} pixelX @param {number} pixelY
   */
  toGrid(pixelX, pixelY) {
    const { panes } = this;
    const pane = panes.filter(({ left, top }) => pixelX >= left && pixelY >= top).at(-1);
    if (!pane) return null;
    const side = this.#sideIn(pane);
    const x = 0.5 + (pixelX - pane.left - pane.width / 2) / side;
    const y = 0.5 - (pixelY - pane.top - pane.height / 2) / side;
    return Math.min(x, y) >= 0 && Math.max(x, y) <= 1 ? { x, y } : null;
  }

  /** @param {Frame | null} frame @param {number} seconds */
  draw(frame, seconds) {
    const renderer = this.#renderer;
    if (renderer.getContext().isContextLost()) return;
    this.#hasTwin = Boolean(frame?.has_twin[0]);
    if (frame && frame.shocks[0] > this.#shocks) this.#shockedAt = seconds;
    this.#shocks = frame?.shocks[0] ?? Infinity;
    const alarm = Math.max(1 - (seconds - this.#shockedAt) / ALARM_SECONDS, 0);
    // Between two ticks the frame holds the later one.
    const share = (frame?.tick ?? 0) % 1 || 1;
    this.#set({ seconds, share, alarm, waiting: !frame });

    const { autoClear } = renderer;
    renderer.autoClear = false;
    renderer.setRenderTarget(null);
    renderer.setClearColor(GAP_COLOUR, 1);
    renderer.clear();
    renderer.setClearColor(0, 1);
    this.panes.forEach((pane, index) => {
      if (frame) this.#upload(frame, index ? "twin_" : "");
      this.#drawPane(pane, this.crisp && frame !== null);
    });
    renderer.setViewport(0, 0, this.#width, this.#height);
    renderer.autoClear = autoClear;
  }

  dispose() {
    this.#renderer.domElement.removeEventListener("webglcontextlost", this.#release);
    this.#release();
  }

  /** Three.js makes each of these again if it is used again. */
  #release = () => {
    for (const plane of Object.values(this.#planes)) plane.dispose();
    for (const material of Object.values(this.#materials)) material.dispose();
    this.#quad.geometry.dispose();
  };

  /** The glow fills its pane. Crisp cells are all in view. @param {Pane} pane */
  #sideIn({ width, height }) {
    return this.crisp ? Math.min(width, height) : Math.max(width, height);
  }

  /** @param {Frame} frame @param {string} prefix */
  #upload(frame, prefix) {
    for (const name of /** @type {const} */ (["before", "cells"])) {
      this.#planes[name].image.data = frame[prefix + name];
      this.#planes[name].needsUpdate = true;
    }
  }

  /** @param {Pane} pane @param {boolean} crisp */
  #drawPane(pane, crisp) {
    const { left, top } = pane;
    const side = this.#sideIn(pane);
    // A pane at the edge of the room goes on behind the panel.
    const width = left + pane.width < this.#room.width - 1 ? pane.width : this.#width - left;
    const height = top + pane.height < this.#room.height - 1 ? pane.height : this.#height - top;
    const corner = [0.5 - pane.width / 2 / side, 0.5 - (height - pane.height / 2) / side];
    this.#set({ corner, span: [width / side, height / side] });
    if (!crisp) this.#render(this.#materials.phases, this.#planes.phases);
    this.#renderer.setViewport(left, this.#height - top - height, width, height);
    this.#render(crisp ? this.#materials.crisp : this.#materials.glow, null);
  }

  /** @param {THREE.Material} material @param {THREE.WebGLRenderTarget | null} target */
  #render(material, target) {
    this.#quad.material = material;
    this.#renderer.setRenderTarget(target);
    this.#renderer.render(this.#quad, NO_CAMERA);
  }

  /** @param {Record<string, unknown>} values */
  #set(values) {
    for (const [name, value] of Object.entries(values)) {
      this.#uniforms[name] ??= { value };
      this.#uniforms[name].value = value;
    }
  }
}

/** @param {typeof WAITING_SCENERY} scenery */
function makePlanes({ size, wraps }) {
  const beyond = wraps ? THREE.RepeatWrapping : THREE.MirroredRepeatWrapping;
  const edges = { wrapS: beyond, wrapT: beyond };
  const plane = () => {
    const texture = new THREE.DataTexture(new Uint8Array(size * size), size, size, THREE.RedFormat);
    return Object.assign(texture, edges, { needsUpdate: true });
  };
  const phases = new THREE.WebGLRenderTarget(size, size, {
    ...edges,
    type: THREE.HalfFloatType,
    depthBuffer: false,
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapNearestFilter,
  });
  return { before: plane(), cells: plane(), phases };
}
