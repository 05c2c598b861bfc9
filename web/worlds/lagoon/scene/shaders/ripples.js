/** Rings on the surface. Their slopes add up in the ripple layer. */

import { LACE } from "./shore.js";

export const RIPPLE_SECONDS = 3;

const RING = /* glsl */ `
out vec2 vOffset;
flat out vec4 vRing;  // radius, wavelength, steepness, splash

void ring(vec2 centre, float radius, float wavelength, float steepness, float splash) {
  vRing = vec4(radius, wavelength, steepness, splash);
  vOffset = (position.xy * 2.0 - 1.0) * (radius + 1.5 * wavelength);
  gl_Position = clipOf(centre + vOffset);
}`;

const WAVE_TRAIN = /* glsl */ `
in vec2 vOffset;
flat in vec4 vRing;

void main() {
  float away = length(vOffset);
  float behind = (vRing.x - away) / vRing.y;  // in wavelengths
  // A steep front, and a few weaker waves after it.
  float envelope = behind < 0.0 ? hump(1.8 * behind) : hump(0.6 * behind);
  float slope = vRing.z * envelope * sin(TAU * behind);
  float white = vRing.w * hump(2.2 * away / vRing.y);
  // A grey sky has no sun to light the slopes, so the crests themselves must show.
  white += mix(0.12, 0.3, uRain) * max(slope, 0.0);
  result = vec4(slope * vOffset / (away + 0.02), white, 0.0);
}`;

export const RIPPLES = {
  vertex: /* glsl */ `
${RING}
in vec4 aRing;  // x, y, age, strength

void main() {
  float strength = aRing.w;
  float life = min(aRing.z / (${RIPPLE_SECONDS}.0 * mix(0.4, 1.0, strength)), 1.0);
  float radius = 0.06 + 0.75 * pow(aRing.z, 0.8);
  float steepness = 2.2 * pow(strength, 0.7) * (1.0 - life) * (1.0 - life);
  float splash = 0.6 * strength * strength * fade(0.0, 0.3, aRing.z);
  ring(aRing.xy, radius, 0.14 + 0.13 * life, steepness, splash);
}`,
  fragment: WAVE_TRAIN,
};

export const RAINDROPS = {
  vertex: /* glsl */ `
${RING}

void main() {
  vec4 own = hash(gl_InstanceID, 1);
  float clock = uTime / 1.3 + own.x;
  float life = fract(clock);
  vec4 drop = hash(gl_InstanceID, int(clock) + 2);
  float falls = smoothstep(own.y, own.y + 0.1, 1.1 * uRain);
  float radius = (0.17 + 0.36 * drop.z * drop.z) * pow(life, 0.7);
  float steepness = 1.9 * falls * pow(1.0 - life, 1.3);
  ring(anywhere(drop.xy), radius, 0.075 + 0.04 * life, steepness, falls * fade(0.0, 0.12, life));
}`,
  fragment: WAVE_TRAIN,
};

export const WHIRLPOOL = {
  vertex: /* glsl */ `
out vec2 vOffset;  // from the eye, in radii

void main() {
  vOffset = (position.xy * 2.0 - 1.0) * 2.1;
  gl_Position = clipOf(uEye.xy + vOffset * uEye.z);
}`,
  fragment: /* glsl */ `
${LACE}
in vec2 vOffset;

void main() {
  float away = length(vOffset) + 1e-4;
  // This angle is constant along a spiral that winds inward the way the water turns.
  float wound = atan(vOffset.y, vOffset.x) + 2.3 * log(away + 0.06) - 0.55 * uTime;
  vec4 streaks = noise(toward(wound) * 1.9 + away * 0.9);
  float arms = sin(3.0 * wound + 0.9 * streaks.x);
  float strength = uWhirl * fade(0.3, 2.1, away) * smoothstep(0.03, 0.2, away);

  float froth = max(strength * (0.28 * arms + 0.14 + 0.42 * streaks.z), 0.0);
  float foam = 0.8 * lace(turned(vOffset, -0.3 * uTime) * uEye.z, froth);
  float sink = uWhirl * (0.42 * hump(away / 0.24) + 0.25 * hump(away / 0.9));
  result = vec4(vOffset / away * arms * strength, foam, sink);
}`,
};
