/** Seeded chance, so that a film repeats exactly. */

/**
 * A number from 0 to 1 that depends only on the integer `key`.
 * @param {number} key
 */
export function hash(key) {
  let bits = Math.imul(key ^ 0x9e3779b9, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @typedef {(low?: number, high?: number) => number} Random */

/**
 * A stream of evenly spread numbers.
 * @param {number} seed
 * @returns {Random}
 */
export function stream(seed) {
  let key = Math.floor(hash(seed) * 2 ** 30);
  return (low = 0, high = 1) => low + (high - low) * hash(key++);
}
