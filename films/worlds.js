// The other two worlds. Whether the learners succeed is up to the run: the figures say.

/** @import { Film } from "../web/film/film.js" */

/** @param {number | null} share */
const percent = (share) => (share === null ? "–" : `${Math.round(100 * share)}%`);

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
  film.caption("On the left, two agents have learned to steer the rule. On the right is a copy.");

  await film.at(3.6);
  await film.send("tune", { knob: "k1", value: 4 });
  await film.send("tune", { knob: "k2", value: 4 });
  film.caption("Now both get a rule under which the waves die out.");

  await film.at(7);
  film.caption("The agents can turn one knob by one step, once a second.");

  await film.at(10.5);
  film.caption(({ metrics, details }) => {
    const fate = (/** @type {number} */ deaths) =>
      deaths ? "died out, and was sown again" : "alive";
    return `Steered: ${fate(metrics.rescues - rescues)}. The copy: ${fate(details.twin.revivals)}.`;
  });
}

/** @param {Film} film */
async function survival(film) {
  await film.cutAt(14);
  await film.open("survival");
  film.look(film.find("agent"), { zoom: 1.3 });
  film.title("Survival", "Before learning");
  film.caption("Four people share one small mind, and it starts out blank.");
  film.figures(checks);

  await film.cutAt(20);
  await film.skip(60);
  film.look(film.find("agent"), { zoom: 1.3, seconds: 0 });
  film.title("Survival", `After ${Math.round(film.report.metrics.seconds)} seconds of practice`);
  film.figures(checks);
  film.speed = 2;
  film.caption("It has practised on hundreds of maps that you cannot see.");

  await film.at(25);
  film.caption(({ details }) => details.news);
}

/** @param {Film["report"]} report */
function checks({ metrics }) {
  return {
    "Steps of practice": `${(metrics.samples / 1e6).toFixed(1)} M`,
    "Survive a life": percent(metrics.survival_rate),
    "Among wolves": percent(metrics.survival_rate_with_wolves),
  };
}
