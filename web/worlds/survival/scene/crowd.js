// Many copies of one model, in one draw.

import { InstancedMesh, Object3D } from "three";

/** @import { BufferGeometry, Material } from "three" */

const pose = new Object3D();

export class Crowd extends InstancedMesh {
  /** @param {BufferGeometry} model @param {Material} material @param {number} most */
  constructor(model, material, most) {
    super(model, material, Math.max(most, 1));
    this.count = 0;
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
  }

  /** @param {number} x @param {number} height @param {number} y @param {number} size */
  put(x, height, y, size, heading = 0) {
    pose.position.set(x, height, y);
    pose.rotation.y = heading;
    pose.scale.setScalar(size);
    pose.updateMatrix();
    this.setMatrixAt(this.count++, pose.matrix);
    this.instanceMatrix.needsUpdate = true;
  }
}
