// Controls for a panel. Those for settings are built from Python's declaration of them.

import { el, setPressed, setText, titled } from "./dom.js";

/**
 * @import { App } from "../app.js"
 * @import { Option } from "../runtime/session.js"
 * @import { Part } from "./panel.js"
 */

const SLIDER_STEPS = 200;

/** A control that changes a live setting. @param {App} app @param {Option} option */
export function settingControl(app, option) {
  /** @param {unknown} value */
  const set = (value) => app.act("set", { [option.name]: value });
  if (option.kind === "choice") return choices(option, set);
  if (option.kind !== "bool") return slider(option, set);
  const { element, box } = toggle(titled(option.name), false, set);
  /** @type {Part} */
  const part = { element, report: ({ settings }) => (box.checked = settings[option.name]) };
  return part;
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} onChange */
export function toggle(label, checked, onChange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return { element: el("label", { class: "toggle" }, label, box), box };
}

/** @param {string} label @param {string} help @param {HTMLElement} control @param {Node[]} value */
export function settingRow(label, help, control, ...value) {
  const head = el("span", {}, label, ...value);
  return el("div", { class: "setting" }, head, el("p", { class: "quiet" }, help), control);
}

/** @param {Option} option @param {(value: string) => void} set @returns {Part} */
function choices({ name, help, choices, default: usual }, set) {
  const values = [usual, ...choices.filter((value) => value !== usual)];
  const buttons = values.map((value) => el("button", { onclick: () => set(value) }, titled(value)));
  const group = el(
    "div",
    { class: "choices", role: "group", "aria-label": titled(name) },
    ...buttons,
  );
  return {
    element: settingRow(titled(name), help, group),
    report({ settings }) {
      buttons.forEach((button, index) => {
        setPressed(button, values[index] === settings[name]);
      });
    },
  };
}

/** @param {Option} option @param {(value: number) => void} set @returns {Part} */
function slider({ name, help, unit, kind, low, high, default: usual }, set) {
  // A setting that is usually near the bottom of its range gets more of the slider there.
  const power = usual - low < 0.15 * (high - low) ? 3 : 1;
  const value = () => {
    const exact = low + (high - low) * (input.valueAsNumber / SLIDER_STEPS) ** power;
    return kind === "int" ? Math.round(exact) : Number(exact.toPrecision(2));
  };
  /** @param {number} shown */
  const show = (shown) => {
    setText(output, `${shown} ${unit}`.trim());
    input.setAttribute("aria-valuetext", output.textContent ?? "");
  };
  const output = el("b");
  const input = el("input", {
    type: "range",
    max: SLIDER_STEPS,
    "aria-label": titled(name),
    oninput: () => show(value()),
    onchange: () => set(value()),
  });
  return {
    element: settingRow(titled(name), help, input, output),
    report({ settings }) {
      if (input.matches(":active")) return;
      show(settings[name]);
      if (value() === settings[name]) return;
      input.valueAsNumber = SLIDER_STEPS * ((settings[name] - low) / (high - low)) ** (1 / power);
    },
  };
}
