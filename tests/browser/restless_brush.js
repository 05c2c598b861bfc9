// The dabs of the automaton's brush, as [tick, place], for a pointer that paints without a rest.
async (minutes) => {
  const { Brush } = await import("./worlds/automaton/brush.js");
  const { stream } = await import("./worlds/lagoon/scene/random.js");
  const { session } = pylagoon;
  const EVENTS_PER_SECOND = 60;
  const dabs = [];
  let tick = 0;
  const app = {
    act: (_, place) => dabs.push([tick, place]),
    stage: { canvas: { setPointerCapture() {} } },
  };
  const { pointerdown, pointermove } = new Brush(app, { toGrid: (x, y) => ({ x, y }) }).listeners;

  const chance = stream(1);
  const bounced = (along) => Math.abs(along - 2 * Math.round(along / 2));
  let [x, y, heading, speed] = [0.5, 0.5, 0, 0.5];
  pointerdown({ button: 0, clientX: x, clientY: y });
  for (let event = 0; event < 60 * minutes * EVENTS_PER_SECOND; event++) {
    heading += chance(-0.4, 0.4);
    // On average it crosses the grid in two seconds.
    speed = 0.95 * speed + 0.05 * chance(-1, 2);
    x += (speed * Math.cos(heading)) / EVENTS_PER_SECOND;
    y += (speed * Math.sin(heading)) / EVENTS_PER_SECOND;
    tick = Math.floor((event / EVENTS_PER_SECOND) * session.description.ticksPerSecond);
    pointermove({ clientX: bounced(x), clientY: bounced(y) });
  }
  return dabs;
};
