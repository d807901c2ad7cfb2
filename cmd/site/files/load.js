// Downloads the site's scripts and its program, and runs them only if each is the one that was built.
// In the site, this text is within index.html, after a line that defines `build`.

/**
 * receive reads a file piece by piece, as a fetch that checks integrity tells of no progress.
 * @param {string} name
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} [onProgress] is told how many have come so far
 */
async function receive(name, cache, onProgress) {
  const response = await fetch(name, {cache});
  if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  let bytes = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    bytes += read.value.length;
    onProgress?.(bytes);
    dispatchEvent(new Event('loadprogress'));
  }
  const address = URL.createObjectURL(new Blob(chunks));
  return fetch(address, {integrity: build.files[name]}).finally(() => URL.revokeObjectURL(address));
}

/**
 * download returns a file as it was built. The browser's cache may hold a short or an older one, so the second try goes past it.
 * @param {string} name
 * @param {(bytes: number) => void} [onProgress]
 */
const download = (name, onProgress) => receive(name, 'default', onProgress).catch(() => receive(name, 'reload', onProgress));

/**
 * downloadScripts returns a function that gives each script an address in memory. Its imports lead to such
 * addresses too, so the text that runs is the text that was checked. No two scripts may import each other.
 */
async function downloadScripts() {
  const names = Object.keys(build.files).filter(name => name.endsWith('.js'));
  /** @type {Record<string, string>} */
  const sources = Object.fromEntries(await Promise.all(names.map(async name => [name, await (await download(name)).text()])));
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(name: string) => string} */
  const addressOf = name => addresses[name] ??= URL.createObjectURL(new Blob(
    [sources[name].replace(/'\.\/(\w+\.js)';/g, (_, imported) => `'${addressOf(imported)}';`), `//# sourceURL=${name}`],
    {type: 'text/javascript'}));
  return addressOf;
}

async function load() {
  const addressOf = await downloadScripts();
  await import(addressOf('main.js')); // the page shows while its program comes
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector('#loading progress'));
  const code = await download('make24.wasm', bytes => { bar.value = bytes / build.programBytes; });
  const {provide} = await import(addressOf('channel.js'));
  provide({program: await WebAssembly.compile(await code.arrayBuffer()), script: addressOf('worker.js')});

  // This comes last, so that the program is fetched once. Without HTTPS, the page works only online.
  navigator.serviceWorker?.register('offline.js').then(registration => registration.update()).catch(() => {});
}

addEventListener('DOMContentLoaded', () => load().catch(error => {
  console.error(error);
  dispatchEvent(new Event('loadfailure'));
}));
