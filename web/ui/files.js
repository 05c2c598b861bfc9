// Files that leave the page, and files that are opened in it.

import { el } from "./dom.js";

/** @import { App } from "../app.js" */

const DOWNLOAD_MILLISECONDS = 60000;

/** @param {App} app */
export async function saveRun(app) {
  const { file, status } = await app.session.python.ask("save", [true]);
  download(app, file, status.tick, "npz");
}

/** @param {App} app */
export async function saveMetrics(app) {
  const { file, status } = await app.session.python.ask("csv");
  download(app, file, status.tick, "csv");
}

/** @param {App} app */
export async function savePicture(app) {
  download(app, await app.photograph(), app.session.status.tick, "png");
}

/** @param {App} app @param {Blob} file @param {number} tick @param {string} ending */
function download(app, file, tick, ending) {
  const name = `${app.world}-seed${app.session.description?.seed}-tick${tick}.${ending}`;
  // A file without a type may be sniffed, and renamed to .zip or .txt.
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** @param {App} app */
export function chooseFile(app) {
  const input = el("input", { type: "file", onchange: () => openFile(app, input.files?.[0]) });
  input.click();
}

/** @param {App} app */
export function acceptDrops(app) {
  /** @param {DragEvent} event @param {boolean} isOver */
  const take = (event, isOver) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", isOver);
  };
  addEventListener("dragover", (event) => take(event, true));
  addEventListener("dragleave", (event) => take(event, false));
  addEventListener("drop", (event) => {
    take(event, false);
    openFile(app, event.dataTransfer?.files[0]);
  });
}

/** A run, a policy or a wheel. @param {App} app @param {File} [file] */
async function openFile(app, file) {
  if (!file) return;
  if (file.name.endsWith(".whl")) return app.shell.console.offerWheel(file);
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    return app.shell.notify(`${file.name} cannot be read. Is it a folder?`, 12);
  }
  await app.begin(app.session.openFile(file));
}
