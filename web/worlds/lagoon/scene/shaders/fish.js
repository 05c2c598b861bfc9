/** Fusiliers: blue backs and yellow tails, with silver flanks that show when they roll. */

const SWIM = /* glsl */ `
in vec4 aPose;    // x, y, heading, roll from 0 to 1
out vec2 vLocal;  // ahead and left, in half lengths
flat out vec4 vLook;  // roll, flash, depth, a pixel's side

vec2 swim() {
  vec4 own = hash(gl_InstanceID, 7);
  float size = 0.105 + 0.04 * own.x;
  vLocal = (position.xy * 2.0 - 1.0) * vec2(1.1, 0.55);
  float rear = 1.0 - position.x;
  float wag = 0.2 * rear * rear * sin(uTime * (11.0 + 4.0 * own.y) + 2.2 * vLocal.x + TAU * own.z);
  // A flank mirrors the sun only at some headings, so a flash runs through a turning school.
  float mirror = pow(abs(sin(aPose.z + 0.8 + 0.7 * own.w)), 3.0);
  float flash = smoothstep(0.2, 0.8, aPose.w) * (0.25 + 0.75 * mirror);
  vLook = vec4(aPose.w, flash, 0.5 + 0.5 * own.w, uPixel / size);
  return aPose.xy + turned(vLocal + vec2(0.0, wag), aPose.z) * size;
}`;

export const FISH = {
  vertex: /* glsl */ `
${SWIM}

void main() {
  gl_Position = clipOf(swim());
}`,
  fragment: /* glsl */ `
in vec2 vLocal;
flat in vec4 vLook;

void main() {
  float ahead = vLocal.x;
  float aside = abs(vLocal.y);
  float blur = 0.7 * vLook.w;
  float girth = 0.2 + 0.09 * vLook.x;
  float along = (ahead - 0.15) / 0.85;
  float width = girth * (1.0 - along * along) * (1.0 + 0.25 * along);
  float body = fade(-blur, blur, aside - width);
  float fin = fade(-blur, blur, aside - 0.5 * (-0.5 - ahead));
  float fork = smoothstep(-blur, blur, ahead + 0.85 + 0.7 * aside);

  float flank = smoothstep(0.0, 0.8 * girth, aside);
  vec3 colour = mix(vec3(0.2, 0.5, 0.8), vec3(0.85, 0.97, 1.0), flank);
  float yellow = fade(-0.55, -0.1, ahead);
  colour = mix(colour, vec3(1.0, 0.87, 0.22), yellow);
  colour = mix(throughWater(colour, 0.12 * vLook.z), vec3(1.0), 0.9 * vLook.y * body);
  result = paint(colour, max(body, fin * fork * fade(0.95, 1.1, -ahead)));
  result.rgb += 0.3 * vLook.y * sunshine() * hump(ahead / 0.6) * hump(aside / 0.28);
}`,
};

export const FISH_SHADOWS = {
  vertex: /* glsl */ `
${SWIM}

void main() {
  vec2 p = swim();
  float height = heightAbove(aPose.xy, vLook.z);
  vLook.x = 0.6 / (1.0 + 0.35 * height);
  gl_Position = clipOf(p + SHADOW_STEP * height);
}`,
  fragment: /* glsl */ `
in vec2 vLocal;
flat in vec4 vLook;

void main() {
  result = paint(vec3(0.0), vLook.x * fade(0.2, 1.0, length(vLocal / vec2(1.1, 0.5))));
}`,
};
