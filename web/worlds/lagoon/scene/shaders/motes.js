/** Small things that the water carries. Each follows from the time alone. */

import { TIDE } from "./shore.js";

export const PUFF_SECONDS = 3;

const PLANKTON_COLOUR = "vec3(0.9, 1.0, 0.62)";

/** Each speck shows only above a density of its own, so they go out one by one when eaten. */
export const PLANKTON = {
  vertex: /* glsl */ `
const float LIFE = 5.0;
flat out vec4 vColour;

void main() {
  vec4 own = hash(gl_VertexID, 3);
  float clock = uTime / LIFE + own.x;
  float life = fract(clock);
  vec4 birth = hash(gl_VertexID, int(clock) + 4);
  vec2 p = birth.xy * uWorld;
  float seconds = (life - 0.5) * LIFE;
  p += flowAt(p + 0.5 * seconds * flowAt(p)) * seconds;
  p += 0.035 * sin(uTime * (0.8 + 1.6 * birth.zw) + TAU * own.zw);

  float density = mapAt(uPlankton, uPlanktonRect, p).r;
  float needed = 0.025 + 0.62 * own.y;
  float shown = smoothstep(needed, needed * 1.25, density) * fade(0.3, 0.5, abs(life - 0.5));
  float twinkle = 0.75 + 0.25 * sin(uTime * (2.0 + 3.0 * own.z) + TAU * own.w);
  float pixels = (0.026 + 0.03 * pow(birth.z, 4.0)) / uPixel;
  gl_PointSize = max(pixels, 2.0);
  vec3 colour = mix(${PLANKTON_COLOUR}, vec3(1.0, 0.98, 0.85), birth.w);
  vColour = paint(colour, shown * twinkle * min(pixels / 2.0, 1.0));
  gl_Position = shown > 0.0 ? clipOf(p) : NOWHERE;
}`,
  fragment: /* glsl */ `
flat in vec4 vColour;

void main() {
  result = vColour * fade(0.15, 0.55, distance(gl_PointCoord, vec2(0.5)));
}`,
};

/** Specks that stream into a grazing ray's mouth. */
export const GULPS = {
  vertex: /* glsl */ `
in vec4 aPose;  // x, y, heading, radius
in vec4 aGulp;  // appetite, seed, form
out vec2 vLocal;
flat out vec4 vGulp;

void main() {
  float mouth = aPose.w * (int(aGulp.z) == STINGRAY ? 0.7 : 0.3);
  vLocal = vec2(position.x, position.y * 2.0 - 1.0);
  vGulp = aGulp;
  gl_Position = clipOf(aPose.xy + turned(vec2(mouth, 0.0) + 0.85 * vLocal, aPose.z));
}`,
  fragment: /* glsl */ `
in vec2 vLocal;
flat in vec4 vGulp;

void main() {
  // The funnel is cut into lanes, and one speck at a time runs down each.
  float away = length(vLocal);
  float bearing = atan(vLocal.y, vLocal.x + 1e-4);
  float lane = bearing * 13.0;
  vec4 own = hash(int(floor(lane)) + 40, int(vGulp.y * 1e4));
  float life = fract(uTime * (0.7 + 0.6 * own.x) + own.y);
  float along = (away - 0.95 * (1.0 - life * life)) / (0.016 + 0.035 * life);
  float across = (fract(lane) - 0.5) / 13.0 * away / 0.011;
  float shown = smoothstep(own.z - 0.2, own.z, vGulp.x - 0.1) * smoothstep(0.0, 0.3, life);
  float speck = hump(along) * hump(across) * shown * fade(0.7, 1.1, abs(bearing));
  float glow = 0.2 * vGulp.x * hump(away / 0.36) * smoothstep(0.0, 0.15, vLocal.x);
  result = paint(${PLANKTON_COLOUR}, 0.85 * speck + 0.6 * glow);
}`,
};

/** The sand that a stingray throws up as it settles or rises. */
export const PUFFS = {
  vertex: /* glsl */ `
in vec4 aPuff;  // x, y, the ray's radius, age
out vec2 vLocal;
flat out vec4 vPuff;

void main() {
  float life = aPuff.w / ${PUFF_SECONDS}.0;
  vLocal = (position.xy * 2.0 - 1.0) * 1.4;
  vPuff = vec4(aPuff.xy, depthAt(aPuff.xy), life);
  float radius = aPuff.z * (2.5 - 1.5 * exp(-4.0 * life));
  gl_Position = clipOf(aPuff.xy + flowAt(aPuff.xy) * aPuff.w * 0.5 + vLocal * radius);
}`,
  fragment: /* glsl */ `
in vec2 vLocal;
flat in vec4 vPuff;

void main() {
  float life = vPuff.w;
  vec4 billows = noise(vLocal * (2.0 - 0.7 * life) + vPuff.xy * 5.0);
  float cloud = hump((length(vLocal) + 0.35 * billows.x - 0.68) / 0.28) * (0.85 + 0.7 * billows.z);
  float opacity = cloud * smoothstep(0.0, 0.06, life) * fade(0.1, 1.0, life);
  vec3 sand = throughWater(vec3(1.0, 0.97, 0.86) + 0.12 * billows.y, 0.22 * vPuff.z);
  result = paint(sand, min(opacity, 0.9) * fade(1.1, 1.4, length(vLocal)));
}`,
};

/** Threads of foam that lie along the flow, wherever that is fast. */
export const STREAKS = {
  vertex: /* glsl */ `
const float LIFE = 4.0;
out vec3 vStreak;  // share of its length, -1 to 1 across, opacity

vec2 carried(vec2 p, float seconds) {
  for (int leg = 0; leg < 2; leg++) {
    p += flowAt(p + 0.25 * seconds * flowAt(p)) * 0.5 * seconds;
  }
  return p;
}

void main() {
  float clock = uTime / LIFE + hash(gl_InstanceID, 5).x;
  float life = fract(clock);
  vec4 own = hash(gl_InstanceID, int(clock) + 6);
  vec2 start = anywhere(own.xy);
  float shown = smoothstep(0.1, 0.35, length(flowAt(start))) * fade(0.1, 0.5, abs(life - 0.5));
  vStreak = vec3(0.0);
  gl_Position = NOWHERE;
  if (shown == 0.0) return;

  float seconds = 1.5 * LIFE * (life - 0.5) + (position.x - 0.5) * (1.8 + 3.5 * own.z);
  vec2 p = carried(start, seconds);
  vec2 across = leftOf(normalize(flowAt(p) + 1e-5));
  float side = position.y * 2.0 - 1.0;
  float width = 0.012 + 0.05 * pow(own.w, 4.0);
  float drawn = max(width, 1.2 * uPixel);
  float afloat = smoothstep(0.1, 0.6, depthAt(p));
  vStreak = vec3(position.x, side, shown * afloat * (0.55 - 0.35 * own.w) * width / drawn);
  gl_Position = clipOf(p + across * (side * drawn + 0.05 * noise(p * 0.9).x));
}`,
  fragment: /* glsl */ `
in vec3 vStreak;

void main() {
  float taper = smoothstep(0.0, 0.8, vStreak.x) * fade(0.85, 1.0, vStreak.x);
  result = paint(vec3(0.92, 1.0, 1.0), vStreak.z * taper * fade(0.0, 1.0, abs(vStreak.y)));
}`,
};

/** Sparks of sun on the wave faces that mirror it, gathered where a breeze roughens the water. */
export const GLINTS = {
  vertex: /* glsl */ `
${TIDE}
flat out float vBrightness;

void main() {
  float clock = 1.1 * uTime + hash(gl_VertexID, 8).x;
  vec4 own = hash(gl_VertexID, int(clock) + 9);
  vec2 p = anywhere(own.xy);
  vec4 breeze = breezeAt(p);
  float facing = dot(swellAt(p, breeze), SUN.xy) + 0.75 * breeze.z + 0.35 * breeze.y;
  float blink = fade(0.0, 0.5, abs(fract(clock) - 0.5));
  float afloat = smoothstep(0.15, 0.6, depthAt(p));
  vBrightness = smoothstep(0.3, 0.8, facing) * blink * afloat * (1.0 - uRain);
  gl_PointSize = (0.065 + 0.15 * pow(own.z, 6.0)) * (0.5 + 0.5 * vBrightness) / uPixel;
  gl_Position = vBrightness > 0.0 ? clipOf(p) : NOWHERE;
}`,
  fragment: /* glsl */ `
flat in float vBrightness;

void main() {
  vec2 offset = abs(turned(gl_PointCoord * 2.0 - 1.0, 0.4));
  float away = length(offset);
  float star = hump(min(offset.x, offset.y) / 0.07) * fade(0.0, 1.0, away);
  float light = 1.4 * hump(away / 0.22) + 0.35 * star + 0.14 * fade(0.0, 1.0, away);
  result = paint(vec3(1.0, 1.0, 0.97), min(light * vBrightness, 1.0));
}`,
};

/** Rain seen from above falls away from the eye, toward a point near the middle. */
export const RAINFALL = {
  vertex: /* glsl */ `
out vec3 vDrop;  // share of its length, -1 to 1 across, opacity

void main() {
  float clock = 2.6 * uTime + hash(gl_InstanceID, 10).x;
  vec4 own = hash(gl_InstanceID, int(clock) + 11);
  vec2 landing = anywhere(own.xy);
  vec2 upward = 0.1 * (landing - 0.5 * uWorld) + vec2(-0.45, 1.0);
  float height = 1.0 - fract(clock) + 0.42 * position.x;
  float side = position.y * 2.0 - 1.0;
  float drawn = max(0.011, 1.1 * uPixel);
  vDrop = vec3(position.x, side, uRain * (0.12 + 0.25 * own.z) * 0.011 / drawn);
  gl_Position = clipOf(landing + upward * height + leftOf(normalize(upward)) * side * drawn);
}`,
  fragment: /* glsl */ `
in vec3 vDrop;

void main() {
  result = paint(vec3(0.92, 0.96, 1.0), vDrop.z * (1.0 - vDrop.x) * (1.0 - vDrop.y * vDrop.y));
}`,
};
