// Evaluated by tools/bench.py in the front page, as it starts.
async () => {
  await pylagoon.ready;
  const { session, view } = pylagoon;
  const wait = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

  const draw = view.draw.bind(view);
  const drawTimes = [];
  view.draw = (...args) => {
    const start = performance.now();
    draw(...args);
    drawTimes.push(performance.now() - start);
  };
  await wait(8);
  const median = drawTimes.sort((first, second) => first - second)[drawTimes.length >> 1];

  session.speed = Infinity;
  const [worldStart, wallStart] = [session.seconds, performance.now()];
  await wait(5);
  return {
    page_draw_ms: median,
    page_times_real_time: (1000 * (session.seconds - worldStart)) / (performance.now() - wallStart),
  };
};
