import * as THREE from "three";

/**
 * Strips of quads. A vertex's position is (along, across, strip), the first two from 0 to 1.
 * @param {...number[]} strips Each one's number of steps along and across.
 */
export function grid(...strips) {
  const positions = [];
  const index = [];
  for (const [strip, [along, across]] of strips.entries()) {
    for (let row = 0; row <= across; row++) {
      for (let column = 0; column <= along; column++) {
        const here = positions.length / 3;
        const above = here + along + 1;
        positions.push(column / along, row / across, strip);
        if (column < along && row < across) index.push(here, here + 1, above + 1);
        if (column < along && row < across) index.push(here, above + 1, above);
      }
    }
  }
  const geometry = new THREE.InstancedBufferGeometry();
  geometry.setAttribute("position", new THREE.Float32BufferAttribute(positions, 3));
  geometry.setIndex(index);
  geometry.instanceCount = 1;
  return geometry;
}

export function quad() {
  return grid([1, 1]);
}

/**
 * Points that the shader tells apart by `gl_VertexID`. Software renderers are slow at instances.
 * @param {number} count
 */
export function points(count) {
  const unused = new THREE.BufferAttribute(new Float32Array(3 * count), 3);
  return new THREE.BufferGeometry().setAttribute("position", unused);
}

/**
 * Copies that need no data of their own: the shader tells them apart by `gl_InstanceID`.
 * @param {THREE.InstancedBufferGeometry} geometry
 * @param {number} count
 */
export function copies(geometry, count) {
  geometry.instanceCount = count;
  return geometry;
}

/** Copies of one shape, drawn in one call. Each has four numbers for every named attribute. */
export class Batch {
  #names;
  #buffer;
  #filled = 0;

  /** @param {THREE.InstancedBufferGeometry} geometry @param {string[]} names */
  constructor(geometry, names) {
    this.geometry = geometry;
    this.#names = names;
    this.#buffer = this.#attach(new Float32Array(64 * 4 * names.length));
    this.clear();
  }

  clear() {
    this.#filled = 0;
    this.geometry.instanceCount = 0;
  }

  /** Start a copy, or carry on with it: call once for each attribute, in order. */
  put(x = 0, y = 0, z = 0, w = 0) {
    if (this.#filled === this.#buffer.array.length) this.#grow();
    if (this.#filled === 0) this.#buffer.needsUpdate = true;
    const { array, stride } = this.#buffer;
    array[this.#filled++] = x;
    array[this.#filled++] = y;
    array[this.#filled++] = z;
    array[this.#filled++] = w;
    this.geometry.instanceCount = Math.floor(this.#filled / stride);
    return this;
  }

  #grow() {
    const array = new Float32Array(2 * this.#filled);
    array.set(this.#buffer.array);
    // Three remembers a geometry's capacity until it is disposed of.
    this.geometry.dispose();
    this.#buffer = this.#attach(array);
  }

  /** @param {Float32Array} array */
  #attach(array) {
    const buffer = new THREE.InstancedInterleavedBuffer(array, 4 * this.#names.length);
    buffer.setUsage(THREE.DynamicDrawUsage);
    for (const [index, name] of this.#names.entries()) {
      this.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(buffer, 4, 4 * index));
    }
    return buffer;
  }
}
