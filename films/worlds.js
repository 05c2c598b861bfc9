// The other two worlds. Whether the learners succeed is up to the run: the figures say.

/** @import { Film } from "../web/film/film.js" */

/** @param {number | null} share */
const percent = (share) => (share === null ? "–" : `${Math.round(100 * share)}%`);

/** @param {number} deaths @param {Uint8Array} cells */
function fate(deaths, cells) {
  const live = cells.filter(Boolean).length / cells.length;
  return deaths ? "died out, and was sown again" : `${percent(live)} alive`;
}

/** @param {Film} film */
export default async function (film) {
  film.length = 30;
  await automaton(film);
  await survival(film);
}

/** @param {Film} film */
async function automaton(film) {
  // With no rescues, a grid lives by steering, or dies out and is sown again.
  await film.open("automaton", { disturbance: "shocks", rescue: false });
  await film.skip(150);
  await film.send("set", { disturbance: "calm" });
  await film.skip(10);
  await film.send("set", { twin: true });
  const { rescues } = film.report.metrics;
  film.title("The automaton");
  film.caption("Two agents have learned to steer the left pool.");

  // Just after a move, so that the agents must wait for their next.
  await film.at(3.1);
  await film.send("tune", { knob: "k1", value: 4 });
  await film.send("tune", { knob: "k2", value: 4 });
  film.caption("Now both get a rule under which the waves die out.");

  await film.at(7);
  film.caption("The agents can turn one knob by one step, once a second.");

  await film.at(10.5);
  film.caption(({ metrics, details }) => {
    const steered = fate(metrics.rescues - rescues, film.frame.cells);
    const twin = fate(details.twin.revivals, film.frame.twin_cells);
    return `Steered: ${steered}. No controller: ${twin}.`;
  });
}

/** @param {Film} film */
async function survival(film) {
  await film.cutAt(13.5);
  await film.open("survival", { practice: 0 });
  await film.skip(40.5);
  film.look(film.find("agent"), { zoom: 1.4, seconds: 0 });
  film.title("Survival", "Before learning");
  film.figures(checks);
  film.caption("They share one small mind. Untrained, it acts at random.");

  await film.at(17.5);
  film.caption("The bar under each name is health, and thirst wears it down.");

  await film.cutAt(21);
  const seconds = 67;
  await film.send("set", { practice: film.run.options.practice.default });
  await film.skip(seconds);
  film.look(film.find("agent"), { zoom: 1.4, seconds: 0 });
  film.title("Survival", `After ${seconds} seconds of learning`);
  film.figures(checks);
  film.speed = 1.5;
  film.caption("It practised on maps that you cannot see. Wolves come as it improves.");

  await film.at(25.5);
  const shares = film.report.details.check.learner;
  const learned = Object.entries(film.run.scenery.achievements)
    .filter(([name]) => shares[name] > 0.5)
    .map(([, { label }]) => label.toLowerCase());
  const list = new Intl.ListFormat("en-GB").format(learned);
  if (list) film.caption(`In most lives it now ${list}.`);
}

/** @param {Film["report"]} report */
function checks({ metrics }) {
  return {
    "Steps of practice": `${(metrics.samples / 1e6).toFixed(1)} M`,
    "Survive a life": percent(metrics.survival_rate),
    "Among wolves": percent(metrics.survival_rate_with_wolves),
  };
}
