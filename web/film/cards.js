// The cards that any film can show: titles, captions, figures and labels.

import { MathUtils } from "three";
import { el, setText } from "../ui/dom.js";

/**
 * @import { Report } from "../runtime/session.js"
 * @import { Lens, Subject } from "./lenses/index.js"
 * @import { Card } from "./overlay.js"
 *
 * @typedef {string | ((report: Report) => string)} Words A function is asked at every frame.
 */

/** @param {Words} words @param {Report} report */
const read = (words, report) => (typeof words === "function" ? words(report) : words);

/** @param {string} heading @param {Words} words @returns {Card} */
export function titleCard(heading, words) {
  const line = el("p");
  return {
    element: el("header", { class: "film-title film-card" }, el("h1", {}, heading), line),
    update: ({ report }) => setText(line, read(words, report)),
  };
}

/** @param {Words} words @returns {Card} */
export function captionCard(words) {
  const element = el("p", { class: "film-caption film-card" });
  return { element, update: ({ report }) => setText(element, read(words, report)) };
}

/** @param {(report: Report) => Record<string, string | number>} figures @returns {Card} */
export function figuresCard(figures) {
  const element = el("dl", { class: "film-figures film-card" });
  return {
    element,
    update({ report }) {
      const rows = Object.entries(figures(report));
      const cells = rows.map(([name, value]) => [el("dt", {}, name), el("dd", {}, String(value))]);
      element.replaceChildren(...cells.flat());
    },
  };
}

/** @param {number} speed @returns {Card} */
export function speedCard(speed) {
  const words = speed ? `${speed}× speed` : "Time stands still";
  return { element: el("p", { class: "film-speed" }, words) };
}

/** A name on a stalk. @param {Subject} subject @param {Words} note @param {Lens} lens
 * @returns {Card} */
export function labelCard(subject, note, lens) {
  const line = el("p");
  const plate = el("div", { class: "film-card" }, el("b", {}, subject.label), line);
  const stalk = el("div", { class: "film-stalk" });
  const label = el("div", { class: "film-label" }, plate, stalk);
  return {
    element: el("div", {}, label),
    update({ report }) {
      setText(line, read(note, report));
      const { x, y, radius } = lens.toScreen(subject);
      const { offsetWidth: width, offsetHeight: height } = label;
      const left = MathUtils.clamp(x - width / 2, 0, innerWidth - width);
      const top = MathUtils.clamp(y - radius - height, 0, innerHeight - height);
      label.style.translate = `${left}px ${top}px`;
      stalk.style.translate = `${x - left}px`;
      label.style.opacity = subject.isGone ? "0" : String(clearance(plate, x, y));
    },
  };
}

/**
 * From 1 to 0 as a label's subject leaves the picture, or its plate nears an older card.
 * @param {HTMLElement} plate @param {number} x @param {number} y
 */
function clearance(plate, x, y) {
  const own = plate.getBoundingClientRect();
  const cards = [...document.querySelectorAll(".film-card")];
  const rivals = cards.filter((card, index) => {
    return !card.closest(".film-label") || index < cards.indexOf(plate);
  });
  const gaps = rivals.map((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return Math.max(left - own.right, own.left - right, top - own.bottom, own.top - bottom);
  });
  const margin = Math.min(x, y, innerWidth - x, innerHeight - y, ...gaps);
  return MathUtils.smoothstep(margin, 0, own.height / 4);
}
