/** The one full-screen pass: it looks down through the surface at the swimmers and the bed. */

const SHORE = /* glsl */ `
const float SURF_PERIOD = 7.0;

// Waves that roll in, counted from the shore. A whole number is a crest.
float surfPhase(float offshore, vec4 broad) {
  return uTime / SURF_PERIOD + 0.45 * broad.x + 0.62 * offshore;
}

// How far up the beach the water has run: quickly in, and slowly out.
float swash(vec4 broad) {
  float life = fract(surfPhase(0.0, broad));
  return 0.42 * smoothstep(0.0, 0.3, life) * fade(0.25, 1.0, life) - 0.04;
}

// Foam is a net of bubbles, which thickens into a sheet as the amount nears 1.
float lace(vec2 p, float amount) {
  vec4 coarse = noise(p * 2.3);
  float holes = 0.65 * coarse.w + 0.45 * noise(p * 5.9 + coarse.xy * 0.5).w + 0.25 * coarse.z;
  return smoothstep(0.0, 0.28, amount * 0.95 - holes - 0.02) * min(2.2 * amount, 1.0);
}

float surf(vec2 p, float offshore, float covered, vec4 broad, vec2 swell) {
  float edge = 1.05 * exp(-covered / 0.085) + 0.42 * exp(-covered / 0.5);
  float behind = fract(surfPhase(offshore + covered - offshore - swash(broad), broad));
  float crest = smoothstep(0.0, 0.025, behind) * exp(-behind * 6.0);
  float breaking = fade(0.3, 1.5, offshore + 0.8 * broad.y) * smoothstep(-0.2, 0.1, offshore);
  vec2 carried = p + 0.02 * swell + vec2(0.6, -0.8) * swash(broad) * 0.5;
  return lace(carried, max(edge, 0.85 * crest * breaking) * fade(1.2, 2.0, offshore));
}`;

const WHIRLPOOL = /* glsl */ `
struct Whirl {
  vec2 slope;
  float foam;
  float sink;  // how much darker the water is
};

Whirl whirlAt(vec2 p) {
  vec2 offset = (p - uEye.xy) / uEye.z;
  float away = length(offset) + 1e-4;
  if (uWhirl == 0.0 || away > 2.1) return Whirl(vec2(0.0), 0.0, 0.0);

  // This angle is constant along a spiral that winds inward the way the water turns.
  float wound = atan(offset.y, offset.x) + 2.3 * log(away + 0.06) - 0.55 * uTime;
  vec4 streaks = noise(toward(wound) * 1.9 + away * 0.9);
  float arms = sin(3.0 * wound + 0.9 * streaks.x);
  float strength = uWhirl * fade(0.5, 2.1, away) * smoothstep(0.03, 0.2, away);
  float froth = strength * (0.3 * arms + 0.3 + 0.42 * streaks.z);
  float foam = 0.8 * lace(turned(offset, -0.3 * uTime) * uEye.z, max(froth - 0.12, 0.0));
  foam += 0.3 * smoothstep(0.25, 0.9, froth);
  float sink = uWhirl * (0.45 * hump(away / 0.24) + 0.25 * hump(away / 0.9));
  return Whirl(offset / away * arms * strength * 1.1, foam, sink);
}`;

const LIGHT = /* glsl */ `
vec3 lightOnBed(vec2 p, float depth, vec4 broad, vec2 ripple) {
  // Deeper down, the net of light is wider and softer. The warp hides the tile's repeats.
  vec2 warped = p + 0.45 * broad.xy + 0.06 * ripple;
  float deep = smoothstep(1.2, 4.2, depth);
  float fine = causticsAt(warped * 1.15);
  float wide = causticsAt(vec2(0.5, 0.33) * warped.x + vec2(-0.33, 0.5) * warped.y);
  float caustics = mix(fine, 0.7 * wide + 0.22 * fine, deep);
  caustics *= smoothstep(0.0, 0.7, depth) * (1.0 + 0.7 * broad.y);

  float shadow = layerAt(uShadows, p).a * (0.35 + 0.65 * sunshine());
  vec3 dapples = vec3(0.2, 0.15, 0.115) * caustics * sunshine() * (1.0 - shadow);
  return (1.0 + dapples) * (1.0 - shadow * vec3(0.6, 0.54, 0.44));
}

// The few facets that mirror the sun, gathered where a breeze roughens the water.
float glints(vec2 slope, vec4 broad) {
  float miss = distance(slope, vec2(-1.0, 1.15) * (1.12 - 0.32 * broad.y));
  return fade(0.04, 0.26, miss) * (1.0 - uRain);
}

vec3 underClouds(vec3 colour, vec4 broad) {
  float grey = dot(colour, vec3(0.3, 0.55, 0.15));
  vec3 dull = mix(vec3(grey), colour, 0.56) * vec3(0.66, 0.71, 0.75);
  return mix(colour, dull + 0.065 + 0.05 * broad.x, uRain);
}`;

const FORECAST = /* glsl */ `
uniform float uShowForecast;

// Contour lines, which nothing real in the lagoon looks like.
vec4 forecastAt(vec2 p) {
  // Four taps round off the corners that the cells would leave.
  float sum = 0.0;
  for (int tap = 0; tap < 4; tap++) {
    vec2 offset = vec2(tap & 1, tap >> 1) - 0.5;
    sum += mapAt(uForecast, uForecastRect, p + 0.16 * offset).r;
  }
  float level = 8.0 * sqrt(sum / 4.0);
  float pixels = abs(level - round(level)) / (fwidth(level) + 1e-4);
  float line = fade(0.3, 0.8 + 0.006 / uPixel, pixels) * smoothstep(1.5, 1.7, level);
  float wash = 0.05 * clamp(floor(level) - 1.0, 0.0, 5.0);
  return paint(vec3(1.0, 0.72, 0.45), max(line * min(0.35 + 0.12 * level, 0.9), wash));
}`;

export const WATER = {
  vertex: /* glsl */ `
out vec2 vPlace, vClip;

void main() {
  vClip = position.xy * 2.0 - 1.0;
  vPlace = (uFromClip * vec3(vClip, 1.0)).xy;
  gl_Position = vec4(vClip, 0.0, 1.0);
}`,
  fragment: /* glsl */ `
${SHORE}
${WHIRLPOOL}
${LIGHT}
${FORECAST}
in vec2 vPlace, vClip;

void main() {
  vec2 p = vPlace;
  vec4 broad = noise(p * 0.21 + uTime * vec2(0.012, 0.007));
  vec2 coast = mapAt(uCoast, uCoastRect, p).xy;
  vec2 swell = textureLod(uWaves, (p + broad.xy) / 11.0, 0.0).xy;
  vec2 chop = textureLod(uWaves, leftOf(p + 0.4 * broad.yx) / 2.1 + 0.02 * uTime, 0.0).xy;
  vec3 ripple = layerAt(uRipples, p).xyz;
  Whirl whirl = whirlAt(p);
  vec2 rings = ripple.xy + whirl.slope;

  // How far this is from the water's edge just now; negative on bare sand.
  float covered = coast.y + swash(broad) + 0.035 * swell.x;
  float water = smoothstep(-uPixel, uPixel, covered);
  float depth = max(coast.x, 0.0) * smoothstep(0.0, 0.5, covered) + 0.1 * smoothstep(0.0, 0.8, covered);

  vec2 bend = water * (swell + 0.22 * chop + 1.3 * rings);
  vec2 onBed = p + bend * 0.016 * min(depth + 0.2, 2.2);
  vec4 bed = mapAt(uBed, uBedRect, onBed);
  float wet = smoothstep(-0.62, -0.42, coast.y + 0.14 * broad.y) * fade(-0.1, 0.7, coast.y);
  vec3 colour = bed.rgb * mix(vec3(1.0), vec3(0.87, 0.84, 0.78), wet);
  colour *= lightOnBed(onBed, depth, broad, rings);
  // Reefs stand above the sand, so more of their colour comes through.
  colour = throughWater(colour, depth - bed.a * min(0.62 * depth, 1.35));

  float plankton = mapAt(uPlankton, uPlanktonRect, p + 0.06 * swell).r;
  colour = mix(colour, vec3(0.42, 0.84, 0.58), 0.5 * plankton / (0.45 + plankton));
  colour *= 1.0 - whirl.sink * vec3(1.0, 1.0, 0.75);

  vec4 swimmers = layerAt(uSwimmers, p + 0.008 * bend);
  colour = swimmers.rgb + colour * (1.0 - swimmers.a);
  colour = underClouds(colour, broad);

  // Slopes that face the sun mirror more of the sky.
  float sheen = dot(0.05 * swell + 0.022 * chop + 0.15 * rings, SUN.xy);
  colour += water * sheen * (sheen > 0.0 ? vec3(0.8, 0.95, 0.95) : 0.9 * colour);
  float white = whirl.foam + ripple.z + glints(0.75 * swell + chop + 0.6 * rings, broad);
  if (coast.y < 2.0 && water > 0.0) white += 0.92 * surf(p, coast.y, max(covered, 0.0), broad, swell);
  colour = mix(colour, vec3(1.0, 1.0, 0.98) - 0.18 * uRain, water * min(white, 1.0));

  if (uShowForecast > 0.0) colour = over(forecastAt(p), vec4(colour, 1.0)).rgb;
  colour *= 1.0 - 0.06 * dot(vClip, vClip) * min(depth / 3.0, 1.0);
  result = vec4(colour, 1.0);
}`,
};
