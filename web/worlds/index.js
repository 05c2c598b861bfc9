// The worlds that the page can show. The first is the front page.

/**
 * @import { App } from "../app.js"
 * @import { Frame } from "../runtime/frames.js"
 * @import { Description, Report } from "../runtime/session.js"
 *
 * @typedef {object} View One world's drawing, input, panels and sound.
 * @property {(description: Description) => void} open A run has begun, perhaps not the first.
 * @property {(width: number, height: number, quality: number) => void} resize
 * @property {(frame: Frame | null, seconds: number) => void} draw The frame is null while loading.
 * @property {(report: Report) => void} report Called a few times a second.
 * @property {() => void} dispose
 */

/** @type {Record<string, () => Promise<{default: new (app: App) => View}>>} */
export const WORLDS = {
  lagoon: () => import("./lagoon/view.js"),
};
