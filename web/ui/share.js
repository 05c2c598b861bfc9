// The dialog that gives a link to the run or, where none can replay it, offers the file.

import { Refusal } from "../runtime/python.js";
import { el, iconButton } from "./dom.js";
import { saveRun } from "./files.js";
import { timeAt } from "./timebars.js";

/** @import { App } from "../app.js" */

// Many chat and mail programs cut a link that is longer.
const SAFE_CHARACTERS = 2000;

/** @param {App} app */
export async function share(app) {
  const dialog = el("dialog", { class: "sheet glass", "aria-label": "Share", closedby: "any" });
  const save = el("button", { class: "outline", onclick: () => saveRun(app) }, "Save the run");
  dialog.append(iconButton("x", "Close", () => dialog.close()));
  try {
    const site = location.origin + location.pathname;
    const { result: link, status } = await app.session.python.ask("link", [site]);
    const length = timeAt(app, status.tick);
    dialog.append(el("h2", {}, "Share this run"), ...offer(link, length, save));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    save.className = "primary";
    const buttons = el("div", { class: "buttons" }, save);
    dialog.append(el("h2", {}, "No link for this run"), el("p", {}, error.message), buttons);
  }
  dialog.addEventListener("close", () => dialog.remove());
  app.stage.canvas.after(dialog);
  dialog.showModal();
}

/** @param {string} link @param {string} length @param {HTMLElement} save */
function offer(link, length, save) {
  const field = el("input", { value: link, readonly: true, "aria-label": "Link" });
  field.addEventListener("focus", () => field.select());
  const copy = el("button", { class: "primary", autofocus: true }, "Copy the link");
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      // Frames and plain HTTP may have no clipboard.
      field.select();
      copy.textContent = "Copy it by hand";
    }
  });
  const size = `It has ${link.length.toLocaleString("en")} characters`;
  const caution = `${size}, and some apps cut long links. A file always arrives whole.`;
  return [
    el("p", {}, `The link plays this run again, all ${length} of it, with everything you did.`),
    field,
    ...(link.length > SAFE_CHARACTERS ? [el("p", { class: "quiet" }, caution)] : []),
    el("div", { class: "buttons" }, copy, save),
  ];
}
