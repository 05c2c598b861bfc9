// Snapshots of the run, for rewinding and for going on after a failure. The page keeps them, so
// they outlive the worker.

/**
 * @import { Session } from "./session.js"
 * @typedef {{tick: number, file: Blob, isPacked: boolean, link: string | null}} Moment
 */

const MOST_MOMENTS = 48;
const MOST_BYTES = 96e6;
const WORLD_SECONDS_APART = 5;
// Larger runs are kept less often, so that keeping them takes a small share of the time.
const BYTES_PER_SECOND = 2e6;
// A quiet spell saves up so much of that allowance.
const MOST_SAVED_MILLISECONDS = 15000;
// About how fast Python writes a snapshot. It takes no ticks in that time.
const BYTES_WRITTEN_PER_SECOND = 150e6;

export class Timeline {
  /** Oldest first. @type {Moment[]} */
  moments = [];
  #session;
  /** The moment that the run stands at, until it moves on. @type {Moment | undefined} */
  #here;
  #nextTime = -Infinity;
  #asking = false;
  /** Of the last snapshot, before it was packed. */
  #bytes = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.addEventListener("begin", () => this.#begin());
    session.addEventListener("move", () => this.#moveOn());
  }

  /** The index of the last moment that is not in the run's future. */
  get place() {
    return this.#here ? this.moments.indexOf(this.#here) : this.moments.length - 1;
  }

  /** Keep the run as it is now. */
  async keep() {
    if (this.#here) return;
    const { moments } = this;
    this.#asking = true;
    const { file, status } = await this.#session.python.ask("save", [false]).finally(() => {
      this.#asking = false;
    });
    this.#bytes = file.size;
    const since = Math.max(this.#nextTime, performance.now() - MOST_SAVED_MILLISECONDS);
    this.#nextTime = since + (1000 * file.size) / BYTES_PER_SECOND;
    // Another run may have begun in the meantime.
    if (moments !== this.moments) return;
    const link = status.replayEnd ? this.#session.link : null;
    this.#here = { tick: status.tick, file, isPacked: false, link };
    moments.push(this.#here);
    pack(this.#here);
    this.#thin();
  }

  /** Later moments are kept until the run moves on from this one. @param {Moment} moment */
  async returnTo(moment) {
    await this.#session.goBack(await unpacked(moment), moment.link);
    this.#here = moment;
  }

  #begin() {
    this.moments = [];
    this.#here = undefined;
    this.#nextTime = -Infinity;
    this.keep();
  }

  #moveOn() {
    if (this.#here) this.moments.length = this.moments.indexOf(this.#here) + 1;
    this.#here = undefined;
    const { status, description } = this.#session;
    const ticksSince = status.tick - (this.moments.at(-1)?.tick ?? 0);
    const isDue = ticksSince >= WORLD_SECONDS_APART * (description?.ticksPerSecond ?? 1);
    if (!isDue || this.#asking || performance.now() < this.#nextTime) return;
    this.#session.stockUp(this.#bytes / BYTES_WRITTEN_PER_SECOND);
    this.keep();
  }

  /** Drop the moments that are missed least: those close to their neighbours, for their age. */
  #thin() {
    const { moments } = this;
    const bytes = () => moments.reduce((sum, { file }) => sum + file.size, 0);
    while (moments.length > MOST_MOMENTS || (moments.length > 2 && bytes() > MOST_BYTES)) {
      const now = moments[moments.length - 1].tick;
      const losses = moments.slice(1, -1).map(({ tick }, before) => {
        const gap = moments[before + 2].tick - moments[before].tick;
        return gap / Math.sqrt(now - tick + 1);
      });
      moments.splice(1 + losses.indexOf(Math.min(...losses)), 1);
    }
  }
}

/** @param {Moment} moment */
async function pack(moment) {
  const packer = new Worker(new URL("packer.js", import.meta.url), { type: "module" });
  packer.postMessage(moment.file);
  const { data } = await new Promise((resolve) => {
    packer.onmessage = packer.onerror = resolve;
  });
  if (data) Object.assign(moment, { file: data, isPacked: true });
}

/** @param {Moment} moment */
async function unpacked({ file, isPacked }) {
  const stream = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new File([await new Response(stream).blob()], "snapshot");
}
