// How the static site asks: the Go program answers in a worker. This takes the place of the page's own channel.js.

/** The page's words for a wait, for a reply that is late, and for one that cannot come. */
export const troubles = {waiting: 'working', late: 'timeout', lost: 'unstarted'};

// The program ends a search itself, with a reply that says more, before the page would give up on it.
const shareOfPatience = 0.8;

/** @typedef {{program: WebAssembly.Module, script: string}} Parts what a worker is made from, without the network */

/** @type {(parts: Parts) => void} load.js calls this, once it has checked them. */
export let provide;

/** @type {Promise<Parts>} It resolves when the page has loaded. */
export const ready = new Promise(resolve => { provide = resolve; });

/** @type {Worker | null} */
let idleWorker = null;

/**
 * exchange sends a worker a message, and returns its reply, or undefined if it fails or the signal comes first.
 * @param {Worker} worker
 * @param {unknown} message
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, text: string} | undefined>}
 */
const exchange = (worker, message, signal) => new Promise(resolve => {
  worker.onmessage = ({data}) => resolve(data);
  worker.onerror = signal.onabort = () => resolve(undefined);
  worker.postMessage(message);
});

/** @param {AbortSignal} signal */
async function takeWorker(signal) {
  const {program, script} = await ready;
  signal.throwIfAborted();
  const idle = idleWorker;
  idleWorker = null;
  if (idle) return idle;
  const worker = new Worker(script);
  if (await exchange(worker, program, signal)) return worker;
  worker.terminate();
  throw new Error('the program did not start');
}

/**
 * connect waits until a request can be answered, and returns the function that posts it.
 * Each request has a worker to itself, as the only way to drop a search is to end its worker.
 * @param {AbortSignal} signal
 * @returns {Promise<(route: string, body: string, seconds: number) => Promise<{status: number, text: string}>>}
 */
export async function connect(signal) {
  const worker = await takeWorker(signal);
  return async (route, body, seconds) => {
    const reply = await exchange(worker, {route, body, milliseconds: 1000 * seconds * shareOfPatience}, signal);
    if (reply && !idleWorker) idleWorker = worker;
    else worker.terminate();
    signal.throwIfAborted();
    return reply ?? {status: 422, text: '{"code": "limit"}'}; // what ends a worker is a lack of memory
  };
}
