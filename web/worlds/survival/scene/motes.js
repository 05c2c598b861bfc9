// What drifts in the air: snowflakes in winter, and fireflies on other nights.

import { BufferGeometry, Float32BufferAttribute, Points, ShaderMaterial, Vector3 } from "three";
import { scatter } from "./models.js";

/** @import { Climate } from "./climate.js" */

const COUNT = 1400;

const VERTEX = /* glsl */ `
  uniform float time, snow, night, pixels;
  uniform vec3 middle;
  varying vec4 vColour;
  const float FIELD = 48.0;

  void main() {
    float own = fract(position.x * 91.0);
    bool isFirefly = own < 0.1;
    vec3 place = position * FIELD;
    place.xz += 0.5 * sin(time * vec2(0.7, 0.5) + position.yx * 60.0);
    // The field wraps around the camera, so that it never runs out.
    place.xz = middle.xz + mod(place.xz - middle.xz, FIELD) - FIELD / 2.0;
    place.y = isFirefly ? 0.4 + position.y : 9.0 * fract(position.y - time * 0.13);

    float blink = smoothstep(0.0, 0.9, sin(time * 1.7 + position.z * 80.0));
    vColour = isFirefly
      ? vec4(0.95, 1.0, 0.5, night * blink * (1.0 - snow))
      : vec4(1.0, 1.0, 1.0, 0.9 * smoothstep(own, own + 0.1, 1.1 * snow));
    gl_Position = projectionMatrix * modelViewMatrix * vec4(place, 1.0);
    gl_PointSize = pixels * 0.3 / gl_Position.w;
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec4 vColour;

  void main() {
    float roundness = 1.0 - smoothstep(0.2, 0.5, length(gl_PointCoord - 0.5));
    gl_FragColor = vec4(vColour.rgb, vColour.a * roundness);
  }
`;

/** @param {Climate} climate */
export function motes(climate) {
  const places = Array.from({ length: 3 * COUNT }, (_, index) => scatter(index, 5));
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(places, 3));
  const own = { pixels: { value: 1 }, middle: { value: new Vector3() } };
  const material = new ShaderMaterial({
    uniforms: { ...climate.uniforms, ...own },
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    transparent: true,
    depthWrite: false,
  });
  const points = new Points(geometry, material);
  points.frustumCulled = false;
  return points;
}
