/** Seagrass in the flow, and palms in the wind. */

export const FROND_COUNT = 20;

/** Each strip of a tuft is a blade. */
export const GRASS = {
  vertex: /* glsl */ `
in vec4 aTuft;  // x, y, a random number
out float vSide;
out vec4 vColour;

void main() {
  vec4 own = hash(int(position.z), int(aTuft.z * 1e5));
  vec2 outward = toward(TAU * own.x) * sqrt(own.y);
  vec2 root = aTuft.xy + 0.12 * outward;
  float share = position.x;
  float surge = sin(0.9 * uTime + 1.9 * (root.x - root.y) - 1.2 * share);
  vec2 push = 0.4 * outward + toward(-0.9 + 0.6 * surge + 0.5 * share) * (0.5 + 0.15 * surge);
  push += 8.0 * flowAt(root) * (1.0 + 0.3 * sin(5.0 * uTime + TAU * own.z - 3.0 * share));
  // From above, a blade looks longer the flatter it is pressed.
  vec2 lean = push / (0.8 + length(push));
  vec2 p = root + lean * share * (0.3 + 0.35 * own.w);

  float width = 0.014 * (1.0 - 0.7 * share * share);
  float drawn = max(width, uPixel);
  vSide = position.y * 2.0 - 1.0;
  gl_Position = clipOf(p + leftOf(normalize(lean + 1e-4)) * vSide * drawn);

  float depth = depthAt(root);
  vec3 tip = mix(vec3(0.26, 0.58, 0.34), vec3(0.88, 0.92, 0.46), own.z * own.z);
  vec3 colour = mix(vec3(0.12, 0.3, 0.25), tip, share) * (1.0 + 0.1 * surge);
  colour *= 1.0 - 0.45 * layerAt(uShadows, p).a;
  float opacity = smoothstep(0.1, 0.3, depth) * min(0.15 + 1.6 * share, 0.9) * width / drawn;
  vColour = paint(throughWater(colour, 0.7 * depth), opacity);
}`,
  fragment: /* glsl */ `
in float vSide;
in vec4 vColour;

void main() {
  result = vColour * fade(0.4, 1.0, abs(vSide));
}`,
};

/** Each strip of a palm is a frond. */
const FROND = /* glsl */ `
in vec4 aPalm;   // x, y, radius, a random number
out vec2 vLeaf;  // share of its length, -1 to 1 across
flat out vec4 vLook;  // youth, a random number, how far its left side faces the sun, length

vec2 frond() {
  vec4 own = hash(int(position.z), int(aPalm.w * 1e5));
  float share = position.x;
  float side = position.y * 2.0 - 1.0;
  // Fronds spiral up by the golden angle; the youngest are short and on top.
  float youth = position.z / ${FROND_COUNT}.0;
  float reach = aPalm.z * (1.0 - 0.45 * youth * youth) * (0.85 + 0.25 * own.x);
  float wind = 1.0 + 1.2 * (uRain + uCurrent);
  float sway = 0.035 * wind * sin(1.3 * uTime + TAU * own.y);
  float bearing = TAU * aPalm.w + 2.4 * position.z + share * (0.8 * (own.z - 0.5) + sway);
  vec2 along = toward(bearing);

  vLeaf = vec2(share, side);
  vLook = vec4(youth, own.w, dot(leftOf(along), SUN.xy), reach);
  vec2 gust = vec2(0.025, -0.01) * wind * sin(0.7 * uTime + aPalm.y);
  return aPalm.xy + gust + (along * share + leftOf(along) * side * 0.17) * reach;
}`;

const LEAFLETS = /* glsl */ `
in vec2 vLeaf;
flat in vec4 vLook;

// Leaflets sweep forward from the rib and narrow to their tips. The blur is in world units.
float leaflets(float blur) {
  float outline = pow(max(sin(0.5 * TAU * pow(max(vLeaf.x, 0.0), 0.9)), 0.0), 0.6) + 1e-3;
  float outward = abs(vLeaf.y) / outline;
  float row = (vLeaf.x - 0.13 * abs(vLeaf.y)) * 21.0 + 0.3 * sign(vLeaf.y);
  float gap = abs(fract(row) - 0.5) * 2.0;
  float soft = min(blur * 42.0 / vLook.w, 1.0);
  return fade(-soft, soft, gap - 1.25 + 1.1 * outward) * fade(0.85, 1.0, outward);
}`;

export const FRONDS = {
  vertex: /* glsl */ `
${FROND}

void main() {
  gl_Position = clipOf(frond());
}`,
  fragment: /* glsl */ `
${LEAFLETS}

void main() {
  vec3 colour = mix(vec3(0.1, 0.3, 0.13), vec3(0.36, 0.56, 0.2), vLook.x);
  colour = mix(colour, vec3(0.74, 0.72, 0.28), 0.55 * vLeaf.x * vLook.y);
  colour *= 0.62 + 0.5 * sqrt(max(vLeaf.x, 0.0));
  colour *= 1.0 + 0.35 * vLook.z * sign(vLeaf.y) * sunshine();
  colour = mix(colour, vec3(0.74, 0.78, 0.36), 0.55 * fade(0.02, 0.09, abs(vLeaf.y)));
  colour *= mix(vec3(1.0), vec3(0.68, 0.72, 0.95), uRain);
  result = paint(colour, leaflets(0.7 * uPixel));
}`,
};

export const FROND_SHADOWS = {
  vertex: /* glsl */ `
${FROND}

void main() {
  float height = (0.7 + 0.5 * aPalm.w) * (3.0 - 0.7 * position.x * position.x);
  gl_Position = clipOf(frond() + SHADOW_STEP * height);
}`,
  fragment: /* glsl */ `
${LEAFLETS}

void main() {
  result = paint(vec3(0.14, 0.2, 0.32), 0.22 * leaflets(0.035) * sunshine());
}`,
};
