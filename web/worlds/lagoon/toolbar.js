// The lagoon's two groups of buttons: the species with their census, and the weather.

import { bar, el, iconButton, setPressed, setText, titled } from "../../ui/dom.js";
import { inLagoon } from "./hands.js";
import { portrait } from "./portraits.js";

/**
 * @import { App } from "../../app.js"
 * @import { Report } from "../../runtime/session.js"
 * @import { Icon } from "../../ui/dom.js"
 * @import { Shortcut } from "../../ui/keys.js"
 * @import { LagoonScene } from "./scene/scene.js"
 */

const HOLD_MILLISECONDS = 500;
const DRAG_PIXELS = 12;

/** @type {Record<string, {icon: Icon, key: string}>} */
const WEATHERS = {
  calm: { icon: "sun", key: "c" },
  rain: { icon: "cloud-rain", key: "r" },
  current: { icon: "wind", key: "u" },
  whirlpool: { icon: "tornado", key: "w" },
};

/** On a species' button a tap adds, a long press removes, and a drag places. */
export class SpeciesBar {
  #app;
  #scene;
  #scenery;
  /** @type {{name: string, label: string}[]} */
  #species;
  #buttons;

  /** @param {App} app @param {LagoonScene} scene @param {any} scenery */
  constructor(app, scene, scenery) {
    this.#app = app;
    this.#scene = scene;
    this.#scenery = scenery;
    this.#species = scenery.species;
    this.#buttons = this.#species.map(({ name, label }) => this.#button(name, label));
    this.element = bar("Creatures", this.#buttons, "species");
  }

  /** @returns {Shortcut[]} */
  get shortcuts() {
    return [
      {
        label: `1 to ${this.#species.length}`,
        help: "Add a creature. With Shift, remove one.",
        keys: this.#species.map((_, index) => `Digit${index + 1}`),
        run: (index, { shiftKey }) => {
          this.#app.act(shiftKey ? "remove" : "add", { species: this.#species[index].name });
        },
      },
    ];
  }

  /** @param {Report} report */
  report({ metrics }) {
    this.#species.forEach(({ name, label }, index) => {
      const count = metrics[`${name}_count`];
      setText(/** @type {Node} */ (this.#buttons[index].lastChild), String(count));
      this.#buttons[index].setAttribute("aria-label", `${label}: ${count}. Add one`);
    });
  }

  /** @param {string} species @param {string} label */
  #button(species, label) {
    const properties = {
      title: `${label}: tap to add, hold to remove, drag to place`,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#follow(event, button, species),
      // A click with no pointer behind it comes from the keyboard.
      onclick: (/** @type {MouseEvent} */ { detail }) => {
        if (detail === 0) this.#app.act("add", { species });
      },
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    };
    const button = el("button", properties, portrait(species), el("span"));
    return button;
  }

  /** @param {PointerEvent} down @param {HTMLElement} button @param {string} species */
  #follow(down, button, species) {
    if (down.button !== 0) return;
    const carried = el("div", { class: "carried" }, portrait(species));
    const listening = new AbortController();
    const finish = () => {
      clearTimeout(hold);
      listening.abort();
      carried.remove();
    };
    const hold = setTimeout(() => {
      finish();
      this.#app.act("remove", { species });
    }, HOLD_MILLISECONDS);
    /** @param {string} type @param {(event: PointerEvent) => void} listener */
    const on = (type, listener) => {
      const own = (/** @type {any} */ event) =>
        event.pointerId === down.pointerId && listener(event);
      button.addEventListener(type, own, { signal: listening.signal });
    };

    button.setPointerCapture(down.pointerId);
    on("pointercancel", finish);
    on("pointermove", ({ clientX, clientY }) => {
      carried.style.translate = `${clientX}px ${clientY}px`;
      if (Math.hypot(clientX - down.clientX, clientY - down.clientY) < DRAG_PIXELS) return;
      clearTimeout(hold);
      this.#app.shell.overlay.append(carried);
    });
    on("pointerup", ({ clientX, clientY }) => {
      if (!carried.isConnected) this.#app.act("add", { species });
      else this.#drop(species, clientX, clientY);
      finish();
    });
  }

  /** @param {string} species @param {number} pixelX @param {number} pixelY */
  async #drop(species, pixelX, pixelY) {
    // Let go over the controls, it is put back.
    if (document.elementFromPoint(pixelX, pixelY) !== this.#app.stage.canvas) return;
    const place = inLagoon(this.#scene.toWorld(pixelX, pixelY), this.#scenery);
    if (await this.#app.act("place", { species, ...place }))
      this.#scene.ripple(place.x, place.y, 1);
  }
}

export class WeatherBar {
  /** @type {string[]} */
  #weathers;
  #buttons;

  /** @param {App} app @param {any} scenery */
  constructor(app, scenery) {
    this.#weathers = scenery.weathers;
    /** @param {number} index */
    const choose = (index) => app.act("set", { weather: this.#weathers[index] });
    this.#buttons = this.#weathers.map((weather, index) => {
      return iconButton(WEATHERS[weather].icon, titled(weather), () => choose(index));
    });
    this.element = bar("Weather", this.#buttons);
    const keys = this.#weathers.map((weather) => WEATHERS[weather].key);
    const label = keys.join(" ").toUpperCase();
    /** @type {Shortcut[]} */
    this.shortcuts = [{ label, help: titled(this.#weathers.join(", ")), keys, run: choose }];
  }

  /** @param {Report} report */
  report({ settings }) {
    this.#buttons.forEach((button, index) => {
      setPressed(button, this.#weathers[index] === settings.weather);
    });
  }
}
