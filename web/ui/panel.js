// The learning panel: a sheet of tabs that each world fills.

import { el, iconButton, setPressed } from "./dom.js";

/**
 * @import { History, Report, Session } from "../runtime/session.js"
 *
 * @typedef {object} Part Something on a tab that follows the run.
 * @property {HTMLElement} element
 * @property {(report: Report) => void} [report]
 * @property {(history: History) => void} [plot]
 * @property {() => void} [dispose]
 *
 * @typedef {{label: string, parts: (Part | HTMLElement)[]}} Tab
 */

export class Panel {
  /** @type {{label: string, button: HTMLElement, page: HTMLElement, parts: Part[]}[]} */
  #tabs = [];
  #strip = el("div", { class: "tabs", role: "group", "aria-label": "Pages" });
  #body = el("div", { class: "panel-body", tabindex: 0, role: "group", "aria-label": "Page" });
  /** What `host` shows in place of the tabs. */
  #guestTitle = el("h2");
  #guestBody = el("div", { class: "guest" });
  #onChange;
  #plotted = "";
  /** The label of the tab in front. */
  tab = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const close = iconButton("x", "Close the panel", () => this.toggle(false));
    this.element = el(
      "aside",
      { class: "panel glass", "aria-label": "Learning", hidden: true },
      el("div", { class: "panel-head" }, this.#strip, this.#guestTitle, close),
      this.#body,
      this.#guestBody,
    );
  }

  get isOpen() {
    return !this.element.hidden;
  }

  get #partsInFront() {
    return this.#tabs.find((tab) => tab.label === this.tab)?.parts;
  }

  get hasGuest() {
    return this.element.classList.contains("hosting");
  }

  toggle(open = !this.isOpen || this.hasGuest) {
    this.element.classList.remove("hosting");
    this.element.hidden = !open;
    document.body.classList.toggle("panel-open", open);
    this.#onChange();
  }

  /** Open on something else than the tabs. @param {string} title @param {HTMLElement} guest */
  host(title, guest) {
    this.toggle(true);
    this.#guestTitle.textContent = title;
    this.#guestBody.replaceChildren(guest);
    this.element.classList.add("hosting");
    this.#onChange();
  }

  /**
   * What it leaves of the window, to its left or above it.
   * @param {number} width @param {number} height
   */
  roomLeft(width, height) {
    if (!this.element.checkVisibility()) return { width, height };
    const { left, top } = this.element.getBoundingClientRect();
    return left * height > top * width ? { width: left, height } : { width, height: top };
  }

  /** Replace every tab, and stay on the one of the same name. @param {Tab[]} tabs */
  fill(tabs) {
    for (const part of this.#tabs.flatMap((tab) => tab.parts)) part.dispose?.();
    this.#tabs = tabs.map(({ label, parts: given }) => {
      const parts = given.map((part) => (part instanceof HTMLElement ? { element: part } : part));
      const button = el("button", { onclick: () => this.turnTo(label) }, label);
      return { label, button, parts, page: el("div", {}, ...parts.map((part) => part.element)) };
    });
    this.#strip.replaceChildren(...this.#tabs.map((tab) => tab.button));
    this.#body.replaceChildren(...this.#tabs.map((tab) => tab.page));
    this.turnTo(tabs.some(({ label }) => label === this.tab) ? this.tab : tabs[0]?.label);
  }

  /** @param {string} label */
  turnTo(label) {
    this.tab = label;
    this.#plotted = "";
    this.#body.scrollTop = 0;
    for (const tab of this.#tabs) {
      tab.page.hidden = tab.label !== label;
      setPressed(tab.button, tab.label === label);
    }
    this.#onChange();
  }

  /**
   * Only what can be seen is kept up to date.
   * @param {Report} report @param {Session} session
   */
  async report(report, session) {
    const parts = this.#partsInFront;
    if (!this.isOpen || this.hasGuest || !parts) return;
    for (const part of parts) part.report?.(report);
    if (!parts.some((part) => part.plot)) return;
    const { version, columns } = await session.history(this.#plotted);
    // The tabs may have been turned or replaced in the meantime.
    if (!columns || parts !== this.#partsInFront) return;
    this.#plotted = version;
    for (const part of parts) part.plot?.(columns);
  }
}
