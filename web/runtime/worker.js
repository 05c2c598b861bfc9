// The web worker: it starts Pyodide, then passes requests to pylagoon/worker.py.

/** @import { Manifest, Request } from "./python.js" */

const VENDOR = new URL("../vendor/", import.meta.url);

/** @param {string} stage @param {number} share */
const announce = (stage, share) => postMessage({ stage, share });

/** @param {string} path @param {RequestInit} [options] */
async function fetchFile(path, options) {
  const response = await fetch(new URL(path, VENDOR), options).catch(() => null);
  if (!response?.ok) {
    const reason = response ? `the server answered ${response.status}` : "the request failed";
    throw new Error(`vendor/${path} did not load: ${reason}.`);
  }
  return response;
}

/** Pyodide hangs on a missing or mislabelled file, so look first. @param {string} path */
async function checkServed(path) {
  const type = (await fetchFile(path, { method: "HEAD" })).headers.get("Content-Type") ?? "";
  const wanted = { wasm: "application/wasm", mjs: "javascript" }[path.split(".").pop() ?? ""];
  if (wanted && !type.includes(wanted)) {
    throw new Error(`The server sends vendor/${path} as ${type}. It must be sent as ${wanted}.`);
  }
}

/** @param {Manifest} manifest */
async function loadRuntime({ runtime, runtime_files, lock }) {
  await Promise.all(runtime_files.map((name) => checkServed(`${runtime}/${name}`)));
  const { loadPyodide } = await import(new URL(`${runtime}/pyodide.mjs`, VENDOR).href);
  const pyodide = await loadPyodide({ lockFileContents: lock });
  announce("Loading NumPy", 0.55);
  return pyodide;
}

/** @param {Manifest} manifest */
async function boot(manifest) {
  announce("Loading Python", 0.15);
  const [pyodide, ...archives] = await Promise.all([
    loadRuntime(manifest),
    ...manifest.archives.map(async (name) => (await fetchFile(name)).arrayBuffer()),
  ]);
  const extractDir = pyodide.pyimport("sysconfig").get_path("purelib");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  announce("Starting the world", 0.8);
  const worker = pyodide.pyimport("pylagoon.worker");
  return { handle: worker.handle, frame: worker.frame };
}

/** @param {Awaited<ReturnType<typeof boot>>} python @param {Request} request */
function answer(python, { id, name, args, wantsFrame }) {
  const json = python.handle(name, args);
  if (!wantsFrame) return postMessage({ id, json });
  const bytes = python.frame();
  const frame = bytes.toJs().buffer;
  bytes.destroy();
  postMessage({ id, json, frame }, { transfer: [frame] });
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
