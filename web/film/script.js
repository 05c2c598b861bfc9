// A film's script is an async function. It runs only when it is told to, from one cue to the next.

export class Script {
  /** The second of the film at which it wants to go on. */
  nextCue = 0;
  /** @type {() => void} */
  #resume;
  /** Null while it is not running. @type {((cue: number) => void) | null} */
  #onPause = null;
  /** @type {(error: Error) => void} */
  #onError = () => {};

  /** @param {() => Promise<void>} body */
  constructor(body) {
    this.#resume = () => {
      body()
        .then(() => this.#pause(Infinity))
        .catch((error) => this.#onError(error));
    };
  }

  /** Run it until it waits for a later second, or ends. */
  async proceed() {
    this.nextCue = await new Promise((resolve, reject) => {
      this.#onPause = resolve;
      this.#onError = reject;
      this.#resume();
    });
  }

  /** For the script itself to call. @param {number} time @returns {Promise<void>} */
  waitUntil(time) {
    if (!(time >= this.nextCue)) {
      throw new Error(`Cues go in order: film.at(${time}) comes after film.at(${this.nextCue}).`);
    }
    this.#pause(time);
    return new Promise((resolve) => {
      this.#resume = resolve;
    });
  }

  /** @param {number} cue */
  #pause(cue) {
    const onPause = this.#onPause;
    if (!onPause) throw new Error("Each film.at() needs an `await` before it.");
    this.#onPause = null;
    // A task later, so that a script which runs on past its cue is refused first.
    setTimeout(() => onPause(cue));
  }
}
