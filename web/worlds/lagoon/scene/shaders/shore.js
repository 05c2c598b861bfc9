/** Waves on the beach. */

/** Shared with the water pass, which must agree on where the water ends. */
export const TIDE = /* glsl */ `
// Slow, wide variation, so that nothing happens everywhere at once.
vec4 breezeAt(vec2 p) {
  return noise(p * 0.21 + uTime * vec2(0.012, 0.007));
}

vec2 swellAt(vec2 p, vec4 breeze) {
  return textureLod(uWaves, (p + breeze.xy) / 9.0, 0.0).xy;
}

// Waves that roll in, counted from the shore. A whole number is a crest.
float surfPhase(float offshore, vec4 breeze) {
  return uTime / 7.0 + 0.45 * breeze.x + 0.62 * offshore;
}

// How far up the beach the water has run: quickly in, and slowly out.
float swash(vec4 breeze, vec2 swell) {
  float life = fract(surfPhase(0.0, breeze));
  return 0.42 * smoothstep(0.0, 0.3, life) * fade(0.25, 1.0, life) - 0.04 + 0.035 * swell.x;
}`;

export const LACE = /* glsl */ `
// Foam is a net of bubbles, which thickens into a sheet as the amount nears 1.
float lace(vec2 p, float amount) {
  vec4 coarse = noise(p * 2.1);
  vec4 fine = noise(turned(p, 0.9) * 6.5 + 0.5 * coarse.xy);
  float holes = 0.6 * coarse.w + 0.42 * fine.w + 0.2 * coarse.z + 0.16 * fine.z;
  float net = smoothstep(-0.06, 0.42, amount - holes) * smoothstep(0.0, 0.3, amount);
  return min(0.85 * net + 0.2 * amount, 1.0);
}`;

/** How far from the shore foam is found, up the beach and out to sea. */
export const SURF_ZONE = { from: -0.5, to: 1.7 };

export const SURF = {
  vertex: /* glsl */ `
in vec4 aTile;  // x, y, side
out vec2 vPlace;

void main() {
  vPlace = aTile.xy + position.xy * aTile.z;
  gl_Position = clipOf(vPlace);
}`,
  fragment: /* glsl */ `
${TIDE}
${LACE}
in vec2 vPlace;

void main() {
  vec4 breeze = breezeAt(vPlace);
  vec2 swell = swellAt(vPlace, breeze);
  float offshore = mapAt(uCoast, uCoastRect, vPlace).y;
  float run = swash(breeze, swell);
  float covered = max(offshore + run, 0.0);

  float edge = 0.75 * exp(-covered / 0.05) + 0.4 * exp(-covered / 0.4);
  float behind = fract(surfPhase(offshore + 0.04 * swell.y, breeze));
  float crest = smoothstep(0.0, 0.03, behind) * exp(-behind * 6.5);
  float breaking = fade(0.1, 1.35, offshore + 0.9 * breeze.y);
  float amount = max(edge, 0.85 * crest * breaking) * fade(1.1, ${SURF_ZONE.to}, offshore);

  vec2 carried = vPlace + 0.025 * swell + vec2(0.3, -0.4) * run;
  float foam = lace(carried, amount) * smoothstep(0.0, 2.0 * uPixel, covered);
  result = paint(foamColour(), 0.95 * foam);
}`,
};
