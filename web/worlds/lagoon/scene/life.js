import { Animals } from "./animals.js";
import { copies, grid, points, quad } from "./batch.js";
import { Creatures } from "./creatures.js";
import { Maps } from "./maps.js";
import { FISH, FISH_SHADOWS } from "./shaders/fish.js";
import { BELL_SHADOWS, BELLS, STRANDS } from "./shaders/jellies.js";
import { GULPS, PLANKTON, PUFFS, RAINFALL, STREAKS } from "./shaders/motes.js";
import { FROND_SHADOWS, FRONDS, GRASS } from "./shaders/plants.js";
import { GHOSTS, RAY_SHADOWS, RAYS } from "./shaders/rays.js";
import { SURF } from "./shaders/shore.js";
import { FORECAST, MARKS, SWIMS } from "./shaders/signs.js";
import { Signs } from "./signs.js";
import { paintSkins } from "./skins.js";

/** @import { Garden } from "./garden.js" */
/** @import { Layer, Painter } from "./painter.js" */
/** @import { Frame, Inspected, Scenery, Show } from "./types.js" */

const SPECKS = 26000;
const FALLING_DROPS = 320;
const STREAK_COUNT = 420;

/** Everything that moves with a frame, and the order in which it is painted. */
export class Life {
  #painter;
  #scenery;
  #creatures;
  #animals = new Animals();
  #signs;
  #swims;
  #forecast;
  #rainfall;
  /** @type {Maps | null} */
  #maps = null;

  /**
   * @param {Painter} painter
   * @param {Record<"shadows" | "swimmers" | "screen", Layer>} layers
   * @param {Garden} garden
   * @param {Scenery} scenery
   */
  constructor(painter, { shadows, swimmers, screen }, garden, scenery) {
    this.#painter = painter;
    this.#scenery = scenery;
    this.#signs = new Signs(painter);
    this.#creatures = new Creatures(scenery);
    painter.set({ uSkins: painter.own(paintSkins()) });
    const { rays, ghosts, bells, strands, fish, puffs, gulps } = this.#animals;

    shadows.add(fish.geometry, FISH_SHADOWS);
    shadows.add(bells.geometry, BELL_SHADOWS);
    shadows.add(rays.geometry, RAY_SHADOWS);

    swimmers.add(garden.tufts.geometry, GRASS);
    swimmers.add(points(SPECKS), PLANKTON);
    swimmers.add(fish.geometry, FISH);
    swimmers.add(gulps.geometry, GULPS);
    swimmers.add(rays.geometry, RAYS);
    swimmers.add(puffs.geometry, PUFFS);
    swimmers.add(strands.geometry, STRANDS);
    swimmers.add(bells.geometry, BELLS);

    screen.add(garden.surf.geometry, SURF);
    screen.add(copies(grid([6, 1]), STREAK_COUNT), STREAKS);
    screen.add(garden.palms.geometry, FROND_SHADOWS);
    screen.add(garden.palms.geometry, FRONDS);
    this.#rainfall = screen.add(copies(quad(), FALLING_DROPS), RAINFALL);
    this.#forecast = screen.add(quad(), FORECAST);
    this.#swims = screen.add(this.#signs.swims.geometry, SWIMS);
    screen.add(ghosts.geometry, GHOSTS);
    screen.add(this.#signs.marks.geometry, MARKS);
  }

  /** @param {Scenery} scenery */
  moveTo(scenery) {
    this.#scenery = scenery;
    this.#creatures = new Creatures(scenery);
    this.#maps = null;
  }

  /**
   * @param {Frame} frame
   * @param {number} seconds
   * @param {Show} show
   * @param {Inspected | null} inspected
   */
  update(frame, seconds, show, inspected) {
    this.#maps ??= new Maps(this.#painter, this.#scenery, frame.shapes);
    this.#maps.update(frame, show.forecast);
    this.#creatures.follow(frame, seconds);
    this.#animals.update(this.#creatures, frame, seconds);
    if (show.ghosts) this.#animals.addGhosts(frame, this.#scenery);

    this.#signs.updateMarks(this.#creatures.all, inspected);
    this.#rainfall.visible = this.#painter.uniforms.uRain.value > 0;
    this.#forecast.visible = show.forecast;
    this.#swims.visible = show.swims;
    if (show.swims) this.#signs.updateSwims(frame);
  }
}
