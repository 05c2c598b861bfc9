// The land as facets, its lakes and its border. A cell's middle is at (x, 0, y).

import {
  Color,
  DataTexture,
  LinearFilter,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  RedFormat,
} from "three";
import { cloud, scatter, wall } from "./models.js";
import { Patches } from "./patches.js";

/** @import { Climate } from "./climate.js" */

const LAKE_BED = -0.5;
const WATER_LEVEL = -0.16;
/** @type {Record<string, Color>} */
const COLOURS = {
  water: new Color("#ecd9a0"),
  grass: new Color("#8cc45e"),
  forest: new Color("#5f9c4e"),
  mountain: new Color("#97918f"),
};

const WATER = /* glsl */ `
  float wet = texture2D(lakes, vUv).r;
  vec2 place = vUv * side;
  float swell = sin(place.x * 2.1 + time * 0.9 + 2.0 * sin(place.y * 1.3));
  swell *= sin(place.y * 3.4 - time * 0.7 + sin(place.x * 0.9));
  vec3 water = mix(vec3(0.2, 0.66, 0.68), vec3(0.03, 0.27, 0.52), smoothstep(0.4, 1.0, wet));
  water += 0.12 * smoothstep(0.8, 0.95, swell) * (1.0 - snow);
  // Ice creeps in from the shore.
  float ice = 1.0 - smoothstep(0.0, 0.06, wet - 0.8 * snow + 0.02 * sin(place.x * 5.0));
  diffuseColor.rgb = mix(water, vec3(0.66, 0.84, 0.92), 0.85 * ice);
`;

/** @param {any} scenery @returns {(x: number, y: number) => string} The edge goes on outward. */
function terrainOf({ side, terrain, terrains }) {
  const inside = (/** @type {number} */ at) => Math.min(Math.max(at, 0), side - 1);
  return (x, y) => terrains[terrain[inside(y) * side + inside(x)]];
}

/** The share of the cells around (x, y) that are of a kind.
 * @param {any} scenery @param {string} kind @param {number} x @param {number} y
 * @param {number} reach */
function shareOf(scenery, kind, x, y, reach) {
  const terrainAt = terrainOf(scenery);
  let count = 0;
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) count += Number(terrainAt(x + dx, y + dy) === kind);
  }
  return count / (2 * reach + 1) ** 2;
}

/** @param {any} scenery @param {number} x @param {number} y */
function cellAt(scenery, x, y) {
  const kind = terrainOf(scenery)(x, y);
  const soil = scenery.soil[y * scenery.side + x] ?? 1;
  const colour = COLOURS[kind].clone().multiplyScalar(1.03 - 0.03 * soil);
  const meadow = Math.sin(x * 0.5 + 2 * Math.sin(y * 0.37)) + scatter(x, y);
  colour.multiplyScalar(0.93 + 0.06 * meadow);
  let height = kind === "water" ? LAKE_BED : 0;
  if (kind === "mountain") {
    height = 0.5 + 3 * shareOf(scenery, kind, x, y, 2) ** 2.5 * (0.65 + 0.5 * scatter(x, y));
  }
  return { height, colour, leafy: Number(kind === "grass" || kind === "forest") };
}

/** A point at each corner and middle of a cell. The corners blend the four cells around them.
 * @param {any} scenery */
function points(scenery) {
  const { side } = scenery;
  const span = Array.from({ length: side + 2 }, (_, index) => index - 1);
  const cells = span.map((y) => span.map((x) => cellAt(scenery, x, y)));
  /** @param {number} x @param {number} y */
  const middle = (x, y) => {
    const { height, colour, leafy } = cells[y + 1][x + 1];
    return { place: [x, height, y], colour, leafy };
  };
  /** The north-west corner of a cell. @param {number} x @param {number} y */
  const corner = (x, y) => {
    const four = [cells[y][x], cells[y][x + 1], cells[y + 1][x], cells[y + 1][x + 1]];
    const mean = (/** @type {"height" | "leafy"} */ key) => {
      return four.reduce((sum, cell) => sum + cell[key] / 4, 0);
    };
    const colour = four.reduce((sum, cell) => sum.add(cell.colour), new Color(0, 0, 0));
    // A mountain must not spill on to the open cells beside it.
    const foot = four.some(({ height }) => height <= 0) && mean("height") > 0 ? 0.35 : 1;
    const wobble = x % side && y % side ? 0.3 : 0;
    const [dx, dy] = [scatter(x, y + 99), scatter(x + 99, y)].map((r) => wobble * (r - 0.5) - 0.5);
    const place = [x + dx, foot * mean("height"), y + dy];
    if (four.some(({ height }) => height < 0)) return { place, colour: COLOURS.water, leafy: 0 };
    return { place, colour: colour.multiplyScalar(1 / 4), leafy: mean("leafy") };
  };
  return { middle, corner };
}

/** @param {any} scenery @param {Climate} climate */
export function land(scenery, climate) {
  const { side } = scenery;
  const { middle, corner } = points(scenery);
  const patches = new Patches(climate.material("grass"));
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const { positions, colours, leafiness } = patches.at(x, y);
      const ring = [corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y)];
      const fan = ring.flatMap((from, turn) => [middle(x, y), from, ring[(turn + 1) % 4]]);
      for (const { place, colour, leafy } of fan) {
        positions.push(...place);
        colours.push(colour.r, colour.g, colour.b);
        leafiness.push(leafy);
      }
    }
  }
  return patches.build();
}

/** @param {any} scenery @param {Climate} climate */
export function lakes(scenery, climate) {
  const { side } = scenery;
  // How much water lies around each cell. A texture's rows run from the south.
  const wetness = Uint8Array.from({ length: side * side }, (_, index) => {
    return 255 * shareOf(scenery, "water", index % side, side - 1 - Math.floor(index / side), 1);
  });
  const texture = new DataTexture(wetness, side, side, RedFormat);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;

  const material = new MeshLambertMaterial();
  material.defines = { USE_UV: "" };
  material.addEventListener("dispose", () => texture.dispose());
  material.onBeforeCompile = (shader) => {
    const own = { lakes: { value: texture }, side: { value: side } };
    Object.assign(shader.uniforms, climate.uniforms, own);
    const source = shader.fragmentShader.replace("#include <color_fragment>", WATER);
    shader.fragmentShader = `uniform sampler2D lakes; uniform float side, time, snow;\n${source}`;
  };
  const mesh = new Mesh(new PlaneGeometry(side, side).rotateX(-Math.PI / 2), material);
  mesh.position.set((side - 1) / 2, WATER_LEVEL, (side - 1) / 2);
  mesh.receiveShadow = true;
  return mesh;
}

/** The wall around the map, and the clouds below it. @param {any} scenery @param {Climate} climate */
export function border({ side }, climate) {
  const vapour = new MeshLambertMaterial({ emissive: "#8fa6c4", emissiveIntensity: 0.25 });
  const [stones, clouds] = [new Patches(climate.material("leaves")), new Patches(vapour, false)];
  const models = { wall: wall(), cloud: cloud() };
  const middle = (side - 1) / 2;
  for (let edge = 0; edge < 4; edge++) {
    const heading = (edge * Math.PI) / 2;
    const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
    /** @param {number} along @param {number} out */
    const place = (along, out) => {
      return [middle + along * cosine + out * sine, middle - along * sine + out * cosine];
    };
    for (let step = 0; step <= side; step++) {
      const [x, y] = place(step - side / 2, side / 2 + 0.24);
      stones.put(models.wall, x, 0.1 * scatter(step, edge), y, 1, heading);
      if (step % 4) continue;
      const luck = scatter(edge, step);
      const [cloudX, cloudY] = place(1.15 * (step - side / 2), side / 2 + 2.5 + 12 * luck ** 2);
      clouds.put(models.cloud, cloudX, -3.5 - 3 * luck, cloudY, 1.2 + 1.6 * scatter(step, luck));
    }
  }
  return [stones.build(), clouds.build()];
}
