// How the rays learn, in three chapters.

/** @import { Film } from "../web/film/film.js" */

/** @param {Film} film */
export default async function (film) {
  film.length = 60;
  await inhabitants(film);
  await worldModel(film);
  await fromNothing(film);
}

/** @param {Film} film */
async function inhabitants(film) {
  await film.open("lagoon");
  await film.skip(12);
  film.hide("swims");
  film.title("1. The inhabitants");
  film.caption("Three kinds of ray graze the plankton of one lagoon.");

  const [manta, eagleRay, stingray] = film.run.scenery.species;
  const notes = {
    manta: `Needs ${manta.shallowest} m of water`,
    eagle_ray: `Swims at up to ${eagleRay.top_speed} m/s`,
    stingray: `Never goes deeper than ${stingray.deepest} m`,
    nettle: "Stings any ray that it touches",
    fish: `${film.report.settings.fish} of them compete for the food`,
  };
  for (const [index, [name, note]] of Object.entries(notes).entries()) {
    await film.at(1.5 + 3 * index);
    const subject = film.find(name);
    film.look(subject, { zoom: 2, seconds: 1.5 });
    film.hide("label");
    film.label(subject, note);
    if (name === "nettle") film.caption("They do not have it to themselves.");
  }

  await film.at(16.5);
  film.hide("label");
  film.look(null, { seconds: 1.5 });
  film.caption("No ray is born knowing how to find food, or to dodge a sting.");
  await film.at(17.5);
  await film.send("feed", { x: 8, y: 4.5 });
  await film.send("feed", { x: 8.5, y: 4.5 });
  film.label(film.find("plankton"));
  film.label(film.find("moon_jelly"));
}

/** @param {Film} film */
async function worldModel(film) {
  await film.at(20);
  film.hide("label");
  film.title("2. The world model");
  film.show("forecast");
  film.look({ x: 8, y: 4.4 }, { zoom: 0.88, seconds: 3 });
  film.caption(({ settings }) => {
    return `They forecast where the plankton will be, ${settings.horizon} seconds ahead.`;
  });

  // Time stops just as a generation ends.
  await film.at(24);
  film.speed = 0;
  film.show("imagined");
  film.caption(({ settings }) => {
    return `In that forecast, each species imagines ${settings.swims} swims. These are a few.`;
  });

  await film.at(28);
  film.look({ x: 8.3, y: 4.5 }, { zoom: 1.7, seconds: 4 });
  film.caption("Swims come in pairs: the same start, and opposite nudges to the habit.");

  await film.at(32);
  film.hide("imagined", "forecast");
  film.show("kept");
  film.caption("The habit moves toward the better swim of each pair.");

  await film.at(36);
  film.hide("kept");
  film.look(null, { seconds: 3 });
  film.speed = 1;
  film.show("swims");
  film.caption(`That was generation ${film.report.metrics.generation}. The next has begun.`);
}

/** @param {Film} film */
async function fromNothing(film) {
  await film.cutAt(39);
  await film.open("lagoon");
  film.hide("swims");
  film.title("3. From nothing");
  film.show("learning");
  film.speed = 0;
  film.caption("Each bar is one weight of a habit. All start at zero.");

  await film.at(42);
  film.speed = 6;
  film.caption("Each generation moves the weights, and tunes exploration.");

  await film.at(48);
  film.caption("The live check races learned against untrained habits.");

  await film.at(54);
  film.show("ghosts");
  film.caption(({ metrics }) => {
    const [own, twin] = [metrics.eaten, metrics.twin_eaten].map(Math.round);
    return `The ghosts never learn. They have eaten ${twin}, the learners ${own}.`;
  });
}
