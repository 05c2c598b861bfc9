/** A ray is a sheet that bends, with outline and markings painted on, and a strip for a tail. */

/** The cells of the skin texture: one for each ray's form, then a manta's underside. */
export const SKINS = /** @type {const} */ (["stingray", "eagle_ray", "manta", "belly"]);
/** From a cell's middle to its side, in radii. */
export const SKIN_REACH = 1.3;

/** Points on the body are (ahead, left, up), in radii. */
const POSE = /* glsl */ `
in vec4 aPose;    // x, y, heading, radius
in vec4 aBody;    // form, seed, presence
in vec4 aMotion;  // speed, turn, haste
in vec4 aState;   // rest, seconds of sting left, share of a somersault
out vec2 vSkin, vPlace;
out vec3 vNormal;
out vec3 vTail;   // share of its length, -1 to 1 across, how solid
flat out vec4 vBody, vState;
flat out vec2 vDepth;  // below the surface, above the bed

// By form: stingray, eagle ray, manta.
const vec3 BEAT = vec3(6.5, 3.0, 2.0);  // radians a second
const vec3 TAIL_ROOT = vec3(-0.85, -0.5, -0.5);
const vec3 TAIL_LENGTH = vec3(1.9, 2.1, 0.85);
const vec3 TAIL_WIDTH = vec3(0.125, 0.024, 0.016);

int form() {
  return int(aBody.x);
}

// The stroke, from -1 to 1. A dash is a second, faster one, so that the phase never jumps.
float stroke(float lag) {
  float phase = uTime * BEAT[form()] * (0.9 + 0.2 * aBody.y) + 40.0 * aBody.y;
  // Three beats, then a glide.
  float gliding = form() == STINGRAY ? 0.0 : fade(-0.85, -0.25, sin(phase / 5.0));
  float effort = min(0.6 + 1.0 * aMotion.x, 1.0) * (1.0 - 0.8 * gliding) * (1.0 - aState.x);
  return mix(effort * sin(phase - lag), 1.15 * sin(2.6 * phase - lag), aMotion.z);
}

// A wave runs out to the tips, and each wing curls along an arc.
vec3 winged(vec2 p) {
  float span = abs(p.y);
  float lag = 1.7 * span - 1.5 * p.x;
  float curl = span * (0.2 + 1.15 * stroke(lag)) + 1e-3;
  float sweep = 0.12 * span * span * stroke(lag + 1.5);
  float back = 0.13 * hump(p.y / 0.24) * hump((p.x - 0.05) / 0.55);
  return vec3(p.x + sweep, p.y * sin(curl) / curl, span * (1.0 - cos(curl)) / curl + back);
}

// Ripples run back along the rim of the disc.
vec3 rippled(vec2 p) {
  float ripple = stroke(-5.5 * p.x) * p.y * p.y;
  float back = 0.3 * hump(p.y / 0.42) * hump((p.x - 0.1) / 0.8);
  return vec3(p.x, p.y * (1.0 + 0.055 * ripple), 0.12 * ripple + back);
}

vec3 tailAt(float share) {
  float reach = share * TAIL_LENGTH[form()];
  // It lies along the path just swum.
  float curvature = 0.45 * tanh(aMotion.y * aPose.w / (aMotion.x + 0.25));
  float sway = 0.06 * share * reach * sin(2.2 * uTime - 4.5 * share + 30.0 * aBody.y);
  float angle = curvature * reach * 0.7;
  float left = reach * sin(angle) + sway * (1.0 - aState.x);
  return vec3(TAIL_ROOT[form()] - reach * cos(angle), left, 0.0);
}

// Bank into a turn, shudder at a sting, and arch round a somersault's loop.
vec3 posed(vec3 p) {
  float bank = (form() == STINGRAY ? 0.12 : 0.5) * tanh(1.3 * aMotion.y);
  p.yz = turned(p.yz, -bank + 0.2 * min(aState.y, 1.0) * sin(38.0 * uTime));
  float arch = 1.1 * sin(0.5 * TAU * aState.z) + 1e-2;
  p.xz = vec2(0.0, 1.0 / arch) + turned(vec2(0.0, p.z - 1.0 / arch), p.x * arch);
  vec2 axle = vec2(0.0, 0.35);
  p.xz = axle + turned(p.xz - axle, TAU * aState.z);
  return p;
}

vec3 bodyAt(vec2 p) {
  return posed(form() == STINGRAY ? rippled(p) : winged(p));
}

vec2 depths() {
  float bed = max(depthAt(aPose.xy), 0.2);
  float drift = 0.1 * sin(0.21 * uTime + 50.0 * aBody.y);
  float depth = min(bed * (0.3 + drift), form() == MANTA ? 0.8 : 1.1);
  if (form() == STINGRAY) depth = bed - min(0.6, 0.7 * bed) * (1.0 - 0.9 * aState.x);
  return vec2(depth, bed - depth);
}

// Sets the varyings, and returns the vertex's height above the ray's middle.
float pose() {
  vec2 unit = position.xy * 2.0 - 1.0;
  vec3 p;
  vec3 normal;
  if (position.z == 0.0) {
    vSkin = unit * vec2(form() == STINGRAY ? 1.28 : 0.92, 1.25);
    vTail = vec3(-1.0);
    p = bodyAt(vSkin);
    normal = cross(bodyAt(vSkin + vec2(0.03, 0.0)) - p, bodyAt(vSkin + vec2(0.0, 0.03)) - p);
  } else {
    float width = TAIL_WIDTH[form()] * (1.0 - 0.8 * position.x);
    float drawn = max(width, uPixel / aPose.w);
    vSkin = vec2(TAIL_ROOT[form()] - position.x * TAIL_LENGTH[form()], unit.y * width);
    vTail = vec3(position.x, unit.y, sqrt(width / drawn));
    p = posed(tailAt(position.x) + vec3(0.0, unit.y * drawn * 1.3, 0.0));
    normal = vec3(0.0, 0.5 * unit.y, 1.0);
  }
  vNormal = normalize(vec3(turned(normal.xy, aPose.z), normal.z));
  // What is nearer looks larger, and a slightly slanted view lets a wing be seen to rise.
  vec2 seen = turned(p.xy, aPose.z) * (1.0 + 0.16 * p.z) + vec2(0.0, 0.22) * p.z;
  vPlace = aPose.xy + seen * aPose.w;
  vBody = aBody;
  vState = aState;
  vDepth = depths();
  return p.z * aPose.w;
}`;

const SKIN = /* glsl */ `
uniform sampler2D uSkins;
in vec2 vSkin, vPlace;
in vec3 vNormal, vTail;
flat in vec4 vBody, vState;
flat in vec2 vDepth;

vec2 inCell(vec2 p, float cell) {
  vec2 share = clamp(0.5 + 0.5 * p.yx / ${SKIN_REACH}, 0.0, 1.0);
  return vec2((cell + share.x) / ${SKINS.length}.0, share.y);
}

float tailCover() {
  float ends = smoothstep(0.0, 0.07, vTail.x) * fade(0.9, 1.0, vTail.x);
  return fade(0.5, 1.0, abs(vTail.y)) * vTail.z * ends;
}

// The outline, blurred by a distance in radii.
float silhouette(float blur) {
  float level = log2(blur * 190.0);
  float sum = 0.0;
  for (int tap = 0; tap < 5; tap++) {
    vec2 p = vSkin + 0.6 * blur * toward(float(tap) * TAU / 5.0);
    sum += textureLod(uSkins, inCell(p, vBody.x), level).a;
  }
  return sum / 5.0;
}`;

const IN_PLACE = /* glsl */ `
${POSE}

void main() {
  pose();
  gl_Position = clipOf(vPlace);
}`;

export const RAYS = {
  vertex: IN_PLACE,
  fragment: /* glsl */ `
${SKIN}

vec4 tail() {
  if (int(vBody.x) != STINGRAY) return paint(vec3(0.1, 0.115, 0.17), tailCover());
  float stripe = smoothstep(0.3, 0.45, abs(vTail.y));
  return paint(mix(vec3(0.8, 0.64, 0.3), vec3(0.16, 0.56, 0.98), stripe), tailCover());
}

// Sand covers a resting ray from the rim inward, and leaves its eyes.
float burial() {
  float drifts = noise(vSkin * 1.9 + 20.0 * vBody.y).z + 0.5 * noise(vSkin * 9.0).z;
  float outward = length(vSkin - vec2(0.25, 0.0)) + 0.6 * drifts - 0.8 * (1.0 - vState.x);
  return 0.9 * vState.x * smoothstep(0.5, 0.9, outward);
}

void main() {
  bool showsBelly = !gl_FrontFacing && vState.z > 0.0;
  float cell = showsBelly ? ${SKINS.indexOf("belly")}.0 : vBody.x;
  vec4 skin = texture(uSkins, inCell(vSkin, cell), -0.4);
  if (vTail.x >= 0.0) skin = tail();
  // A soft shade around the body parts it from whatever it swims over.
  float blurred = textureLod(uSkins, inCell(vSkin, vBody.x), 4.3).a;
  float shade = vTail.x < 0.0 ? 0.42 * blurred * (1.0 - vState.x) : 0.0;

  vec3 normal = normalize(showsBelly ? -vNormal : vNormal);
  float facing = max(dot(normal, SUN), 0.0);
  float gloss = pow(max(dot(normal, normalize(SUN + vec3(0.0, 0.0, 0.6))), 0.0), 14.0);
  float caustics = causticsAt(vPlace * 0.9 + 0.15 * normal.xy).g * sunshine();
  float light = showsBelly ? 0.68 + 0.36 * facing : 0.56 + 0.6 * facing;
  vec3 colour = skin.rgb / (skin.a + 1e-3) * light * (1.0 + 0.1 * caustics);
  colour += vec3(0.6, 0.8, 0.85) * (0.055 * gloss + 0.08 * max(caustics, 0.0) * facing);

  float sting = smoothstep(0.0, 0.7, vState.y) * (0.52 + 0.1 * sin(14.0 * uTime));
  // Animals keep more of their colour than their depth would leave, so that they can be named.
  colour = throughWater(colour, 0.12 + 0.2 * vDepth.x);
  colour = mix(colour, vec3(1.0, 0.5, 0.42), sting * smoothstep(0.0, 0.8, length(vSkin)));
  vec3 sand = vec3(0.97, 0.95, 0.82) * (0.66 + 0.4 * facing + 0.13 * caustics);
  sand = throughWater(sand, 0.8 * vDepth.x);
  vec4 ray = paint(mix(colour, sand, burial()), skin.a);
  result = over(ray, paint(vec3(0.0, 0.1, 0.2), shade)) * vBody.z;
}`,
};

export const RAY_SHADOWS = {
  vertex: /* glsl */ `
${POSE}

void main() {
  float rise = pose();
  gl_Position = clipOf(vPlace + SHADOW_STEP * (vDepth.y + rise));
}`,
  fragment: /* glsl */ `
${SKIN}

void main() {
  float blur = min(0.035 + 0.016 * vDepth.y, 0.12);
  float cover = vTail.x < 0.0 ? silhouette(blur) : tailCover() / (1.5 + 1.5 * vDepth.y);
  result = paint(vec3(0.0), 0.9 * cover * vBody.z * (1.0 - 0.5 * vState.x));
}`,
};

export const GHOSTS = {
  vertex: IN_PLACE,
  fragment: /* glsl */ `
${SKIN}

void main() {
  float cover = texture(uSkins, inCell(vSkin, vBody.x)).a;
  float rim = cover * fade(0.55, 1.0, silhouette(0.045));
  float opacity = vTail.x < 0.0 ? 0.17 * cover + 0.5 * rim : 0.4 * tailCover();
  result = paint(vec3(0.94, 0.97, 1.0), opacity);
}`,
};
