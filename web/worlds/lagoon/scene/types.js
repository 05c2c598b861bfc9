/**
 * What Python sends; see `pylagoon/worlds/lagoon/frame.py`.
 *
 * @typedef {{ name: string, reach: number, is_ray: boolean }} Species
 *
 * @typedef {object} Scenery
 * @property {number[]} size
 * @property {number} cell
 * @property {number[][]} depth
 * @property {Species[]} species
 * @property {Record<string, number>} modes
 * @property {string[]} weathers
 * @property {{ eye: number[], radius: number }} whirlpool
 * @property {number} flow_stride
 *
 * @typedef {Record<string, any>} Frame Typed arrays by field name, and their `shapes`.
 * @typedef {{ kind: string, ahead: number, left: number, value: number }} Probe
 * @typedef {{ id: number, probes: Probe[] }} Inspected
 * @typedef {{ swims: boolean, ghosts: boolean, forecast: boolean }} Show
 */

export {};
