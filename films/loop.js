// Six seconds that repeat without a seam, for the top of the README.

/** @param {import("../web/film/film.js").Film} film */
export default async function (film) {
  film.length = 6;
  film.loops = true;
  await film.open("lagoon");
  await film.skip(40);
  await film.send("feed", { x: 8, y: 5 });
  await film.skip(5);
  film.look({ x: 8, y: 6 }, { zoom: 1.25, seconds: 0 });
}
