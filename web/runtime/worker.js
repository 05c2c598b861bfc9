// The web worker: it starts Pyodide, then passes requests to pylagoon/worker.py.

import { loadPython } from "./pyodide.js";

/** @import { Manifest, Request } from "./python.js" */

/** @param {string} stage @param {number} share */
const announce = (stage, share) => postMessage({ stage, share });

/** @param {Manifest} manifest */
async function boot(manifest) {
  const pyodide = await loadPython(manifest, announce);
  announce("Starting the world", 0.8);
  const worker = pyodide.pyimport("pylagoon.worker");
  return { handle: worker.handle, frame: worker.frame };
}

/** @param {Awaited<ReturnType<typeof boot>>} python @param {Request} request */
function answer(python, { id, name, args, wantsFrame }) {
  const { result, refusal } = JSON.parse(python.handle(name, args));
  if (refusal || !wantsFrame) return postMessage({ id, result, refusal });
  const bytes = python.frame();
  const frame = bytes.toJs().buffer;
  bytes.destroy();
  postMessage({ id, result, frame }, { transfer: [frame] });
}

/** @type {ReturnType<typeof boot>} */
let booted;

addEventListener("message", async ({ data }) => {
  try {
    if (data.manifest) booted = boot(data.manifest);
    const python = await booted;
    if (!data.manifest) answer(python, data);
  } catch (caught) {
    const error = /** @type {Error & {type?: string}} */ (caught);
    // Pyodide gives a Python exception its class as `type`, and its traceback as the message.
    if (!error.type) postMessage({ failure: error.message ?? String(error) });
    else postMessage({ failure: `Python stopped with ${error.type}.`, detail: error.message });
  }
});
