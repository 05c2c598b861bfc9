// Each species' silhouette and colour, for buttons and charts.

import { picture } from "../../ui/dom.js";

const LINE = 'fill="none" stroke="currentColor" stroke-width="1.2" stroke-linecap="round"';
const MARK = 'fill="#062433"';

/** @param {number[][]} places */
const spots = (places) =>
  places.map(([x, y]) => `<circle cx="${x}" cy="${y}" r=".85" ${MARK}/>`).join("");

/** @type {Record<string, {colour: string, shapes: string[]}>} */
const PORTRAITS = {
  manta: {
    colour: "#a8c8ff",
    shapes: [
      '<path d="M13 4l1.4 3.6h3.2L19 4l1.2 5.2C25 10 29 13.5 31.5 19 26 17 21 19 17.5 24h-3C11 19 6 17 .5 19 3 13.5 7 10 11.8 9.2z"/>',
      `<path d="M16 23v7" ${LINE}/>`,
      `<path d="M14.8 10.5l-5 2 4 2zM17.2 10.5l5 2-4 2z" ${MARK}/>`,
    ],
  },
  eagle_ray: {
    colour: "#ffd58a",
    shapes: [
      '<path d="M16 1.5c1.7 0 2.4 2 2.6 4.5 4 1.5 8 4.5 11 9.5-5-.8-9 .5-12 4.5h-3.2c-3-4-7-5.3-12-4.5 3-5 7-8 11-9.5.2-2.5.9-4.5 2.6-4.5z"/>',
      `<path d="M16 19c0 5 .5 8 3 12" ${LINE}/>`,
      spots([
        [16, 10],
        [12, 11],
        [20, 11],
        [14, 14.5],
        [18, 14.5],
        [8.5, 12.8],
        [23.5, 12.8],
      ]),
    ],
  },
  stingray: {
    colour: "#ffa99a",
    shapes: [
      '<path d="M16 2c5 1.5 9.5 5 9.5 10.5 0 5-4 8.3-8 9L16 31l-1.5-9.5c-4-.7-8-4-8-9C6.5 7 11 3.5 16 2z"/>',
      spots([
        [14, 8],
        [18, 8],
        [10.5, 13],
        [21.5, 13],
        [13.5, 17],
        [18.5, 17],
      ]),
    ],
  },
  moon_jelly: {
    colour: "#e3d2ff",
    shapes: [
      `<circle cx="16" cy="16" r="11" ${LINE}/>`,
      '<circle cx="16" cy="16" r="11" opacity=".25"/>',
      ...["16 11.5", "20.5 16", "16 20.5", "11.5 16"].map((centre) => {
        return `<circle transform="translate(${centre})" r="2.4" ${LINE}/>`;
      }),
    ],
  },
  nettle: {
    colour: "#ffbf6b",
    shapes: [
      '<path d="M6.5 13C6.5 6.5 11 3 16 3s9.5 3.5 9.5 10c-6 1.8-13 1.8-19 0z"/>',
      `<path d="M9.5 15c-2 4 2 7-.5 12M14 16c-2 5 2 8 0 14M18 16c2 5-2 8 0 14M22.5 15c2 4-2 7 .5 12" ${LINE}/>`,
    ],
  },
};

/** @param {string} species */
export const colourOf = (species) => PORTRAITS[species].colour;

/** @param {string} species */
export function portrait(species) {
  const { colour, shapes } = PORTRAITS[species];
  const svg = `<svg viewBox="0 0 32 32" fill="currentColor" color="${colour}">${shapes.join("")}</svg>`;
  const element = picture(svg);
  element.classList.add("portrait");
  return element;
}
