// The page's URL: a world, a seed, settings by name, and two switches.

// Social sites add these to links. They are not misspelt settings.
const TRACKING = /^(utm_.*|fbclid|gclid|ref)$/;

/** @param {URLSearchParams} query */
export function readAddress(query) {
  const given = [...query].filter(([name]) => !TRACKING.test(name));
  const { world, fast, capture, ...values } = Object.fromEntries(given);
  return { world, values, fast: fast !== undefined, capture: capture !== undefined };
}

/** Make a reload start this run again. @param {string} world @param {object} values */
export function writeAddress(world, values) {
  const query = new URLSearchParams({ world, ...values });
  const switches = ["fast", "capture"].filter((name) =>
    new URLSearchParams(location.search).has(name),
  );
  history.replaceState(null, "", `?${[query, ...switches].join("&")}`);
}
