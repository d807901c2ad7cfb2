// Runs the Go program. The first message brings it, compiled; each later one is a request. Every message gets one reply.
// In the site, Go's own wasm_exec.js stands before this text.

/** @param {WebAssembly.Module} program */
async function start(program) {
  const go = new Go();
  go.run(await WebAssembly.instantiate(program, go.importObject)); // has defined answer by the time that it returns
  return {status: 200, text: ''};
}

addEventListener('message', async ({data}) => {
  try {
    postMessage(data instanceof WebAssembly.Module ? await start(data) : answer(data.route, data.body, data.milliseconds));
  } catch {
    postMessage(undefined); // as when the program has run out of memory
  }
});
