// The service worker. It keeps one whole build, and serves the page from that alone, so that no visit mixes two.
// In the site, a line that defines `build` stands before this text.
const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Several copies of the site may share a host, and so its caches.
const cachePrefix = `make24 ${service.registration.scope} `;
const cacheName = cachePrefix + build.id;

/** @param {string} name */
async function download(name) {
  const response = await fetch(name, {cache: 'no-cache'});
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return new Response(await response.blob()); // many hosts redirect index.html, and a browser shows no stored redirect
}

async function keepBuild() {
  const cache = await caches.open(cacheName);
  await Promise.all(build.files.map(async name => cache.put(name, await download(name))));
  await service.skipWaiting();
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter(name => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.map(name => caches.delete(name)));
  await service.clients.claim();
}

service.addEventListener('install', event => event.waitUntil(keepBuild()));
service.addEventListener('activate', event => event.waitUntil(dropOlderBuilds()));

service.addEventListener('fetch', event => {
  const {scope} = service.registration;
  const [address] = event.request.url.split(/[?#]/);
  const name = address.slice(scope.length) || 'index.html';
  if (!address.startsWith(scope) || !build.files.includes(name)) return;
  event.respondWith(caches.match(name, {cacheName}).then(kept => kept ?? fetch(event.request)));
});
