/** What every shader starts with. Colours are in display values, and lengths in world units. */

/** The kinds of body, from the one that swims lowest to the highest. */
export const FORM = { stingray: 0, eagle_ray: 1, manta: 2, moon_jelly: 3, nettle: 4 };

/**
 * GLSL constants for the members of an enumeration.
 * @param {Record<string, number>} members
 */
export function constants(members) {
  return Object.entries(members)
    .map(([name, value]) => `const int ${name.toUpperCase()} = ${value};`)
    .join("\n");
}

export const COMMON = /* glsl */ `
precision highp float;
precision highp int;
precision highp sampler2D;

uniform float uTime;
uniform float uPixel;  // a device pixel's side
uniform mat3 uToClip, uFromClip;
uniform vec2 uWidestReach;  // from the middle to the window's corner, when not in a close-up
uniform vec2 uWorld;   // its width and height
uniform float uRain, uCurrent, uWhirl;  // each weather's strength
uniform vec3 uEye;     // the whirlpool's place and radius

// Maps. A rect is the lower left corner and the size of what one covers.
uniform sampler2D uCoast;  // depth; distance from the shore, negative on land
uniform sampler2D uBed;    // colour; how far it stands out from the sand
uniform sampler2D uFlow, uPlankton, uForecast;
uniform vec4 uCoastRect, uBedRect, uFlowRect, uPlanktonRect, uForecastRect;

// Tiles, which repeat.
uniform sampler2D uNoise;  // two smooth noises and a rough one, about 0; a net of cells
uniform sampler2D uWaves;  // the surface's slope along x and y; its height
uniform sampler2D uCaustics;     // the light that the waves focus on the bed

// Layers, which cover the screen.
uniform sampler2D uRipples;  // slope along x and y; white water; darkening
uniform sampler2D uShadows, uSwimmers;

${constants(FORM)}
const float TAU = 6.2831853;
const vec3 SUN = vec3(-0.42, 0.48, 0.77);
const vec2 SHADOW_STEP = vec2(0.17, -0.19);  // for each unit of height

// smoothstep the other way round, which GLSL leaves undefined.
float fade(float from, float to, float x) {
  return 1.0 - smoothstep(from, to, x);
}

float hump(float x) {
  return exp(-x * x);
}

vec2 toward(float angle) {
  return vec2(cos(angle), sin(angle));
}

vec2 leftOf(vec2 v) {
  return vec2(-v.y, v.x);
}

vec2 turned(vec2 v, float angle) {
  return v * cos(angle) + leftOf(v) * sin(angle);
}

// Four numbers from 0 to 1 for a pair of integers.
vec4 hash(int a, int b) {
  uvec4 v = uvec4(a, b, a ^ 0x5bd1, b + 77) * 1664525u + 1013904223u;
  v += v.yzxy * v.wxyz;
  v ^= v >> 16u;
  v += v.yzxy * v.wxyz;
  return vec4(v >> 8u) / 16777216.0;
}

// Its features are about a unit across.
vec4 noise(vec2 p) {
  return textureLod(uNoise, p / 8.0, 0.0);
}

vec4 clipOf(vec2 p) {
  return vec4((uToClip * vec3(p, 1.0)).xy, 0.0, 1.0);
}

// Where a vertex goes so that nothing is drawn.
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

vec4 layerAt(sampler2D layer, vec2 p) {
  return textureLod(layer, clipOf(p).xy * 0.5 + 0.5, 0.0);
}

vec4 mapAt(sampler2D map, vec4 rect, vec2 p) {
  return textureLod(map, (p - rect.xy) / rect.zw, 0.0);
}

float depthAt(vec2 p) {
  return mapAt(uCoast, uCoastRect, p).x;
}

vec2 flowAt(vec2 p) {
  return mapAt(uFlow, uFlowRect, p).xy;
}

// A place anywhere in the widest view, from two numbers between 0 and 1. Close-ups don't move it.
vec2 anywhere(vec2 share) {
  return 0.5 * uWorld + (share * 2.3 - 1.15) * uWidestReach;
}

float sunshine() {
  return 1.0 - 0.88 * uRain;
}

vec3 foamColour() {
  return vec3(1.0, 1.0, 0.985) - vec3(0.2, 0.16, 0.14) * uRain;
}

// Water takes red first and blue last, and gives back a blue of its own.
vec3 throughWater(vec3 colour, float depth) {
  vec3 kept = exp(-depth * (vec3(0.82, 0.18, 0.165) + depth * vec3(0.0, 0.011, 0.006)));
  return mix(vec3(0.008, 0.2, 0.47), colour, kept);
}

// How much brighter or darker than its mean the light is, under the waves.
vec3 causticsAt(vec2 p) {
  float level = max(log2(uPixel * 80.0), 0.0);
  return textureLod(uCaustics, p / 4.6, level).rgb * 5.0 - 0.85;
}

// The shadow of something at a depth falls farther off, the higher that is above the bed.
float heightAbove(vec2 p, float depth) {
  return max(depthAt(p) - depth, 0.0);
}

vec4 paint(vec3 colour, float opacity) {
  return vec4(colour * opacity, opacity);
}

vec4 over(vec4 top, vec4 under) {
  return top + under * (1.0 - top.a);
}
`;
