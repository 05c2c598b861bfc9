// The automaton's two groups of buttons, each with its key.

import { bar, iconButton, setPressed } from "../../ui/dom.js";

/**
 * @import { App } from "../../app.js"
 * @import { Report } from "../../runtime/session.js"
 * @import { Icon } from "../../ui/dom.js"
 * @import { Shortcut } from "../../ui/keys.js"
 * @import { Brush } from "./brush.js"
 * @import { Pool } from "./pool.js"
 *
 * @typedef {{icon: Icon, label: string, key: string, run: () => void, isOn?: () => boolean}} Tool
 */

export class Toolbar {
  #app;
  /** @type {Report["settings"]} */
  #settings = {};
  /** @type {Map<Tool, HTMLElement>} */
  #buttons = new Map();

  /** @param {App} app @param {Pool} pool @param {Brush} brush */
  constructor(app, pool, brush) {
    this.#app = app;
    const reset = () => app.act("reset", { pattern: this.#settings.pattern });
    const toggleCrisp = () => {
      pool.crisp = !pool.crisp;
    };
    this.bars = [
      this.#bar("Meddle", [
        { icon: "paintbrush", label: "Paint", key: "p", ...choosing(brush, "paint") },
        { icon: "eraser", label: "Erase", key: "e", ...choosing(brush, "erase") },
        { icon: "zap", label: "Shock the rule", key: "k", run: () => app.act("shock") },
        { icon: "sprout", label: "Reset the grid", key: "r", run: reset },
      ]),
      this.#bar("Switches", [
        { icon: "brain", label: "Controller", key: "c", ...this.#switching("controller") },
        {
          icon: "columns-2",
          label: "Twin with no controller",
          key: "t",
          ...this.#switching("twin"),
        },
        {
          icon: "grid-3x3",
          label: "Crisp cells",
          key: "v",
          run: toggleCrisp,
          isOn: () => pool.crisp,
        },
      ]),
    ];
  }

  /** @returns {Shortcut[]} */
  get shortcuts() {
    return [...this.#buttons.keys()].map((tool) => {
      const { key, label } = tool;
      return { label: key.toUpperCase(), help: label, keys: [key], run: () => this.#use(tool) };
    });
  }

  /** @param {Report} report */
  report({ settings }) {
    this.#settings = settings;
    for (const [{ isOn }, button] of this.#buttons) {
      if (isOn) setPressed(button, isOn());
    }
  }

  /** @param {string} label @param {Tool[]} tools */
  #bar(label, tools) {
    const buttons = tools.map((tool) => {
      const button = iconButton(tool.icon, tool.label, () => this.#use(tool));
      this.#buttons.set(tool, button);
      return button;
    });
    return bar(label, buttons);
  }

  /** @param {Tool} tool */
  #use(tool) {
    tool.run();
    this.#app.refresh();
  }

  /** @param {string} setting */
  #switching(setting) {
    const run = () => {
      // Noted at once, so that a second press need not wait for a report.
      this.#settings[setting] = !this.#settings[setting];
      this.#app.act("set", { [setting]: this.#settings[setting] });
    };
    return { run, isOn: () => this.#settings[setting] };
  }
}

/** @param {Brush} brush @param {string} tool */
function choosing(brush, tool) {
  const run = () => {
    brush.tool = tool;
  };
  return { run, isOn: () => brush.tool === tool };
}
