// Evaluated in a page of the site by tools/browser.py: runs Python in a worker of its own.
async ({ site, source }) => {
  const manifest = await (await fetch(`${site}vendor/manifest.json`)).json();
  manifest.folder = `${site}vendor/python/`;
  const code = `
    import { loadPython } from "${new URL(`${manifest.page ?? "."}/runtime/pyodide.js`, site)}";
    onmessage = async ({ data: { manifest, source } }) => {
      try {
        postMessage({ json: (await loadPython(manifest, () => {})).runPython(source) });
      } catch (error) {
        postMessage({ failure: String(error.message) });
      }
    };`;
  const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module" });
  worker.postMessage({ manifest, source });
  const { data } = await new Promise((resolve) => worker.addEventListener("message", resolve));
  if (data.failure) throw new Error(data.failure);
  return data.json;
};
