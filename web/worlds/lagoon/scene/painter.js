import * as THREE from "three";
import { COMMON } from "./shaders/common.js";

/** @typedef {{ vertex: string, fragment: string }} Shader */

/** Every shader places its own vertices, but Three asks for a camera. */
const NO_CAMERA = new THREE.Camera();

/** Meshes that are painted in order, into a texture or onto the screen. */
export class Layer {
  #painter;
  #scene = new THREE.Scene();

  /** @param {Painter} painter @param {THREE.WebGLRenderTarget | null} target */
  constructor(painter, target) {
    this.#painter = painter;
    this.target = target;
  }

  /**
   * Shaders give premultiplied colour, so an alpha of 0 adds light.
   * @param {THREE.BufferGeometry} geometry Triangles if it has an index, and otherwise points.
   * @param {Shader} shader
   * @param {{ opaque?: boolean }} options
   */
  add(geometry, shader, { opaque = false } = {}) {
    const material = new THREE.RawShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: `${COMMON}\nin vec3 position;\n${shader.vertex}`,
      fragmentShader: `${COMMON}\nout vec4 result;\n${shader.fragment}`,
      uniforms: this.#painter.uniforms,
      blending: opaque ? THREE.NoBlending : THREE.CustomBlending,
      blendSrc: THREE.OneFactor,
      blendDst: THREE.OneMinusSrcAlphaFactor,
      side: THREE.DoubleSide,
      depthTest: false,
      depthWrite: false,
    });
    this.#painter.own(geometry);
    this.#painter.own(material);
    const mesh = geometry.index
      ? new THREE.Mesh(geometry, material)
      : new THREE.Points(geometry, material);
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.renderOrder = this.#scene.children.length;
    this.#scene.add(mesh);
    return mesh;
  }

  paint() {
    this.#painter.renderer.setRenderTarget(this.target);
    this.#painter.renderer.render(this.#scene, NO_CAMERA);
  }
}

/** The uniforms that all shaders share, and everything that must be freed at the end. */
export class Painter {
  /** @type {Set<{ dispose(): void }>} */
  #owned = new Set();

  /** Described in shaders/common.js. @type {Record<string, THREE.IUniform>} */
  uniforms = {};

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.renderer = renderer;
    renderer.domElement.addEventListener("webglcontextlost", this.#release);
    // A frame is several renders, and `renderer.info` should count them all.
    renderer.info.autoReset = false;
    this.set({ uTime: 0, uPixel: 1, uRain: 0, uCurrent: 0, uWhirl: 0 });
    this.set({ uWorld: new THREE.Vector2(1, 1), uEye: new THREE.Vector3(0, 0, 1) });
    // Three notes which uniforms a shader has when it compiles, so maps are named from the start.
    for (const name of ["uCoast", "uBed", "uFlow", "uPlankton", "uForecast"]) {
      this.set({ [name]: null, [`${name}Rect`]: new THREE.Vector4(0, 0, 1, 1) });
    }
  }

  /** @param {Record<string, unknown>} values */
  set(values) {
    for (const name in values) {
      this.uniforms[name] ??= { value: null };
      this.uniforms[name].value = values[name];
    }
  }

  /**
   * @template {{ dispose(): void }} T
   * @param {T} resource
   */
  own(resource) {
    this.#owned.add(resource);
    return resource;
  }

  /**
   * A layer that shaders read as the texture `name`.
   * @param {string} name
   * @param {THREE.RenderTargetOptions} options
   */
  layer(name, size = 1, options = {}) {
    const target = new THREE.WebGLRenderTarget(size, size, { depthBuffer: false, ...options });
    this.set({ [name]: this.own(target).texture });
    return new Layer(this, target);
  }

  /**
   * Lay a smoothly filtered map over a rectangle of the world, in place of any of that name.
   * @param {string} name
   * @param {THREE.DataTexture} texture
   * @param {number} corner Both coordinates of its lower left corner.
   * @param {number} cell The side of a texel.
   */
  map(name, texture, corner, cell) {
    const old = this.uniforms[name].value;
    old?.dispose();
    this.#owned.delete(old);
    texture.minFilter = texture.magFilter = THREE.LinearFilter;
    texture.needsUpdate = true;
    const { width, height } = texture.image;
    this.uniforms[`${name}Rect`].value.set(corner, corner, width * cell, height * cell);
    this.set({ [name]: this.own(texture) });
    return texture;
  }

  beginFrame() {
    this.renderer.info.reset();
    // Set every time, since a restored context goes back to opaque black.
    this.renderer.setClearColor(0, 0);
  }

  dispose() {
    this.renderer.domElement.removeEventListener("webglcontextlost", this.#release);
    this.renderer.info.autoReset = true;
    this.#release();
    this.#owned.clear();
  }

  /** Let go of the GPU's copies. Three uploads again whatever is next drawn. */
  #release = () => {
    for (const resource of this.#owned) resource.dispose();
  };
}
