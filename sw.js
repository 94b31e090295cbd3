// Keeps one whole version of the site for use offline. `scripts/build` fills in VERSION, FILES and HASHES for dist/.

const VERSION = "source";
const FILES = [
  "./",
  "style.css",
  "styles/base.css",
  "styles/effects.css",
  "styles/flair.css",
  "styles/menu.css",
  "styles/pad.css",
  "styles/stage.css",
  "styles/theme.css",
  "manifest.webmanifest",
  "icons/icon.svg",
  "lang/de.json",
  "lang/en.json",
  "lang/es.json",
  "lang/fr.json",
  "lang/id.json",
  "lang/ja.json",
  "lang/ko.json",
  "lang/pt.json",
  "lang/ru.json",
  "lang/vi.json",
  "lang/zh.json",
  "lang/zh-Hant.json",
  "crates/tetris-bot/src/classic/network.bin",
  "crates/tetris-coach/data/openers.txt",
  "crates/tetris-coach/data/puzzles.txt",
  "pkg/fangkuai.js",
  "pkg/fangkuai_bg.wasm",
  "www/flair/attack.js",
  "www/flair/audio.js",
  "www/flair/board.js",
  "www/flair/bounds.js",
  "www/flair/ceremony.js",
  "www/flair/haptics.js",
  "www/flair/index.js",
  "www/flair/landing.js",
  "www/flair/loader.js",
  "www/flair/music.js",
  "www/flair/overlay.js",
  "www/flair/renderer.js",
  "www/flair/scenes.js",
  "www/flair/sounds.js",
  "www/flair/tune.js",
  "www/flair/voices.js",
  "www/files.js",
  "www/first-visit.js",
  "www/history.js",
  "www/loop.js",
  "www/main.js",
  "www/modules.js",
  "www/offline.js",
  "www/painter.js",
  "www/place.js",
  "www/report-picture.js",
  "www/result-picture.js",
  "www/services.js",
  "www/share.js",
  "www/slides.js",
  "www/starter.js",
  "www/strings.js",
  "www/tile-styles.js",
  "www/tiles.js",
  "www/wake-lock.js",
  "www/words.js",
  "www/worker.js",
  "www/wrong-target.js",
];
/** @type {Record<string, string>} */
const HASHES = {};

/** The version of the server's protocol that this version speaks. */
const PROTOCOL = 2;
const PAGE = "./";
/** What the page of every version has. */
const GAME_MARK = /<title>Fangkuai|<meta name="(starter|whole)-module"/;
/** How long a server on loopback may keep the stored game waiting. */
const PATIENCE_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several copies of the game may share one host.
const PREFIX = `fangkuai ${scope} `;
const CACHE = `${PREFIX}checked ${VERSION} protocol ${PROTOCOL}`;
// Served from its sources, the site changes with no new version to announce it, so the network comes first.
const isFromSource = VERSION.startsWith("source");
const isOnLoopback = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(worker.location.hostname);

/** @param {string} url */
function fileAt(url) {
  const bare = url.replace(/(index\.html)?([?#].*)?$/, "");
  return FILES.find((file) => new URL(file, scope).href === bare);
}

/** @type {(file: string, cacheName?: string) => Promise<Response | undefined>} */
const stored = (file, cacheName = CACHE) => caches.match(file, { cacheName, ignoreVary: true }).catch(() => undefined);

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** @param {string} [kept] */
async function dropCaches(kept) {
  await Promise.all((await ownCaches()).map((name) => name === kept || caches.delete(name)));
}

async function missingFiles() {
  const found = await Promise.all(FILES.map((file) => stored(file)));
  return FILES.filter((_, index) => !found[index]);
}

/**
 * Hosts add their own tags to a page, so it is known by its stamp and its end, and not by a hash.
 * @param {string} html
 */
const isRightPage = (html) => (isFromSource ? GAME_MARK.test(html) : html.includes(VERSION)) && /<\/html>/.test(html);

/**
 * Fails unless the file is whole, and of this version.
 * @type {(file: string, cache: RequestCache) => Promise<Response>}
 */
async function download(file, cache) {
  const response = await fetch(file, { cache, integrity: HASHES[file] });
  const body = await response.blob();
  const isRight = file === PAGE ? isRightPage(await body.text()) : file in HASHES || !body.type.startsWith("text/html");
  if (!response.ok || !isRight) throw new Error(`${file} is not of version ${VERSION}`);
  return new Response(body, response);
}

/** Stores all that the copy lacks, or nothing. */
async function fill() {
  const files = isFromSource ? FILES : await missingFiles();
  // The browser's own cache may hold a bad copy that the host calls fresh.
  const responses = await Promise.all(
    files.map((file) => download(file, "no-cache").catch(() => download(file, "reload"))),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file, index) => cache.put(file, responses[index])));
}

/**
 * Whether the worker that owns a cache would give an asset the content that its name promises.
 * @type {(asset: string, cacheName: string) => Promise<boolean>}
 */
async function isSound(asset, cacheName) {
  const response = (await stored(asset, cacheName)) ?? (await fetch(asset));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.arrayBuffer()));
  const hex = [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.startsWith(asset.split(".")[1]);
}

/** The first release stored files unchecked. Lists what is wrong in its copy, if that is the one in use. */
async function spoiledFiles() {
  // The oldest copy that has a page is the active worker's.
  for (const name of await ownCaches()) {
    const html = await (await stored(PAGE, name))?.text();
    if (html === undefined) continue;
    if (!/^[0-9a-f]+$/.test(name.slice(PREFIX.length))) break;
    const assets = html.match(/assets\/\w+\.[0-9a-f]+\.\w+/g);
    if (!assets || !html.includes("</html>")) return [PAGE];
    const verdicts = await Promise.all(assets.map((asset) => isSound(asset, name).catch(() => false)));
    return assets.filter((_, index) => !verdicts[index]);
  }
  return [];
}

async function openGames() {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter(({ url }) => fileAt(url) === PAGE);
}

/** Lists the open pages that have come to play people with a protocol that the server has given up. */
async function refusedGames() {
  const isOutdated = (await ownCaches()).some((name) => !name.endsWith(` protocol ${PROTOCOL}`));
  return (await openGames()).filter(({ url }) => isOutdated && /[?&#](room|match|event|club)=/.test(url));
}

async function install() {
  await fill();
  // A page that cannot start, or cannot play, would never ask for this version.
  if ((await spoiledFiles()).length > 0 || (await refusedGames()).length > 0) await worker.skipWaiting();
}

async function activate() {
  const couldNotStart = (await spoiledFiles()).some((file) => file === PAGE || /\/(main|starter)\./.test(file));
  const stuck = await (couldNotStart ? openGames() : refusedGames());
  await dropCaches(CACHE);
  await worker.clients.claim();
  for (const game of stuck) {
    const url = new URL(game.url);
    // To go to the same address with a fragment would only scroll.
    if (url.hash) url.searchParams.set("version", VERSION);
    // Not awaited, since the page's request waits for the end of this event.
    game.navigate(url).catch(() => {});
  }
}

/** Another tab may be in mid-game, and would lose the files of its version. */
async function takeOverIfAlone() {
  // This copy may have been deleted while it waited.
  if ((await missingFiles()).length > 0) await fill();
  if ((await openGames()).length <= 1) await worker.skipWaiting();
}

/** A port on loopback serves one project after another. Returns whether this worker has left it to the next. */
async function leaveIfReplaced() {
  const response = await fetch(PAGE, { cache: "reload", mode: "no-cors" });
  const isGatewayAlone = [502, 503, 504].includes(response.status);
  if (isGatewayAlone || GAME_MARK.test(await response.text())) return false;
  await Promise.all([worker.registration.unregister(), dropCaches()]);
  return true;
}

/** @type {(request: Request, file: string) => Promise<Response>} */
async function respond(request, file) {
  const copy = await stored(file);
  if (isFromSource) return fetch(request, { cache: "no-cache" }).catch(() => copy ?? Response.error());
  if (!copy) return fetch(request);
  if (file !== PAGE || (await missingFiles()).length === 0) return copy;
  // The host may no longer have the files that the stored page names.
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => undefined);
  return fresh?.ok ? fresh : copy;
}

/** @type {(event: FetchEvent, file?: string) => Promise<Response>} */
async function visit(event, file) {
  const leaving = isOnLoopback ? leaveIfReplaced().catch(() => false) : Promise.resolve(false);
  // Any app on the origin may delete from the cache.
  event.waitUntil(leaving.then((hasLeft) => (hasLeft || file !== PAGE ? undefined : fill())).catch(() => {}));
  const hasLeft = await Promise.race([leaving, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return file && !hasLeft ? respond(event.request, file) : fetch(event.request, hasLeft ? { cache: "reload" } : {});
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const file = fileAt(url);
  if (method !== "GET") return;
  if (mode === "navigate" && (file || isOnLoopback)) event.respondWith(visit(event, file));
  else if (file) event.respondWith(respond(event.request, file));
});
