// A camera that looks north and down. It glides to a goal, which the visitor can move and zoom.

import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { easing } from "../../../runtime/motion.js";

const PITCH = MathUtils.degToRad(47);
const FIELD_OF_VIEW = 26;
const GLIDE = 2.5;
const USUAL_SPAN = 22;
const CLOSEST_SPAN = 8;

export class Camera extends PerspectiveCamera {
  /** The cell in the middle, and the square root of how many cells are seen. */
  middle = new Vector3();
  span = USUAL_SPAN;
  goal = { x: 0, y: 0, span: USUAL_SPAN };
  side = 1;
  width = 1;
  height = 1;
  /** Pixels by which the middle lies left of and above the canvas's, to clear a panel. */
  aside = { x: 0, y: 0 };

  constructor() {
    super(FIELD_OF_VIEW, 1, 4, 1200);
  }

  /** A small screen shows fewer cells, so that people stay large enough to touch. */
  get usualSpan() {
    return MathUtils.clamp(Math.sqrt(this.width * this.height) / 34, 14, USUAL_SPAN);
  }

  /** The span at which the whole map is seen. */
  get widestSpan() {
    const stretch = Math.sqrt(this.width / this.height);
    return this.side * Math.max(0.98 * stretch, 1.2 / stretch);
  }

  get distance() {
    const tall = this.span / Math.sqrt(this.width / this.height);
    return tall / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
  }

  /** @param {Partial<Camera["goal"]>} change */
  aim(change) {
    const { x, y, span } = { ...this.goal, ...change };
    this.goal = {
      x: MathUtils.clamp(x, 0, this.side - 1),
      y: MathUtils.clamp(y, 0, this.side - 1),
      span: MathUtils.clamp(span, CLOSEST_SPAN, Math.max(this.widestSpan, USUAL_SPAN)),
    };
  }

  /** @param {number} dt Infinity arrives at once. */
  glide(dt) {
    const { goal, middle, width, height, aside } = this;
    const share = easing(GLIDE, dt);
    middle.lerp(new Vector3(goal.x, 0, goal.y), share);
    this.span += (goal.span - this.span) * share;
    this.position
      .set(0, Math.sin(PITCH), Math.cos(PITCH))
      .multiplyScalar(this.distance)
      .add(middle);
    this.lookAt(middle);
    this.setViewOffset(width, height, aside.x, aside.y, width, height);
    this.updateMatrixWorld();
  }

  /** Whether a cell is in the picture, or nearly. @param {number} x @param {number} y */
  isNear(x, y) {
    const seen = new Vector3(x, 0, y).project(this);
    return Math.max(Math.abs(seen.x), Math.abs(seen.y)) < 1.4;
  }

  /** The ground under a pixel, in cells. @param {number} pixelX @param {number} pixelY */
  toGround(pixelX, pixelY) {
    const onScreen = new Vector3((2 * pixelX) / this.width - 1, 1 - (2 * pixelY) / this.height, 0);
    const ray = onScreen.unproject(this).sub(this.position);
    const { x, z } = ray.multiplyScalar(-this.position.y / ray.y).add(this.position);
    return { x, y: z };
  }

  /** @param {number} x @param {number} y @param {number} [height] */
  toPixels(x, y, height = 0) {
    const seen = new Vector3(x, height, y).project(this);
    return { x: ((seen.x + 1) / 2) * this.width, y: ((1 - seen.y) / 2) * this.height };
  }
}
