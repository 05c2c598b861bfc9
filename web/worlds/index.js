// Each folder here is a world: a view.js whose default export is a View, and a style.css.

import { el } from "../ui/dom.js";

/**
 * @import { App } from "../app.js"
 * @import { Frame } from "../runtime/frames.js"
 * @import { Description, Report } from "../runtime/session.js"
 * @import { Voice } from "../ui/voice.js"
 *
 * @typedef {object} View One world's drawing, input, panels and sound.
 * @property {(description: Description) => void} open A run has begun, perhaps not the first.
 *   Call `app.shell.furnish` here.
 * @property {(width: number, height: number, quality: number) => void} resize
 * @property {(frame: Frame | null, seconds: number) => void} draw The frame is null while loading.
 * @property {(report: Report) => void} report Called a few times a second. Call
 *   `app.shell.setBadge` here.
 * @property {() => void} dispose Free what it holds on the GPU: the renderer is shared.
 *
 * @typedef {Voice & {hear: (frame: Frame, time: number, more: any) => void}} WorldVoice
 *   What a view gives to `app.hear`. The time is on the audio context's clock.
 */

export const FRONT_PAGE = "lagoon";

/** @param {string} world @returns {Promise<new (app: App) => View>} */
export async function loadView(world) {
  const href = new URL(`${world}/style.css`, import.meta.url).href;
  document.getElementById("world-style")?.remove();
  document.head.append(el("link", { id: "world-style", rel: "stylesheet", href }));
  return (await import(`./${world}/view.js`)).default;
}
