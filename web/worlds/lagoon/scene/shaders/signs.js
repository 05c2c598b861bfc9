/** Lines and marks over the water. They are not refracted, since they are not in it. */

import { constants } from "./common.js";

export const SIGN = { ring: 0, scent: 1, food: 2, sting: 3 };

export const SWIMS = {
  vertex: /* glsl */ `
in vec4 aLeg;     // its two ends
in vec4 aAround;  // the points before and after them
in vec4 aLook;    // each end's share of the swim; the swim's rank
out vec3 vSwim;   // share of the swim, -1 to 1 across, opacity

void main() {
  bool isEnd = position.x > 0.5;
  // Neighbouring legs agree on the direction where they meet, so the line has no gaps.
  vec2 along = isEnd ? aAround.zw - aLeg.xy : aLeg.zw - aAround.xy;
  float side = position.y * 2.0 - 1.0;
  float width = 0.009 + 0.008 * aLook.z;
  float drawn = max(width, 1.2 * uPixel);
  float opacity = 0.07 + 0.36 * pow(aLook.z, 3.0);
  vSwim = vec3(isEnd ? aLook.y : aLook.x, side, opacity * width / drawn);
  vec2 p = isEnd ? aLeg.zw : aLeg.xy;
  gl_Position = clipOf(p + leftOf(normalize(along + 1e-6)) * side * drawn);
}`,
  fragment: /* glsl */ `
uniform float uGrowth;  // the share of the generation that has passed
in vec3 vSwim;

void main() {
  float behind = 1.5 * uGrowth - vSwim.x;
  float drawn = smoothstep(0.0, 0.05, behind) * (0.55 + 0.45 * fade(0.0, 0.4, behind));
  float ends = smoothstep(0.03, 0.22, vSwim.x) * fade(0.85, 1.0, vSwim.x);
  float opacity = vSwim.z * drawn * ends * fade(0.6, 1.0, uGrowth);
  result = paint(vec3(0.92, 1.0, 1.0), opacity * fade(0.1, 1.0, abs(vSwim.y)));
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
  vec4 dial = over(paint(colour, 0.8 * circle(rim, 0.012)), paint(vec3(0.0, 0.1, 0.2), 0.28 * disc(rim)));
  return over(paint(colour, 0.95 * disc(mix(0.015, rim, min(1.2 * vMark.z, 1.0)))), dial);
}

// A hot flash, a ring that races outward, and sparks.
vec4 sting() {
  float age = 1.0 - min(vMark.z, 1.0);
  float away = length(vOffset) / vMark.x;
  float front = 0.95 - 0.65 * exp(-3.5 * age);
  float spoke = (atan(vOffset.y, vOffset.x) / TAU + 0.5) * 18.0;
  vec4 own = hash(int(spoke), int(vMark.w * 1e4));
  float sparks = hump((fract(spoke) - 0.5) * away / 0.045);
  sparks *= hump((away - front * (0.65 + 0.3 * own.x)) / 0.09);
  float ring = hump((away - front) / 0.022) + 0.35 * hump((away - front + 0.07) / 0.09);
  float glow = 0.4 * hump(away / 0.5) * fade(0.0, 0.5, age);
  vec4 flash = paint(vec3(1.0, 0.42, 0.38), min(ring + glow, 1.0));
  return over(paint(vec3(1.0, 0.95, 0.75), sparks), flash) * fade(0.45, 1.0, age);
}

void main() {
  int mark = int(vMark.y);
  if (mark == RING) result = paint(vec3(1.0), 0.6 * circle(vMark.x, 0.014));
  else if (mark == SCENT) result = probe(vec3(1.0, 0.8, 0.5));
  else if (mark == FOOD) result = probe(vec3(0.85, 1.0, 0.6));
  else result = sting();
}`,
};
