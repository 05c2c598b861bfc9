// Takes the page over, and draws a film on it one frame at a time, for tools/record_film.py.
// The film's second is the only clock: whatever loads or computes is waited for.

import { MathUtils } from "three";
import { el } from "../ui/dom.js";
import { Film } from "./film.js";
import { lensFor } from "./lenses/index.js";
import { FADE_SECONDS, Overlay } from "./overlay.js";
import { Playhead } from "./playhead.js";
import { Script } from "./script.js";
import { SAMPLE_RATE, Soundtrack } from "./soundtrack.js";

/**
 * @import { App } from "../app.js"
 * @import { Report, Session } from "../runtime/session.js"
 * @import { Camera } from "./camera.js"
 * @import { Lens } from "./lenses/index.js"
 *
 * @typedef {{playhead: Playhead, lens: Lens, camera: Camera | null, report: Report}} Scene
 */

export class Studio {
  overlay = new Overlay();
  /** The second of the film. */
  time = 0;
  speed = 1;
  /** The second at which the picture is dark. */
  cutTime = -Infinity;
  #curtain = el("div", { class: "film-curtain" });
  #film;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Soundtrack | null} */
  #soundtrack = null;

  /**
   * @param {App} app
   * @param {{name: string, source: string, seed: number, given: File | string | null}} order
   */
  constructor(app, { name, source, seed, given }) {
    this.app = app;
    app.isFilmed = true;
    app.shell.overlay.after(this.overlay.element, this.#curtain);
    app.session.python.on("notice", (message) => console.info(message));
    this.#film = new Film(this, seed, given);
    this.script = new Script(async () => (await importScript(name, source))(this.#film));
  }

  get scene() {
    if (!this.#scene) throw new Error("A film must begin with `await film.open(...)`.");
    return this.#scene;
  }

  /** Run the script up to its first cue, and say what kind of film it is. */
  async prepare() {
    const href = new URL("film.css", import.meta.url).href;
    const sheet = el("link", { rel: "stylesheet", href });
    await loaded(document.head.appendChild(sheet));
    await Promise.all([...document.fonts].map((font) => font.load()));
    await this.script.proceed();
    const { length, loops } = this.#film;
    return { length, loops, sampleRate: SAMPLE_RATE, renderer: this.#rendererName };
  }

  /** @param {number} seconds */
  startSound(seconds) {
    this.#soundtrack = new Soundtrack(this.app.sound, seconds);
  }

  /** @param {number} time No earlier than the last. */
  async draw(time) {
    await this.#soundtrack?.playUntil(time);
    // A cue falls on its own tick, so the run is the same at every frame rate.
    while (this.script.nextCue <= time) {
      await this.#rollTo(this.script.nextCue);
      await this.script.proceed();
    }
    await this.#rollTo(time);

    const { playhead, lens, camera, report } = this.scene;
    const { view, session } = this.app;
    // The views make sound only while the session runs.
    session.paused = this.speed === 0;
    if (camera) lens.aim(camera.poseAt(time));
    view?.report(report);
    view?.draw(playhead.frame, playhead.seconds);
    this.overlay.draw(playhead.frame, report, time);
    const light = MathUtils.smoothstep(Math.abs(time - this.cutTime), 0, FADE_SECONDS);
    this.#curtain.style.opacity = String(1 - light);
  }

  /** Offer the finished sound as a download. */
  async saveSound() {
    const samples = /** @type {Blob} */ (await this.#soundtrack?.finish());
    el("a", { href: URL.createObjectURL(samples), download: "sound" }).click();
  }

  /** @param {(session: Session) => Promise<void>} begin */
  async open(begin) {
    const { app } = this;
    const { session } = app;
    // A running page would fade the new run in, by the wall clock.
    session.paused = true;
    await begin(session);
    await app.show();
    await loaded(/** @type {HTMLLinkElement} */ (document.getElementById("world-style")));
    const { python, description, status } = session;
    if (!description) return;
    app.fit();
    const playhead = new Playhead(python, description, status.tick);
    await playhead.advance(0);
    const lens = lensFor(app, playhead);
    this.#scene = { playhead, lens, camera: null, report: await session.report() };
    this.#film.speed = 1;
  }

  /** @param {number} seconds Of world time. */
  async skip(seconds) {
    await this.#advance(seconds);
    // A view reacts to what is new to it, so it must not meet these seconds in a later frame.
    const { frame, seconds: now } = this.scene.playhead;
    this.app.session.paused = true;
    this.app.view?.draw(frame, now);
  }

  /** @param {string} name @param {object} args */
  async send(name, args) {
    await this.scene.playhead.send(name, args);
    this.scene.lens.showCommand(name, args);
    this.scene.report = await this.app.session.report();
  }

  /** @param {number} time */
  async #rollTo(time) {
    await this.#advance((time - this.time) * this.speed);
    this.time = time;
  }

  /** @param {number} seconds Of world time. */
  async #advance(seconds) {
    await this.scene.playhead.advance(seconds);
    this.scene.report = await this.app.session.report();
  }

  get #rendererName() {
    const context = this.app.stage.renderer.getContext();
    const names = context.getExtension("WEBGL_debug_renderer_info");
    return context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  }
}

/** @param {string} name @param {string} source @returns {Promise<(film: Film) => void>} */
async function importScript(name, source) {
  // The name makes an error point at the line in the user's own file.
  const text = `${source}\n//# sourceURL=${encodeURIComponent(name)}`;
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const module = await import(url).catch((error) => {
    throw new Error(`${name} does not load: ${error.message}`);
  });
  if (typeof module.default !== "function") {
    throw new Error("A script needs `export default async function (film) { ... }`.");
  }
  return module.default;
}

/** @param {HTMLLinkElement} link */
async function loaded(link) {
  if (link.sheet) return;
  await new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error(`${link.href} did not load.`));
  });
}
