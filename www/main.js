// Starts the app, and forwards the page's events to it.
import { awaitFlair } from "./flair/loader.js";
import { createLoop } from "./loop.js";
import { loadApp, sourceOf } from "./modules.js";
import { keepOffline } from "./offline.js";
import { createPainter } from "./painter.js";
import { keepPlace } from "./place.js";
import { createTrail } from "./trail.js";
import { createWorker } from "./worker.js";

// biome-ignore format: one group of events a line
const EVENTS = [
  "keydown", "keyup", "pointerdown", "pointerup", "pointercancel", "contextmenu", "gamepadconnected",
  "click", "input", "change", "paste", "focusin",
  "message", "storage", "popstate", "focus", "blur", "pagehide", "visibilitychange",
];
const MEDIA = [
  "(prefers-color-scheme: light)",
  "(prefers-contrast: more)",
  "(prefers-reduced-motion: reduce)",
  "(any-pointer: coarse)",
  "(pointer: coarse)",
];

/** @type {import("./modules.js").App} */
let app;
let isBusy = false;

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
}

/** @param {Event} event */
function forward(event) {
  enter(() => app.event(event));
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    enter(() => app.copied());
  } catch {
    enter(() => app.copyFailed(text));
  }
}

/** @param {File} file */
async function read(file) {
  const text = await file.text().catch(() => undefined);
  enter(() => app.fileRead(text));
}

/** The file that the player last dropped or chose. Only the importer's worker reads it. @type {File | undefined} */
let given;
const askImporter = createWorker("importer", "Importer", (answer) => enter(() => app.imported(answer)));

/** @param {File} file */
function give(file) {
  given = file;
  enter(() => app.fileGiven(file.name, file.size));
}

/** Left to itself, the browser would leave the game to show the file. @param {DragEvent} event */
function takeDrop(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (file && event.type === "drop") give(file);
}

/** Firefox asks the player, so it is asked for once in a visit. @type {Promise<boolean> | undefined} */
let persistence;

function persist() {
  // A sandbox refuses, and a page that is not on HTTPS cannot ask.
  persistence ??= navigator.storage?.persist?.().catch(() => false);
  persistence?.then((isPersistent) => enter(() => app.persisted(isPersistent)));
}

const painter = createPainter();
const flair = awaitFlair(painter.surfaceOf);

/** What `src/platform/host.rs` calls. */
const host = {
  ...painter,
  ...flair.host,
  ...keepPlace(),
  wake: createLoop(() => enter(() => app.frame())),
  ask: createWorker("worker", "Engine", (answer) => enter(() => app.answered(answer))),
  layTrail: createTrail({
    back(steps) {
      for (let step = 0; step < steps; step++) enter(() => app.back());
    },
    follow: (fragment) => enter(() => app.follow(fragment)),
    settle: keepOffline(),
  }),
  forward,
  persist,

  copy,
  read,
  give,
  sendToImporter: (/** @type {string | undefined} */ text) => askImporter(text ? new Blob([text]) : given),
};

function listen() {
  for (const type of EVENTS) addEventListener(type, forward);
  addEventListener("pointermove", (event) => event.buttons && forward(event));
  addEventListener("dragover", takeDrop);
  addEventListener("drop", takeDrop);
  for (const query of MEDIA) matchMedia(query).addEventListener("change", () => enter(() => app.mediaChanged()));
  // Only some browsers tell the keyboard's layout, and none of them to a foreign frame.
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  keyboard?.getLayoutMap().then(
    (names) => enter(() => app.nameKeys([...names].map(([code, name]) => [code, name.toUpperCase()]))),
    () => {},
  );
}

const help = /** @type {HTMLElement} */ (document.getElementById("help"));
try {
  const App = await loadApp(sourceOf("full"));
  enter(() => {
    app = new App(host, undefined);
  });
  listen();
  flair.load();
  help.remove();
} catch (error) {
  help.append(Object.assign(document.createElement("pre"), { textContent: String(error) }));
  help.className = "needed";
}
