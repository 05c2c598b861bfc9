// The web worker: it starts Pyodide, then passes requests to pylagoon/worker.py, one at a time.

import { fetchWheels, install, loadPython } from "./pyodide.js";

/** @import { Manifest, Request } from "./python.js" */

// Python reads a request's file here, piece by piece, so a huge one costs nothing to refuse.
const GIVEN = "/given";
const MOST_PRINTED = 20000;

/** @type {any} */
let pyodide;
/** @type {any} */
let worker;
/** The pieces of the file that Python is writing. @type {BlobPart[]} */
const pieces = [];
let printed = "";
/** Fetches what only the console needs, the first time. */
let prepareConsole = async () => {};

/** @param {string} stage @param {number} share */
const announce = (stage, share) => postMessage({ stage, share });

/** @param {Manifest} manifest */
async function boot(manifest) {
  pyodide = await loadPython(manifest, announce);
  announce("Starting the world", 0.8);
  prepareConsole = async () => {
    install(pyodide, await fetchWheels(manifest, "console"));
    prepareConsole = async () => {};
  };
  pyodide.FS.mkdir(GIVEN);
  const decoder = new TextDecoder();
  /** @param {Uint8Array} bytes */
  const write = (bytes) => {
    printed = (printed + decoder.decode(bytes, { stream: true })).slice(-MOST_PRINTED);
    return bytes.length;
  };
  pyodide.setStdout({ write, isatty: true });
  pyodide.setStderr({ write });
  const module = pyodide.pyimport("pylagoon.worker");
  worker = { handle: module.handle, execute: module.execute, frame: module.frame };
  module.connect(
    (/** @type {any} */ bytes) => pieces.push(bytes.toJs()),
    (/** @type {string} */ notice) => postMessage({ notice }),
  );
}

/** @param {Request} request @returns {Promise<string>} */
async function call({ name, args, file }) {
  const { FS } = pyodide;
  FS.mount(FS.filesystems.WORKERFS, { files: file ? [file] : [] }, GIVEN);
  try {
    if (name !== "execute") return worker.handle(name, args);
    // A console without its libraries is still of use.
    await prepareConsole().catch((error) => postMessage({ notice: error.message }));
    return await worker.execute(...JSON.parse(args));
  } finally {
    FS.unmount(GIVEN);
  }
}

/** @param {Request} request */
async function answer(request) {
  const answered = { id: request.id, ...JSON.parse(await call(request)), printed };
  printed = "";
  if (pieces.length) answered.file = new Blob(pieces.splice(0));
  if (answered.refusal || !request.wantsFrame) return postMessage(answered);
  const bytes = worker.frame();
  answered.frame = bytes.toJs().buffer;
  bytes.destroy();
  postMessage(answered, { transfer: [answered.frame] });
}

/** @param {Error & {type?: string}} error @param {number} [id] */
function fail(error, id) {
  pieces.length = 0;
  // Pyodide gives a Python exception its class as `type`, and its traceback as the message.
  if (!error.type) postMessage({ id, failure: error.message ?? String(error) });
  else postMessage({ id, failure: `Python stopped with ${error.type}.`, traceback: error.message });
}

let turn = Promise.resolve();

addEventListener("message", ({ data }) => {
  const work = () => (data.manifest ? boot(data.manifest) : answer(data));
  turn = turn.then(work).catch((error) => fail(error, data.id));
});
