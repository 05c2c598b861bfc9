// The two things that index.html can say by itself: how far loading is, and why it stopped.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} stage @param {number} share From 0 to 1. */
export function showStage(stage, share) {
  byId("boot-stage").textContent = stage;
  /** @type {HTMLProgressElement} */ (byId("boot-progress")).value = share;
}

export function hideStages() {
  byId("boot").hidden = true;
}

/** The first failure stays: later ones follow from it. @param {Error} error */
export function showFailure(error) {
  if (!byId("failure").hidden) return;
  hideStages();
  document.body.classList.add("failed");
  byId("failure").hidden = false;
  byId("failure-message").textContent = error.message;
  if (typeof error.cause === "string") {
    byId("failure-detail").hidden = false;
    byId("failure-detail").textContent = error.cause;
  }
}
