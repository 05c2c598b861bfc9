// Keyboard shortcuts. Each one is declared with the line that the help shows for it.

/**
 * @typedef {object} Shortcut
 * @property {string} label The keys, as the help shows them.
 * @property {string} help
 * @property {string[]} keys Values of `KeyboardEvent.key` in lower case, or of `code`.
 * @property {(index: number, event: KeyboardEvent) => void} run Gets the index of the key.
 * @property {boolean} [repeats] Whether holding the key runs it again.
 */

/** @param {() => Shortcut[]} shortcuts */
export function listenForKeys(shortcuts) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    for (const { keys, run, repeats } of shortcuts()) {
      const index = keys.findIndex((key) => key === event.key.toLowerCase() || key === event.code);
      if (index < 0) continue;
      event.preventDefault();
      if (repeats || !event.repeat) run(index, event);
      return;
    }
  });
  // After a click, Space should pause and not press that button again.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0) /** @type {Element} */ (target).closest("button")?.blur();
  });
}

/** @param {KeyboardEvent} event */
function belongsToControl({ key, target }) {
  const element = /** @type {Element} */ (target);
  if (document.querySelector("dialog[open]")) return key !== "?";
  if (element.matches("textarea, select, input:not([type=range], [type=checkbox])")) return true;
  if (key === " ") return element.matches("button, summary, [type=checkbox]");
  return key.startsWith("Arrow") && element.closest(".panel") !== null;
}
