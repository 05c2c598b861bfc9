// Words for a panel.

import { el, setText } from "./dom.js";

/**
 * @import { Report } from "../runtime/session.js"
 * @import { Part } from "./panel.js"
 */

/** A heading and the sentence under it. @param {string} title @param {string} [text] */
export function heading(title, text) {
  return el("div", {}, el("h2", {}, title), ...(text ? [el("p", { class: "quiet" }, text)] : []));
}

/** A sentence that follows the run. @param {(report: Report) => string} words @returns {Part} */
export function liveText(words) {
  const element = el("p", { class: "quiet" });
  return { element, report: (report) => setText(element, words(report)) };
}

/**
 * A list that follows the run. It is left alone while its entries are the same.
 * @template Entry
 * @param {HTMLElement} element @param {(report: Report) => Entry[]} entriesOf
 * @param {(entry: Entry) => HTMLElement} write
 * @returns {Part}
 */
export function liveList(element, entriesOf, write) {
  let shown = "";
  return {
    element,
    report(report) {
      const entries = entriesOf(report);
      const version = JSON.stringify(entries);
      if (version !== shown) element.replaceChildren(...entries.map(write));
      shown = version;
    },
  };
}
