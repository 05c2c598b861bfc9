// Decisions and rescues in words: the status line, and the log.

import { el } from "../../ui/dom.js";
import { liveList } from "../../ui/text.js";

/**
 * @typedef {{tick: number, actor: string, reason: string, move: string, knobs: number[]}} Entry
 */

const SHOWN = 5;

/** @type {Record<string, string>} */
export const REASONS = {
  goal: "expects a better pattern",
  value: "leads to a valued bin",
  novelty: "leads to a rare bin",
  lookahead: "sets up the next move",
  calm: "damps the pulse",
  chance: "a random try",
  warm_up: "random: knows nothing yet",
  death: "life is thinning out",
  saturation: "the pattern is washing out",
  freeze: "little is changing",
  noise: "turning to static",
  astray: "far from what worked",
  rollback: "dead: went back to a hit",
  reseed: "dead: sown afresh",
  jump: "stuck: jumped to a new rule",
  hit: "stuck: went back to a hit",
  revival: "extinct: revived by the referee",
  shift: "moved a whole field",
  bump: "changed the rule in one place",
  smooth: "evened out the fields",
};

/** Such as "explorer g↑" or "flee: death, k2↓". @param {Entry} entry */
export function status({ actor, reason, move }) {
  if (actor === "flee") return `flee: ${reason}, ${move}`;
  if (actor === "rescue" || actor === "fields") return `${actor}: ${reason}`;
  return `${actor} ${move}`;
}

export function log() {
  const list = el("ol", { class: "log", "aria-label": "Decisions, the newest first" });
  return liveList(list, ({ details }) => details.journal.slice(0, SHOWN), line);
}

/** @param {Entry} entry */
function line(entry) {
  return el(
    "li",
    { class: entry.actor, title: `Tick ${entry.tick}, rule ${entry.knobs.join("/")}` },
    el("b", {}, status(entry)),
    el("span", { class: "quiet" }, REASONS[entry.reason]),
  );
}
