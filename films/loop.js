// Six seconds that repeat without a seam, for the top of the README.

/** @param {import("../web/film/film.js").Film} film */
export default async function (film) {
  film.length = 6;
  film.loops = true;
  await film.open("lagoon");
  await film.skip(60);
  film.look({ x: 8.6, y: 5.6 }, { zoom: 1.36, seconds: 0 });

  await film.at(1);
  await film.send("feed", { x: 8.5, y: 5 });
}
