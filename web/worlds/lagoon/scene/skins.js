/**
 * The rays' outlines and markings, painted side by side on one canvas.
 * Points are (aside, ahead) pairs, in hundredths of the ray's radius. Only one side is given.
 */

import * as THREE from "three";
import { stream } from "./random.js";
import { SKIN_REACH, SKINS } from "./shaders/rays.js";

/** @typedef {CanvasRenderingContext2D} Brush */

const CELL = 512;
const PIXELS = CELL / (200 * SKIN_REACH);

// A corner is a point given twice; the curve passes between all others.
const MANTA = `0,40 11,40 13,43 12,50 7,57 13,60 20,53 22,42 22,34 37,30 61,20 84,3 103,-21
  103,-21 81,-13 57,-17 35,-30 20,-46 12,-46 13,-58 5,-60 2,-52`;
const EAGLE_RAY = `0,70 5,68 8,58 13,52 14,40 14,33 35,30 62,17 86,-2 103,-24 103,-24 79,-17
  53,-23 31,-37 15,-45 14,-50 15,-65 6,-68 3,-54`;
const STINGRAY = "0,108 28,99 68,68 94,14 90,-40 60,-82 26,-90 28,-108 12,-110 6,-98";

export function paintSkins() {
  const canvas = document.createElement("canvas");
  canvas.width = CELL * SKINS.length;
  canvas.height = CELL;
  const brush = /** @type {Brush} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const painters = { stingray, eagle_ray: eagleRay, manta, belly };
  for (const [index, name] of SKINS.entries()) {
    brush.save();
    brush.setTransform(PIXELS, 0, 0, -PIXELS, (index + 0.5) * CELL, CELL / 2);
    painters[name](brush);
    brush.restore();
  }
  const texture = new THREE.CanvasTexture(canvas);
  texture.premultiplyAlpha = true;
  return texture;
}

/** @param {Brush} brush */
function manta(brush) {
  const outline = body(brush, MANTA, "#121924");
  airbrush(brush, "0,30 16,22 20,-8 8,-46 0,-50", "#27313f", 8);
  // The white shoulders, which leave a black T between them.
  airbrush(brush, "7,29 7,29 26,31 50,23 68,10 46,13 30,8 14,-12 14,-12 12,8", "#66778a", 6);
  airbrush(
    brush,
    "8,28 8,28 25,29 42,24 55,16 55,16 37,17 25,12 15,-3 15,-3 12,14",
    "#e9efee",
    1.3,
  );
  airbrush(brush, "-2,-42 14,-33 34,-13 34,-13 14,-25 -2,-32", "#8394a388", 3);
  airbrush(brush, "84,0 94,-9 106,-24 86,-14 80,-10", "#d5dfe4bb", 5);
  for (const { x, y, size } of scatter(brush, outline, 3.2, 1)) {
    dot(brush, x, y, 0.25 + 0.55 * size ** 3, size < 0.5 ? "#9db0c024" : "#151c2755");
  }
  airbrush(brush, "9,41 13,43 13,51 11,59 5,59", "#dfe7ea", 1.2);
  airbrush(brush, "-4,41 12,41 12,37.5 -4,37", "#8d9ba6", 1);
  airbrush(brush, "0,-38 2,-42 1.5,-54 0,-56", "#080b11", 0.6);
  pair(brush, 20.5, 39, 1.8, "#03050a");
}

/** A manta from below, as a somersault shows it. @param {Brush} brush */
function belly(brush) {
  body(brush, MANTA, "#f3f5f0");
  airbrush(brush, "22,30 60,18 96,-16 50,-20 22,-30 30,0", "#cfd9dc", 10);
  airbrush(brush, "104,-16 80,-6 54,-10 32,-24 16,-44 30,-50 100,-34", "#46535f", 5);
  airbrush(brush, "-6,40 13,40 13,33 -6,32", "#222b36", 1);
  for (let gill = 0; gill < 5; gill++) {
    const y = 22 - 6 * gill;
    const x = 8 - 0.6 * gill;
    const slit = `${x},${y} ${x + 7},${y - 0.5} ${x + 14},${y + 3} ${x + 7},${y - 3}`;
    airbrush(brush, slit, "#3a4652", 0.4);
  }
  const random = stream(5);
  for (let spot = 0; spot < 9; spot++) {
    dot(brush, random(-13, 13), random(-34, -8), random(0.8, 2), "#3a4652");
  }
}

/** @param {Brush} brush */
function eagleRay(brush) {
  const outline = body(brush, EAGLE_RAY, "#2c2b3d");
  airbrush(brush, "0,50 12,44 19,4 10,-44 0,-50", "#464358", 7);
  airbrush(brush, "-3,74 9,70 9,56 -3,54", "#a9a49e", 3);
  for (const { x, y, size } of scatter(brush, outline, 7.6, 2)) {
    if (y > 44) continue;
    const radius = (1.45 + 0.8 * size) * (1 - Math.abs(x) / 300);
    dot(brush, x, y, radius, "#f4f8f6");
    if (size > 0.8) dot(brush, x, y, 0.42 * radius, "#2c2b3d");
  }
  pair(brush, 12, 47, 2.6, "#b8b49c");
  pair(brush, 12.5, 47, 1.7, "#05070c");
}

/** @param {Brush} brush */
function stingray(brush) {
  const outline = body(brush, STINGRAY, "#e6bd74");
  airbrush(brush, "0,92 52,62 76,4 56,-62 0,-88", "#c48f3e", 12);
  airbrush(brush, "0,62 28,48 32,-10 14,-90 0,-104", "#a9762f", 10);
  for (const { x, y, size } of scatter(brush, outline, 20, 3)) {
    if (Math.abs(x) < 28 && Math.abs(y - 46) < 18) continue;
    dot(brush, x, y, 5 + 2.4 * size, "#2a55a8aa");
    dot(brush, x, y, 3.7 + 2.2 * size, "#2f9dff");
  }
  airbrush(brush, "8,60 28,60 28,26 8,26", "#7d582377", 4);
  pair(brush, 17, 49, 6.5, "#d9b254");
  pair(brush, 20.5, 50, 3.2, "#2b2012");
}

/** @param {string} text */
function pointsOf(text) {
  return text.split(/\s+/).map((point) => point.split(",").map(Number));
}

/** A smooth closed curve. @param {number[][]} points */
function curve(points) {
  const path = new Path2D();
  for (const [index, [x, y]] of [...points, points[0]].entries()) {
    const [nextX, nextY] = points[(index + 1) % points.length];
    if (index === 0) path.moveTo((x + nextX) / 2, (y + nextY) / 2);
    else path.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
  }
  return path;
}

/** @param {number[][]} points */
function mirrored(points) {
  return points.map(([x, y]) => [-x, y]).reverse();
}

/**
 * Fill an outline, and keep all later paint inside it.
 * @param {Brush} brush
 * @param {string} side
 * @param {string} colour
 */
function body(brush, side, colour) {
  const points = pointsOf(side);
  const outline = curve([...points, ...mirrored(points)]);
  brush.fillStyle = colour;
  brush.fill(outline);
  brush.clip(outline);
  brush.globalCompositeOperation = "source-atop";
  return outline;
}

/**
 * A soft patch on both sides. Safari cannot blur, so it is the shadow of a shape off the canvas.
 * @param {Brush} brush
 * @param {string} side
 * @param {string} colour
 * @param {number} softness
 */
function airbrush(brush, side, colour, softness) {
  const points = pointsOf(side);
  const shape = curve(points);
  shape.addPath(curve(mirrored(points)));
  brush.save();
  brush.translate(0, CELL / PIXELS);
  brush.shadowOffsetY = CELL;
  brush.shadowColor = colour;
  brush.shadowBlur = softness * PIXELS;
  brush.fillStyle = "black";
  brush.fill(shape);
  brush.restore();
}

/**
 * @param {Brush} brush
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
function dot(brush, x, y, radius, colour) {
  brush.fillStyle = colour;
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  brush.fill();
}

/** @type {typeof dot} */
function pair(brush, x, y, radius, colour) {
  dot(brush, x, y, radius, colour);
  dot(brush, -x, y, radius, colour);
}

/**
 * Places for spots inside an outline, no two closer than `gap`.
 * @param {Brush} brush
 * @param {Path2D} outline
 * @param {number} gap
 * @param {number} seed
 */
function scatter(brush, outline, gap, seed) {
  const random = stream(seed);
  const transform = brush.getTransform();
  /** @type {{ x: number, y: number, size: number }[]} */
  const spots = [];
  for (let tries = 0; tries < 2500; tries++) {
    const x = random(-100, 100);
    const y = random(-100, 100);
    // Testing a little farther out keeps spots off the rim.
    const pixel = transform.transformPoint({ x: 1.06 * x, y: 1.06 * y });
    if (!brush.isPointInPath(outline, pixel.x, pixel.y)) continue;
    if (spots.some((spot) => (spot.x - x) ** 2 + (spot.y - y) ** 2 < gap ** 2)) continue;
    spots.push({ x, y, size: random() });
  }
  return spots;
}
