import * as THREE from "three";

/** @import { Painter } from "./painter.js" */
/** @import { Frame, Scenery } from "./types.js" */

/** A frame's maps and weather, as uniforms. */
export class Maps {
  #painter;
  #weathers;
  #textures;

  /** @param {Painter} painter @param {Scenery} scenery @param {Record<string, number[]>} shapes */
  constructor(painter, { cell, flow_stride: stride, weathers }, shapes) {
    this.#painter = painter;
    this.#weathers = weathers;
    const [rows, columns] = shapes.flow;
    const halves = new Uint16Array(2 * rows * columns);
    const flow = new THREE.DataTexture(halves, columns, rows, THREE.RGFormat, THREE.HalfFloatType);
    this.#textures = {
      plankton: painter.map("uPlankton", bytes(shapes.plankton), 0, cell),
      forecast: painter.map("uForecast", bytes(shapes.forecast), 0, cell),
      // The first texel's centre is the first cell's.
      flow: painter.map("uFlow", flow, (cell * (1 - stride)) / 2, cell * stride),
    };
  }

  /** @param {Frame} frame @param {boolean} showsForecast */
  update(frame, showsForecast) {
    const { plankton, forecast, flow } = this.#textures;
    fill(plankton, frame.plankton);
    if (showsForecast) fill(forecast, frame.forecast);
    fill(flow, frame.flow.map(THREE.DataUtils.toHalfFloat));

    const strength = (/** @type {string} */ name) => frame.weather[this.#weathers.indexOf(name)];
    this.#painter.set({
      uRain: strength("rain"),
      uCurrent: strength("current"),
      uWhirl: strength("whirlpool"),
    });
  }
}

/** @param {number[]} shape */
function bytes([rows, columns]) {
  return new THREE.DataTexture(new Uint8Array(rows * columns), columns, rows, THREE.RedFormat);
}

/** @param {THREE.DataTexture} texture @param {ArrayLike<number>} values */
function fill(texture, values) {
  texture.image.data?.set(values);
  texture.needsUpdate = true;
}
