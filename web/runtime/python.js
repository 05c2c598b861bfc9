// The page's side of the worker: each request is a promise.

/**
 * @typedef {{runtime: string, runtime_files: string[], lock: object, archives: string[]}} Manifest
 * @typedef {{id: number, name: string, args: string, wantsFrame: boolean}} Request
 * @typedef {{result: any, frame: ArrayBuffer}} Answer
 */

/** Python refused the input and changed nothing. The message is for the visitor. */
export class Refusal extends Error {}

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (answer: Answer) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {Error | null} */
  failure = null;

  /**
   * @param {Manifest} manifest
   * @param {(stage: string, share: number) => void} onStage
   * @param {(error: Error) => void} onFailure
   */
  constructor(manifest, onStage, onFailure) {
    /** @param {Error} error */
    const fail = (error) => {
      this.failure = error;
      this.#worker.terminate();
      for (const { reject } of this.#waiting.values()) reject(error);
      onFailure(error);
    };
    this.#worker.onerror = ({ message }) => {
      fail(new Error(`The worker, runtime/worker.js, ${message ?? "did not load"}.`));
    };
    this.#worker.onmessage = ({ data }) => {
      if (data.stage) onStage(data.stage, data.share);
      else if (data.failure) fail(new Error(data.failure, { cause: data.detail }));
      else this.#settle(data);
    };
    this.#worker.postMessage({ manifest });
  }

  /**
   * Call a method of the `Worker` class in pylagoon/worker.py. Requests are answered in order.
   * @param {string} name @param {unknown[]} args
   * @returns {Promise<Answer>}
   */
  ask(name, args = [], wantsFrame = false) {
    if (this.failure) return Promise.reject(this.failure);
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, name, args: JSON.stringify(args), wantsFrame });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** @param {Answer & {id: number, refusal?: string}} message */
  #settle({ id, result, refusal, frame }) {
    const promise = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (refusal) promise?.reject(new Refusal(refusal));
    else promise?.resolve({ result, frame });
  }
}
