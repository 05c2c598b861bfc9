// The controls around the picture, the same for every world.

import { Console } from "./console.js";
import { el, iconButton, relabel, setPressed, setText } from "./dom.js";
import { acceptDrops } from "./files.js";
import { listenForKeys } from "./keys.js";
import { menu, worldButtons } from "./menu.js";
import { Panel } from "./panel.js";
import { Rescue } from "./rescue.js";
import { ReplayBar, RewindBar } from "./timebars.js";
import { Transport } from "./transport.js";

/**
 * @import { App } from "../app.js"
 * @import { Report } from "../runtime/session.js"
 * @import { Shortcut } from "./keys.js"
 * @import { Tab } from "./panel.js"
 *
 * @typedef {object} Furnishing What a world puts in the shell.
 * @property {{title: string, text: string, action: string}} introduction
 * @property {[string, string][]} [gestures] For the help: what to do, and what it does.
 * @property {Shortcut[]} [shortcuts]
 * @property {Listeners} [listeners] For events on the picture.
 * @property {HTMLElement[]} [overlay] What lies on the picture.
 * @property {HTMLElement[]} [bars] Groups of buttons for the dock.
 * @property {Tab[]} [tabs]
 *
 * @typedef {{[Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => void}}
 *   Listeners
 */

export class Shell {
  /** For labels and markers that lie on the picture. */
  overlay = el("div", { class: "overlay" });
  #app;
  /** @type {Furnishing | null} */
  #furnishing = null;
  #listening = new AbortController();
  #transport;
  #replay;
  #headline = el("strong");
  #subline = el("span");
  #badge = el("button", { class: "badge", onclick: () => this.panel.toggle() });
  #panelButton = iconButton("chart-line", "Learning panel", () => this.panel.toggle());
  #soundButton = iconButton("volume-x", "Turn sound on", () => this.#toggleSound());
  #bars = el("div", { class: "bars" });
  #notice = el("p", { class: "notice glass", role: "status" });
  #noticeTimer = 0;
  #introduction = el("section", { class: "introduction glass", hidden: true });
  #help = el("dialog", { class: "help glass", "aria-label": "Help", closedby: "any" });
  #worlds = el("nav", { class: "worlds bar glass", "aria-label": "Worlds" });
  #controls;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.panel = new Panel(() => app.fit());
    this.console = new Console(app);
    this.rescue = new Rescue(app);
    this.rewind = new RewindBar(app);
    this.#replay = new ReplayBar(app);
    this.#transport = new Transport(app, menu(app));
    this.#badge.append(this.#headline, this.#subline);
    const helpButton = iconButton("circle-question-mark", "Help", () => this.#toggleHelp());
    const tools = [this.#panelButton, this.#soundButton, helpButton];
    const timeBars = [this.rewind.element, this.#replay.element, this.#transport.element];
    this.#controls = el(
      "div",
      { class: "controls", hidden: true },
      el("div", { class: "masthead glass" }, el("h1", {}, "pylagoon"), this.#badge),
      el("div", { class: "tools bar glass" }, ...tools),
      this.#worlds,
      this.#introduction,
      el("div", { class: "dock" }, this.#bars, ...timeBars),
      this.panel.element,
    );
    const show = iconButton("eye", "Show the controls", () => this.toggleControls());
    show.classList.add("show-controls", "glass");
    app.stage.canvas.after(this.overlay, this.#controls, show, this.#notice, this.#help);
    this.#help.after(this.rescue.element);
    app.session.python.on("notice", (message) => this.notify(message, 12));
    acceptDrops(app);
    app.stage.canvas.addEventListener("pointerdown", () => this.#dismissIntroduction());
    listenForKeys(() => (this.#controls.hidden ? [] : this.#shortcuts()));
  }

  /** It replaces the last furnishing. @param {Furnishing} furnishing */
  furnish(furnishing) {
    const { listeners = {}, overlay = [], bars = [], tabs = [] } = furnishing;
    this.#furnishing = furnishing;
    this.clearPicture();
    this.overlay.append(...overlay);
    const options = { signal: this.#listening.signal };
    for (const [type, listener] of Object.entries(listeners)) {
      this.#app.stage.canvas.addEventListener(
        type,
        /** @type {EventListener} */ (listener),
        options,
      );
    }
    // The time bars stay in place, since one may be held while its run is replaced.
    this.#bars.replaceChildren(...bars);
    this.#worlds.replaceChildren(...worldButtons(this.#app));
    this.panel.fill(tabs);
    this.#transport.update();
  }

  /** Take a world's listeners, overlay and cursor off the picture. */
  clearPicture() {
    this.#listening.abort();
    this.#listening = new AbortController();
    this.overlay.replaceChildren();
    this.#app.stage.canvas.style.cursor = "";
  }

  /** Show the controls, and on a first visit the introduction. */
  reveal() {
    this.#controls.hidden = false;
    this.#introduction.hidden = true;
    if (!this.#furnishing || this.#app.capture || storage()?.getItem(this.#visitKey)) return;
    const { title, text, action } = this.#furnishing.introduction;
    const begin = el("button", { class: "primary", onclick: () => this.#dismissIntroduction() });
    begin.append(action);
    this.#introduction.replaceChildren(el("h2", {}, title), el("p", {}, text), begin);
    this.#introduction.hidden = false;
  }

  /** The world's one figure. @param {string} headline @param {string} subline */
  setBadge(headline, subline, isGood = false) {
    setText(this.#headline, headline);
    setText(this.#subline, subline);
    this.#badge.classList.toggle("good", isGood);
  }

  /** Say something for a few seconds. @param {string} message */
  notify(message, seconds = 4) {
    this.#notice.textContent = message;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => this.#notice.replaceChildren(), 1000 * seconds);
  }

  /** @param {Report} report */
  async report(report) {
    setPressed(this.#panelButton, this.panel.isOpen && !this.panel.hasGuest);
    await this.panel.report(report, this.#app.session);
  }

  get #visitKey() {
    return `pylagoon.visited.${this.#app.world}`;
  }

  #dismissIntroduction() {
    if (this.#introduction.hidden) return;
    this.#introduction.hidden = true;
    storage()?.setItem(this.#visitKey, "yes");
  }

  /** @returns {Shortcut[]} */
  #shortcuts() {
    const transport = this.#transport;
    return [
      ...(this.#furnishing?.shortcuts ?? []),
      { label: "Space", help: "Pause", keys: [" "], run: () => transport.togglePause() },
      { label: ".", help: "Single step", keys: ["."], run: () => transport.step(), repeats: true },
      { label: "X", help: "Change speed", keys: ["x"], run: () => transport.nextSpeed() },
      { label: "L", help: "Learning panel", keys: ["l"], run: () => this.panel.toggle() },
      { label: "Z", help: "Rewind", keys: ["z"], run: () => this.rewind.open() },
      { label: "`", help: "Python console", keys: ["`"], run: () => this.console.open() },
      { label: "S", help: "Sound", keys: ["s"], run: () => this.#toggleSound() },
      { label: "H", help: "Hide the controls", keys: ["h"], run: () => this.toggleControls() },
      { label: "?", help: "This help", keys: ["?"], run: () => this.#toggleHelp() },
    ];
  }

  toggleControls() {
    document.body.classList.toggle("bare");
    this.#app.fit();
  }

  #toggleSound() {
    const { sound } = this.#app;
    sound.toggle();
    if (sound.on) relabel(this.#soundButton, "volume-2", "Turn sound off");
    else relabel(this.#soundButton, "volume-x", "Turn sound on");
  }

  #toggleHelp() {
    if (this.#help.open) return this.#help.close();
    const gestures = this.#furnishing?.gestures ?? [];
    const touch = gestures.flatMap(([how, what]) => [el("dt", {}, how), el("dd", {}, what)]);
    const keys = this.#shortcuts().flatMap(({ label, help }) => {
      return [el("dt", {}, el("kbd", {}, label)), el("dd", {}, help)];
    });
    this.#help.replaceChildren(
      iconButton("x", "Close the help", () => this.#help.close()),
      el("section", {}, el("h2", {}, "Touch"), el("dl", {}, ...touch)),
      el("section", {}, el("h2", {}, "Keys"), el("dl", {}, ...keys)),
    );
    this.#help.showModal();
  }
}

/** Merely naming localStorage throws where a browser blocks it, as in some iframes. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
