import * as THREE from "three";
import { easing, shortestTurn } from "../../../runtime/motion.js";
import { Batch, grid, quad } from "./batch.js";
import { looksOf } from "./creatures.js";
import { hash } from "./random.js";
import { FORM } from "./shaders/common.js";
import { STRAND_COUNT } from "./shaders/jellies.js";
import { PUFF_SECONDS } from "./shaders/motes.js";

/** @import { Creature, Creatures } from "./creatures.js" */
/** @import { Frame, Scenery } from "./types.js" */

const { clamp, smootherstep } = THREE.MathUtils;

const SOMERSAULT_SECONDS = 3.2;
const RAY_ATTRIBUTES = ["aPose", "aBody", "aMotion", "aState"];
const JELLY_ATTRIBUTES = ["aPose", "aBody", "aMotion"];

/** A body, then a tail. */
const rayShape = () => grid([16, 22], [14, 1]);
const strandsShape = () => grid(...Array(STRAND_COUNT).fill([18, 1]));

/** Fills the batches that the animals' shaders draw. Those say what each attribute holds. */
export class Animals {
  rays = new Batch(rayShape(), RAY_ATTRIBUTES);
  ghosts = new Batch(rayShape(), RAY_ATTRIBUTES);
  bells = new Batch(quad(), JELLY_ATTRIBUTES);
  strands = new Batch(strandsShape(), JELLY_ATTRIBUTES);
  fish = new Batch(grid([3, 1]), ["aPose"]);
  puffs = new Batch(quad(), ["aPuff"]);
  gulps = new Batch(quad(), ["aPose", "aGulp"]);
  #fishHeadings = new Float32Array();
  #fishTurns = new Float32Array();

  /** @param {Creatures} creatures @param {Frame} frame @param {number} seconds */
  update(creatures, frame, seconds) {
    const { rays, ghosts, bells, strands, fish, puffs, gulps } = this;
    for (const batch of [rays, ghosts, bells, strands, fish, puffs, gulps]) batch.clear();
    for (const creature of creatures.all) {
      if (creature.species.is_ray) this.#addRay(creature, seconds);
      else this.#addJelly(creature);
    }
    this.#addFish(frame, creatures.step);
  }

  /** The twin's rays. @param {Frame} frame @param {Scenery} scenery */
  addGhosts(frame, { modes, species }) {
    for (let slot = 0; slot < frame.ghost_mode.length; slot++) {
      const kind = species[frame.ghost_species[slot]];
      if (frame.ghost_mode[slot] === modes.empty || !kind.is_ray) continue;
      const { form, radius } = looksOf(kind);
      const rest = Number(frame.ghost_mode[slot] === modes.resting);
      this.ghosts
        .put(frame.ghost_x[slot], frame.ghost_y[slot], frame.ghost_heading[slot], radius)
        .put(form, hash(frame.ghost_id[slot]), 1)
        .put(0.35, 0, 0)
        .put(rest, 0, 0);
    }
  }

  /** @param {Creature} ray @param {number} seconds */
  #addRay(ray, seconds) {
    const { x, y, heading, radius, puff } = ray;
    const looping = ray.form === FORM.manta ? seconds - ray.somersaultAt : 0;
    this.rays
      .put(x, y, heading, radius)
      .put(ray.form, ray.seed, ray.presence)
      .put(ray.speed, ray.turn, ray.haste)
      .put(ray.rest, ray.stung, smootherstep(looping, 0, SOMERSAULT_SECONDS) % 1);

    if (seconds - puff.at < PUFF_SECONDS) {
      this.puffs.put(puff.x, puff.y, radius, seconds - puff.at);
    }
    if (ray.grazing > 0.02) {
      const appetite = clamp(4 * ray.grazing, 0, 1) * ray.presence;
      this.gulps.put(x, y, heading, radius).put(appetite, ray.seed, ray.form);
    }
  }

  /** @param {Creature} jelly */
  #addJelly(jelly) {
    for (const batch of [this.bells, this.strands]) {
      batch
        .put(jelly.x, jelly.y, jelly.heading, jelly.radius)
        .put(jelly.form, jelly.seed, jelly.presence)
        .put(jelly.speed, jelly.turn, jelly.pulse % 1);
    }
  }

  /** @param {Frame} frame @param {number} step */
  #addFish({ fish_x: x, fish_y: y, fish_heading: headings, fish_panic: panic }, step) {
    if (this.#fishHeadings.length !== headings.length) {
      this.#fishHeadings = headings.slice();
      this.#fishTurns = new Float32Array(headings.length);
    }
    const turns = this.#fishTurns;
    const share = easing(7, step);
    for (let index = 0; index < headings.length; index++) {
      const turned = shortestTurn(headings[index] - this.#fishHeadings[index]);
      if (step > 0) turns[index] += (turned / step - turns[index]) * share;
      const roll = Math.min(0.3 * Math.abs(turns[index]) + 0.6 * panic[index], 1);
      this.fish.put(x[index], y[index], headings[index], roll);
    }
    this.#fishHeadings.set(headings);
  }
}
