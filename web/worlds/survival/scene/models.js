// Everything that stands on the land, built from a few coloured solids. A cell is 1 wide.
// Animals and agents face +z.

import {
  BoxGeometry,
  BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  IcosahedronGeometry,
  TetrahedronGeometry,
} from "three";

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {object} Part
 * @property {BufferGeometry} solid
 * @property {string} colour
 * @property {Triple} at
 * @property {number} [leafy] How much of the season's colour it takes, from 0 to 1.
 */

const BARK = "#7a5538";
const DARK = "#2a2326";
const CREAM = "#fff4e2";

/** @param {number} x @param {number} y @param {number} z */
const ball = (x, y = x, z = x) => new IcosahedronGeometry(1, 1).scale(x, y, z);
/** @param {number} x @param {number} y @param {number} z */
const lump = (x, y = x, z = x) => new IcosahedronGeometry(1, 0).scale(x, y, z);
/** @param {number} radius @param {number} height */
const cone = (radius, height, sides = 6) => new ConeGeometry(radius, height, sides);
/** @param {number} radius @param {number} height */
const post = (radius, height) => new CylinderGeometry(radius, radius, height, 4, 1, true);

/** @param {BufferGeometry} solid @param {string} colour @param {Triple} at @returns {Part} */
const part = (solid, colour, at, leafy = 0) => ({ solid, colour, at, leafy });

/** One part for the left and one for the right. @param {(side: number) => Part} make */
const pair = (make) => [make(-1), make(1)];

/** @param {Part[]} parts */
function merged(parts) {
  /** @type {Record<string, number[]>} */
  const { positions, colours, leafiness } = { positions: [], colours: [], leafiness: [] };
  for (const { solid, colour, at, leafy = 0 } of parts) {
    const corners = (solid.index ? solid.toNonIndexed() : solid).translate(...at).attributes;
    const rgb = new Color(colour).toArray();
    positions.push(...corners.position.array);
    for (let corner = 0; corner < corners.position.count; corner++) {
      colours.push(...rgb);
      leafiness.push(leafy);
    }
  }
  return coloured(positions, colours, leafiness);
}

/** Triangles, as the seasonal materials need them.
 * @param {number[]} positions @param {number[]} colours @param {number[]} leafiness */
export function coloured(positions, colours, leafiness) {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("color", new Float32BufferAttribute(colours, 3));
  geometry.setAttribute("leafy", new Float32BufferAttribute(leafiness, 1));
  geometry.computeVertexNormals();
  return geometry;
}

/** @param {string} colour @param {number} height @param {number} wide @param {number} long */
function legs(colour, height, wide, long) {
  return [-long, long].flatMap((z) => {
    return pair((side) => part(post(0.04, height), colour, [side * wide, height / 2, z]));
  });
}

export const pine = () =>
  merged([
    part(post(0.06, 0.3), BARK, [0, 0.15, 0]),
    part(cone(0.4, 0.6), "#2f7a56", [0, 0.5, 0], 0.12),
    part(cone(0.31, 0.52), "#388a5c", [0, 0.8, 0], 0.12),
    part(cone(0.2, 0.44), "#479a62", [0, 1.08, 0], 0.12),
  ]);

export const oak = () =>
  merged([
    part(post(0.07, 0.5), BARK, [0, 0.25, 0]),
    part(lump(0.42, 0.38), "#66b04e", [0, 0.74, 0], 1),
    part(lump(0.25), "#7fc257", [0.22, 0.58, 0.16], 1),
  ]);

export const bush = () => merged([part(lump(0.21, 0.16), "#55a04c", [0, 0.08, 0], 0.4)]);

export const berry = () => merged([part(new TetrahedronGeometry(0.07), "#e8365d", [0, 0, 0])]);

export const stone = () =>
  merged([
    part(lump(0.2, 0.15, 0.17), "#a9a8a6", [0, 0.06, 0]),
    part(lump(0.1), "#929294", [0.2, 0.03, 0.1]),
  ]);

/** A stretch of the dry-stone wall around the map, along x. */
export const wall = () =>
  merged([
    part(new BoxGeometry(1, 2.3, 0.5), "#8f867c", [0, -1.05, 0]),
    part(lump(0.36, 0.26, 0.32), "#b3aca2", [-0.25, 0.16, 0]),
    part(lump(0.33, 0.3, 0.3).rotateY(1), "#a19b94", [0.25, 0.18, 0]),
  ]);

export const cloud = () =>
  merged([
    part(ball(1, 0.5, 0.8), "#ffffff", [0, 0, 0]),
    part(ball(0.7, 0.36, 0.6), "#ffffff", [0.95, -0.1, 0.2]),
    part(ball(0.6, 0.3, 0.55), "#ffffff", [-0.9, -0.12, 0.25]),
  ]);

export const flowers = () =>
  merged([
    part(new TetrahedronGeometry(0.055), "#fffbe8", [0, 0.05, 0]),
    part(new TetrahedronGeometry(0.05), "#ffe066", [0.16, 0.04, 0.08]),
    part(new TetrahedronGeometry(0.05), "#fffbe8", [-0.05, 0.04, 0.17]),
  ]);

/** @param {string} roof */
export const hut = (roof) =>
  merged([
    part(new CylinderGeometry(0.48, 0.52, 0.56, 8), "#f0dcb4", [0, 0.28, 0]),
    part(cone(0.72, 0.62, 8), roof, [0, 0.84, 0]),
    part(cone(0.16, 0.22, 8), CREAM, [0, 1.1, 0]),
    part(new BoxGeometry(0.28, 0.4, 0.1), "#5a3a26", [0, 0.2, 0.47]),
    ...pair((side) => {
      const log = post(0.04, 0.34).rotateZ(Math.PI / 2);
      return part(log.rotateY(side * 0.7), BARK, [0.72, 0.04, 0.55]);
    }),
  ]);

export const flame = () => cone(0.1, 0.3, 5).translate(0, 0.15, 0);

export const basket = () =>
  merged([
    part(new CylinderGeometry(0.19, 0.14, 0.2, 7), "#b98648", [0, 0.1, 0]),
    part(lump(0.17, 0.11), "#e8365d", [0, 0.21, 0]),
  ]);

/** @param {string} coat */
export const person = (coat) =>
  merged([
    ...pair((side) => part(post(0.055, 0.2), DARK, [side * 0.09, 0.1, 0])),
    part(new CylinderGeometry(0.13, 0.24, 0.42, 8), coat, [0, 0.36, 0]),
    ...pair((side) => part(lump(0.065), "#f3c9a0", [side * 0.24, 0.36, 0.04])),
    part(ball(0.2), "#f3c9a0", [0, 0.71, 0.02]),
    ...pair((side) => part(lump(0.028), DARK, [side * 0.075, 0.73, 0.2])),
    part(cone(0.22, 0.34, 8).rotateX(-0.35), coat, [0, 0.95, -0.06]),
    part(lump(0.055), CREAM, [0, 1.11, -0.12]),
  ]);

const rabbit = () =>
  merged([
    part(ball(0.15, 0.14, 0.19), "#f2e8dc", [0, 0.14, -0.03]),
    part(ball(0.105), "#f2e8dc", [0, 0.27, 0.14]),
    ...pair((side) => part(lump(0.035, 0.15, 0.045), "#f0c4c0", [side * 0.055, 0.46, 0.1])),
    ...pair((side) => part(lump(0.02), DARK, [side * 0.07, 0.3, 0.21])),
    part(lump(0.065), "#ffffff", [0, 0.17, -0.23]),
  ]);

const deer = () =>
  merged([
    ...legs("#7d4c2a", 0.4, 0.09, 0.19),
    part(ball(0.16, 0.16, 0.33), "#c47f43", [0, 0.48, 0]),
    part(post(0.075, 0.34).rotateX(0.45), "#c47f43", [0, 0.68, 0.27]),
    part(ball(0.085, 0.085, 0.15), "#cf8d50", [0, 0.84, 0.39]),
    part(lump(0.03), DARK, [0, 0.83, 0.54]),
    ...pair((side) =>
      part(post(0.02, 0.32).rotateZ(-side * 0.5), CREAM, [side * 0.11, 1.03, 0.32]),
    ),
    ...pair((side) => part(post(0.016, 0.15).rotateX(0.7), CREAM, [side * 0.12, 1.08, 0.37])),
    part(lump(0.06), CREAM, [0, 0.56, -0.33]),
  ]);

const wolf = () =>
  merged([
    ...legs("#343845", 0.3, 0.11, 0.22),
    part(ball(0.17, 0.17, 0.38), "#4b5163", [0, 0.4, -0.02]),
    part(lump(0.24, 0.25, 0.22), "#5f667a", [0, 0.45, 0.2]),
    part(ball(0.145), "#4b5163", [0, 0.56, 0.42]),
    part(cone(0.085, 0.24).rotateX(Math.PI / 2), "#c9ccd4", [0, 0.52, 0.62]),
    ...pair((side) => part(cone(0.06, 0.18, 4), "#2c2f3a", [side * 0.09, 0.74, 0.39])),
    ...pair((side) => part(lump(0.03), "#ffd53d", [side * 0.075, 0.62, 0.53])),
    part(lump(0.08, 0.08, 0.25).rotateX(-0.4), "#343845", [0, 0.38, -0.54]),
  ]);

/** By the names that Python gives them. `hop` is how high a step lifts one. */
export const ANIMALS = {
  rabbit: { model: rabbit, hop: 0.26 },
  deer: { model: deer, hop: 0.1 },
  wolf: { model: wolf, hop: 0.08 },
};

/** Each home's colour: its roof, and the coat of whoever lives there. */
export const COATS = [
  ...["#f2643f", "#3f8cf2", "#f5b82e", "#b565e8"],
  ...["#f272b0", "#22c2c2", "#f5f0e6", "#8a4b2d"],
];

/** A repeatable number from 0 to 1, for what is only seen. @param {number} a @param {number} b */
export function scatter(a, b) {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}
