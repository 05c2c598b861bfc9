// The menu: other worlds, starting again, and keeping or sharing the run.

import { el, icon, setText, titled } from "./dom.js";
import { chooseFile, saveMetrics, savePicture, saveRun } from "./files.js";
import { share } from "./share.js";

/**
 * @import { App } from "../app.js"
 * @import { Icon } from "./dom.js"
 */

/** A button for each world. @param {App} app */
export function worldButtons(app) {
  return app.worlds.map((world) => {
    const pressed = String(world === app.world);
    const visit = () => app.visit(world);
    return el("button", { "aria-pressed": pressed, onclick: visit }, titled(world));
  });
}

/** @param {App} app */
export function menu(app) {
  const worlds = el("div", { class: "worlds" });
  const newLabel = el("span");
  const seed = el("p", { class: "quiet" });
  /** @type {[Icon, Node | string, () => void][]} */
  const actions = [
    ["rotate-ccw", "Start over", () => app.startOver()],
    ["dices", newLabel, () => app.startNew()],
    ["history", "Rewind", () => app.shell.rewind.open()],
    ["link", "Share a link", () => share(app)],
    ["download", "Save the run", () => saveRun(app)],
    ["folder-open", "Open a file", () => chooseFile(app)],
    ["sheet", "Metrics as CSV", () => saveMetrics(app)],
    ["camera", "Picture as PNG", () => savePicture(app)],
    ["terminal", "Python console", () => app.shell.console.open()],
    ["eye-off", "Hide the controls", () => app.shell.toggleControls()],
  ];
  const buttons = actions.map(([name, label, onclick]) => {
    return el("button", { onclick }, icon(name), label);
  });
  const element = el(
    "div",
    { id: "menu", class: "menu glass", popover: true },
    ...[worlds, el("div", { class: "actions" }, ...buttons), seed],
  );
  // Before the button acts, so that the focus which the menu hands back is not taken from it.
  element.addEventListener("click", () => element.hidePopover(), { capture: true });
  element.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    worlds.replaceChildren(...worldButtons(app));
    setText(newLabel, `New ${app.world}`);
    setText(seed, `Seed ${app.session.description?.seed}`);
  });
  return element;
}
