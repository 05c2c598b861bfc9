// The film of a saved run or a link. A saved run goes on, and a link plays from start to end.

const LONGEST_REPLAY = 120;

/** @param {import("../web/film/film.js").Film} film */
export default async function (film) {
  await film.openRun(film.given);
  film.length = 20;
  if (film.replaySeconds) {
    film.speed = Math.ceil(film.replaySeconds / LONGEST_REPLAY);
    // One second more shows how it ended.
    film.length = film.replaySeconds / film.speed + 1;
  }
  film.title(film.run.world, ({ tick }) => `Seed ${film.run.seed}, tick ${tick}`);
}
