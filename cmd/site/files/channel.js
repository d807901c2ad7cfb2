// How the static site asks: the Go program answers in a worker. This takes the place of the page's own channel.js.

/** The page's words for a wait, for a reply that is late, and for one that cannot come. */
export const troubles = {waiting: 'working', late: 'timeout', lost: 'unloaded'};

// The program ends a search itself, with a reply that says more, before the page would give up on it.
const shareOfPatience = 0.8;

const notice = /** @type {HTMLElement} */ (document.querySelector('#loading'));
const bar = /** @type {HTMLProgressElement} */ (notice.querySelector('progress'));

/** @typedef {{program: WebAssembly.Module, script: string}} Parts what a worker is made from, without the network */

/** @type {Promise<Parts> | null} */
let parts = null;
/** @type {Worker | null} */
let idleWorker = null;

/**
 * @param {string} name
 * @param {(bytes: number) => void} [onProgress]
 */
async function download(name, onProgress) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onProgress?.(read.value.length);
  }
  return new Blob(chunks, {type: 'text/javascript'});
}

/** @returns {Promise<Parts>} */
async function load() {
  bar.max = Number(document.querySelector('meta[name=program-bytes]')?.getAttribute('content'));
  bar.value = 0;
  notice.hidden = false;
  try {
    const [script, code] = await Promise.all([download('worker.js'), download('make24.wasm', bytes => { bar.value += bytes; })]);
    const program = await WebAssembly.compile(await code.arrayBuffer());
    keepForOffline();
    return {program, script: URL.createObjectURL(script)};
  } catch (error) {
    parts = null; // so that the player can try again
    throw error;
  } finally {
    notice.hidden = true;
  }
}

// keepForOffline comes after the download, so that the program is fetched once. Without HTTPS, the page works only online.
function keepForOffline() {
  navigator.serviceWorker?.register('offline.js').then(registration => registration.update()).catch(() => {});
}

/** ready resolves when requests can be answered. */
export const ready = () => parts ??= load();

/** @param {Parts} parts */
function startWorker({program, script}) {
  const worker = new Worker(script);
  worker.postMessage(program);
  return worker;
}

/**
 * post gives a request a worker to itself, as the only way to drop a search is to end its worker.
 * @param {string} route
 * @param {string} body
 * @param {number} seconds how long the page will wait
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, text: string}>}
 */
export async function post(route, body, seconds, signal) {
  const loaded = await ready();
  signal.throwIfAborted();
  const worker = idleWorker ?? startWorker(loaded);
  idleWorker = null;
  const reply = await new Promise(resolve => {
    worker.onmessage = ({data}) => resolve(data);
    worker.onerror = signal.onabort = () => resolve(undefined);
    worker.postMessage({route, body, milliseconds: 1000 * seconds * shareOfPatience});
  });
  if (reply && !idleWorker) idleWorker = worker;
  else worker.terminate();
  signal.throwIfAborted();
  return reply ?? {status: 422, text: '{"code": "limit"}'}; // what ends a worker is a lack of memory
}

ready().catch(() => {}); // the first request will try again, and say so
