import * as THREE from "three";

/** Looks straight down. The whole world fits its room, turned a quarter if that is tall. */
export class Camera {
  /** The window, in CSS pixels. */
  width = 1;
  height = 1;
  /** The part of the window, from its top left, that the world must fit into. */
  room = { width: 1, height: 1 };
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
    const { room } = this;
    const turned = room.height > room.width;
    /** From the screen's axes to the world's. @param {number} across @param {number} up */
    const turn = (across, up) => (turned ? [-up, across] : [across, up]);
    const [roomX, roomY] = turn(room.width, room.height).map(Math.abs);
    const focus = this.closeUp ?? { x: worldWidth / 2, y: worldHeight / 2, zoom: 1 };
    this.scale = focus.zoom * Math.min(roomX / worldWidth, roomY / worldHeight);
    const [offX, offY] = turn(this.width - room.width, room.height - this.height);
    const { x, y } = this.centre
      .set(offX, offY)
      .divideScalar(2 * this.scale)
      .add(focus);
    this.reach.fromArray(turn(this.width, this.height).map(Math.abs)).divideScalar(2 * this.scale);
    this.widestReach.copy(this.reach).multiplyScalar(focus.zoom);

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
