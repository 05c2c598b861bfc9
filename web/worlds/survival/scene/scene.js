// The whole picture. While Python loads, it is one hut in a clearing.

import { CylinderGeometry, Group, MathUtils, Mesh, MeshLambertMaterial, Scene } from "three";
import { Camera } from "./camera.js";
import { Climate } from "./climate.js";
import { Crowd } from "./crowd.js";
import { border, lakes, land } from "./ground.js";
import { Life } from "./life.js";
import { COATS, hut, oak, pine, scatter } from "./models.js";
import { motes } from "./motes.js";
import { Plants } from "./plants.js";

/**
 * @import { Object3D, WebGLRenderer } from "three"
 * @import { Frame } from "../../../runtime/frames.js"
 */

const LEAST_QUALITY_FOR_SHADOWS = 0.6;
const CLEARING_SPAN = 11;

export class SurvivalScene {
  camera = new Camera();
  /** The agent that the camera follows. @type {number | null} */
  followed = null;
  #renderer;
  #scene = new Scene();
  climate = new Climate(this.#scene);
  #motes = motes(this.climate);
  #contents = clearing(this.climate);
  /** @type {{plants: Plants, life: Life} | null} */
  #living = null;
  #seconds = 0;

  /** @param {WebGLRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    renderer.shadowMap.enabled = true;
    this.#scene.add(this.#contents, this.#motes);
    this.camera.aim({ span: CLEARING_SPAN });
  }

  /** @param {any} scenery @param {number} animals How many there can be. */
  setScenery(scenery, animals) {
    const { climate, camera } = this;
    release(this.#contents);
    const plants = new Plants(scenery, climate);
    const life = new Life(scenery, animals);
    this.#living = { plants, life };
    this.#contents = new Group().add(land(scenery, climate), lakes(scenery, climate), plants, life);
    this.#scene.add(this.#contents.add(...border(scenery, climate)));
    // Begin at the camp, but with no more than a corner of the picture off the map.
    const margin = camera.width > camera.height ? 7 : 2;
    const inward = (/** @type {number} */ at) => MathUtils.clamp(at, margin, scenery.side - margin);
    const [x, y] = scenery.homes[0].map(inward);
    camera.side = scenery.side;
    camera.aim({ x, y, span: camera.usualSpan });
    camera.glide(Infinity);
    this.followed = null;
  }

  /** @param {number} width @param {number} height @param {number} quality */
  resize(width, height, quality) {
    Object.assign(this.camera, { width, height });
    const size = Math.max(width, height) * devicePixelRatio > 1000 ? 2048 : 1024;
    this.climate.setShadows(quality >= LEAST_QUALITY_FOR_SHADOWS ? size : 0);
  }

  /** @param {Frame | null} frame @param {number} seconds */
  draw(frame, seconds) {
    const { camera, climate } = this;
    // When time stands still or goes back, everything is simply where it belongs.
    const dt = seconds > this.#seconds ? seconds - this.#seconds : Infinity;
    this.#seconds = seconds;
    climate.pass(frame?.days[0] ?? 0.1, frame?.seasons[0] ?? 0, seconds);
    if (frame && this.followed !== null) {
      const [x, y] = frame.agent_places.subarray(2 * this.followed);
      camera.aim({ x, y });
    }
    camera.glide(this.#living ? dt : Infinity);
    if (frame && this.#living) {
      this.#living.plants.show(frame.bushes);
      this.#living.life.show(frame, climate.night, seconds, dt, camera);
    } else if (!this.#living) {
      this.#contents.rotation.y = 0.2 * seconds;
    }
    climate.surround(camera.middle, Math.min(Math.ceil(1.1 * camera.span), 64), camera.distance);

    const { uniforms } = this.#motes.material;
    uniforms.middle.value.copy(camera.middle);
    uniforms.pixels.value = this.#renderer.domElement.height;
    this.#renderer.render(this.#scene, camera);
  }

  dispose() {
    release(this.#scene);
    this.#renderer.shadowMap.enabled = false;
    this.#renderer.setClearColor(0, 0);
  }
}

/** @param {Climate} climate */
function clearing(climate) {
  const leaves = climate.material("leaves");
  const turf = new CylinderGeometry(3, 2.7, 0.5, 11).translate(0, -0.25, 0);
  const ground = new Mesh(turf, new MeshLambertMaterial({ color: "#8cc45e", flatShading: true }));
  const home = new Mesh(hut(COATS[0]), leaves);
  const groves = [pine, oak].map((model) => new Crowd(model(), leaves, 6));
  for (let tree = 0; tree < 9; tree++) {
    const [angle, out] = [1.3 + 0.47 * tree, 1.7 + 0.8 * scatter(tree, 1)];
    groves[tree % 2].put(out * Math.sin(angle), 0, out * Math.cos(angle), 1 + scatter(tree, 2) / 2);
  }
  ground.receiveShadow = home.castShadow = true;
  return new Group().add(ground, home, ...groves);
}

/** Give back everything that a part of the scene holds on the GPU. @param {Object3D} root */
function release(root) {
  root.removeFromParent();
  root.traverse((/** @type {any} */ thing) => {
    thing.geometry?.dispose();
    thing.material?.dispose();
    if (thing.isInstancedMesh || thing.isLight) thing.dispose();
  });
}
