// Whatever moves: the animals, the agents, and their homes with fire and store.

import {
  AdditiveBlending,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  RingGeometry,
} from "three";
import { easing, shortestTurn } from "../../../runtime/motion.js";
import { Crowd } from "./crowd.js";
import { ANIMALS, basket, COATS, flame, hut, person } from "./models.js";

/**
 * @import { Frame } from "../../../runtime/frames.js"
 * @import { Camera } from "./camera.js"
 */

const AGENT_SIZE = 1.15;
const ANIMAL_SIZE = 1.15;
const GLOW_RADIUS = 2.8;
const TURNING = 14;
const SETTLING = 5;

/** Works out a heading and a bounce from where something is seen to be. */
class Gait {
  x = 0;
  y = 0;
  heading = 0;

  /** @param {Float32Array} places @param {number} slot @param {number} dt */
  follow(places, slot, dt) {
    const [x, y] = [places[2 * slot], places[2 * slot + 1]];
    const [dx, dy] = [x - this.x, y - this.y];
    if (dx || dy) {
      const turn = Math.atan2(dx, dy) - this.heading;
      this.heading += shortestTurn(turn) * easing(TURNING, dt);
    }
    Object.assign(this, { x, y });
  }

  /** 0 on a cell, and 1 halfway to the next. */
  get bounce() {
    return Math.abs(Math.sin(Math.PI * (this.x + this.y)));
  }
}

/** A pool of firelight on the ground. */
function glow() {
  const disc = new RingGeometry(0, GLOW_RADIUS, 20, 5).rotateX(-Math.PI / 2);
  const { position } = disc.attributes;
  const colours = Array.from({ length: position.count }, (_, corner) => {
    const out = Math.hypot(position.getX(corner), position.getZ(corner)) / GLOW_RADIUS;
    return [1, 0.3, 0.04, (1 - out) ** 2];
  });
  disc.setAttribute("color", new Float32BufferAttribute(colours.flat(), 4));
  const light = { vertexColors: true, transparent: true, depthWrite: false, fog: false };
  return new Mesh(disc, new MeshBasicMaterial({ ...light, blending: AdditiveBlending }));
}

/** A red ring for under each wolf, which is grey and easy to lose. @param {number} most */
function warnings(most) {
  const ring = new RingGeometry(0.5, 0.62, 24).rotateX(-Math.PI / 2);
  const paint = new MeshBasicMaterial({ color: "#ff4032", transparent: true, opacity: 0.8 });
  const rings = new Crowd(ring, paint, most);
  rings.castShadow = rings.receiveShadow = false;
  return rings;
}

class Household extends Group {
  gait = new Gait();
  #lying = 0;
  #presence = 1;
  #glow = glow();
  #fire = new Mesh(flame(), new MeshBasicMaterial({ color: "#ffb73d" }));

  /** @param {number[]} home @param {string} coat @param {MeshLambertMaterial} material */
  constructor([x, y], coat, material) {
    super();
    const house = new Mesh(hut(coat), material);
    this.store = new Mesh(basket(), material);
    this.body = new Mesh(person(coat), material);
    this.body.rotation.order = "YXZ";
    for (const mesh of [house, this.store, this.body]) mesh.castShadow = true;
    // The hut stands back, so that an agent at home is seen on its doorstep.
    house.position.set(x, 0, y - 0.75);
    this.store.position.set(x - 0.72, 0, y - 0.25);
    this.#fire.position.set(x + 0.72, 0.04, y - 0.2);
    this.#glow.position.set(x + 0.72, 0.03, y - 0.2);
    this.add(house, this.store, this.body, this.#fire, this.#glow);
  }

  /** @param {number} night @param {number} seconds */
  burn(night, seconds) {
    const phase = seconds * 11 + this.#fire.position.x;
    const flicker = 1 + 0.12 * Math.sin(phase) + 0.08 * Math.sin(2.3 * phase);
    this.#fire.scale.setScalar((0.8 + 0.6 * night) * flicker);
    this.#glow.material.opacity = 0.7 * night * flicker;
  }

  /** @param {Frame} frame @param {number} who @param {any} scenery @param {number} dt */
  live(frame, who, scenery, dt) {
    const { gait, body } = this;
    const fate = scenery.fates[frame.fate[who]];
    const action = scenery.actions[frame.action[who]];
    const isDown = fate === "living" ? action === "sleep" : fate !== "survived";
    gait.follow(frame.agent_places, who, dt);
    this.#lying += (Number(isDown) - this.#lying) * easing(isDown ? SETTLING : TURNING, dt);
    this.#presence +=
      (Number(fate === "living") - this.#presence) * easing(fate === "living" ? 8 : 0.7, dt);
    // Agents may share a cell, so each has its own spot in it.
    const [east, south] = [0.2 * Math.cos(2.4 * who), 0.2 * Math.sin(2.4 * who)];
    body.position.set(gait.x + east, 0.12 * gait.bounce + 0.15 * this.#lying, gait.y + south);
    body.rotation.set(-1.35 * this.#lying, gait.heading, 0);
    body.scale.setScalar(AGENT_SIZE * this.#presence);
    this.store.visible = frame.store[who] > 0;
    this.store.scale.setScalar(0.8 + 0.08 * Math.min(frame.store[who], 10));
  }
}

export class Life extends Group {
  #scenery;
  #material = new MeshLambertMaterial({ vertexColors: true });
  /** @type {Gait[]} */
  #gaits = [];
  #herds;
  #warnings;

  /** @param {any} scenery @param {number} animals How many there can be. */
  constructor(scenery, animals) {
    super();
    this.#scenery = scenery;
    this.#herds = Object.entries(ANIMALS).map(([name, { model, hop }]) => {
      const crowd = new Crowd(model(), this.#material, animals);
      return { kind: scenery.animals.indexOf(name), hop, crowd };
    });
    this.households = /** @type {number[][]} */ (scenery.homes).map((home, who) => {
      return new Household(home, COATS[who], this.#material);
    });
    this.#warnings = warnings(animals);
    this.add(...this.#herds.map(({ crowd }) => crowd), ...this.households, this.#warnings);
  }

  /** @param {Frame} frame @param {number} night @param {number} seconds @param {number} dt
   * @param {Camera} camera */
  show(frame, night, seconds, dt, camera) {
    // Whatever lives is lit a little more than the land, so that it shows at night.
    this.#material.color.setRGB(1 + 1.6 * night, 1 + 1.1 * night, 1 + 0.3 * night);
    this.#warnings.count = 0;
    for (const { kind, hop, crowd } of this.#herds) {
      crowd.count = 0;
      for (let slot = 0; slot < frame.animal_kinds.length; slot++) {
        if (frame.animal_kinds[slot] !== kind) continue;
        this.#gaits[slot] ??= new Gait();
        const gait = this.#gaits[slot];
        gait.follow(frame.animal_places, slot, dt);
        if (!camera.isNear(gait.x, gait.y)) continue;
        crowd.put(gait.x, hop * gait.bounce, gait.y, ANIMAL_SIZE, gait.heading);
        if (this.#scenery.animals[kind] === "wolf") this.#warnings.put(gait.x, 0.04, gait.y, 1);
      }
    }
    this.households.forEach((household, who) => {
      household.live(frame, who, this.#scenery, dt);
      household.burn(night, seconds);
    });
  }
}
