// The lagoon on film: its creatures, its fish and its plankton.

import { MathUtils } from "three";
import { learningCard } from "./learning.js";
import { swimsCard } from "./swims.js";

/**
 * @import { App } from "../../app.js"
 * @import LagoonView from "../../worlds/lagoon/view.js"
 * @import { Place } from "../camera.js"
 * @import { Playhead } from "../playhead.js"
 * @import { Lens, Subject } from "./index.js"
 */

const SMALL_RADIUS = 0.15;

/** @param {App} app @param {Playhead} playhead @returns {Lens} */
export function lagoonLens(app, playhead) {
  const { scene } = /** @type {LagoonView} */ (app.view);
  const { scenery } = playhead.description;
  const home = { x: scenery.size[0] / 2, y: scenery.size[1] / 2 };
  scene.lookAt();

  return {
    home,
    aim({ x, y, zoom }) {
      // A close-up stays inside the whole view, and a wider view keeps all of that in sight.
      const slack = Math.abs(1 - 1 / zoom);
      /** @param {number} at @param {number} middle */
      const inside = (at, middle) =>
        MathUtils.clamp(at, middle * (1 - slack), middle * (1 + slack));
      scene.lookAt(inside(x, home.x), inside(y, home.y), zoom);
    },
    find(name) {
      if (name === "plankton") return richestWater(playhead);
      const kind = scenery.species.findIndex((/** @type {any} */ species) => species.name === name);
      const all = kind < 0 ? [] : creatures(playhead, kind, scene.radiusOf(kind));
      const found = name === "fish" ? inSchool(fish(playhead), home) : nearest(all, home);
      if (!found) throw new Error(`There is no "${name}" in the lagoon.`);
      return found;
    },
    toScreen({ x, y, radius }) {
      const [middle, rim] = [scene.toScreen(x, y), scene.toScreen(x + radius, y)];
      return { ...middle, radius: Math.hypot(rim.x - middle.x, rim.y - middle.y) };
    },
    showCommand(name, { x, y }) {
      if (name === "feed" || name === "stir") scene.ripple(x, y, 1);
    },
    layers: scene.show,
    drawings: {
      imagined: () => swimsCard(scene, scenery, false),
      kept: () => swimsCard(scene, scenery, true),
      learning: () => learningCard(app, scene, scenery),
    },
  };
}

/** @param {Place} one @param {Place} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @param {Subject[]} subjects @param {Place} place */
function nearest(subjects, place) {
  return subjects.toSorted((one, other) => distance(one, place) - distance(other, place)).at(0);
}

/** The nearest fish that is not a stray. @param {Subject[]} all @param {Place} place */
function inSchool(all, place) {
  const company = all.map((one) => all.filter((other) => distance(one, other) < 1).length);
  const most = Math.max(...company);
  const sociable = all.filter((_, index) => company[index] > most / 2);
  return nearest(sociable, place);
}

/** @param {Playhead} playhead @param {number} kind @param {number} radius @returns {Subject[]} */
function creatures(playhead, kind, radius) {
  const { id, species } = playhead.frame;
  const slots = [...id.keys()].filter((slot) => id[slot] && species[slot] === kind);
  return slots.map((slot) => ({
    label: playhead.description.scenery.species[kind].label,
    radius: 0.8 * radius,
    get x() {
      return playhead.frame.x[slot];
    },
    get y() {
      return playhead.frame.y[slot];
    },
    get isGone() {
      return playhead.frame.id[slot] !== id[slot];
    },
  }));
}

/** @param {Playhead} playhead @returns {Subject[]} */
function fish(playhead) {
  return [...playhead.frame.fish_x.keys()].map((slot) => ({
    label: "Fish",
    radius: SMALL_RADIUS,
    isGone: false,
    get x() {
      return playhead.frame.fish_x[slot];
    },
    get y() {
      return playhead.frame.fish_y[slot];
    },
  }));
}

/** @param {Playhead} playhead @returns {Subject} */
function richestWater({ frame, description }) {
  const { cell } = description.scenery;
  const columns = frame.shapes.plankton[1];
  const index = frame.plankton.indexOf(Math.max(...frame.plankton));
  const [x, y] = [index % columns, Math.floor(index / columns)].map((at) => (at + 0.5) * cell);
  return { label: "Plankton", x, y, radius: SMALL_RADIUS, isGone: false };
}
