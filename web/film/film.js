// What a film's script can say. docs/films.md is its manual.

import { Camera } from "./camera.js";
import { captionCard, figuresCard, labelCard, speedCard, titleCard } from "./cards.js";
import { FADE_SECONDS } from "./overlay.js";

/**
 * @import { Report } from "../runtime/session.js"
 * @import { Place } from "./camera.js"
 * @import { Words } from "./cards.js"
 * @import { Subject } from "./lenses/index.js"
 * @import { Studio } from "./studio.js"
 */

export class Film {
  /** In seconds. Set it before the first `at`. */
  length = 10;
  /** Whether the end dissolves into the beginning. */
  loops = false;
  #studio;

  /** @param {Studio} studio @param {number} seed @param {File | string | null} given */
  constructor(studio, seed, given) {
    this.#studio = studio;
    this.seed = seed;
    /** The saved run or link that was named on the command line. */
    this.given = given;
  }

  /** Film until this second. @param {number} time */
  at(time) {
    return this.#studio.script.waitUntil(time);
  }

  /** Like `at`, but fade to dark and back there. Cards and speed start afresh. @param {number} time */
  async cutAt(time) {
    // Right after a cue, the fade is cut short.
    await this.at(Math.min(Math.max(time - FADE_SECONDS, this.#studio.script.nextCue), time));
    this.#studio.cutTime = time;
    await this.at(time);
    this.#studio.overlay.clear(time);
    this.speed = 1;
  }

  /** Start a run from the film's seed. @param {string} world @param {object} settings */
  async open(world, settings = {}) {
    await this.#studio.open((session) => session.open(world, { seed: this.seed, ...settings }));
  }

  /** Go on from a saved run, or replay a link. @param {File | string | null} source */
  async openRun(source) {
    if (!source) throw new Error("film.openRun() needs a link.");
    await this.#studio.open((session) => {
      return typeof source === "string" ? session.openLink(source) : session.openFile(source);
    });
  }

  /** Let world time pass unseen. @param {number} seconds */
  async skip(seconds) {
    if (!(seconds >= 0)) throw new Error(`A film cannot skip ${seconds} seconds.`);
    await this.#studio.skip(seconds);
  }

  /** One of the world's commands, or "set". @param {string} name @param {object} args */
  async send(name, args = {}) {
    await this.#studio.send(name, args);
  }

  /** World seconds to a second of film. Any but 1 is announced on screen. */
  get speed() {
    return this.#studio.speed;
  }

  set speed(speed) {
    if (!(Number.isFinite(speed) && speed >= 0)) throw new Error(`A speed cannot be ${speed}.`);
    const { overlay, time } = this.#studio;
    this.#studio.speed = speed;
    if (speed === 1) this.hide("speed");
    else overlay.replace("speed", speedCard(speed), time);
  }

  /** The run's world, seed, ticks a second and scenery. */
  get run() {
    return this.#studio.scene.playhead.description;
  }

  /** The run's tick, settings, metrics and details, as they are now. */
  get report() {
    return this.#studio.scene.report;
  }

  /** The arrays that the picture is drawn from. */
  get frame() {
    return this.#studio.scene.playhead.frame;
  }

  /** The world seconds that a link takes to replay, or null if there is no replay. */
  get replaySeconds() {
    const { replayEnd } = this.#studio.app.session.status;
    return replayEnd && replayEnd / this.run.ticksPerSecond;
  }

  /** Something to look at or label. @param {string} name @returns {Subject} */
  find(name) {
    return this.#studio.scene.lens.find(name);
  }

  /**
   * Move the camera to a place, or to a subject which it then follows.
   * @param {Place | null} target Null is where the camera began.
   */
  look(target, { zoom = 1, seconds = 2 } = {}) {
    if (!(zoom > 0)) throw new Error(`A zoom cannot be ${zoom}.`);
    const { scene, time } = this.#studio;
    scene.camera ??= new Camera(scene.lens.home);
    scene.camera.move(target ?? scene.lens.home, zoom, time, seconds);
  }

  /** @param {string} heading @param {Words} words */
  title(heading, words = "") {
    this.#studio.overlay.replace("title", titleCard(heading, words), this.#studio.time);
  }

  /** @param {Words} words */
  caption(words) {
    this.#studio.overlay.replace("caption", captionCard(words), this.#studio.time);
  }

  /** A table of names and values. @param {(report: Report) => Record<string, string | number>} rows */
  figures(rows) {
    this.#studio.overlay.replace("figures", figuresCard(rows), this.#studio.time);
  }

  /** Add a label that follows its subject. @param {Subject} subject @param {Words} note */
  label(subject, note = "") {
    const { overlay, scene, time } = this.#studio;
    overlay.add("label", labelCard(subject, note, scene.lens), time);
  }

  /** Turn on one of the world's own layers or drawings. @param {string} name */
  show(name) {
    const { overlay, scene, time } = this.#studio;
    const { layers, drawings } = scene.lens;
    if (name in layers) layers[name] = true;
    else if (name in drawings) overlay.replace(name, drawings[name](), time);
    else {
      const names = Object.keys({ ...layers, ...drawings }).join(", ") || "nothing";
      throw new Error(`There is no "${name}" to show. The ${this.run.world} has: ${names}.`);
    }
  }

  /** Take away layers, drawings or kinds of card. With no names, every card.
   * @param {string[]} names */
  hide(...names) {
    const { overlay, scene, time } = this.#studio;
    overlay.remove(names, time);
    for (const name of names.filter((name) => name in scene.lens.layers)) {
      scene.lens.layers[name] = false;
    }
  }
}
