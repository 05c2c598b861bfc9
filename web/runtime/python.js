// The page's side of the worker: each request is a promise.

/**
 * @typedef {object} Manifest What tools/build/wheels.py has built, and the `folder` it is in.
 * @property {string} folder
 * @property {string} runtime
 * @property {string[]} runtime_files
 * @property {string} stdlib
 * @property {{packages: Record<string, Package>}} lock
 *
 * @typedef {{file_name: string, sha256: string, depends: string[]}} Package
 * @typedef {{wantsFrame?: boolean, file?: File}} Options
 * @typedef {{id: number, name: string, args: string} & Options} Request
 * @typedef {{tick: number, replayEnd: number | null, changedByCode: boolean}} Status
 * @typedef {{result: any, status: Status, frame: ArrayBuffer, file: Blob}} Answer
 */

// Python is called stalled when it owes an answer for this long.
const STALL_MILLISECONDS = 4000;

/** Python refused the input and changed nothing. The message is for the visitor. */
export class Refusal extends Error {}

/** Python will not answer. If it raised an exception, the traceback is the `cause`. */
export class Stopped extends Error {}

/** Where Python finds the file that comes with a request. @param {File} file */
export const pathOf = (file) => `/given/${file.name}`;

/** Emits "stage", "notice", "print", "stall" and "failure", each with a `detail`. */
export class Python extends EventTarget {
  #manifest;
  #worker;
  /** @type {Map<number, {resolve: (answer: Answer) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #stallTimer = 0;
  #stalled = false;
  #hasAnswered = false;
  /** While there is one, `ask` rejects with it. @type {Stopped | null} */
  failure = null;

  /** @param {Manifest} manifest */
  constructor(manifest) {
    super();
    this.#manifest = manifest;
    this.#worker = this.#start();
    // A failure is reported once, as an event, and not again by each request that it ended.
    addEventListener("unhandledrejection", (event) => {
      if (event.reason instanceof Stopped) event.preventDefault();
    });
  }

  /** @param {string} type @param {(detail: any) => void} listener */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /**
   * Call a method of the `Worker` class in pylagoon/worker.py. Requests are answered in order.
   * @param {string} name @param {unknown[]} args @param {Options} [options]
   * @returns {Promise<Answer>}
   */
  ask(name, args = [], options = {}) {
    return this.failure ? Promise.reject(this.failure) : this.#post(name, args, options);
  }

  /**
   * Like `ask`, for a request that gives Python a sound run, and so ends a failure.
   * @param {string} name @param {unknown[]} args @param {Options} options
   */
  async revive(name, args, options) {
    const answer = await this.#post(name, args, options);
    this.failure = null;
    return answer;
  }

  /**
   * @param {string} name @param {unknown[]} args @param {Options} options
   * @returns {Promise<Answer>}
   */
  #post(name, args, options) {
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, name, args: JSON.stringify(args), ...options });
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      if (this.#waiting.size === 1) this.#watch();
    });
  }

  /** End whatever Python is doing, and start a new one, which waits for `revive`. */
  restart() {
    this.#worker.terminate();
    this.failure = new Stopped("Python was stopped.");
    this.#abandon(this.failure);
    this.#worker = this.#start();
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => {
      this.#fail(new Stopped(`The worker, runtime/worker.js, ${message ?? "did not load"}.`));
    };
    worker.onmessage = ({ data }) => {
      if (data.stage) this.#emit("stage", data);
      else if (data.notice) this.#emit("notice", data.notice);
      else if (data.id && !this.#waiting.has(data.id)) return;
      else if (data.failure) this.#fail(new Stopped(data.failure, { cause: data.traceback }));
      else this.#settle(data);
    };
    worker.postMessage({ manifest: this.#manifest });
    this.#hasAnswered = false;
    return worker;
  }

  /** @param {Answer & {id: number, printed: string, refusal?: string}} answer */
  #settle(answer) {
    const promise = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    this.#hasAnswered = true;
    this.#watch();
    if (answer.printed) this.#emit("print", answer.printed);
    if (answer.refusal) promise?.reject(new Refusal(answer.refusal));
    else promise?.resolve(answer);
  }

  /** @param {Stopped} error */
  #fail(error) {
    if (this.failure && !this.#waiting.size) return;
    this.failure = error;
    this.#abandon(error);
    this.#emit("failure", error);
  }

  /** @param {Stopped} error */
  #abandon(error) {
    for (const { reject } of this.#waiting.values()) reject(error);
    this.#waiting.clear();
    this.#watch();
  }

  /** A worker that the browser has killed says nothing, and neither does an endless loop. */
  #watch() {
    clearTimeout(this.#stallTimer);
    this.#setStalled(false);
    if (!this.#waiting.size || !this.#hasAnswered) return;
    this.#stallTimer = setTimeout(() => this.#setStalled(true), STALL_MILLISECONDS);
  }

  /** @param {boolean} stalled */
  #setStalled(stalled) {
    if (stalled !== this.#stalled) this.#emit("stall", stalled);
    this.#stalled = stalled;
  }

  /** @param {string} type @param {unknown} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
