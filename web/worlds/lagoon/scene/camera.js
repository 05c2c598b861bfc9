import * as THREE from "three";

/** Looks straight down. The whole world fits the window, turned a quarter if that is tall. */
export class Camera {
  /** The window, in CSS pixels. */
  width = 1;
  height = 1;
  /** CSS pixels to a world unit. */
  scale = 1;
  centre = new THREE.Vector2();
  /** From the centre to the window's corner, in world units along x and y. */
  reach = new THREE.Vector2();
  /** The same, were it not looking closely. */
  widestReach = new THREE.Vector2();
  toClip = new THREE.Matrix3();
  fromClip = new THREE.Matrix3();
  /** @type {{ x: number, y: number, zoom: number } | null} */
  closeUp = null;

  /** @param {number[]} size The world's width and height. */
  fit([worldWidth, worldHeight]) {
    const turned = this.height > this.width;
    const long = Math.max(this.width, this.height);
    const short = Math.min(this.width, this.height);
    const { x, y, zoom } = this.closeUp ?? { x: worldWidth / 2, y: worldHeight / 2, zoom: 1 };
    this.scale = zoom * Math.min(long / worldWidth, short / worldHeight);
    this.centre.set(x, y);
    this.reach.set(long, short).divideScalar(2 * this.scale);
    this.widestReach.copy(this.reach).multiplyScalar(zoom);

    const { x: across, y: up } = this.reach;
    // Turning clockwise keeps the beach at the top.
    if (turned) this.fromClip.set(0, -across, x, up, 0, y, 0, 0, 1);
    else this.fromClip.set(across, 0, x, 0, up, y, 0, 0, 1);
    this.toClip.copy(this.fromClip).invert();
  }

  /** @param {number} px @param {number} py */
  toWorld(px, py) {
    const clip = new THREE.Vector2((2 * px) / this.width - 1, 1 - (2 * py) / this.height);
    const { x, y } = clip.applyMatrix3(this.fromClip);
    return { x, y };
  }

  /** @param {number} x @param {number} y */
  toScreen(x, y) {
    const clip = new THREE.Vector2(x, y).applyMatrix3(this.toClip);
    return { x: ((1 + clip.x) * this.width) / 2, y: ((1 - clip.y) * this.height) / 2 };
  }
}
