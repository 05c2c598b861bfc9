// The lagoon after a minute of learning: its creatures, feeding, and each kind of weather.

/** @param {import("../web/film/film.js").Film} film */
export default async function (film) {
  film.length = 42;
  await film.open("lagoon");
  await film.skip(60);
  film.title("pylagoon", "Small worlds that teach themselves while you watch");
  film.caption(`${film.report.metrics.seconds} seconds ago, these rays knew nothing.`);

  await film.at(4);
  const manta = film.find("manta");
  film.hide("title");
  film.look(manta, { zoom: 2.2, seconds: 3 });
  film.label(manta);
  film.caption("They have learned to follow the scent of plankton…");

  await film.at(9);
  const nettle = film.find("nettle");
  film.hide("label");
  film.look(nettle, { zoom: 2.2, seconds: 2.5 });
  film.label(nettle);
  film.caption("…and to keep clear of whatever stings.");

  await film.at(13);
  film.hide("label");
  film.look({ x: 8, y: 4.5 }, { zoom: 1.5 });
  film.caption("Tap the water to feed them.");
  for (const [index, x] of [6.5, 8, 9.5].entries()) {
    await film.at(14 + 0.6 * index);
    await film.send("feed", { x, y: 4.5 });
  }

  await film.at(18);
  film.caption(
    ({ metrics }) => `They practise all the while. This is generation ${metrics.generation}.`,
  );

  await film.at(21);
  await film.send("set", { weather: "rain" });
  await film.at(22);
  film.caption("Rain scatters food, and muddles their sense of smell.");

  await film.at(26);
  await film.send("set", { weather: "current" });
  film.look(null, { seconds: 4 });
  await film.at(27);
  film.caption("A current sweeps it all along.");

  await film.at(31);
  await film.send("set", { weather: "whirlpool" });
  const [x, y] = film.run.scenery.whirlpool.eye;
  film.look({ x, y }, { zoom: 1.4, seconds: 4 });
  await film.at(32);
  film.caption("Nobody tells them the weather. They work it out from what drifts.");

  await film.at(37);
  film.look(null, { seconds: 4 });
  film.title("pylagoon", "All in Python, live in your browser");
  film.caption(({ metrics }) => {
    const ratio = (metrics.eaten / metrics.twin_eaten).toFixed(1);
    return `So far they have eaten ${ratio}× as much as twins that never learn.`;
  });
}
