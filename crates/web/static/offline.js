// The service worker. It holds one version whole. A newer one waits until the pages ask for it.
const VERSION = "{{version}}";
const FILES = "{{files}}".split(" ");
// Sites under other paths of one origin share its caches.
const PREFIX = `${registration.scope} `;
const CACHE = PREFIX + VERSION;

addEventListener("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES))));

addEventListener("message", () => skipWaiting());

addEventListener("activate", (event) => event.waitUntil(takeCharge()));

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function takeCharge() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name != CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const path = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  const isPage = request.mode == "navigate" && ["", "index.html"].includes(path);
  // The host's own index.html may already be another version's.
  const kept = await caches.match(isPage ? `${VERSION}/page.txt` : request, { cacheName: CACHE, ignoreVary: true });
  if (kept && isPage) return new Response(kept.body, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  return kept ?? fetch(request);
}
