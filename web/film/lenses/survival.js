// Survival on film: its agents, and the camera that glides after them.

/**
 * @import { App } from "../../app.js"
 * @import SurvivalView from "../../worlds/survival/view.js"
 * @import { Playhead } from "../playhead.js"
 * @import { Lens } from "./index.js"
 */

// The square root of the cells in view at a zoom of 1, whatever the film's size.
const SPAN = 22;
const HEAD_HEIGHT = 2.2;

/** @param {App} app @param {Playhead} playhead @returns {Partial<Lens>} */
export function survivalLens(app, playhead) {
  const { camera } = /** @type {SurvivalView} */ (app.view).scene;
  camera.aim({ span: SPAN });
  camera.glide(Infinity);
  return {
    home: { x: camera.goal.x, y: camera.goal.y },
    aim: ({ x, y, zoom }) => camera.aim({ x, y, span: SPAN / zoom }),
    find(name) {
      if (name !== "agent") throw new Error(`Survival has no "${name}" to find, only an "agent".`);
      const who = inTheMiddle(playhead.frame.agent_places);
      return {
        label: "Agent",
        radius: 0,
        isGone: false,
        get x() {
          return playhead.frame.agent_places[2 * who];
        },
        get y() {
          return playhead.frame.agent_places[2 * who + 1];
        },
      };
    },
    toScreen: ({ x, y }) => ({ ...camera.toPixels(x, y, HEAD_HEIGHT), radius: 0 }),
  };
}

/** The agent with the least way to all the others. @param {Float32Array} places x and y in turn. */
function inTheMiddle(places) {
  const agents = Array.from({ length: places.length / 2 }, (_, who) => places.subarray(2 * who));
  const ways = agents.map(([x, y]) => {
    return agents.reduce((sum, other) => sum + Math.hypot(other[0] - x, other[1] - y), 0);
  });
  return ways.indexOf(Math.min(...ways));
}
