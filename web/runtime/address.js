// The page's URL: a world, a seed, settings by name, two switches, and a shared run after the #.

// Social sites add these to links. They are not misspelt settings.
const TRACKING = /^(utm_.*|fbclid|gclid|ref)$/;

/** Switches work after the # too, where they land when typed at the end of a link. */
function parameters() {
  return new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
}

export function readAddress() {
  const given = [...new URLSearchParams(location.search)].filter(([name]) => !TRACKING.test(name));
  const { world, fast: _fast, capture: _capture, ...values } = Object.fromEntries(given);
  const all = parameters();
  const link = all.has("run") ? location.href : null;
  return { world, values, link, fast: all.has("fast"), capture: all.has("capture") };
}

/** Make a reload start this run again. @param {string} world @param {object} values */
export function writeAddress(world, values) {
  const query = new URLSearchParams({ world, ...values });
  const switches = ["fast", "capture"].filter((name) => parameters().has(name));
  history.replaceState(null, "", `${location.pathname}?${[query, ...switches].join("&")}`);
}
