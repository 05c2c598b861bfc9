// Loads Pyodide with NumPy and pylagoon, and says which file is at fault when it cannot.

/**
 * @import { Manifest } from "./python.js"
 * @typedef {(stage: string, share: number) => void} Announce
 */

const VENDOR = new URL("../vendor/", import.meta.url);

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

/** @param {Manifest} manifest @param {Announce} announce */
async function loadRuntime({ runtime, runtime_files, lock }, announce) {
  await Promise.all(runtime_files.map((name) => checkServed(`${runtime}/${name}`)));
  const { loadPyodide } = await import(new URL(`${runtime}/pyodide.mjs`, VENDOR).href);
  const pyodide = await loadPyodide({ lockFileContents: lock });
  announce("Loading NumPy", 0.55);
  return pyodide;
}

/** @param {Manifest} manifest @param {Announce} announce */
export async function loadPython(manifest, announce) {
  announce("Loading Python", 0.15);
  const [pyodide, ...archives] = await Promise.all([
    loadRuntime(manifest, announce),
    ...manifest.archives.map(async (name) => (await fetchFile(name)).arrayBuffer()),
  ]);
  const extractDir = pyodide.pyimport("sysconfig").get_path("purelib");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide;
}
