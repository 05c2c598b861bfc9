// Arithmetic for what moves on the screen.

const TURN = 2 * Math.PI;

/** The same change of heading, the short way round. @param {number} angle */
export const shortestTurn = (angle) => angle - TURN * Math.round(angle / TURN);

/** The share of a gap that closes in so many seconds. @param {number} rate @param {number} dt */
export const easing = (rate, dt) => 1 - Math.exp(-rate * dt);
