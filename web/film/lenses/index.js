// A lens is what a film knows of one world: where things are, and how to point the camera.

import { lagoonLens } from "./lagoon.js";
import { survivalLens } from "./survival.js";

/**
 * @import { App } from "../../app.js"
 * @import { Place, Pose } from "../camera.js"
 * @import { Card } from "../overlay.js"
 * @import { Playhead } from "../playhead.js"
 *
 * @typedef {Place & {label: string, radius: number, isGone: boolean}} Subject
 *   Its place is always the one on screen.
 *
 * @typedef {object} Lens
 * @property {Place} home Where the camera begins.
 * @property {(pose: Pose) => void} aim
 * @property {(name: string) => Subject} find
 * @property {(subject: Subject) => Place & {radius: number}} toScreen In pixels.
 * @property {(name: string, args: any) => void} showCommand As if a hand had given it.
 * @property {Record<string, boolean>} layers Switches of the world's own picture.
 * @property {Record<string, () => Card>} drawings
 */

/** @type {Record<string, (app: App, playhead: Playhead) => Partial<Lens>>} */
const LENSES = { lagoon: lagoonLens, survival: survivalLens };

/** A world with no lens of its own is filmed whole. @param {App} app @param {Playhead} playhead
 * @returns {Lens} */
export function lensFor(app, playhead) {
  const { world } = playhead.description;
  const refuse = () => {
    throw new Error(`The ${world} is filmed whole: it has nothing to find, label or look at.`);
  };
  const whole = { home: { x: 0, y: 0 }, aim: refuse, find: refuse, toScreen: refuse };
  const plain = { showCommand() {}, layers: {}, drawings: {} };
  return { ...whole, ...plain, ...LENSES[world]?.(app, playhead) };
}
