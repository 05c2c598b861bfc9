import * as THREE from "three";

const { clamp, smoothstep } = THREE.MathUtils;

/** How far sand and sea are carried on beyond the world, in world units. */
const BEYOND = 9;
/** Beyond the world, the bed keeps its slope for about this far. */
const RUN_OUT = 1.6;
const FAR = 8;

/** The lagoon's depth, continued past its bounds, and each place's distance from the shore. */
export class Coast {
  /** @param {number[][]} depth Rows from the bottom. @param {number} cell */
  constructor(depth, cell) {
    const margin = Math.ceil(BEYOND / cell);
    this.cell = cell;
    this.corner = -margin * cell;
    this.columns = depth[0].length + 2 * margin;
    this.rows = depth.length + 2 * margin;
    this.depth = new Float32Array(this.columns * this.rows).map((_, index) => {
      const row = Math.floor(index / this.columns);
      return continued(depth, cell, (index % this.columns) - margin, row - margin);
    });
    this.offshore = this.#distances();
    /** The same for the same coast, and different for another. */
    this.seed = Math.round(1000 * depth[0].reduce((sum, value) => sum + value));
  }

  /** Water with no land in sight, for the time before there is a lagoon. @param {number[]} size */
  static open([width, height]) {
    const row = (/** @type {number} */ y) =>
      Array.from({ length: width }, (_, x) => {
        const seaward = (0.7 * x + height - y) / height + 0.07 * Math.sin(0.6 * x + 0.5 * y);
        return 1.1 + 4.2 * smoothstep(seaward, 0, 1.9);
      });
    const depth = Array.from({ length: height }, (_, y) => row(y));
    return new Coast(depth, 1);
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    const column = clamp(Math.floor((x - this.corner) / this.cell), 0, this.columns - 1);
    const row = clamp(Math.floor((y - this.corner) / this.cell), 0, this.rows - 1);
    const index = row * this.columns + column;
    return { depth: this.depth[index], offshore: this.offshore[index] };
  }

  texture() {
    const halves = new Uint16Array(2 * this.depth.length);
    for (let index = 0; index < this.depth.length; index++) {
      halves[2 * index] = THREE.DataUtils.toHalfFloat(this.depth[index]);
      halves[2 * index + 1] = THREE.DataUtils.toHalfFloat(this.offshore[index]);
    }
    const { columns, rows } = this;
    return new THREE.DataTexture(halves, columns, rows, THREE.RGFormat, THREE.HalfFloatType);
  }

  /** From each cell to the waterline; negative on land. */
  #distances() {
    const { columns, depth } = this;
    const shore = this.#waterline();
    return depth.map((here, index) => {
      const column = index % columns;
      const row = Math.floor(index / columns);
      let least = (FAR / this.cell) ** 2;
      for (const point of shore) {
        const dx = point.column - column;
        const dy = point.row - row;
        least = Math.min(least, dx * dx + dy * dy);
      }
      return Math.sign(here) * Math.sqrt(least) * this.cell;
    });
  }

  /** The points between neighbouring cells where the depth crosses zero. */
  #waterline() {
    const { columns, rows, depth } = this;
    const points = [];
    for (let row = 0; row < rows - 1; row++) {
      for (let column = 0; column < columns - 1; column++) {
        const index = row * columns + column;
        const here = depth[index];
        const east = depth[index + 1];
        const north = depth[index + columns];
        if (here < 0 !== east < 0) points.push({ column: column + here / (here - east), row });
        if (here < 0 !== north < 0) points.push({ column, row: row + here / (here - north) });
      }
    }
    return points;
  }
}

/**
 * The depth at a cell that may lie outside the map.
 * @param {number[][]} depth
 * @param {number} cell
 * @param {number} column
 * @param {number} row
 */
function continued(depth, cell, column, row) {
  const nearColumn = clamp(column, 0, depth[0].length - 1);
  const nearRow = clamp(row, 0, depth.length - 1);
  const edge = depth[nearRow][nearColumn];
  const outX = (column - nearColumn) * cell;
  const outY = (row - nearRow) * cell;
  const slopeX = (edge - depth[nearRow][nearColumn - Math.sign(outX)]) / cell;
  const slopeY = (edge - depth[nearRow - Math.sign(outY)][nearColumn]) / cell;
  const run = (/** @type {number} */ out) => RUN_OUT * Math.tanh(Math.abs(out) / RUN_OUT);

  const x = column * cell;
  const y = row * cell;
  const banks = Math.sin(0.9 * x + 1.3 * Math.sin(0.6 * y)) * Math.cos(0.7 * y + 0.3 * x);
  const freedom = smoothstep(Math.hypot(outX, outY), 0, 3);
  return edge + slopeX * run(outX) + slopeY * run(outY) + 0.3 * banks * freedom;
}
