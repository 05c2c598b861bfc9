// Two seconds with a little of everything that could depend on the wall clock.

export default async function (film) {
  film.length = 2;
  await film.open("lagoon", { weather: "rain" });
  await film.skip(2);
  const manta = film.find("manta");
  film.look(manta, { zoom: 2, seconds: 1 });
  film.label(manta, ({ tick }) => `Tick ${tick}`);
  film.title("A clip");

  await film.at(0.45);
  await film.send("feed", { x: 8, y: 5 });
  film.speed = 1.5;
  await film.cutAt(1.3);
  console.log(`Seed ${film.run.seed} ended as ${await pylagoon.digest()}`);
  await film.open("automaton", { twin: true, size: 32 });
  film.caption("Another world");
}
