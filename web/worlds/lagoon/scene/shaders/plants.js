/** Seagrass in the flow, and palms in the wind. */

export const GRASS = {
  vertex: /* glsl */ `
in vec4 aBlade;  // x, y, the bearing it leans to, a random number
out float vSide;
out vec4 vColour;

void main() {
  vec2 root = aBlade.xy;
  float share = position.x;
  float surge = sin(0.9 * uTime + 1.6 * (root.x - root.y) - 1.2 * share);
  vec2 push = 0.55 * toward(aBlade.z + share) + vec2(0.6, -0.7) * (0.3 + 0.35 * surge);
  push += 7.0 * flowAt(root) * (1.0 + 0.2 * sin(5.0 * uTime + 9.0 * aBlade.z - 3.0 * share));
  // From above, a blade looks longer the flatter it is pressed.
  vec2 lean = push / (0.7 + length(push));
  vec2 p = root + lean * share * (0.25 + 0.25 * aBlade.w);

  float width = 0.015 * (1.0 - 0.6 * share * share);
  float drawn = max(width, uPixel);
  vSide = position.y * 2.0 - 1.0;
  gl_Position = clipOf(p + leftOf(normalize(lean + 1e-4)) * vSide * drawn);

  float depth = depthAt(root);
  vec3 tip = mix(vec3(0.25, 0.52, 0.2), vec3(0.62, 0.74, 0.28), fract(7.0 * aBlade.z));
  vec3 colour = mix(vec3(0.1, 0.27, 0.13), tip, share) * (1.0 + 0.1 * surge);
  colour *= 1.0 - 0.5 * layerAt(uShadows, p).a;
  vColour = paint(throughWater(colour, 0.6 * depth), smoothstep(0.1, 0.3, depth) * width / drawn);
}`,
  fragment: /* glsl */ `
in float vSide;
in vec4 vColour;

void main() {
  result = vColour * fade(0.4, 1.0, abs(vSide));
}`,
};

const FROND = /* glsl */ `
in vec4 aFrond;  // the crown's x and y, bearing, length
in vec4 aLook;   // youth, a random number, the palm's height
out vec2 vLeaf;  // share of its length, -1 to 1 across
flat out vec4 vLook;  // youth, a random number, how far its left side faces the sun, length

vec2 frond() {
  float share = position.x;
  float side = position.y * 2.0 - 1.0;
  float wind = 1.0 + 1.2 * (uRain + uCurrent);
  float sway = 0.035 * wind * sin(1.3 * uTime + 20.0 * aLook.y + aFrond.x);
  float bearing = aFrond.z + share * (0.7 * (aLook.y - 0.5) + sway);
  vec2 along = toward(bearing);
  vLeaf = vec2(share, side);
  vLook = vec4(aLook.xy, dot(leftOf(along), SUN.xy), aFrond.w);
  vec2 gust = vec2(0.025, -0.01) * wind * sin(0.7 * uTime + aFrond.y);
  return aFrond.xy + gust + (along * share + leftOf(along) * side * 0.19) * aFrond.w;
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
  vec3 colour = mix(vec3(0.1, 0.3, 0.13), vec3(0.42, 0.62, 0.18), vLook.x);
  colour = mix(colour, vec3(0.66, 0.7, 0.24), 0.45 * vLeaf.x * vLook.y);
  colour *= (0.62 + 0.5 * sqrt(max(vLeaf.x, 0.0))) * (1.0 + 0.35 * vLook.z * sign(vLeaf.y) * sunshine());
  colour = mix(colour, vec3(0.74, 0.78, 0.36), 0.55 * fade(0.02, 0.09, abs(vLeaf.y)));
  colour *= mix(vec3(1.0), vec3(0.68, 0.72, 0.95), uRain);
  result = paint(colour, leaflets(0.7 * uPixel));
}`,
};

export const FROND_SHADOWS = {
  vertex: /* glsl */ `
${FROND}

void main() {
  float height = aLook.z * (3.2 + 0.5 * aLook.x - 0.7 * position.x * position.x);
  gl_Position = clipOf(frond() + SHADOW_STEP * height);
}`,
  fragment: /* glsl */ `
${LEAFLETS}

void main() {
  result = paint(vec3(0.14, 0.2, 0.32), 0.22 * leaflets(0.02) * sunshine());
}`,
};
