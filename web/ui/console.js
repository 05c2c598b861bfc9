// The Python console: code goes to pylagoon/console.py, and what it prints comes back.

import { pathOf } from "../runtime/python.js";
import { el } from "./dom.js";
import { chooseFile } from "./files.js";

/** @import { App } from "../app.js" */

const MOST_ENTRIES = 200;
const GUIDE = "run is the live run, and np is NumPy. Pick an example, or write your own.";
const CHANGED = "Code has changed this run, so a link cannot replay it.";

export class Console {
  #app;
  #examples = el("div", { class: "examples", role: "group", "aria-label": "Examples" });
  #output = el("div", { class: "output", role: "log", tabindex: 0, "aria-label": "Output" });
  #input = el("textarea", {
    "aria-label": "Python code",
    placeholder: "run.metrics()",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event),
  });
  #runButton = el("button", { class: "primary", onclick: () => this.#run() }, "Run");
  #stopButton = el("button", { class: "outline", hidden: true }, "Stop and go back");
  #note = el("p", { class: "quiet" }, "Shift+Enter runs");
  #element;
  /** The world whose examples are shown. */
  #world = "";
  /** @type {File | undefined} */
  #wheel;
  #mayBeAtFault = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const buttons = el("div", { class: "spread" }, this.#note, this.#stopButton, this.#runButton);
    const parts = [this.#examples, this.#output, this.#input, buttons];
    this.#element = el("div", { class: "console" }, ...parts);
    this.#output.append(el("p", { class: "quiet" }, GUIDE));
    this.#stopButton.addEventListener("click", () => app.shell.rescue.restart());
    app.session.python.on("print", (text) => this.#print(text));
    app.session.addEventListener("begin", () => this.#element.isConnected && this.#listExamples());
  }

  open() {
    this.#app.shell.panel.host("Python", this.#element);
    this.#input.focus();
    this.#listExamples();
  }

  /** Opening a file never runs code, so the visitor presses Run. @param {File} wheel */
  offerWheel(wheel) {
    this.#wheel = wheel;
    const place = JSON.stringify(`emfs:${pathOf(wheel)}`);
    this.#input.value = `import micropip\nawait micropip.install(${place})`;
    this.open();
  }

  /**
   * Show an error of the world's as the code's own, once, if code has changed the run.
   * @param {string} traceback
   */
  takeBlame(traceback) {
    if (!this.#mayBeAtFault) return false;
    this.#mayBeAtFault = false;
    this.#print(traceback);
    this.open();
    return true;
  }

  /** Each world has an examples.py, in cells that begin with `# %% Title`. */
  async #listExamples() {
    const world = this.#app.session.description?.world ?? "";
    if (world === this.#world) return;
    this.#world = world;
    const response = await fetch(new URL(`../worlds/${world}/examples.py`, import.meta.url));
    const cells = response.ok ? (await response.text()).split("# %% ").slice(1) : [];
    const buttons = cells.map((cell) => {
      const [title, ...lines] = cell.trim().split(/\r?\n/);
      const choose = () => {
        this.#input.value = lines.join("\n");
        this.#run();
      };
      return el("button", { onclick: choose }, title);
    });
    const wheel = el("button", { onclick: () => chooseFile(this.#app) }, "Install a wheel");
    this.#examples.replaceChildren(...buttons, wheel);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape") this.#input.blur();
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.#run();
  }

  async #run() {
    const { session, timeline } = this.#app;
    const source = this.#input.value;
    if (!source.trim() || this.#runButton.hidden) return;
    const wasChanged = session.status.changedByCode;
    this.#add(el("pre", { class: "echo" }, source));
    this.#setBusy(true);
    try {
      await timeline.keep();
      this.#stopButton.disabled = false;
      this.#mayBeAtFault = true;
      await session.execute(source, this.#wheel);
      await this.#app.show();
    } finally {
      this.#setBusy(false);
    }
    this.#mayBeAtFault = session.status.changedByCode;
    if (this.#mayBeAtFault && !wasChanged) this.#add(el("p", { class: "quiet" }, CHANGED));
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#runButton.hidden = isBusy;
    this.#stopButton.hidden = !isBusy;
    this.#stopButton.disabled = true; // until there is a snapshot to go back to
  }

  /** @param {string} text */
  #print(text) {
    this.#add(el("pre", {}, text));
  }

  /** @param {HTMLElement} entry */
  #add(entry) {
    this.#output.append(entry);
    if (this.#output.childElementCount > MOST_ENTRIES) this.#output.firstChild?.remove();
    this.#output.scrollTop = this.#output.scrollHeight;
  }
}
