import { Batch, grid, quad } from "./batch.js";
import { stream } from "./random.js";
import { GROWTH } from "./shaders/bed.js";
import { FROND_COUNT } from "./shaders/plants.js";
import { SURF_ZONE } from "./shaders/shore.js";

/** @import { Coast } from "./coast.js" */
/** @import { Random } from "./random.js" */
/** @typedef {{ x: number, y: number, radius: number }} Patch */
/** @typedef {{ depth: number, offshore: number, inset: number }} Site Inset is from the bounds. */

const TAU = 2 * Math.PI;
/** Planting goes on this far beyond the world, which a wide window shows. */
const BEYOND = { x: 8, y: 3 };
const BLADES = 16;
const SURF_TILE = 0.5;
const CORALS = [
  GROWTH.boulder,
  GROWTH.brain,
  GROWTH.table,
  GROWTH.bushy,
  GROWTH.staghorn,
  GROWTH.staghorn,
];

/** What grows in and around a lagoon. It follows from the coast, and no creature minds it. */
export class Garden {
  /** What lies still, and is baked into the bed. */
  growths = new Batch(quad(), ["aPlace", "aLook"]);
  tufts = new Batch(grid(...Array(BLADES).fill([2, 1])), ["aTuft"]);
  palms = new Batch(grid(...Array(FROND_COUNT).fill([7, 1])), ["aPalm"]);
  /** Squares that cover the water in which waves break. */
  surf = new Batch(quad(), ["aTile"]);
  /** @type {Patch[]} */
  #taken = [];
  #random = stream(0);

  /** @param {Coast} coast @param {number[]} size */
  plant(coast, size) {
    for (const batch of [this.growths, this.tufts, this.palms, this.surf]) batch.clear();
    this.#taken = [];
    this.#random = stream(coast.seed);

    const [width, height] = size;
    /** @type {(count: number, radius: number, suits: (site: Site) => boolean) => Patch[]} */
    const find = (count, radius, suits) =>
      this.#find(size, count, radius, (x, y) => {
        const inset = Math.min(x, y, width - x, height - y);
        return suits({ ...coast.at(x, y), inset });
      });
    // Reefs frame the picture, and leave plain sand in the middle for the animals to show against.
    const reefs = [
      ...find(2, 1.15, ({ depth, inset }) => between(depth, 1.5, 2.7) && between(inset, 0.3, 1.2)),
      ...find(3, 1.2, ({ depth, inset }) => between(depth, 1.5, 3.5) && between(inset, -3, -1)),
      ...find(2, 1.1, ({ depth, inset }) => between(depth, 3.2, 4.9) && between(inset, 0, 1.2)),
    ];
    const meadows = [
      ...find(3, 0.75, ({ depth, offshore, inset }) => depth < 1.9 && offshore > 1.5 && inset > 0),
      ...find(2, 0.9, ({ depth, offshore, inset }) => depth < 1.9 && offshore > 1.5 && inset < 0),
    ];
    const heads = find(9, 0.3, ({ depth, inset }) => between(depth, 2, 3.8) && inset > -3);
    const rocks = find(4, 0.3, ({ offshore }) => between(offshore, -0.8, -0.55));
    const palms = find(60, 0.55, ({ offshore }) => offshore < -1.9);
    const shrubs = find(90, 0.3, ({ offshore }) => offshore < -2.5);

    for (const patch of meadows) this.#meadow(patch);
    for (const patch of [...reefs, ...heads]) this.#reef(patch);
    for (const patch of rocks) this.#heap(patch, GROWTH.rock, 7, 0.2);
    for (const patch of shrubs) this.#heap(patch, GROWTH.shrub, 6, 0.5);
    for (const { x, y, radius } of palms) this.palms.put(x, y, 1.8 * radius, this.#random());
    this.#tileSurf(coast);
  }

  /** @param {Coast} coast */
  #tileSurf(coast) {
    const { corner, cell, columns, rows } = coast;
    for (let y = corner; y < corner + rows * cell; y += SURF_TILE) {
      for (let x = corner; x < corner + columns * cell; x += SURF_TILE) {
        const { offshore } = coast.at(x + SURF_TILE / 2, y + SURF_TILE / 2);
        const isNear = offshore > SURF_ZONE.from - SURF_TILE && offshore < SURF_ZONE.to + SURF_TILE;
        if (isNear) this.surf.put(x, y, SURF_TILE);
      }
    }
  }

  /**
   * Up to `count` free patches in places that suit.
   * @param {number[]} size
   * @param {number} count
   * @param {number} typicalRadius
   * @param {(x: number, y: number) => boolean} suits
   */
  #find([width, height], count, typicalRadius, suits) {
    const random = this.#random;
    const first = this.#taken.length;
    for (let tries = 0; tries < 3000 && this.#taken.length < first + count; tries++) {
      const x = random(-BEYOND.x, width + BEYOND.x);
      const y = random(-BEYOND.y, height + BEYOND.y);
      const radius = typicalRadius * random(0.75, 1.25);
      const isClear = (/** @type {Patch} */ other) =>
        Math.hypot(other.x - x, other.y - y) > 1.1 * (other.radius + radius);
      if (suits(x, y) && this.#taken.every(isClear)) this.#taken.push({ x, y, radius });
    }
    return this.#taken.slice(first);
  }

  /** @param {Patch} patch @param {number} growth */
  #grow({ x, y, radius }, growth) {
    this.growths.put(x, y, radius, growth).put(this.#random(), this.#random());
  }

  /** @param {Patch} patch */
  #reef(patch) {
    const random = this.#random;
    const lobes = lobesOf(patch, random);
    for (const lobe of lobes) this.#grow({ ...lobe, radius: 1.35 * lobe.radius }, GROWTH.rubble);
    const count = Math.ceil(270 * patch.radius ** 2);
    for (let index = 0; index < count; index++) {
      // A few large colonies, and many small ones.
      const radius = 0.035 + 0.19 * Math.min(patch.radius + 0.3, 1) * random() ** 4;
      const place = within(lobes[index % lobes.length], random);
      this.#grow({ ...place, radius }, CORALS[Math.floor(random(0, CORALS.length))]);
    }
  }

  /** @param {Patch} patch */
  #meadow(patch) {
    const random = this.#random;
    for (const lobe of lobesOf(patch, random)) {
      this.#grow({ ...lobe, radius: 1.3 * lobe.radius }, GROWTH.turf);
      for (let tuft = 0; tuft < 70 * lobe.radius ** 2; tuft++) {
        const { x, y } = within(lobe, random);
        this.tufts.put(x, y, random());
      }
    }
  }

  /** @param {Patch} patch @param {number} growth @param {number} count @param {number} largest */
  #heap(patch, growth, count, largest) {
    for (let index = 0; index < count; index++) {
      const radius = largest * (1 - (0.8 * index) / count) * this.#random(0.6, 1);
      this.#grow({ ...within(patch, this.#random), radius }, growth);
    }
  }
}

/** @param {number} value @param {number} low @param {number} high */
function between(value, low, high) {
  return low < value && value < high;
}

/**
 * Overlapping circles strung along a line, so that a patch is not round.
 * @param {Patch} patch
 * @param {Random} random
 */
function lobesOf({ x, y, radius }, random) {
  const bearing = random(0, 1.4);
  return [-0.85, -0.4, 0, 0.4, 0.85].map((along) => ({
    x: x + radius * (along * Math.cos(bearing) + random(-0.3, 0.3)),
    y: y + radius * (along * Math.sin(bearing) + random(-0.3, 0.3)),
    radius: radius * random(0.45, 0.7) * (1 - 0.45 * Math.abs(along)),
  }));
}

/**
 * A place in a patch, likelier near its middle.
 * @param {Patch} patch
 * @param {Random} random
 */
function within({ x, y, radius }, random) {
  const bearing = random(0, TAU);
  const distance = radius * Math.sqrt(-0.42 * Math.log(1 - 0.985 * random()));
  return { x: x + distance * Math.cos(bearing), y: y + distance * Math.sin(bearing) };
}
