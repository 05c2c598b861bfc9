// Moves from one view to the next, in the film's time. Either end of a move may itself be moving.

import { MathUtils } from "three";

/**
 * @typedef {{x: number, y: number}} Place In the world's own units.
 * @typedef {Place & {zoom: number}} Pose
 */

const { lerp, smoothstep } = MathUtils;

export class Camera {
  /** @type {(time: number) => Pose} */
  poseAt;

  /** @param {Place} place */
  constructor({ x, y }) {
    this.poseAt = () => ({ x, y, zoom: 1 });
  }

  /** @param {Place} target @param {number} zoom @param {number} start @param {number} seconds */
  move(target, zoom, start, seconds) {
    const earlierPoseAt = this.poseAt;
    this.poseAt = (time) => {
      if (time >= start + seconds) return { x: target.x, y: target.y, zoom };
      const from = earlierPoseAt(time);
      const share = smoothstep(time, start, start + seconds);
      return {
        x: lerp(from.x, target.x, share),
        y: lerp(from.y, target.y, share),
        // It is the width of the view that changes evenly, so that the target never slips out.
        zoom: 1 / lerp(1 / from.zoom, 1 / zoom, share),
      };
    };
  }
}
