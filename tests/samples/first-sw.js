// Keeps one whole version of the site for use offline. `scripts/build` fills in VERSION and FILES for dist/.

const VERSION = "source";
const FILES = [
  "./",
  "style.css",
  "styles/base.css",
  "styles/effects.css",
  "styles/menu.css",
  "styles/pages.css",
  "styles/panels.css",
  "styles/result.css",
  "styles/stage.css",
  "styles/theme.css",
  "manifest.webmanifest",
  "icons/icon.svg",
  "pkg/fangkuai.js",
  "pkg/fangkuai_bg.wasm",
  "www/engine.js",
  "www/loop.js",
  "www/main.js",
  "www/modules.js",
  "www/offline.js",
  "www/painter.js",
  "www/tiles.js",
];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several copies of the game may share one host.
const PREFIX = `fangkuai ${scope} `;
const CACHE = PREFIX + VERSION;
// Served from its sources, the site changes with no new version to announce it, so the network comes first.
const isFromSource = VERSION.startsWith("source");

/** `addAll` stores every file or none. */
async function storeAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** Another tab may be in mid-game, and would lose the files of its version. */
async function takeOverIfAlone() {
  if (
    (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope)).length <=
    1
  ) {
    await worker.skipWaiting();
  }
}

/** @type {(request: Request, file: string) => Promise<Response>} */
async function respond(request, file) {
  const stored = async () => (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
  return isFromSource ? fetch(request, { cache: "no-cache" }).catch(stored) : stored();
}

worker.addEventListener("install", (event) => event.waitUntil(storeAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const file = FILES.find((name) => new URL(name, scope).href === url);
  if (!file || event.request.method !== "GET") return;
  event.respondWith(respond(event.request, file));
  if (isFromSource && file === "./") event.waitUntil(storeAll().catch(() => {}));
});
