// The greatest hits, as pictures that restore their moment when clicked.

import { el, figure, setText } from "../../ui/dom.js";
import { RAMP } from "./shaders.js";

/**
 * @import { App } from "../../app.js"
 * @import { Description, Report } from "../../runtime/session.js"
 */

export class Gallery {
  #app;
  #palette;
  #slots;

  /** @param {App} app @param {Description} description */
  constructor(app, { fields, scenery }) {
    this.#app = app;
    this.#palette = Array.from({ length: scenery.ill + 1 }, (_, state) => {
      return colourOf(state / scenery.ill);
    });
    const [count, side] = fields.find(({ name }) => name === "hits")?.shape ?? [];
    this.#slots = Array.from({ length: count }, (_, slot) => {
      const canvas = el("canvas", { width: side, height: side });
      const caption = el("span");
      const restore = () => app.act("restore", { slot });
      return { canvas, caption, button: el("button", { onclick: restore }, canvas, caption) };
    });
    this.element = el("div", { class: "thirds hits" }, ...this.#slots.map(({ button }) => button));
  }

  /** @param {Report} report */
  report({ details }) {
    this.#slots.forEach(({ canvas, caption, button }, slot) => {
      const hit = details.hits[slot];
      const words = hit ? `${hit.knobs.join("/")} · ${figure(hit.interest)}` : "empty";
      setText(caption, words);
      button.disabled = !hit;
      button.setAttribute("aria-label", `Restore hit ${slot + 1}: ${words}`);
      this.#paint(canvas, slot);
    });
  }

  /** @param {HTMLCanvasElement} canvas @param {number} slot */
  #paint(canvas, slot) {
    const { frame } = this.#app.session;
    if (!frame) return;
    const side = canvas.width;
    const image = new ImageData(side, side);
    for (let pixel = 0; pixel < side * side; pixel++) {
      image.data.set(this.#palette[frame.hits[slot * side * side + pixel]], 4 * pixel);
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

/** Red, green, blue and alpha. @param {number} sickness From 0 to 1. */
function colourOf(sickness) {
  const along = sickness * (RAMP.length - 1);
  const stop = Math.min(Math.floor(along), RAMP.length - 2);
  const [from, to] = RAMP.slice(stop);
  return [...from.map((start, channel) => start + (along - stop) * (to[channel] - start)), 255];
}
