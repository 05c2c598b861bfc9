// Small helpers for building the page. Text always goes in as text, never as markup.

import ICONS from "icons";

/**
 * Make an element. A property that starts with "on" is a listener; the rest are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} properties @param {(Node | string)[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** @param {string} markup One of the project's own SVG pictures. */
export function picture(markup) {
  const holder = el("span", { class: "icon", "aria-hidden": "true" });
  holder.innerHTML = markup;
  return holder;
}

/** @typedef {keyof typeof ICONS} Icon A name from icons.txt. */

/** @param {Icon} name */
export const icon = (name) => picture(ICONS[name]);

/** @param {Icon} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  const button = el("button", { class: "round", onclick });
  relabel(button, name, label);
  return button;
}

/** A group of buttons for the dock. @param {string} label @param {HTMLElement[]} buttons */
export function bar(label, buttons, kind = "") {
  return el("div", { class: `bar glass ${kind}`, role: "group", "aria-label": label }, ...buttons);
}

/** @param {HTMLElement} button @param {Icon} name @param {string} label */
export function relabel(button, name, label) {
  if (button.title === label) return;
  button.title = label;
  button.setAttribute("aria-label", label);
  button.replaceChildren(icon(name));
}

/** @param {HTMLElement} button @param {boolean} pressed */
export function setPressed(button, pressed) {
  button.setAttribute("aria-pressed", String(pressed));
}

/** Leaves an unchanged text alone, so it can stay selected. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** "self_tuned" becomes "Self tuned". @param {string} name */
export function titled(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {number | null | undefined} value @param {number} digits @param {string} unit */
export function figure(value, digits = 2, unit = "") {
  return value === null || value === undefined ? "–" : value.toFixed(digits) + unit;
}
