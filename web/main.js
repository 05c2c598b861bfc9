// The entry point. It needs nothing from vendor/, so it can explain a site that is not built.

import { showFailure, showStage } from "./runtime/boot.js";
import { Python } from "./runtime/python.js";

async function start() {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, which pylagoon needs to run Python.");
  }
  const manifest = await fetchManifest();
  // Python loads in its worker while the page loads Three.js and draws the first water.
  const python = new Python(manifest);
  python.on("stage", ({ stage, share }) => showStage(stage, share));
  const { App } = await importPage();
  const app = new App(python, manifest.worlds);
  await app.start();
  return app;
}

/** The one file that is never taken from the cache unasked. Every other URL names its content. */
async function fetchManifest() {
  const url = new URL("vendor/manifest.json", location.href);
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) {
    throw new Error("The site is not built: vendor/manifest.json is missing. Run `make play`.");
  }
  const manifest = await response.json();
  if (!import.meta.url.includes(manifest.page ?? "")) await leaveOldPage();
  return { ...manifest, folder: new URL("python/", url).href };
}

/** The cache gave an index.html from before the site was updated. A reload asks the server. */
function leaveOldPage() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (visit.type === "reload") throw new Error("The site is being updated. Try again in a minute.");
  location.reload();
  return new Promise(() => {});
}

async function importPage() {
  try {
    return await import("./app.js");
  } catch (cause) {
    const missing = performance
      .getEntriesByType("resource")
      .filter((entry) => /** @type {PerformanceResourceTiming} */ (entry).responseStatus >= 400)
      .map((entry) => entry.name);
    throw new Error(`A file of the site did not load: ${missing.join(", ") || cause}`);
  }
}

const started = start();
started.catch(showFailure);

/** What scripts, tests and films drive the page through. */
const pylagoon = {
  ready: started.then((app) => {
    Object.defineProperties(pylagoon, {
      app: { value: app },
      session: { value: app.session },
      view: { get: () => app.view },
    });
  }),
  /** @param {number} ticks */
  advance: async (ticks) => (await started).advance(ticks),
  /** @param {string} name @param {object} [args] */
  send: async (name, args) => (await started).session.send(name, args),
  metrics: async () => (await started).session.metrics(),
  digest: async () => (await started).session.digest(),
};
// The failure is on screen already. Whoever awaits `ready` still gets it.
pylagoon.ready.catch(() => {});
Object.assign(window, { pylagoon });
