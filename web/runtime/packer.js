// A worker that compresses one file, so that neither Python nor the picture has to wait for it.

addEventListener("message", async ({ data: file }) => {
  const packed = file.stream().pipeThrough(new CompressionStream("gzip"));
  postMessage(await new Response(packed).blob());
  close();
});
