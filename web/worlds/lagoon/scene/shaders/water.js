/** The one full-screen pass: it looks down through the surface at the swimmers and the bed. */

import { TIDE } from "./shore.js";

export const WATER = {
  vertex: /* glsl */ `
out vec2 vPlace, vClip;

void main() {
  vClip = position.xy * 2.0 - 1.0;
  vPlace = (uFromClip * vec3(vClip, 1.0)).xy;
  gl_Position = vec4(vClip, 0.0, 1.0);
}`,
  fragment: /* glsl */ `
${TIDE}
const vec3 REEF_LIGHT = vec3(1.2, 1.17, 1.15);
in vec2 vPlace, vClip;

// Deeper down, the net of light is wider and softer. The warp hides the tile's repeats.
vec3 dapples(vec2 p, float depth, vec4 breeze) {
  vec2 warped = p + 0.45 * breeze.xy;
  vec3 fine = causticsAt(warped * 1.3);
  vec3 wide = causticsAt(mat2(0.6, 0.4, -0.4, 0.6) * warped);
  float deep = smoothstep(0.8, 4.0, depth);
  vec3 caustics = mix(0.9 * fine + 0.15 * wide, 1.2 * wide + 0.65 * fine, deep);
  return caustics * smoothstep(0.0, 0.6, depth) * (1.0 + 0.8 * breeze.y) * sunshine();
}

vec3 bedSeenAt(vec2 p, float depth, vec3 caustics, float wet) {
  vec4 bed = mapAt(uBed, uBedRect, p);
  float shadow = layerAt(uShadows, p).a * (0.4 + 0.6 * sunshine());
  vec3 lit = bed.rgb * mix(vec3(1.0), vec3(0.89, 0.865, 0.81), wet);
  lit *= 1.0 + vec3(0.2, 0.145, 0.115) * caustics * (1.0 - shadow);
  // Reefs stand above the sand, so more of their own colour comes through.
  float exposed = 0.65 * bed.a * fade(0.6, 5.6, depth);
  vec3 colour = mix(throughWater(lit, depth), lit * REEF_LIGHT, exposed);
  // A shadow darkens the water that it passes through, too.
  return colour * (1.0 - shadow * vec3(0.55, 0.42, 0.27));
}

vec3 underClouds(vec3 colour, vec4 breeze) {
  float grey = dot(colour, vec3(0.3, 0.55, 0.15));
  vec3 dull = mix(vec3(grey), colour, 0.66) * vec3(0.73, 0.75, 0.77);
  return mix(colour, dull + 0.03 + 0.07 * breeze.x, uRain);
}

void main() {
  vec2 p = vPlace;
  vec4 breeze = breezeAt(p);
  vec2 coast = mapAt(uCoast, uCoastRect, p).xy;
  vec2 swell = swellAt(p, breeze);
  vec2 chop = textureLod(uWaves, (p + 0.4 * breeze.yx) * mat2(0.2, 0.2, -0.4, 0.4), 0.0).xy;
  chop *= 0.8 + 0.9 * breeze.z;
  vec4 ripples = layerAt(uRipples, p);

  // How far this is from the water's edge just now; negative on bare sand.
  float covered = coast.y + swash(breeze, swell);
  float water = smoothstep(-uPixel, uPixel, covered);
  float depth = max(coast.x, 0.0) * smoothstep(0.0, 0.5, covered);
  depth += 0.12 * smoothstep(-0.1, 0.6, covered) * water;
  float wet = smoothstep(-0.66, -0.36, coast.y + 0.2 * breeze.y) * fade(-0.3, 0.5, coast.y);

  vec2 bend = water * (swell + 0.3 * chop + 1.3 * ripples.xy);
  vec2 onBed = p + bend * 0.016 * min(depth + 0.2, 2.2);
  vec3 caustics = dapples(onBed + 0.05 * ripples.xy, depth, breeze);
  vec3 colour = bedSeenAt(onBed, depth, caustics, wet);

  float plankton = mapAt(uPlankton, uPlanktonRect, p + 0.06 * swell).r;
  float haze = 0.5 * plankton * plankton / (0.04 + plankton * (0.4 + plankton));
  colour += haze * (1.0 - colour) * vec3(0.3, 0.85, 0.25);
  colour *= 1.0 - ripples.a * vec3(1.0, 1.0, 0.72);

  vec4 swimmers = layerAt(uSwimmers, p + 0.007 * bend);
  colour = underClouds(swimmers.rgb + colour * (1.0 - swimmers.a), breeze);

  // Slopes that face the sun mirror more of the sky.
  float sheen = water * dot(0.05 * swell + 0.034 * chop + 0.15 * ripples.xy, SUN.xy);
  colour += sheen * (sheen > 0.0 ? vec3(0.65, 0.9, 0.95) : colour) * (1.0 - 0.5 * swimmers.a);
  colour = mix(colour, foamColour(), water * min(ripples.z, 1.0));

  float vignette = 0.05 * dot(vClip, vClip) * min(depth / 3.0, 1.0);
  result = vec4(colour * (1.0 - vignette), 1.0);
}`,
};
