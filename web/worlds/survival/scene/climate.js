// Day, night and the seasons: the light, the sky, and materials that turn colour and gather snow.

import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  MeshLambertMaterial,
} from "three";

/** @import { Scene, Vector3 } from "three" */

const { smoothstep, lerp } = MathUtils;

/** What each season turns leaves and grass toward, and how far. */
const FOLIAGE = {
  leaves: ["#8fd45a", "#4fa043", "#f0862a", "#a8845c"].map((colour) => new Color(colour)),
  grass: ["#93cf62", "#9cc453", "#c9b053", "#a9ab86"].map((colour) => new Color(colour)),
};
const SUN = { noon: new Color("#fff4dc"), low: new Color("#ffab6b"), moon: new Color("#86aaff") };
const SKY = { noon: new Color("#b5dfea"), low: new Color("#eeb79a"), moon: new Color("#16244a") };
const AIR = { noon: new Color("#dcefff"), low: new Color("#e8c3c8"), moon: new Color("#5b7fe6") };

const SEASONAL = /* glsl */ `
  float shade = dot(diffuseColor.rgb, vec3(0.3, 0.6, 0.1)) / 0.36;
  diffuseColor.rgb = mix(diffuseColor.rgb, foliage * shade, 0.85 * vLeafy);

  // By moonlight, colours drain toward blue.
  diffuseColor.rgb = mix(diffuseColor.rgb, shade * vec3(0.2, 0.36, 0.5), 0.45 * night);

  // Snow settles first on what is high and faces up, and in drifts.
  float upward = dot(normal, viewMatrix[1].xyz);
  float drifts = sin(vPlace.x * 0.9 + 2.0 * sin(vPlace.z * 0.7)) * sin(vPlace.z * 1.1 + vPlace.x * 0.4);
  float depth = 1.5 * snow + 0.5 * upward + 0.14 * drifts + 0.5 * max(vPlace.y - 1.0, 0.0);
  float cover = smoothstep(1.15, 1.3, depth) * smoothstep(0.3, 0.55, upward);
  diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.98, 1.05, 1.2), 0.94 * cover);
`;

export class Climate {
  /** Snow and night run from 0 to 1. */
  uniforms = { snow: { value: 0 }, night: { value: 0 }, time: { value: 0 } };
  sun = new DirectionalLight();
  #air = new HemisphereLight("#ffffff", "#6f7a5c");
  #sky = new Color();
  #fog = new Fog(this.#sky);
  #foliage = { leaves: { value: new Color() }, grass: { value: new Color() } };

  /** @param {Scene} scene */
  constructor(scene) {
    scene.background = this.#sky;
    scene.fog = this.#fog;
    scene.add(this.sun, this.sun.target, this.#air);
    this.sun.shadow.normalBias = 0.04;
    this.sun.shadow.radius = 2;
  }

  get night() {
    return this.uniforms.night.value;
  }

  /** @param {keyof typeof FOLIAGE} kind */
  material(kind) {
    const material = new MeshLambertMaterial({ vertexColors: true });
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms, { foliage: this.#foliage[kind] });
      const shared = "varying float vLeafy; varying vec3 vPlace;";
      shader.vertexShader = `attribute float leafy; ${shared}\n${shader.vertexShader}`.replace(
        "#include <fog_vertex>",
        `#include <fog_vertex>
        vLeafy = leafy;
        vPlace = cameraPosition + mvPosition.xyz * mat3(viewMatrix);`,
      );
      shader.fragmentShader =
        `uniform vec3 foliage; uniform float snow, night; ${shared}\n${shader.fragmentShader}`.replace(
          "#include <emissivemap_fragment>",
          SEASONAL,
        );
    };
    return material;
  }

  /** @param {number} days @param {number} seasons Both since the start. @param {number} seconds */
  pass(days, seasons, seconds) {
    // A day begins in the morning, and its night is short enough to wait out.
    const height = Math.cos(2 * Math.PI * (days - 0.22)) + 0.5;
    this.uniforms.night.value = 1 - smoothstep(height, -0.3, 0.2);
    const high = smoothstep(height, 0.1, 0.75);
    /** @param {Color} colour @param {typeof SUN} palette */
    const paint = (colour, { low, noon, moon }) => {
      colour.lerpColors(low, noon, high).lerp(moon, this.night);
    };
    paint(this.sun.color, SUN);
    paint(this.#air.color, AIR);
    paint(this.#sky, SKY);
    this.#fog.color.copy(this.#sky);
    this.sun.intensity = lerp(2.1, 1.15, this.night);
    this.#air.intensity = lerp(1.35, 1.25, this.night);

    const year = Math.max(seasons, 0) % 4;
    const season = Math.floor(year);
    const turning = smoothstep(year - season, 0.8, 1);
    for (const kind of /** @type {const} */ (["leaves", "grass"])) {
      const colours = FOLIAGE[kind];
      this.#foliage[kind].value.lerpColors(colours[season], colours[(season + 1) % 4], turning);
    }
    const thaw = seasons >= 4 ? 1 - smoothstep(year, -0.1, 0.2) : 0;
    const winter = smoothstep(year, 2.85, 3.25) * (1 - smoothstep(year, 3.9, 4.2));
    this.uniforms.snow.value = Math.max(winter, thaw);
    this.uniforms.time.value = seconds;
  }

  /** @param {number} size Of the shadow map, in pixels. 0 is no shadows. */
  setShadows(size) {
    const { shadow } = this.sun;
    this.sun.castShadow = size > 0;
    if (!size || size === shadow.mapSize.x) return;
    shadow.mapSize.setScalar(size);
    shadow.dispose();
    shadow.map = null;
  }

  /** Keep the shadows and the haze around what the camera sees.
   * @param {Vector3} middle @param {number} reach @param {number} distance */
  surround(middle, reach, distance) {
    const { sun } = this;
    sun.target.position.copy(middle).round();
    sun.position.set(-34, 48, 22).add(sun.target.position);
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    sun.shadow.camera.updateProjectionMatrix();
    this.#fog.near = distance * 1.05;
    this.#fog.far = distance * 2.6;
  }
}
