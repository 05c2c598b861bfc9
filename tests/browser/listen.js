// Renders three seconds of the lagoon's sound offline, from the current frame with `event` added.
async (event) => {
  const { masterBus } = await import("./ui/sound.js");
  const { LagoonSound } = await import("./worlds/lagoon/sound.js");
  const { frame: real, description } = pylagoon.session;
  const frame = structuredClone(real);
  const has = (name) => event === name || event === "everything";
  frame.grazing.fill(has("grazing") ? 1 : 0);
  frame.weather[description.scenery.weathers.indexOf("rain")] = Number(has("rain"));
  if (has("everything")) {
    frame.weather.fill(1);
    frame.speed.fill(2);
    frame.id = frame.id.map((_, slot) => slot + 1);
    frame.species = frame.species.map((_, slot) => slot % 3);
  }

  const context = new OfflineAudioContext(2, 3 * 22050, 22050);
  const sound = new LagoonSound(masterBus(context).input, description.scenery);
  for (let tick = 0; tick < 90; tick++) {
    frame.stung.fill(has("sting") ? 1 - (tick % 10) / 10 : 0);
    sound.hear(frame, tick / 30);
  }
  const samples = (await context.startRendering()).getChannelData(0);
  return {
    peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0),
    loudness: Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length),
  };
};
