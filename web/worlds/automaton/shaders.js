// The automaton's two passes. The first turns cells into a smooth field of phases, and the
// second lights that field like plankton in a tide pool, or shows the cells as they are.

export const COVER = /* glsl */ `
  varying vec2 place;
  void main() {
    place = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** The colours of the states from healthy to ill, for the crisp view and the gallery. */
export const RAMP = [
  [4, 14, 30],
  [52, 26, 112],
  [22, 62, 160],
  [12, 116, 178],
  [20, 176, 176],
  [150, 250, 214],
];

const COMMON = /* glsl */ `
  const float TURN = 6.2831853;
  uniform sampler2D before;
  uniform sampler2D cells;
  uniform float size;
  uniform float ill;
  uniform float seconds;
  varying vec2 place;

  // From 0 when healthy to 1 when ill.
  float sickness(sampler2D plane, vec2 at) {
    return texture2D(plane, at).r * 255.0 / ill;
  }
`;

// Red and green hold a cell's phase as an arrow, since arrows can be averaged and angles cannot.
// Blue holds how fast the arrow turns from cell to cell, and alpha whether the cell lives.
export const PHASES = /* glsl */ `
  ${COMMON}
  uniform float share;
  uniform bool waiting;

  // Falling sick and recovering each take a tick, and so a part of the cycle.
  float phaseOf(float sick) {
    return sick > 0.0 ? mix(0.12, 0.88, sick) : 0.0;
  }

  vec3 encoded(float phase, float life) {
    return life * vec3(cos(TURN * phase), sin(TURN * phase), 1.0);
  }

  vec3 cell(vec2 at) {
    float from = phaseOf(sickness(before, at));
    float to = phaseOf(sickness(cells, at));
    float life = mix(sign(from), sign(to), share);
    if (to == 0.0 && from > 0.0) to = 1.0;
    return encoded(mix(from, to, share), sqrt(life) * 0.4 + 0.6 * sign(from + to));
  }

  // Slow rings, to look at while Python loads.
  vec3 rings(vec2 at) {
    vec2 fromMiddle = at - 0.5;
    float petals = 0.12 * sin(8.0 * atan(fromMiddle.y, fromMiddle.x + 1e-5));
    float radius = length(fromMiddle);
    float life = 1.0 - smoothstep(0.0, 0.6, radius);
    return encoded(0.25 * seconds - radius * (9.0 + 6.0 * petals), life);
  }

  void main() {
    vec3 mean = vec3(0.0);
    vec2 across = vec2(0.0);
    vec2 up = vec2(0.0);
    for (int y = -1; y <= 1; y++) {
      for (int x = -1; x <= 1; x++) {
        vec2 at = place + vec2(x, y) / size;
        float weight = float((3 - 2 * abs(x)) * (3 - 2 * abs(y))) / 25.0;
        vec3 weighted = weight * (waiting ? rings(at) : cell(at));
        mean += weighted;
        across += 2.5 * float(x) * weighted.xy;
        up += 2.5 * float(y) * weighted.xy;
      }
    }
    vec2 sideways = vec2(-mean.y, mean.x);
    float turning = length(vec2(dot(sideways, across), dot(sideways, up)));
    gl_FragColor = vec4(mean.xy, turning, mean.z);
  }
`;

const PANE = /* glsl */ `
  ${COMMON}
  // The pane's lower left corner and its size, in shares of the grid's side.
  uniform vec2 corner;
  uniform vec2 span;

  vec2 onGrid() {
    return corner + place * span;
  }
`;

export const GLOW = /* glsl */ `
  ${PANE}
  uniform sampler2D phases;
  uniform float alarm;

  const vec3 WATER = vec3(0.0002, 0.002, 0.008);
  const vec3 AQUA = vec3(0.01, 0.9, 0.62);
  const vec3 AZURE = vec3(0.0, 0.22, 1.0);
  const vec3 VIOLET = vec3(0.36, 0.04, 0.95);
  const vec3 CORAL = vec3(1.0, 0.2, 0.22);

  // A cubic B-spline from four linear samples (Sigg and Hadwiger, 2005).
  vec4 smoothly(vec2 at, float level) {
    float texels = floor(size / exp2(level));
    vec2 texel = floor(at * texels - 0.5);
    vec2 t = at * texels - 0.5 - texel;
    vec2 s = 1.0 - t;
    vec2 second = 2.0 / 3.0 - 0.5 * t * t * (2.0 - t);
    vec2 lower = s * s * s / 6.0 + second;
    vec2 low = (texel - 0.5 + second / lower) / texels;
    vec2 high = (texel + 1.5 + t * t * t / 6.0 / (1.0 - lower)) / texels;
    vec4 left = textureLod(phases, vec2(low.x, high.y), level);
    vec4 right = textureLod(phases, high, level);
    left = mix(left, textureLod(phases, low, level), lower.y);
    right = mix(right, textureLod(phases, vec2(high.x, low.y), level), lower.y);
    return mix(right, left, lower.x);
  }

  vec3 hash(vec2 at) {
    vec3 mixed = fract(at.xyx * vec3(0.1031, 0.103, 0.0973));
    mixed += dot(mixed, mixed.yxz + 33.33);
    return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
  }

  // Specks of plankton, one to a square, adrift.
  float specks(vec2 at) {
    vec3 luck = hash(floor(at));
    vec2 middle = 0.5 + 0.28 * sin(TURN * luck.xy + 0.6 * seconds);
    return pow(luck.z, 7.0) * (1.0 - smoothstep(0.0, 0.2, distance(fract(at), middle)));
  }

  // A glowing line wherever the age passes one of so many marks in a cycle. Widths are in cells.
  float thread(float age, float marks, float steepness, float width) {
    float away = abs(fract(age * marks + 0.5) - 0.5) / marks / (steepness + 0.001);
    return exp(-away * away / (width * width)) + 0.22 * exp(-0.45 * away / width);
  }

  void main() {
    vec2 at = onGrid();
    vec2 swell = sin(at.yx * 17.0 + seconds * vec2(0.5, 0.37));
    swell += 0.5 * sin(at.yx * 41.0 + at * 13.0 - seconds * vec2(0.6, 0.8));
    at += 0.0022 * swell;

    vec4 field = smoothly(at, 0.0);
    vec2 arrow = field.xy;
    float accord = length(arrow);
    // How much of a cycle has passed since the crest, and how much passes from cell to cell.
    float age = fract(atan(arrow.y, arrow.x + 1e-5) / TURN + 0.12);
    float steepness = max(field.z, 0.0) / (TURN * accord * accord + 1e-3);
    float cellsPerPixel = size * abs(dFdx(place.x)) * span.x;
    float slope = steepness * cellsPerPixel;

    // Only a front shines. Water that pulses all at once stays dim, to spare the eyes.
    float isFront = smoothstep(0.002, 0.03, steepness) * smoothstep(0.05, 0.5, accord);
    float width = max(0.1, cellsPerPixel * 0.8);
    float crest = thread(age, 1.0, steepness, 1.5 * width);
    float ripples = thread(age, 3.0, steepness, width) * (1.0 - smoothstep(0.05, 0.16, slope));
    float lace = thread(age, 12.0, steepness, width) * (1.0 - smoothstep(0.01, 0.05, steepness));
    float wake = exp(-5.0 * age) * smoothstep(0.0, 0.02, age) * field.w;

    float tide = 0.5 + 0.5 * sin(9.0 * distance(at, vec2(0.5)) - 0.21 * seconds + swell.x * 0.3);
    vec3 bright = mix(mix(AQUA, AZURE, 0.45 * tide), CORAL, alarm);
    // Light starts bright at the crest, and cools as it ages.
    float cooling = min(age * 1.4, (1.0 - age) * 6.0);
    vec3 hue = mix(bright, AZURE, smoothstep(0.0, 0.45, cooling));
    hue = mix(hue, VIOLET, smoothstep(0.45, 1.0, cooling) * (0.55 + 0.45 * tide));
    vec4 around = smoothly(at, max(floor(log2(size / 18.0)), 0.0));
    float haze = 0.5 * (around.x + around.w);
    // The last few cells of a dying grid are too small to make a front, and must still be seen.
    float ember = field.w * (1.0 - smoothstep(0.03, 0.3, around.w));

    vec3 light = WATER + 0.012 * field.w * hue + 0.03 * pow(max(haze, 0.0), 4.0) * AZURE;
    light += hue * 0.6 * ember;
    light += hue * wake * mix(0.03, 0.55, isFront);
    light += isFront * ((bright + 0.12) * 1.7 * crest + hue * 0.8 * ripples);
    light += hue * lace * 0.45 * smoothstep(0.001, 0.008, steepness) * accord;
    light += (hue + 0.25) * specks(at * 110.0) * (0.03 + 2.5 * wake * (0.25 + isFront));
    light *= 1.0 - 1.3 * dot(place - 0.5, place - 0.5);
    vec3 shown = pow(1.0 - exp(-light), vec3(1.0 / 2.2));
    gl_FragColor = vec4(shown + (hash(gl_FragCoord.xy).x - 0.5) / 255.0, 1.0);
  }
`;

export const CRISP = /* glsl */ `
  ${PANE}
  const vec3 RAMP[] = vec3[](${RAMP.map((colour) => `vec3(${colour})`)});

  void main() {
    vec2 at = onGrid();
    float along = sickness(cells, at) * float(RAMP.length() - 1);
    int stop = min(int(along), RAMP.length() - 2);
    vec3 colour = mix(RAMP[stop], RAMP[stop + 1], along - float(stop)) / 255.0;
    // Beyond the grid, a faint image of what its edge cells take for their neighbours.
    bool isInside = max(abs(at.x - 0.5), abs(at.y - 0.5)) < 0.5;
    gl_FragColor = vec4(mix(RAMP[0] / 255.0, colour, isInside ? 1.0 : 0.14), 1.0);
  }
`;
