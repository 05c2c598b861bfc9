import { Batch, grid, quad } from "./batch.js";
import { stream } from "./random.js";
import { GROWTH } from "./shaders/bed.js";

/** @import { Coast } from "./coast.js" */
/** @import { Random } from "./random.js" */
/** @typedef {{ x: number, y: number, radius: number }} Patch */

const TAU = 2 * Math.PI;
/** Planting goes on this far beyond the world, which a wide window shows. */
const BEYOND = 4;
const CORALS = [GROWTH.boulder, GROWTH.boulder, GROWTH.brain, GROWTH.table, GROWTH.branching];

/** What grows in and around a lagoon. It follows from the coast, and no creature minds it. */
export class Garden {
  /** What lies still, and is baked into the bed. */
  growths = new Batch(quad(), ["aPlace", "aLook"]);
  blades = new Batch(grid([2, 1]), ["aBlade"]);
  fronds = new Batch(grid([8, 2]), ["aFrond", "aLook"]);
  /** @type {Patch[]} */
  #taken = [];
  #random = stream(0);

  /** @param {Coast} coast @param {number[]} size */
  plant(coast, size) {
    for (const batch of [this.growths, this.blades, this.fronds]) batch.clear();
    this.#taken = [];
    this.#random = stream(coast.seed);

    /** @type {(count: number, radius: number, suits: (at: ReturnType<Coast["at"]>) => boolean) => Patch[]} */
    const find = (count, radius, suits) =>
      this.#find(size, count, radius, (x, y) => suits(coast.at(x, y)));
    const reefs = [
      ...find(5, 1.15, ({ depth, offshore }) => depth > 1.5 && depth < 2.8 && offshore > 2),
      ...find(3, 1.1, ({ depth }) => depth > 3.2 && depth < 4.8),
    ];
    const meadows = find(6, 0.85, ({ depth, offshore }) => depth < 1.8 && offshore > 1.5);
    const heads = find(12, 0.3, ({ depth }) => depth > 0.8 && depth < 4.5);
    const rocks = find(3, 0.35, ({ offshore }) => Math.abs(offshore) < 0.25);
    const palms = find(30, 0.55, ({ offshore }) => offshore < -1.9);
    const shrubs = find(40, 0.3, ({ offshore }) => offshore < -2.5);

    for (const patch of meadows) this.#meadow(patch);
    for (const patch of [...reefs, ...heads]) this.#reef(patch);
    for (const patch of rocks) this.#heap(patch, GROWTH.rock, 7, 0.2);
    for (const patch of shrubs) this.#heap(patch, GROWTH.shrub, 6, 0.5);
    for (const patch of palms) this.#palm(patch);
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
    for (let tries = 0; tries < 1500 && this.#taken.length < first + count; tries++) {
      const x = random(-BEYOND, width + BEYOND);
      const y = random(-BEYOND / 4, height + BEYOND / 4);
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
    const count = Math.ceil(190 * patch.radius ** 2);
    for (let index = 0; index < count; index++) {
      // A few large colonies, and many small ones.
      const radius = 0.04 + 0.19 * Math.min(patch.radius + 0.3, 1) * random() ** 3;
      const place = within(lobes[index % lobes.length], random);
      this.#grow({ ...place, radius }, CORALS[Math.floor(random(0, CORALS.length))]);
    }
  }

  /** @param {Patch} patch */
  #meadow(patch) {
    const random = this.#random;
    for (const lobe of lobesOf(patch, random)) {
      this.#grow({ ...lobe, radius: 1.3 * lobe.radius }, GROWTH.turf);
      for (let blade = 0; blade < 800 * lobe.radius ** 2; blade++) {
        const { x, y } = within(lobe, random);
        this.blades.put(x, y, random(0, TAU), random());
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

  /** @param {Patch} patch */
  #palm({ x, y, radius }) {
    const random = this.#random;
    const count = 19;
    const height = random(0.7, 1.2);
    const start = random(0, TAU);
    for (let index = 0; index < count; index++) {
      // Fronds spiral up by the golden angle; the youngest are short and on top.
      const youth = index / count;
      const length = 1.85 * radius * (1 - 0.45 * youth ** 2) * random(0.88, 1.08);
      this.fronds.put(x, y, start + 2.4 * index, length).put(youth, random(), height);
    }
  }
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
