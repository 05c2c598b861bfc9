// The visitor's pointers: a tap uses the chosen tool, a drag pans, and a pinch or the wheel zooms.

/**
 * @import { App } from "../../app.js"
 * @import { Listeners } from "../../ui/shell.js"
 * @import { SurvivalScene } from "./scene/scene.js"
 * @typedef {{x: number, y: number}} Point
 */

const DRAG_PIXELS = 8;
const TOUCH_PIXELS = 36;

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Hands {
  /** "select", or the name of a command that takes a cell. */
  tool = "select";
  #app;
  #scene;
  #onSelect;
  /** @type {Map<number, Point & {start: Point}>} */
  #pointers = new Map();
  #isTap = false;

  /** @param {App} app @param {SurvivalScene} scene @param {(who: number) => void} onSelect */
  constructor(app, scene, onSelect) {
    this.#app = app;
    this.#scene = scene;
    this.#onSelect = onSelect;
  }

  /** @returns {Listeners} */
  get listeners() {
    return {
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#move(event),
      pointerup: (event) => this.#lift(event),
      pointercancel: (event) => this.#pointers.delete(event.pointerId),
      wheel: (event) => {
        event.preventDefault();
        this.zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.0015)));
      },
    };
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#jump({ span: this.#scene.camera.goal.span * factor });
  }

  /** Between the whole map and the first home. @param {number[]} home */
  toggleMap([x, y]) {
    const { camera } = this.#scene;
    const middle = camera.side / 2;
    const whole = { x: middle, y: middle * 1.15, span: camera.widestSpan };
    this.#scene.followed = null;
    camera.aim(camera.goal.span < 2 * camera.usualSpan ? whole : { x, y, span: camera.usualSpan });
    this.#app.refresh();
  }

  /** @param {string} command @param {Point} place In cells. */
  drop(command, place) {
    const [x, y] = [Math.round(place.x), Math.round(place.y)];
    const onMap = Math.min(x, y) >= 0 && Math.max(x, y) < this.#scene.camera.side;
    if (onMap) this.#app.act(command, { x, y });
  }

  /** @param {PointerEvent} event */
  #press({ pointerId, button, clientX: x, clientY: y }) {
    if (button !== 0) return;
    this.#app.stage.canvas.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, { x, y, start: { x, y } });
    this.#isTap = this.#pointers.size === 1;
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX: x, clientY: y }) {
    const pointer = this.#pointers.get(pointerId);
    if (!pointer || (this.#isTap && apart({ x, y }, pointer.start) < DRAG_PIXELS)) return;
    this.#isTap = false;
    const other = [...this.#pointers.values()].find((each) => each !== pointer);
    if (other) {
      this.zoom(Math.max(apart(pointer, other), 1) / Math.max(apart({ x, y }, other), 1));
    } else {
      const { camera } = this.#scene;
      const [from, to] = [camera.toGround(pointer.x, pointer.y), camera.toGround(x, y)];
      this.#scene.followed = null;
      this.#jump({ x: camera.middle.x + from.x - to.x, y: camera.middle.z + from.y - to.y });
    }
    Object.assign(pointer, { x, y });
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId, clientX: x, clientY: y }) {
    if (!this.#pointers.delete(pointerId) || !this.#isTap) return;
    const { camera } = this.#scene;
    if (this.tool !== "select") return this.drop(this.tool, camera.toGround(x, y));
    const { frame } = this.#app.session;
    if (!frame) return;
    const gaps = [...frame.fate].map((_, who) => {
      const seen = camera.toPixels(
        frame.agent_places[2 * who],
        frame.agent_places[2 * who + 1],
        0.6,
      );
      return apart(seen, { x, y });
    });
    const least = Math.min(...gaps);
    if (least < TOUCH_PIXELS) this.#onSelect(gaps.indexOf(least));
  }

  /** @param {{x?: number, y?: number, span?: number}} change */
  #jump(change) {
    this.#scene.camera.aim(change);
    this.#scene.camera.glide(Infinity);
    this.#app.refresh();
  }
}
