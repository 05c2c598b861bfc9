/** The bed as it would look with the water drained. It is baked, so it can afford detail. */

import { constants } from "./common.js";

export const GROWTH = {
  turf: 0,
  rubble: 1,
  boulder: 2,
  brain: 3,
  table: 4,
  bushy: 5,
  staghorn: 6,
  rock: 7,
  shrub: 8,
};

export const SAND = {
  vertex: /* glsl */ `
out vec2 vPlace;

void main() {
  vPlace = uBedRect.xy + position.xy * uBedRect.zw;
  gl_Position = vec4(position.xy * 2.0 - 1.0, 0.0, 1.0);
}`,
  fragment: /* glsl */ `
in vec2 vPlace;

// Light and shade on ridges that wander and fork. Two sets take turns, which makes the forks.
float ridges(vec2 p) {
  vec2 bend = noise(p * 0.3).xy * 0.42 + noise(p * 1.5).xy * 0.075;
  float one = dot(p, vec2(0.6, -0.8)) * 35.0 + bend.x * 35.0;
  float other = dot(p, vec2(0.7, -0.7)) * 39.0 + bend.x * 33.0 + bend.y * 6.0;
  float share = smoothstep(-0.15, 0.15, noise(p * 0.9 + 3.0).y);
  return mix(sin(one + 0.6 * sin(one)), sin(other + 0.6 * sin(other)), share);
}

// Bits of shell and weed: 1 on a bit, in about a share of the cells.
float litter(vec2 p, float cells, float share) {
  vec2 cell = floor(p * cells);
  vec4 bit = hash(int(cell.x), int(cell.y));
  float away = distance(p * cells, cell + 0.25 + 0.5 * bit.xy);
  float radius = 0.05 + 0.13 * bit.z;
  float blur = 0.7 * uPixel * cells;
  return step(bit.w, share) * fade(radius - blur, radius + blur, away);
}

void main() {
  vec2 p = vPlace;
  vec2 coast = mapAt(uCoast, uCoastRect, p).xy;
  vec4 broad = noise(turned(p, 0.5) * 0.23);
  vec4 fine = noise(turned(p, 1.1) * 2.3);
  float submerged = smoothstep(-0.1, 0.9, coast.y);

  vec3 sand = mix(vec3(0.975, 0.915, 0.79), vec3(0.95, 0.965, 0.87), submerged);
  sand *= 1.0 + broad.z * mix(0.03, 0.11, submerged) + 0.022 * fine.z;

  float rippled = smoothstep(-0.55, 0.35, broad.x) * smoothstep(0.25, 1.1, abs(coast.y + 0.3));
  sand *= 1.0 + ridges(p) * rippled * mix(0.024, 0.075, submerged) * fade(2.5, 8.0, coast.x);
  float dunes = noise(p * 0.8).z - noise(p * 0.8 + 0.07 * SUN.xy).z;
  sand += dunes * vec3(0.1, 0.11, 0.1) * (1.0 - submerged);

  float grain = hash(int(gl_FragCoord.x), int(gl_FragCoord.y)).x - 0.5;
  sand *= 1.0 + 0.055 * grain;
  float tideline = hump((coast.y + 0.95 + 0.3 * broad.y + 0.08 * fine.x) / 0.09);
  float weed = litter(p, 15.0, 0.004 + 0.55 * tideline + 0.04 * smoothstep(0.2, 0.6, broad.y));
  sand = mix(sand, vec3(0.5, 0.43, 0.3), 0.55 * weed);
  sand = mix(sand, vec3(1.0), 0.7 * litter(p + 40.0, 9.0, 0.07));

  float inland = smoothstep(2.3, 3.6, -coast.y + 0.7 * broad.z + 0.2 * fine.z);
  sand = mix(sand, vec3(0.2, 0.33, 0.16) * (1.0 + 0.5 * fine.z), 0.85 * inland);
  result = vec4(sand, 0.0);
}`,
};

export const GROWTHS = {
  vertex: /* glsl */ `
in vec4 aPlace;  // x, y, radius, growth
in vec4 aLook;   // two random numbers
out vec2 vLocal;
flat out vec4 vPlace, vLook;

void main() {
  vPlace = aPlace;
  vLook = aLook;
  vLocal = (position.xy * 2.0 - 1.0) * 1.8;
  vec2 p = aPlace.xy + vLocal * aPlace.z;
  gl_Position = vec4((p - uBedRect.xy) / uBedRect.zw * 2.0 - 1.0, 0.0, 1.0);
}`,
  fragment: /* glsl */ `
${constants(GROWTH)}
in vec2 vLocal;
flat in vec4 vPlace, vLook;

const vec3 CORAL_COLOURS[8] = vec3[](
  vec3(0.62, 0.7, 0.45), vec3(1.0, 0.86, 0.56), vec3(0.9, 0.66, 0.4), vec3(1.0, 0.6, 0.36),
  vec3(1.0, 0.5, 0.5), vec3(1.0, 0.72, 0.68), vec3(0.85, 0.5, 0.76), vec3(0.5, 0.74, 0.64)
);

// Dark ground under a meadow or a reef, which frays into the sand.
vec4 ground(int growth) {
  vec2 p = vPlace.xy + vLocal * vPlace.z;
  vec4 rough = noise(p * 2.2);
  vec4 stones = noise(p * 7.0);
  float cover = fade(0.45, 1.15, length(vLocal) + 0.45 * rough.z + 0.25 * stones.z);
  if (growth == TURF) return paint(vec3(0.14, 0.38, 0.3), 0.5 * cover);
  return paint(vec3(0.1, 0.33, 0.44) * (0.8 + 0.9 * stones.w), 0.62 * cover);
}

// Fingers that spread from the middle and fork, paler toward their tips.
float branches(vec2 p, vec2 own) {
  float rim = length(p);
  float bearing = atan(p.y, p.x) + 0.3 * noise(own * 1.2).x;
  float fingers = mix(cos(7.0 * bearing), -cos(14.0 * bearing), smoothstep(0.35, 0.7, rim));
  return (0.5 + 0.5 * fingers) * (0.6 + 0.6 * min(rim, 1.0));
}

// How high a colony's skin stands, from 0 in a crevice to 1.
float relief(int growth, vec2 p) {
  vec2 own = p + vLook.xy * 40.0;
  float rim = length(p);
  if (growth == BRAIN) return 0.65 + 0.3 * sin(15.0 * noise(own * 1.1).x);
  if (growth == TABLE) return 0.55 + 0.55 * rim * rim + 0.09 * sin(rim * 22.0 + 5.0 * noise(own).x);
  if (growth == BUSHY) return 0.2 + 1.5 * noise(own * 1.9).w;
  if (growth == STAGHORN) return branches(p, own);
  if (growth == SHRUB) return 0.25 + 1.3 * noise(own * 2.4).w + 0.5 * noise(own).x;
  if (growth == ROCK) return 0.75 + 0.55 * noise(own * 0.9).z;
  return 0.4 + 0.7 * sqrt(noise(own * 0.9).w);
}

// How deeply the crevices cut into its outline.
float raggedness(int growth) {
  if (growth == STAGHORN) return 0.8;
  return growth == BUSHY || growth == SHRUB ? 0.4 : 0.12;
}

vec3 colourOf(int growth) {
  if (growth == ROCK) return vec3(0.66, 0.63, 0.58) * (0.85 + 0.3 * vLook.x);
  if (growth == SHRUB) return mix(vec3(0.16, 0.38, 0.17), vec3(0.4, 0.56, 0.2), vLook.x);
  // Neighbours tend to be of a kind.
  float kind = 0.4 + 0.6 * noise(vPlace.xy * 1.8).y + 0.42 * (vLook.x - 0.5);
  return CORAL_COLOURS[int(8.0 * fract(kind))];
}

void main() {
  int growth = int(vPlace.w);
  if (growth <= RUBBLE) {
    result = ground(growth);
    return;
  }
  float height = relief(growth, vLocal);
  float lumps = noise(vLocal * 0.8 + vLook.yx * 30.0).x;
  float rim = length(vLocal) + 0.36 * lumps + raggedness(growth) * (0.7 - height);
  float blur = uPixel / vPlace.z;

  float domed = growth == TABLE ? 0.25 : 0.8;
  vec3 normal = normalize(vec3(domed * vLocal, sqrt(max(1.0 - rim * rim, 0.1))));
  float lit = 0.58 + 0.55 * max(dot(normal, SUN), 0.0);
  lit += 0.5 * (height - relief(growth, vLocal + 0.08 * SUN.xy));
  // Shade under water is blue, not black.
  vec3 shade = growth < ROCK ? vec3(0.05, 0.17, 0.32) : vec3(0.04, 0.06, 0.07);
  vec3 colour = mix(shade, colourOf(growth), lit * (0.64 + 0.45 * height));

  float shadow = fade(0.65, 1.35, length(vLocal + 0.45 * SUN.xy) + 0.24 * lumps);
  vec4 colony = paint(colour, fade(1.0 - blur, 1.0 + blur, rim));
  result = over(colony, paint(vec3(0.0, 0.12, 0.26), 0.3 * shadow));
}`,
};
