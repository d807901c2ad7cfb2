// Runs the Go program. The first message brings it, compiled; each later one is a request, and gets one reply.
// In the site, Go's own wasm_exec.js stands before this text.

/** @type {Promise<void> | undefined} */
let started;

/** @param {WebAssembly.Module} program */
async function start(program) {
  const go = new Go();
  go.run(await WebAssembly.instantiate(program, go.importObject)); // has defined answer by the time that it returns
}

addEventListener('message', async ({data}) => {
  if (!started) {
    started = start(data);
    return;
  }
  try {
    await started;
    postMessage(answer(data.route, data.body, data.milliseconds));
  } catch {
    postMessage(undefined); // as when the program has run out of memory
  }
});
