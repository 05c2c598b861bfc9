// What pointers and keys do on the water: feed, stir, startle and lead.

import { el, setText } from "../../ui/dom.js";

/**
 * @import { App } from "../../app.js"
 * @import { Frame } from "../../runtime/frames.js"
 * @import { Shortcut } from "../../ui/keys.js"
 * @import { Listeners } from "../../ui/shell.js"
 * @import { Inspector } from "./inspector.js"
 * @import { LagoonScene } from "./scene/scene.js"
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {{start: Point, at: Point, creature: number | null, dragged: boolean}} Press
 */

const TAP_PIXELS = 8;
const FINGER_PIXELS = 22;
const COMMAND_MILLISECONDS = 80;
const TAG_MILLISECONDS = 3500;
const CURSOR_PIXELS = 32;
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** The nearest place in the lagoon, to the centimetre. @param {Point} place @param {any} scenery */
export function inLagoon({ x, y }, { size: [width, height] }) {
  /** @param {number} value @param {number} most */
  const held = (value, most) => Math.round(100 * Math.min(Math.max(value, 0), most)) / 100;
  return { x: held(x, width), y: held(y, height) };
}

export class Hands {
  #app;
  #scene;
  #scenery;
  #inspector;
  /** @type {Map<number, Press>} */
  #presses = new Map();
  /** Each pointer's last stir. @type {Map<number, Point & {time: number}>} */
  #strokes = new Map();
  #lastLead = 0;
  #tag = el("div", { class: "tag glass", hidden: true });
  /** @type {number | null} */
  #tagged = null;
  #tagTimer = 0;
  #cursor = el("div", { class: "cursor", hidden: true });
  /** Where the F key feeds. @type {Point} */
  #aim;

  /** @param {App} app @param {LagoonScene} scene @param {any} scenery @param {Inspector} inspector */
  constructor(app, scene, scenery, inspector) {
    this.#app = app;
    this.#scene = scene;
    this.#scenery = scenery;
    this.#inspector = inspector;
    this.#aim = { x: scenery.size[0] / 2, y: scenery.size[1] / 2 };
  }

  get overlay() {
    return [this.#tag, this.#cursor];
  }

  /** @returns {Listeners} */
  get listeners() {
    return {
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#move(event),
      pointerup: (event) => this.#release(event),
      pointercancel: (event) => this.#forget(event),
      pointerleave: (event) => this.#forget(event),
    };
  }

  /** @returns {Shortcut[]} */
  get shortcuts() {
    return [
      { label: "F", help: "Feed at the ring", keys: ["f"], run: () => this.#feedAtAim() },
      {
        label: "Arrows",
        help: "Move the ring",
        keys: Object.keys(ARROWS),
        run: (index) => this.#moveAim(Object.values(ARROWS)[index]),
        repeats: true,
      },
    ];
  }

  /** @param {Frame} frame */
  draw(frame) {
    const slot = this.#tagged === null ? -1 : frame.id.indexOf(this.#tagged);
    this.#tag.hidden = slot < 0;
    if (slot >= 0) {
      const species = frame.species[slot];
      const { x, y } = this.#scene.toScreen(frame.x[slot], frame.y[slot]);
      const above = y - this.#scene.radiusOf(species) * this.#pixelsPerUnit;
      setText(this.#tag, this.#scenery.species[species].label);
      this.#tag.style.translate = `${x}px ${Math.max(above, 40)}px`;
    }
    if (!this.#cursor.hidden) {
      const { x, y } = this.#scene.toScreen(this.#aim.x, this.#aim.y);
      this.#cursor.style.translate = `${x}px ${y}px`;
    }
    // A creature follows only for a moment, so a pointer that holds still must keep calling.
    if (this.#app.session.running) this.#lead();
  }

  get #pixelsPerUnit() {
    const from = this.#scene.toScreen(0, 0);
    const to = this.#scene.toScreen(1, 0);
    return Math.hypot(to.x - from.x, to.y - from.y);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    const at = { x: event.clientX, y: event.clientY };
    const creature = this.#creatureAt(at);
    this.#presses.set(event.pointerId, { start: at, at, creature, dragged: false });
    this.#app.stage.canvas.setPointerCapture(event.pointerId);
    this.#cursor.hidden = true;
    if (creature !== null) this.#name(creature);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const at = { x: event.clientX, y: event.clientY };
    const press = this.#presses.get(event.pointerId);
    if (press) {
      press.at = at;
      press.dragged ||= Math.hypot(at.x - press.start.x, at.y - press.start.y) > TAP_PIXELS;
      if (press.creature !== null) return this.#lead();
    } else {
      this.#app.stage.canvas.style.cursor = this.#creatureAt(at) === null ? "" : "grab";
    }
    // A mouse that only passes over a paused world, or a replay, should leave it as it is.
    const { running, status } = this.#app.session;
    if (press ? press.dragged : running && !status.replayEnd) this.#stir(event);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const press = this.#presses.get(event.pointerId);
    if (press?.dragged) {
      this.#lastLead = 0;
      this.#lead();
    } else if (press?.creature) {
      if (!this.#inspector.select(press.creature)) this.#app.act("startle", { id: press.creature });
    } else if (press) {
      this.#feed(this.#scene.toWorld(press.at.x, press.at.y));
    }
    this.#forget(event);
  }

  /** @param {PointerEvent} event */
  #forget({ pointerId }) {
    this.#presses.delete(pointerId);
    this.#strokes.delete(pointerId);
  }

  /** The id of the creature under a pixel. @param {Point} pixel @returns {number | null} */
  #creatureAt(pixel) {
    const { frame } = this.#app.session;
    if (!frame) return null;
    const { x, y } = this.#scene.toWorld(pixel.x, pixel.y);
    const finger = FINGER_PIXELS / this.#pixelsPerUnit;
    let found = null;
    let nearest = 1;
    for (let slot = 0; slot < frame.id.length; slot++) {
      if (frame.mode[slot] === this.#scenery.modes.empty) continue;
      const radius = Math.max(0.7 * this.#scene.radiusOf(frame.species[slot]), finger);
      const distance = Math.hypot(frame.x[slot] - x, frame.y[slot] - y) / radius;
      if (distance < nearest) [found, nearest] = [frame.id[slot], distance];
    }
    return found;
  }

  /** @param {number} id */
  #name(id) {
    this.#tagged = id;
    this.#app.refresh();
    clearTimeout(this.#tagTimer);
    this.#tagTimer = setTimeout(() => {
      this.#tagged = null;
      this.#tag.hidden = true;
    }, TAG_MILLISECONDS);
  }

  /** The picture runs on past the lagoon, where a tap feeds its rim. @param {Point} tapped */
  #feed(tapped) {
    const place = inLagoon(tapped, this.#scenery);
    this.#scene.ripple(place.x, place.y, 1);
    this.#app.act("feed", place);
  }

  /** @param {PointerEvent} event */
  #stir({ pointerId, clientX, clientY, timeStamp: time }) {
    const last = this.#strokes.get(pointerId);
    if (last && time - last.time < COMMAND_MILLISECONDS) return;
    const place = this.#scene.toWorld(clientX, clientY);
    this.#strokes.set(pointerId, { ...place, time });
    const fastest = this.#scenery.fastest_stroke;
    /** @param {"x" | "y"} axis */
    const velocity = (axis) => {
      const exact = last ? (1000 * (place[axis] - last[axis])) / (time - last.time) : 0;
      return Math.round(10 * Math.min(Math.max(exact, -fastest), fastest)) / 10;
    };
    this.#scene.ripple(place.x, place.y, 0.2);
    const stroke = { vx: velocity("x"), vy: velocity("y") };
    this.#app.act("stir", { ...inLagoon(place, this.#scenery), ...stroke });
  }

  #lead() {
    if (!this.#presses.size || performance.now() - this.#lastLead < COMMAND_MILLISECONDS) return;
    this.#lastLead = performance.now();
    for (const { creature, dragged, at } of this.#presses.values()) {
      if (creature === null || !dragged) continue;
      const place = inLagoon(this.#scene.toWorld(at.x, at.y), this.#scenery);
      this.#app.act("lead", { id: creature, ...place });
      this.#name(creature);
    }
  }

  #feedAtAim() {
    this.#cursor.hidden = false;
    this.#feed(this.#aim);
  }

  /** @param {number[]} direction On the screen, which may show the lagoon turned. */
  #moveAim([right, down]) {
    const { x, y } = this.#scene.toScreen(this.#aim.x, this.#aim.y);
    const moved = this.#scene.toWorld(x + CURSOR_PIXELS * right, y + CURSOR_PIXELS * down);
    this.#aim = inLagoon(moved, this.#scenery);
    this.#cursor.hidden = false;
    this.#app.refresh();
  }
}
