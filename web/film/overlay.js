// Everything that lies on the picture. Cards fade in and out by the film's clock.

import { MathUtils } from "three";
import { el } from "../ui/dom.js";

/**
 * @import { Frame } from "../runtime/frames.js"
 * @import { Report } from "../runtime/session.js"
 *
 * @typedef {object} Moment
 * @property {Frame} frame
 * @property {Report} report
 * @property {number} age The seconds since the card appeared.
 *
 * @typedef {object} Card
 * @property {HTMLElement | SVGElement} element
 * @property {(moment: Moment) => void} [update]
 * @property {() => void} [enter] Its element is now in the page.
 * @property {() => void} [leave] It begins to fade.
 */

export const FADE_SECONDS = 0.3;

export class Overlay {
  element = el("div", { class: "film" });
  /** @type {(Card & {kind: string, from: number, until: number})[]} */
  #cards = [];

  /** @param {string} kind @param {Card} card @param {number} time */
  add(kind, card, time) {
    // The first frame is a film's poster, so what opens the film is there at once.
    const from = time || -FADE_SECONDS;
    this.#cards.push({ ...card, kind, from, until: Infinity });
    this.element.append(card.element);
    card.enter?.();
  }

  /** Show a card once the last of its kind has faded.
   * @param {string} kind @param {Card} card @param {number} time */
  replace(kind, card, time) {
    const mustWait = this.#cards.some((old) => old.kind === kind && old.until >= time);
    this.remove([kind], time);
    this.add(kind, card, mustWait ? time + FADE_SECONDS : time);
  }

  /** @param {string[]} kinds With none, all go but the speed's. @param {number} time */
  remove(kinds, time) {
    for (const card of this.#cards) {
      const isNamed = kinds.length ? kinds.includes(card.kind) : card.kind !== "speed";
      if (!isNamed || card.until <= time) continue;
      card.until = time;
      card.leave?.();
    }
  }

  /** Take every card away at once. @param {number} time */
  clear(time) {
    this.remove([], time);
    this.#cards = [];
    this.element.replaceChildren();
  }

  /** @param {Frame} frame @param {Report} report @param {number} time */
  draw(frame, report, time) {
    this.#cards = this.#cards.filter(({ element, update, from, until }) => {
      if (time >= until + FADE_SECONDS) {
        element.remove();
        return false;
      }
      const seconds = Math.min(time - from, until + FADE_SECONDS - time);
      element.style.opacity = String(MathUtils.smoothstep(seconds, 0, FADE_SECONDS));
      // A card on its way out keeps its words, since its run may be gone.
      if (time < until) update?.({ frame, report, age: Math.max(time - from, 0) });
      return true;
    });
  }
}
