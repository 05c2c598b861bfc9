// Loads Pyodide and packages from the site's lock, and says which file is at fault when it cannot.

/**
 * @import { Manifest } from "./python.js"
 * @typedef {(stage: string, share: number) => void} Announce
 */

/** @param {string} url @param {RequestInit} options */
async function fetchFile(url, options) {
  const response = await fetch(url, options).catch(() => null);
  if (response?.ok) return response;
  // A fetch that checks a hash fails without a status.
  const plain = response ?? (await fetch(url, { method: "HEAD" }).catch(() => null));
  let reason = plain ? `the server answered ${plain.status}` : "the request failed";
  if (plain?.ok) reason = "it was cut short or changed on the way";
  throw new Error(`${new URL(url).pathname} did not load: ${reason}.`);
}

/** Pyodide hangs on a missing or mislabelled file, so look as well. @param {string} url */
async function checkServed(url) {
  const type = (await fetchFile(url, { method: "HEAD" })).headers.get("Content-Type") ?? "";
  const wanted = { wasm: "application/wasm", mjs: "javascript" }[url.split(".").pop() ?? ""];
  if (wanted && !type.includes(wanted)) {
    const path = new URL(url).pathname;
    throw new Error(`The server sends ${path} as ${type}. It must be sent as ${wanted}.`);
  }
}

/** @param {Manifest} manifest */
async function loadRuntime({ folder, runtime, runtime_files, stdlib, lock }) {
  const importing = import(`${folder}${runtime}/pyodide.mjs`);
  // The checks name the cause better, so they speak first.
  importing.catch(() => {});
  const files = [...runtime_files.map((name) => `${runtime}/${name}`), stdlib];
  await Promise.all(files.map((file) => checkServed(folder + file)));
  const { loadPyodide } = await importing;
  const stdLibURL = folder + stdlib;
  return loadPyodide({ lockFileContents: lock, packageBaseUrl: folder, stdLibURL });
}

/** Resolves when the file at `url` has come, whoever asked for it. @param {string} url */
function downloadOf(url) {
  return new Promise((resolve) => {
    const observer = new PerformanceObserver((list) => {
      const entries = /** @type {PerformanceResourceTiming[]} */ (list.getEntriesByName(url));
      if (entries.some((entry) => entry.encodedBodySize > 0)) resolve(observer.disconnect());
    });
    observer.observe({ type: "resource" });
  });
}

/** A package and those that it depends on. @param {Manifest} manifest @param {string} name */
export function fetchWheels({ folder, lock }, name) {
  return Promise.all(
    [name, ...lock.packages[name].depends].map(async (each) => {
      const { file_name, sha256 } = lock.packages[each];
      const bytes = sha256.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
      const options = { integrity: `sha256-${btoa(bytes)}`, cache: "force-cache" };
      const response = await fetchFile(folder + file_name, /** @type {RequestInit} */ (options));
      return response.arrayBuffer();
    }),
  );
}

/**
 * Unlike Pyodide's `loadPackage`, this leaves each compiled module until it is imported.
 * @param {any} pyodide @param {ArrayBuffer[]} wheels
 */
export function install(pyodide, wheels) {
  const extractDir = pyodide.pyimport("site").getsitepackages().get(0);
  for (const wheel of wheels) pyodide.unpackArchive(wheel, "zip", { extractDir });
  // importlib's `invalidate_caches` would import half of what is left for the console.
  pyodide.pyimport("sys").path_importer_cache.clear();
}

/** @param {Manifest} manifest @param {Announce} announce */
export async function loadPython(manifest, announce) {
  announce("Loading Python", 0.15);
  const runtime = loadRuntime(manifest).finally(() => announce("Loading NumPy", 0.55));
  // The wheels wait their turn on the line, and then arrive while Python is starting.
  await Promise.race([runtime, downloadOf(manifest.folder + manifest.stdlib)]);
  const [pyodide, wheels] = await Promise.all([runtime, fetchWheels(manifest, "pylagoon")]);
  install(pyodide, wheels);
  return pyodide;
}
