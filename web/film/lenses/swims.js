// The last generation's imagined swims, drawn boldly enough to follow while time stands still.

import { MathUtils } from "three";
import { colourOf } from "../../worlds/lagoon/portraits.js";
import { svg } from "../svg.js";

/**
 * @import { Frame } from "../../runtime/frames.js"
 * @import { LagoonScene } from "../../worlds/lagoon/scene/scene.js"
 * @import { Card } from "../overlay.js"
 */

const GROWING_SECONDS = 4.5;
const FADING_SECONDS = 1.5;

/**
 * The swims grow from their starts or, when `judged`, the worse of each pair fades away.
 * @param {LagoonScene} scene @param {any} scenery @param {boolean} judged @returns {Card}
 */
export function swimsCard(scene, scenery, judged) {
  const element = svg("svg", { class: "film-swims" });
  return {
    element,
    update({ frame, age }) {
      const { swim_ranks: ranks, shapes } = frame;
      const grown = judged ? 1 : Math.min(age / GROWING_SECONDS, 1);
      const faded = judged ? MathUtils.smoothstep(age, 0, FADING_SECONDS) : 0;
      const shown = [...ranks.keys()].filter((swim) => ranks[swim] >= 0);
      const lines = shown.map((swim) => {
        const points = pathOf(frame, swim, grown).map(([x, y]) => scene.toScreen(x, y));
        // The two swims of a pair are side by side in the frame.
        const isWorse = ranks[swim] < ranks[swim ^ 1];
        const kind = Math.floor(swim / shapes.swim_ranks[1]);
        const look = { color: colourOf(scenery.species[kind].name), opacity: 1 - faded * +isWorse };
        const tip = points[points.length - 1];
        return svg(
          "g",
          look,
          svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
          svg("circle", { cx: tip.x, cy: tip.y }),
        );
      });
      element.replaceChildren(...lines);
    },
  };
}

/** @param {Frame} frame @param {number} swim @param {number} share Of its length. */
function pathOf({ swims, shapes }, swim, share) {
  const count = shapes.swims[2];
  const end = share * (count - 1);
  return Array.from({ length: Math.ceil(end) + 1 }, (_, index) => {
    const at = Math.min(index, end);
    const [from, to] = [Math.floor(at), Math.ceil(at)].map((point) => 2 * (swim * count + point));
    return [0, 1].map((axis) => MathUtils.lerp(swims[from + axis], swims[to + axis], at % 1));
  });
}
