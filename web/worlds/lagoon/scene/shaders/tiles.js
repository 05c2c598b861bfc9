/** Small repeating textures that spare the full-screen pass from working things out. */

import { stream } from "../random.js";

const WAVE_COUNT = 18;

/** Each wave fits the tile a whole number of times, and longer ones swing more slowly. */
function waveTable() {
  const random = stream(4);
  const waves = Array.from({ length: WAVE_COUNT }, (_, index) => {
    const number = 4.5 + 7.5 * (index / WAVE_COUNT) ** 1.2;
    const bearing = 2.4 * index + random(-0.3, 0.3);
    const x = Math.round(number * Math.cos(bearing));
    const y = Math.round(number * Math.sin(bearing));
    return `vec4(${x}, ${y}, ${0.36 * Math.sqrt(number) * random(0.8, 1.2)}, ${random(0, 6.28)})`;
  });
  return /* glsl */ `
    const int WAVE_COUNT = ${WAVE_COUNT};
    // Crests to a tile along x and y; radians a second; phase.
    const vec4 WAVES[WAVE_COUNT] = vec4[](${waves.join(", ")});

    float phaseOf(vec4 wave, vec2 p) {
      return TAU * dot(wave.xy, p) + wave.z * uTime + wave.w;
    }
  `;
}

const WHOLE_TILE = /* glsl */ `
out vec2 vTile;

void main() {
  vTile = position.xy;
  gl_Position = vec4(position.xy * 2.0 - 1.0, 0.0, 1.0);
}`;

export const NOISE = {
  vertex: WHOLE_TILE,
  fragment: /* glsl */ `
in vec2 vTile;

vec4 hashAt(vec2 cell, float cells) {
  ivec2 wrapped = ivec2(mod(cell, cells));
  return hash(wrapped.x + int(cells) * 100, wrapped.y);
}

// Three gradient noises at once.
vec3 octave(float cells) {
  vec2 p = vTile * cells;
  vec3 sum = vec3(0.0);
  for (int corner = 0; corner < 4; corner++) {
    vec2 cell = floor(p) + vec2(corner & 1, corner >> 1);
    vec2 offset = p - cell;
    vec2 weight = 1.0 - smoothstep(0.0, 1.0, abs(offset));
    vec3 bearing = TAU * hashAt(cell, cells).xyz;
    sum += weight.x * weight.y * (cos(bearing) * offset.x + sin(bearing) * offset.y);
  }
  return sum;
}

// 0 on the borders between cells, and rising toward their middles.
float net(vec2 p, float cells) {
  float nearest = 9.0;
  float second = 9.0;
  for (int index = 0; index < 9; index++) {
    vec2 cell = floor(p) + vec2(index % 3, index / 3) - 1.0;
    float away = distance(p, cell + hashAt(cell, cells).zw);
    second = min(second, max(nearest, away));
    nearest = min(nearest, away);
  }
  return second - nearest;
}

void main() {
  vec3 sum = vec3(0.0);
  vec3 weight = vec3(1.5, 1.5, 1.1);
  for (float cells = 8.0; cells < 100.0; cells *= 2.0) {
    sum += weight * octave(cells);
    weight *= vec3(0.25, 0.25, 0.65);
  }
  result = vec4(sum, net(vTile * 16.0 + 0.45 * sum.xy, 16.0));
}`,
};

export const WAVES = {
  vertex: WHOLE_TILE,
  fragment: /* glsl */ `
${waveTable()}
in vec2 vTile;

void main() {
  vec3 sum = vec3(0.0);
  for (int index = 0; index < WAVE_COUNT; index++) {
    vec4 wave = WAVES[index];
    float phase = phaseOf(wave, vTile);
    sum += vec3(normalize(wave.xy) * cos(phase), sin(phase)) / length(wave.xy);
  }
  result = vec4(1.6 * sum, 1.0);
}`,
};

/** Each vertex is a sunbeam, which the waves bend. Light is strong where the mesh is squeezed. */
export const BEAMS = {
  vertex: /* glsl */ `
${waveTable()}
const float FOCUS = 0.285;
out vec3 vStretch;  // xx, yy and xy

void main() {
  // Beams from just outside the tile land in it too.
  vec2 p = position.xy * 1.1 - 0.05;
  vec2 landing = p;
  vStretch = vec3(1.0, 1.0, 0.0);
  for (int index = 0; index < WAVE_COUNT; index++) {
    vec4 wave = WAVES[index];
    float phase = phaseOf(wave, p);
    vec2 along = normalize(wave.xy);
    landing += FOCUS * along * cos(phase) / (TAU * length(wave.xy));
    vStretch -= FOCUS * sin(phase) * along.xyx * along.xyy;
  }
  gl_Position = vec4(landing * 2.0 - 1.0, 0.0, 1.0);
}`,
  fragment: /* glsl */ `
in vec3 vStretch;

void main() {
  float area = vStretch.x * vStretch.y - vStretch.z * vStretch.z;
  // The sun is not a point, so no focus is perfect.
  result = vec4(inversesqrt(area * area + 0.025), 0.0, 0.0, 0.0);
}`,
};

/** Smooths the beams' edges, and parts red from blue a little, as water does. */
export const CAUSTICS = {
  vertex: WHOLE_TILE,
  fragment: /* glsl */ `
uniform sampler2D uBeams;
in vec2 vTile;

float beamsAt(float x, float y) {
  return textureLod(uBeams, vTile + vec2(x, y) / vec2(textureSize(uBeams, 0)), 0.0).r;
}

void main() {
  float middle = beamsAt(0.6, 0.6) + beamsAt(-0.6, -0.6);
  vec3 light = middle + beamsAt(-0.7, 0.7) * vec3(1.7, 1.0, 0.3);
  light += beamsAt(0.7, -0.7) * vec3(0.3, 1.0, 1.7);
  // Bright lines level off gently, rather than clip.
  result = vec4(1.0 - exp(-0.045 * light), 1.0);
}`,
};
