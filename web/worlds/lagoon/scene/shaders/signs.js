/** Lines and marks over the water. They are not refracted, since they are not in it. */

import { constants } from "./common.js";

export const SIGN = { ring: 0, scent: 1, food: 2, sting: 3 };

export const SWIMS = {
  vertex: /* glsl */ `
uniform sampler2D uPaths;
in vec4 aSwim;   // its row of the paths, its rank, the share of the generation that has passed
out vec2 vLine;  // -1 to 1 across, opacity

vec2 pointAt(float index) {
  int last = textureSize(uPaths, 0).x - 1;
  return texelFetch(uPaths, ivec2(clamp(int(index), 0, last), aSwim.x), 0).xy;
}

// The line grows from the ray with a bright tip, and is gone before the next generation.
float showing(float share, float growth) {
  float behind = 1.5 * growth - share;
  float grown = smoothstep(0.0, 0.05, behind) * (0.5 + 0.5 * fade(0.0, 0.4, behind));
  return grown * smoothstep(0.05, 0.3, share) * fade(0.85, 1.0, share) * fade(0.6, 1.0, growth);
}

void main() {
  // A curve from the middle of one leg to the middle of the next rounds off the corners.
  float index = position.x * float(textureSize(uPaths, 0).x - 1) + 0.5;
  vec2 corner = pointAt(floor(index));
  vec2 from = mix(0.5 * (pointAt(floor(index) - 1.0) + corner), corner, fract(index));
  vec2 to = mix(corner, 0.5 * (pointAt(floor(index) + 1.0) + corner), fract(index));

  float side = position.y * 2.0 - 1.0;
  float width = 0.009 + 0.008 * aSwim.y;
  float drawn = max(width, 1.2 * uPixel);
  float opacity = (0.08 + 0.36 * pow(aSwim.y, 3.0)) * showing(position.x, aSwim.z);
  vLine = vec2(side, opacity * width / drawn);
  vec2 across = leftOf(normalize(to - from + 1e-6));
  gl_Position = clipOf(mix(from, to, fract(index)) + across * side * drawn);
}`,
  fragment: /* glsl */ `
in vec2 vLine;

void main() {
  result = paint(vec3(0.85, 1.0, 1.0), vLine.y * fade(0.1, 1.0, abs(vLine.x)));
}`,
};

/** Contour lines, which nothing real in the lagoon looks like. */
export const FORECAST = {
  vertex: /* glsl */ `
out vec2 vPlace;

void main() {
  vPlace = position.xy * uWorld;
  gl_Position = clipOf(vPlace);
}`,
  fragment: /* glsl */ `
in vec2 vPlace;

void main() {
  // Four taps round off the corners that the cells would leave.
  float sum = 0.0;
  for (int tap = 0; tap < 4; tap++) {
    vec2 offset = vec2(tap & 1, tap >> 1) - 0.5;
    sum += mapAt(uForecast, uForecastRect, vPlace + 0.24 * offset).r;
  }
  float level = 9.0 * sqrt(sum / 4.0);
  float pixels = abs(level - round(level)) / (fwidth(level) + 1e-4);
  float line = fade(0.3, 0.8 + 0.006 / uPixel, pixels) * smoothstep(1.5, 1.7, level);
  float wash = 0.04 * clamp(floor(level) - 1.0, 0.0, 5.0);
  result = paint(vec3(1.0, 0.74, 0.5), max(line * min(0.35 + 0.12 * level, 0.9), wash));
}`,
};

export const MARKS = {
  vertex: /* glsl */ `
in vec4 aPlace;  // x, y, radius, sign
in vec4 aLook;   // a value; a random number
out vec2 vOffset;
flat out vec4 vMark;  // radius, sign, value, random number

void main() {
  vOffset = (position.xy * 2.0 - 1.0) * (aPlace.z + 0.1);
  vMark = vec4(aPlace.zw, aLook.xy);
  gl_Position = clipOf(aPlace.xy + vOffset);
}`,
  fragment: /* glsl */ `
${constants(SIGN)}
in vec2 vOffset;
flat in vec4 vMark;

float disc(float radius) {
  return fade(radius - 0.7 * uPixel, radius + 0.7 * uPixel, length(vOffset));
}

float circle(float radius, float width) {
  float reach = 0.5 * max(width, uPixel);
  return disc(radius + reach) - disc(radius - reach);
}

// A dial that fills with what is sensed there.
vec4 probe(vec3 colour) {
  float rim = 0.7 * vMark.x;
  vec4 face = paint(vec3(0.0, 0.1, 0.2), 0.28 * disc(rim));
  vec4 dial = over(paint(colour, 0.8 * circle(rim, 0.012)), face);
  return over(paint(colour, 0.95 * disc(mix(0.015, rim, min(1.2 * vMark.z, 1.0)))), dial);
}

// A hot flash, a faint ring that races outward, and sparks.
vec4 sting() {
  float age = 1.0 - min(vMark.z, 1.0);
  float away = length(vOffset) / vMark.x;
  float front = 0.95 - 0.65 * exp(-3.5 * age);
  float spoke = (atan(vOffset.y, vOffset.x) / TAU + 0.5) * 26.0;
  vec4 own = hash(int(spoke), int(vMark.w * 1e4));
  float sparks = hump((fract(spoke) - 0.5) * away / 0.04);
  sparks *= hump((away - front * (0.5 + 0.5 * own.x)) / (0.03 + 0.09 * own.y));

  float ragged = noise(vOffset * 2.5 + 9.0 * vMark.w).x;
  float ring = hump((away - front + 0.05 * ragged) / 0.018) * (0.5 + 0.7 * ragged);
  float glow = hump(away / 0.55) * fade(0.0, 0.8, age);
  vec4 flash = paint(vec3(1.0, 0.68, 0.58), clamp(ring, 0.0, 1.0));
  flash += vec4(0.6, 0.2, 0.1, 0.22) * glow;
  return over(paint(vec3(1.0, 0.92, 0.7), sparks), flash) * fade(0.45, 1.0, age);
}

void main() {
  int mark = int(vMark.y);
  if (mark == RING) result = paint(vec3(1.0), 0.6 * circle(vMark.x, 0.014));
  else if (mark == SCENT) result = probe(vec3(1.0, 0.8, 0.5));
  else if (mark == FOOD) result = probe(vec3(0.85, 1.0, 0.6));
  else result = sting();
}`,
};
