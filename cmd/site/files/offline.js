// The service worker. It keeps one whole build, and serves the page from that alone, so that no visit mixes two.
// In the site, a line that defines `build` stands before this text.
const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Several copies of the site may share a host, and so its caches.
const cachePrefix = `make24 ${service.registration.scope} `;
const cacheName = cachePrefix + build.id;

/**
 * download returns a file as it was built. The browser's cache may hold a short or an older one, so the second try goes past it.
 * @param {string} name
 * @param {string} integrity
 */
async function download(name, integrity) {
  const response = await fetch(name, {integrity}).catch(() => fetch(name, {integrity, cache: 'reload'}));
  return new Response(await response.blob()); // many hosts redirect index.html, and a browser shows no stored redirect
}

// If any file fails, so does the install: the last build stays in use, and the browser tries again at the next visit.
async function keepBuild() {
  const cache = await caches.open(cacheName);
  await Promise.all(Object.entries(build.files).map(async ([name, integrity]) => cache.put(name, await download(name, integrity))));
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
  if (!address.startsWith(scope) || !Object.hasOwn(build.files, name)) return;
  event.respondWith(caches.match(name, {cacheName}).then(kept => kept ?? fetch(event.request)));
});
