import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPERT, embed, open, play } from "./support/browser.mjs";
import { read } from "./support/files.mjs";
import { seeBotPlay } from "./support/versus.mjs";
import { until } from "./support/wait.mjs";

/** Holds back the download of one module's wasm. `release` lets it go on, and later ones through. */
function holdBack(tab, module) {
  let [hasBegun, release] = [false];
  const released = new Promise((resolve) => (release = resolve));
  tab.site.delay = (path) => {
    if (!new RegExp(`/${module}\\.\\w+\\.wasm$`).test(path)) return undefined;
    hasBegun = true;
    return released;
  };
  return { hasBegun: () => until(() => hasBegun), release };
}

/** Runs in the page. `timeOut()` then fires the timers of ten seconds or more that are still set. */
function catchLongTimers() {
  const [set, clear, timers] = [setTimeout, clearTimeout, new Map()];
  window.setTimeout = (call, ms) => {
    const id = set(call, ms);
    if (ms >= 10_000) timers.set(id, call);
    return id;
  };
  window.clearTimeout = (id) => {
    timers.delete(id);
    clear(id);
  };
  window.timeOut = () => {
    for (const [id, call] of [...timers]) {
      clearTimeout(id);
      call();
    }
  };
}

/** Runs in the page. */
function countModules() {
  const { instantiateStreaming } = WebAssembly;
  window.modulesLoaded = 0;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).finally(() => modulesLoaded++);
}

test("a match says that it is loading, and its clock waits for the bot", async (t) => {
  const tab = await open(t);
  const engine = holdBack(tab, "worker");
  await tab.playMode("versus");
  await tab.find("#rival");
  await engine.hasBegun();
  await tab.sees("#loading", /Loading/);
  await tab.elapse(5000);
  await tab.press("hardDrop");
  const { time, pieces } = await tab.state();
  assert.deepEqual([time, pieces], [0, 0]);

  engine.release();
  await tab.ready();
  assert.equal(await tab.shows("#loading"), false);
  await tab.elapse(5000);
  assert.ok((await tab.state()).time > 0);
});

test("while a hint is loading, the keys play and pause, and none is saved up", async (t) => {
  const tab = await play(t, "mode=zen");
  const engine = holdBack(tab, "worker");
  await tab.press("KeyH KeyH");
  await engine.hasBegun();
  await tab.sees("#loading", /Loading/);
  await tab.press("hardDrop*2 Escape");
  const before = await tab.report();
  assert.deepEqual([before.state.pieces, before.paused], [2, true]);

  engine.release();
  await tab.ready();
  assert.deepEqual(await tab.report(), before);
});

test("while the settings are loading, Escape goes back to the game", async (t) => {
  const tab = await play(t, "mode=marathon");
  holdBack(tab, "app");
  await tab.press("Escape");
  await tab.click("#pause [value=settings]");
  await tab.sees("#loading", /Loading/);
  await tab.press("Escape");
  await tab.skipCountdown();
  await tab.press("hardDrop");
  assert.deepEqual([(await tab.state()).pieces, await tab.shows("#loading")], [1, false]);
});

test("a first visit fetches nothing late until its first move, and a whole game is played without it", async (t) => {
  const tab = await open(t);
  const app = holdBack(tab, "app");
  const asked = [];
  tab.page.on("request", (request) => asked.push(request.url()));
  await tab.click("#play");
  await tab.skipCountdown();
  assert.deepEqual(
    asked.filter((url) => url.includes("/assets/")),
    [],
  );
  await tab.press("left");
  await app.hasBegun();
  await tab.dropUntilLost();
  await tab.sees("#loading", /Loading/);

  app.release();
  await tab.ready();
  assert.match(await tab.text("#comparison"), /Your first result/);
  assert.equal(await tab.shows("#loading"), false);
});

test("the app takes over in play, and the game is kept and reported once", async (t) => {
  const tab = await embed(t, { address: "?autostart=1&mode=marathon", prepare: countModules });
  await tab.click("#board");
  await tab.press("left");
  await until(() => tab.evaluate(() => modulesLoaded === 2));
  await tab.topOut();
  await tab.sees("#comparison", /Your first result/);
  assert.deepEqual([(await tab.stored("history")).games.length, (await tab.heard("end")).length], [1, 1]);
  await tab.choose("back");
  assert.equal(await tab.shows("#continue"), false);
});

test("a screen whose download stalls says so, and opens at the next try", async (t) => {
  const tab = await open(t, "", { prepare: catchLongTimers });
  const app = holdBack(tab, "app");
  await tab.click("[data-do=open][value=settings]");
  await tab.sees("#loading", /Loading/);
  await app.hasBegun();
  await tab.evaluate(() => timeOut());
  await tab.sees(".notice", /could not be loaded/);
  assert.equal(await tab.shows("#loading"), false);

  app.release();
  await tab.choose("open", "settings");
  assert.deepEqual([await tab.screen(), await tab.shows(".notice")], ["settings", false]);
});

test("a match whose engine stalls does not start, and the next one does", async (t) => {
  const tab = await open(t, "", { prepare: catchLongTimers });
  const engine = holdBack(tab, "worker");
  await tab.playMode("versus");
  await engine.hasBegun();
  await tab.evaluate(() => timeOut());
  await tab.sees(".notice", /engine could not be loaded/);
  assert.deepEqual([await tab.screen(), await tab.shows("#loading")], ["menu", false]);

  engine.release();
  await tab.pickMode("versus");
  await tab.choose("watch");
  await seeBotPlay(tab);
});

test("Practice stops thinking when the engine fails, and a later answer clears the error", async (t) => {
  const tab = await play(t, "mode=practice&queue=OOOOO");
  const { missing } = tab.site;
  tab.site.missing = /^assets\/worker/;
  await tab.choose("perfect");
  await tab.sees(".notice", /engine could not be loaded/);
  assert.doesNotMatch((await tab.text("#practice .status")) ?? "", /Thinking/);

  tab.site.missing = missing;
  await tab.choose("perfect");
  await tab.sees("#practice .status", /perfect clear/);
  assert.equal(await tab.shows(".notice"), false);
});

test("a first visit fetches the starter alone, and anyone else goes straight to the app", async (t) => {
  const modules = (tab) => tab.site.requests.flatMap((path) => path.match(/(?<=\/)\w+(?=\.\w+\.wasm$)/) ?? []);
  assert.deepEqual(modules(await play(t, "mode=sprint")), ["starter"]);
  assert.deepEqual(modules(await open(t, "", { stored: EXPERT })), ["app"]);
  assert.deepEqual(modules(await open(t, "#daily")), ["app"]);
});

test("the puzzles and the book are fetched when they are first wanted", async (t) => {
  const tab = await open(t, "", { stored: EXPERT });
  const data = () => tab.site.requests.flatMap((path) => path.match(/(?<=data-)\w+/) ?? []);
  await tab.choose("open", "themes");
  assert.deepEqual(data(), []);
  await tab.choose("solve", "combo");
  assert.deepEqual(data(), ["puzzles"]);
  await tab.goToMenu();
  await tab.choose("open", "openers");
  assert.deepEqual(data(), ["puzzles", "openers"]);
});

test("a first visit that is reloaded before the app has come loses neither its result nor its game", async (t) => {
  const tab = await play(t, "mode=marathon");
  const app = holdBack(tab, "app");
  await tab.dropUntilLost();
  await tab.press("KeyR left hardDrop");
  const { rows } = await tab.state();
  const reloaded = tab.visit();
  await until(() => tab.page.url() === tab.site.url);
  app.release();
  await reloaded;
  assert.equal((await tab.stored("history")).games.length, 1);
  await tab.choose("continue");
  assert.deepEqual((await tab.state()).rows, rows);
});

test("the app takes over in a pause, and moves neither the focus nor the game", async (t) => {
  const tab = await play(t, "mode=marathon");
  const app = holdBack(tab, "app");
  await tab.press("left hardDrop Escape Tab");
  const before = await tab.report();
  await app.hasBegun();
  app.release();
  await tab.savedGame();
  assert.deepEqual(await tab.report(), before);
  await tab.press("Enter hardDrop");
  assert.equal((await tab.state()).pieces, 2);
});

test("a host page's messages wait for a game that only the app can start", async (t) => {
  const tab = await embed(t);
  await tab.post({ type: "fangkuai:start", config: { mode: "zen" } });
  assert.equal((await tab.state()).mode, "zen");
  assert.equal((await tab.heard("ready")).length, 1);
});

test("a host's faulty config neither pauses the game nor waits for a press", async (t) => {
  const tab = await embed(t, { address: "?autostart=1&mode=marathon" });
  await tab.post({ type: "fangkuai:start", config: { mode: "sprint", gaol: 3 } });
  const [{ message }] = await until(
    () => tab.heard("error"),
    (errors) => errors.length > 0,
  );
  assert.match(message, /gaol/);
  assert.equal(await tab.isPaused(), false);
});

test("every animation that the first page's styles use is defined in them", () => {
  const page = read("dist/index.html");
  const used = [...page.matchAll(/animation:([a-z-]+) /g)].map(([, name]) => name);
  assert.ok(used.length > 0);
  assert.deepEqual(
    used.filter((name) => !page.includes(`@keyframes ${name}{`)),
    [],
  );
});
