// Starts the starter or the app, and forwards the page's events to it. An embedded board gets the slide show instead.
import { urlOf } from "./files.js";
import { isBoardView, isFirstVisit } from "./first-visit.js";
import { awaitFlair } from "./flair/loader.js";
import { followHistory } from "./history.js";
import { createLoop } from "./loop.js";
import { loadModule, loadScript, sourceOf } from "./modules.js";
import { keepOffline } from "./offline.js";
import { createPainter } from "./painter.js";
import { keepPlace } from "./place.js";
import { standIn } from "./starter.js";
import { tileStyles } from "./tiles.js";
import { loadCatalog } from "./words.js";

/** @typedef {import("./program.js").App} App */

// biome-ignore format: one group of events a line
const EVENTS = [
  "keydown", "keyup", "pointerdown", "pointerup", "pointercancel", "contextmenu", "gamepadconnected",
  "click", "input", "change", "focusin",
  "message", "storage", "popstate", "focus", "blur", "pagehide", "visibilitychange",
];
const MEDIA = [
  "(prefers-color-scheme: light)",
  "(prefers-contrast: more)",
  "(prefers-reduced-motion: reduce)",
  "(any-pointer: coarse)",
  "(pointer: coarse)",
];

/** @type {import("./program.js").Program} */
let program;
/** The starter is here until the app takes over. @type {ReturnType<typeof standIn> | undefined} */
let starter;

let isBusy = false;
let isFetchingApp = false;

/**
 * Calls into the module, or queues the call if one is in progress. A module is not re-entrant, yet what it does
 * (a focus, a click) can raise an event at once.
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

const forward = (/** @type {Event} */ event) => enter(() => program.event(event));

/**
 * Loads the app's module, and returns a function that makes the app from the starter's handover, if there is one.
 * @param {string} [language] The starter's language, whose catalogue need then not wait for the module.
 * @returns {Promise<(handover?: string) => App>}
 */
async function loadApp(language) {
  const source = sourceOf("app");
  /** @type {Promise<typeof import("./services.js")>} */
  const services = loadScript(sourceOf("services"));
  const [{ App }, { createServices, loadWholeCatalog, TILE_STYLES }, known] = await Promise.all([
    loadModule(source).catch(async (error) => (await services).explainFailure(source.script, error)),
    services,

    services.then(async ({ loadWholeCatalog }) => language && loadWholeCatalog(language)),
  ]);
  Object.assign(tileStyles, TILE_STYLES);
  // English is better than no game, and the app says that the player's own language could not be loaded.
  const catalog = known || (await loadWholeCatalog(App.language()).catch(() => loadWholeCatalog("en")));
  /** @param {(app: App) => void} call */
  const answer = (call) => enter(() => call(/** @type {App} */ (program)));
  return (handover) => new App({ ...host, ...createServices(answer, painter.surfaceOf) }, catalog, handover);
}

/** A download that has failed is tried afresh the next time. @param {string} language */
async function fetchApp(language) {
  if (isFetchingApp) return;
  isFetchingApp = true;
  flair.load();
  const createApp = await loadApp(language).catch(() => undefined);
  isFetchingApp = createApp !== undefined;
  enter(() => starter?.appFetched(createApp));
}

const painter = createPainter();
const flair = awaitFlair(painter.surfaceOf);

/** The object whose methods `src/platform/host.rs` calls. */
const host = {
  ...painter,
  ...flair.host,
  ...keepPlace(),
  wake: createLoop(() => enter(() => program.frame())),

  forward,

  /** @type {(language: string, delay: number) => void} */
  fetchApp: (language, delay) => void (delay ? setTimeout(() => fetchApp(language), delay) : fetchApp(language)),
};

/** Takes a dropped file, which the browser would otherwise leave the game to show. @param {DragEvent} event */
function takeDrop(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  if (files.length > 0 && event.type === "drop") enter(() => program.filesGiven(files));
}

/** Passes pasted text to the program, unless it was pasted into a field. @param {ClipboardEvent} event */
function takePaste({ target, clipboardData }) {
  const text = clipboardData?.getData("text");
  if (text && !(target instanceof Element && target.closest("input, textarea"))) enter(() => program.pasted(text));
}

/** A browser takes a quick swipe for a fling even where nothing scrolls, and spends the next tap on stopping it. @param {Event} event */
function preventFling(event) {
  const target = /** @type {Element} */ (event.target);
  if (!target.closest("#pause, [data-do]")) event.preventDefault();
}

function listen() {
  for (const part of document.querySelectorAll("#stage, .pad")) part.addEventListener("touchmove", preventFling);
  for (const type of EVENTS) addEventListener(type, forward);
  addEventListener("pointermove", (event) => event.buttons && forward(event));
  addEventListener("paste", takePaste);
  addEventListener("dragover", takeDrop);
  addEventListener("drop", takeDrop);
  for (const query of MEDIA) matchMedia(query).addEventListener("change", () => enter(() => program.mediaChanged()));
  // Only some browsers reveal the keyboard's layout, and none of them to a cross-origin frame.
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  keyboard?.getLayoutMap().then(
    (names) =>
      enter(() => program.nameKeys([...names].map(([code, name]) => `${code} ${name.toUpperCase()}`).join("\n"))),
    () => {},
  );
}

/** Returns false if the address asks for more than the starter can do, or its strings cannot be fetched. */
async function startStarter() {
  const { Starter } = await loadModule(sourceOf("starter"));
  if (!Starter.canStart()) return false;
  const catalog = await loadCatalog(Starter.language(), "starter").catch(() => undefined);
  if (!catalog) return false;
  enter(() => {
    starter = standIn(new Starter(host, catalog), (app) => {
      [program, starter] = [app, undefined];
    });
    program = starter.program;
  });
  return true;
}

async function startApp() {
  const createApp = await loadApp();
  enter(() => {
    program = createApp();
  });
  flair.load();
}

async function startGame() {
  const alignHistory = followHistory({
    back(steps) {
      for (let step = 0; step < steps; step++) enter(() => program.back());
    },
    follow: (fragment) => enter(() => program.follow(fragment)),
    settle: keepOffline(),
  });
  Object.assign(host, { alignHistory });
  if (!(isFirstVisit() && (await startStarter()))) await startApp();
  listen();
}

async function startSlideShow() {
  /** @type {typeof import("./slides.js")} */
  const slides = await import(urlOf("www/slides.js"));
  await slides.startSlideShow(painter);
}

const help = /** @type {HTMLElement} */ (document.getElementById("help"));
try {
  await (isBoardView() ? startSlideShow() : startGame());
  help.remove();
} catch (error) {
  help.append(Object.assign(document.createElement("pre"), { textContent: String(error) }));
  help.className = "needed";
}
