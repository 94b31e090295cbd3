// Starts the app, and forwards the page's events to it.
import { createEngine } from "./engine.js";
import { createLoop } from "./loop.js";
import { loadApp, sourceOf } from "./modules.js";
import { keepOffline } from "./offline.js";
import { createPainter } from "./painter.js";

const EVENTS = `keydown keyup pointerdown pointerup pointercancel contextmenu click input change paste
  message hashchange popstate focus blur pagehide visibilitychange gamepadconnected`;
const MEDIA = ["(prefers-color-scheme: light)", "(prefers-contrast: more)", "(any-pointer: coarse)"];

/** @type {import("./modules.js").App} */
let app;
let isBusy = false;
/** @type {ReturnType<typeof loadApp> | undefined} */
let fullApp;
/** Messages and keys that came while the app waited for the full module. @type {Event[]} */
const postponed = [];

const isWaiting = () => document.documentElement.hasAttribute("data-loading");

/**
 * The app cannot be entered twice, yet what it does (a focus, a click) can raise an event at once.
 * @param {() => void} call
 */
function enter(call) {
  if (isBusy) return queueMicrotask(() => enter(call));
  isBusy = true;
  try {
    call();
  } finally {
    isBusy = false;
  }
  if (postponed.length > 0 && !isWaiting()) postponed.splice(0).forEach(forward);
}

/** @param {Event} event */
function forward(event) {
  if (isWaiting() && /^(message|key)/.test(event.type)) postponed.push(event);
  else enter(() => app.event(event));
}

/** @type {(kind: string, value?: unknown) => void} */
const notify = (kind, value) => enter(() => app.notify(kind, value));

async function upgrade() {
  try {
    fullApp ??= loadApp(sourceOf("full"));
    const FullApp = await fullApp;
    // The player may have gone on to something else meanwhile.
    if (!isWaiting()) return;
    const handover = app.handover();
    app.free();
    enter(() => {
      app = new FullApp(host, handover);
    });
  } catch {
    fullApp = undefined;
    if (isWaiting()) notify("upgrade-failed");
  }
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify("copied");
  } catch {
    notify("copy-failed", text);
  }
}

/** What `src/app/host.rs` calls. */
const host = {
  ...createPainter(),
  wake: createLoop(() => enter(() => app.frame())),
  ask: createEngine(notify),
  setIdle: keepOffline(),
  upgrade,
  download,
  copy,
  /** @param {File} file */
  read: (file) =>
    file.text().then(
      (text) => notify("file", text),
      () => notify("file"),
    ),
};

function listen() {
  for (const type of EVENTS.split(/\s+/)) addEventListener(type, forward);
  addEventListener("pointermove", (event) => event.buttons && forward(event));
  for (const query of MEDIA) matchMedia(query).addEventListener("change", () => notify("media"));
  // Only some browsers tell the keyboard's layout, and none of them to a foreign frame.
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  keyboard?.getLayoutMap().then(
    (names) => notify("key-names", Object.fromEntries(names)),
    () => {},
  );
}

const help = /** @type {HTMLElement} */ (document.getElementById("help"));
try {
  const App = await loadApp(sourceOf("starter"));
  enter(() => {
    app = new App(host, undefined);
  });
  listen();
  help.remove();
} catch (error) {
  help.append(Object.assign(document.createElement("pre"), { textContent: String(error) }));
  help.className = "needed";
}
