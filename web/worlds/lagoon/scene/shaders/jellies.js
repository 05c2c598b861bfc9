/** Jellies lean the way they swim, so that the bell leads and the arms trail. */

const ARM_COUNT = 4;
export const STRAND_COUNT = 20;

/** Points on a jelly are (ahead, left), in radii. */
const JELLY = /* glsl */ `
in vec4 aPose;    // x, y, heading, radius
in vec4 aBody;    // form, seed, presence
in vec4 aMotion;  // speed, turn, share of a pulse
flat out vec4 vBody;

// A quick squeeze and a slow release.
float squeeze(float lag) {
  float share = fract(aMotion.z - lag);
  return smoothstep(0.0, 0.26, share) * fade(0.26, 0.95, share);
}

vec2 bellSize(float lag) {
  float lean = int(aBody.x) == NETTLE ? 0.86 : 0.96;
  return vec2(lean, 1.04) - vec2(0.08, 0.24) * squeeze(lag);
}

vec2 placeOf(vec2 local) {
  return aPose.xy + turned(local, aPose.z) * aPose.w;
}`;

const BELL = /* glsl */ `
${JELLY}
out vec2 vLocal;
flat out vec2 vSun;

vec2 bell() {
  vBody = vec4(aBody.xyz, squeeze(0.0));
  vSun = turned(SUN.xy, -aPose.z);
  vLocal = (position.xy * 2.0 - 1.0) * 1.45;
  return placeOf(vLocal * bellSize(0.0));
}`;

export const BELLS = {
  vertex: /* glsl */ `
${BELL}

void main() {
  gl_Position = clipOf(bell());
}`,
  fragment: /* glsl */ `
in vec2 vLocal;
flat in vec2 vSun;
flat in vec4 vBody;  // form, seed, presence, squeeze

// Four horseshoes, open toward the middle.
float clover(vec2 p) {
  vec2 folded = abs(turned(p, TAU * vBody.y));
  float ring = hump((distance(folded, vec2(0.215)) - 0.15) / 0.052);
  return ring * smoothstep(0.1, 0.24, length(p));
}

vec4 moon(vec2 fromApex, float bearing, float away, float blur) {
  float rim = away + 0.035 * (0.5 + vBody.w) * (1.0 - abs(sin(4.0 * bearing)));
  float inside = fade(1.0 - blur, 1.0 + blur, rim);
  float canals = pow(abs(cos(8.0 * bearing)), 14.0) * smoothstep(0.35, 0.6, away);
  float thickness = 0.27 + 0.3 * pow(min(rim, 1.0), 5.0) + 0.32 * hump((rim - 0.97) / 0.05);
  vec4 bell = paint(vec3(0.88, 0.91, 1.0), thickness + 0.13 * canals + 0.2 * hump(away / 0.5));
  bell = over(paint(vec3(0.88, 0.6, 0.95), 0.88 * clover(fromApex)), bell);

  float hairs = 0.55 + 0.45 * sin(56.0 * bearing + 3.0 * sin(5.0 * bearing + uTime) * away);
  float fringe = 0.36 * hairs * fade(0.95, 1.32 - 0.15 * vBody.w, away);
  return mix(paint(vec3(0.9, 0.94, 1.0), fringe), bell, inside);
}

vec4 nettle(vec2 fromApex, float bearing, float away, float blur) {
  float rim = away + 0.06 * (1.0 - abs(sin(12.0 * bearing)));
  float spread = length(fromApex);
  float stripes = smoothstep(0.25, 0.95, cos(16.0 * bearing)) * smoothstep(0.14, 0.45, spread);
  vec3 colour = mix(vec3(1.0, 0.86, 0.52), vec3(1.0, 0.64, 0.24), smoothstep(0.05, 0.85, spread));
  colour = mix(colour, vec3(0.68, 0.22, 0.1), 0.68 * stripes * fade(0.85, 1.05, away));
  colour = mix(colour, vec3(1.0, 0.84, 0.62), 0.7 * hump((rim - 0.98) / 0.06));
  colour *= 0.96 + 0.2 * dot(vLocal, vSun);
  float clear = smoothstep(0.35, 0.9, away) * fade(0.9, 1.0, rim) * (1.0 - stripes);
  return paint(colour, (0.9 - 0.3 * clear) * fade(1.0 - blur, 1.0 + blur, rim));
}

void main() {
  bool isNettle = int(vBody.x) == NETTLE;
  float away = length(vLocal);
  float blur = fwidth(away);
  // The top of a leaning dome is seen ahead of its middle.
  float dome = max(1.0 - away * away, 0.0);
  vec2 fromApex = vLocal - vec2(isNettle ? 0.36 : 0.1, 0.0) * dome;
  float bearing = atan(fromApex.y, fromApex.x);
  vec4 bell = isNettle
    ? nettle(fromApex, bearing, away, blur)
    : moon(fromApex, bearing, away, blur);
  float shine = 0.4 * hump(distance(vLocal, 0.85 * vSun) / 0.2) * sunshine();
  result = over(paint(vec3(1.0), shine), bell) * vBody.z;
}`,
};

export const BELL_SHADOWS = {
  vertex: /* glsl */ `
${BELL}

void main() {
  gl_Position = clipOf(bell() + SHADOW_STEP * heightAbove(aPose.xy, 0.3));
}`,
  fragment: /* glsl */ `
in vec2 vLocal;
flat in vec4 vBody;

void main() {
  float opacity = int(vBody.x) == NETTLE ? 0.55 : 0.3;
  result = paint(vec3(0.0), opacity * fade(0.55, 1.35, length(vLocal)) * vBody.z);
}`,
};

/** The first strips are thin tentacles from the rim; the last are frilled arms from the middle. */
export const STRANDS = {
  vertex: /* glsl */ `
${JELLY}
const float TENTACLES = ${STRAND_COUNT - ARM_COUNT}.0;
out vec3 vStrand;  // share of its length, -1 to 1 across, how solid
flat out vec2 vOwn;  // 1 for an arm; a random number

bool isArm() {
  return position.z >= TENTACLES;
}

vec2 strandAt(float share, vec4 own) {
  bool isNettle = int(aBody.x) == NETTLE;
  float kin = isArm() ? ${ARM_COUNT}.0 : TENTACLES;
  float side = (mod(position.z + 0.5, TENTACLES)) / kin * 2.0 - 1.0;
  // Each squeeze travels down the strand.
  vec2 onRim = -0.93 * toward(-1.5 * side) * bellSize(0.6 * share);
  vec2 root = isArm() ? vec2(-0.1, 0.3 * side) : onRim;
  float full = isNettle ? 4.3 : 1.0 + 0.6 * float(isArm());
  float reach = share * full * (0.7 + 0.4 * own.x);

  float lag = 1.5 * reach - 1.1 * uTime + 40.0 * aBody.y;
  float sway = 0.085 * reach * (sin(0.7 * lag) + 0.9 * sin(lag + TAU * own.y));
  float curve = 0.08 * tanh(2.0 * aMotion.y) * reach * reach;
  float fan = side * reach * (isArm() ? 0.12 : 0.03) * (1.0 - min(2.0 * aMotion.x, 1.0));
  return root + vec2(-reach, sway + curve + fan);
}

void main() {
  vec4 own = hash(int(position.z), int(aBody.y * 1e4));
  float share = position.x;
  float side = position.y * 2.0 - 1.0;
  vec2 here = strandAt(share, own);
  vec2 across = leftOf(normalize(strandAt(share + 0.02, own) - here));
  float width = isArm() ? 0.3 * (1.0 - 0.75 * share) : 0.022;
  float drawn = max(width, 1.1 * uPixel / aPose.w);
  vStrand = vec3(share, side, width / drawn);
  vOwn = vec2(isArm(), own.z);
  vBody = aBody;
  gl_Position = clipOf(placeOf(here + across * side * drawn));
}`,
  fragment: /* glsl */ `
in vec3 vStrand;
flat in vec2 vOwn;
flat in vec4 vBody;

void main() {
  bool isNettle = int(vBody.x) == NETTLE;
  float across = abs(vStrand.y);
  float opacity = vStrand.z * vBody.z * fade(0.55, 1.0, vStrand.x) * (isNettle ? 1.0 : 0.42);
  if (vOwn.x == 0.0) {
    vec3 colour = isNettle ? vec3(0.98, 0.58, 0.38) : vec3(0.9, 0.93, 1.0);
    result = paint(colour, opacity * fade(0.2, 1.0, across));
    return;
  }
  vec4 frills = noise(vec2(vStrand.x * 17.0 - 0.25 * uTime, vStrand.y * 1.1) + 30.0 * vOwn.y);
  float edge = across + 0.6 * frills.x;
  vec3 colour = isNettle ? vec3(1.0, 0.85, 0.74) : vec3(0.92, 0.84, 1.0);
  float folds = 0.5 + 0.4 * hump((edge - 0.5) / 0.18);
  float cover = fade(0.55, 0.75, edge) * fade(0.85, 1.0, across);
  result = paint(colour + 0.1 * frills.y, opacity * folds * cover);
}`,
};
