// One ray's mind: what it senses, what each sense adds to its turn and speed, and its score.

import { el, figure, setText } from "../../ui/dom.js";
import { Table } from "../../ui/table.js";
import { heading } from "../../ui/text.js";
import { colourOf } from "./portraits.js";

/**
 * @import { App } from "../../app.js"
 * @import { Report } from "../../runtime/session.js"
 * @import { LagoonScene } from "./scene/scene.js"
 */

export const INSPECT = "Inspect";
const FULL_PUSH = 3;

/** @type {Record<string, string>} */
const TERMS = { eaten: "Plankton", stung: "Stings", effort: "Effort", edge: "Edge" };

export class Inspector {
  #app;
  #scene;
  #scenery;
  #name = el("h2");
  #turn = new Table(["Turn (+ is left)", "Senses", "Adds"]);
  #speed = new Table(["Speed (+ is faster)", "Senses", "Adds"]);
  #score = new Table(["Term", "Score"]);
  #findings = el(
    "div",
    { class: "stack" },
    ...[this.#turn.element, this.#speed.element],
    heading("Its score", "The mean over its species' last generation of imagined swims."),
    this.#score.element,
  );

  /** @param {App} app @param {LagoonScene} scene @param {any} scenery */
  constructor(app, scene, scenery) {
    this.#app = app;
    this.#scene = scene;
    this.#scenery = scenery;
    const next = el("button", { class: "outline", onclick: () => this.#selectNext() }, "Next ray");
    const hint = "Touch a ray to select it. The marks around it show where it smells and looks.";
    this.element = el(
      "div",
      { class: "stack" },
      el("div", { class: "spread" }, this.#name, next),
      el("p", { class: "quiet" }, hint),
      this.#findings,
    );
  }

  get #isInFront() {
    const { panel } = this.#app.shell;
    return panel.isOpen && panel.tab === INSPECT;
  }

  /**
   * Remember the ray that was touched. Says whether that is all the touch should do: a ray that is
   * being studied should not take fright.
   * @param {number} id
   */
  select(id) {
    if (!this.#rays().includes(id)) return false;
    this.#app.session.focus = id;
    this.#app.refresh();
    return this.#isInFront;
  }

  /** Keep the marks on the water in step with the panel. @param {Report} report */
  follow({ details: { ray } }) {
    const inspected = this.#isInFront && ray ? { id: ray.id, probes: ray.probes } : null;
    const changed = JSON.stringify(inspected) !== JSON.stringify(this.#scene.inspected);
    this.#scene.inspected = inspected;
    if (changed && !this.#app.session.running) this.#app.refresh();
    if (this.#isInFront && !ray) this.#selectNext();
  }

  /** @param {Report} report */
  report({ details: { ray } }) {
    this.#findings.hidden = !ray;
    if (!ray) return setText(this.#name, "No ray");
    const { name, label } = this.#scenery.species[ray.species];
    const colour = colourOf(name);
    /** @param {number} value @param {number} full */
    const meter = (value, full) => ({ text: figure(value), share: value / full, colour });
    /** @param {string} drives */
    const rows = (drives) => {
      const senses = /** @type {any[]} */ (ray.senses).filter((sense) => sense.drives === drives);
      return senses.map(({ label, help, value, push }) => {
        return { label, help, cells: [figure(value), meter(push, FULL_PUSH)] };
      });
    };
    setText(this.#name, `${label} ${ray.id}`);
    this.#turn.show(rows("turn"));
    this.#speed.show(rows("speed"));
    this.#speed.element.hidden = rows("speed").length === 0;
    const terms = /** @type {[string, number][]} */ (Object.entries(ray.terms));
    const largest = Math.max(...terms.map(([, value]) => Math.abs(value)), 1e-9);
    this.#score.show(
      terms.map(([term, value]) => ({ label: TERMS[term], cells: [meter(value, largest)] })),
    );
  }

  /** The ids of the rays, in order. @returns {number[]} */
  #rays() {
    const { frame } = this.#app.session;
    if (!frame) return [];
    const { species } = this.#scenery;
    const ids = [...frame.id].filter((id, slot) => id > 0 && species[frame.species[slot]].is_ray);
    return ids.sort((first, second) => first - second);
  }

  #selectNext() {
    const rays = this.#rays();
    const next = rays.find((id) => id > (this.#app.session.focus ?? 0)) ?? rays[0];
    if (next) this.select(next);
  }
}
