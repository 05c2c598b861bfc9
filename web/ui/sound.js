// The way out to the speakers. It is silent, and has no AudioContext, until the visitor asks.

/** A node to play into whose output can never clip. @param {BaseAudioContext} context */
export function masterBus(context) {
  const input = new GainNode(context, { gain: 0.5 });
  // A shaper holds anything beyond its curve at the curve's ends.
  const curve = Float32Array.from({ length: 1025 }, (_, index) => {
    return 0.9 * Math.tanh(2 * (index / 512 - 1));
  });
  const output = new WaveShaperNode(context, { curve });
  input.connect(output).connect(context.destination);
  return { input, output };
}

export class Sound {
  on = false;
  /** @type {AudioContext | null} */
  context = null;
  /** @type {ReturnType<typeof masterBus> | null} */
  bus = null;
  #playing = false;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#follow());
  }

  /** Call from a click or a key, or the browser will not allow it. */
  toggle() {
    this.on = !this.on;
    this.context ??= new AudioContext();
    this.bus ??= masterBus(this.context);
    this.#follow();
  }

  /** Whether the world is moving. A paused world is silent. @param {boolean} playing */
  set playing(playing) {
    if (playing === this.#playing) return;
    this.#playing = playing;
    this.#follow();
  }

  #follow() {
    if (this.on && this.#playing && !document.hidden) this.context?.resume();
    else this.context?.suspend();
  }
}
