import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { embed, newTab, open, PHONE, play } from "./support/browser.mjs";
import { startServer, visit } from "./support/club.mjs";
import { ROOT } from "./support/files.mjs";
import { FIVE_SQUARES } from "./support/moves.mjs";
import { tidyMove } from "./support/player.mjs";
import { serve } from "./support/server.mjs";
import { until } from "./support/wait.mjs";

const WELL = { seed: 1, queue: "IT", board: ["S.........", ...Array(4).fill("SSSSSSSSS.")] };
const QUAD = "rotateCw right*4 hardDrop";

/** Runs in the page. Notes the sprites that go to the easel, the elements that are pushed, and each vibration. */
function watch() {
  window.seen = { sprites: [], pushes: 0, buzzes: [] };
  const [{ postMessage }, { animate }] = [Worker.prototype, Element.prototype];
  Worker.prototype.postMessage = function (...args) {
    seen.sprites.push(...(args[0].sprites ?? []));
    postMessage.apply(this, args);
  };
  Element.prototype.animate = function (...args) {
    seen.pushes++;
    return animate.apply(this, args);
  };
  navigator.vibrate = (pattern) => seen.buzzes.push(pattern);
}

const hasFlair = (tab) => until(() => tab.evaluate(() => !!document.getElementById("flair-styles")));
const flies = ({ dx, dy, fall }) => Boolean(dx || dy || fall);
const feats = (tab) => tab.evaluate(() => [...callout.querySelectorAll("span")].map(({ dataset }) => dataset.feat));

/** What is seen and felt from the start of `work` to the frame after it. */
async function during(tab, work) {
  await tab.evaluate(() => Object.assign(seen, { sprites: [], pushes: 0, buzzes: [] }));
  await work();
  await tab.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  return tab.evaluate(() => seen);
}

async function openWithFlair(t, settings = {}, options = {}) {
  const stored = { "fangkuai.settings": JSON.stringify({ version: 1, ...settings }) };
  const tab = await open(t, "", { stored, prepare: watch, ...options });
  await hasFlair(tab);
  return tab;
}

async function start(tab, config) {
  await tab.start(config);
  await tab.ready();
  await until(() => tab.evaluate(() => board.width > 0));
}

async function playQuad(tab, mode = "marathon") {
  await start(tab, { mode, ...WELL });
  return during(tab, () => tab.press(QUAD));
}

test("a hard drop leaves a trail in the piece's colour, and the board gives", async (t) => {
  const tab = await openWithFlair(t, { palette: "familiar" });
  await start(tab, { mode: "marathon", queue: "TT" });
  const color = await tab.evaluate(() => getComputedStyle(board).getPropertyValue("--piece-T"));
  const { sprites, pushes, buzzes } = await during(tab, () => tab.press("hardDrop"));
  const beams = sprites.filter(({ shape }) => shape === "beam");
  assert.deepEqual([beams.map((beam) => beam.color), pushes, buzzes.length], [[color, color, color], 1, 1]);
});

test("a quad breaks its rows in their own colours, and is named", async (t) => {
  const tab = await openWithFlair(t);
  const { sprites } = await playQuad(tab);
  const color = await tab.evaluate(() => getComputedStyle(board).getPropertyValue("--piece-S"));
  assert.equal(sprites.filter((sprite) => sprite.color === color && sprite.fall > 0).length, 2 * 36);
  assert.deepEqual(await feats(tab), ["quad"]);
});

test("an effect's canvas holds all of its sprites, is small for a drop, and is used again", async (t) => {
  const tab = await openWithFlair(t, {}, { realTime: true });
  await start(tab, { mode: "zen" });
  await tab.evaluate(() => {
    const note = () => (window.box ??= flair.querySelector(":not([hidden])")?.getBoundingClientRect().toJSON());
    new MutationObserver(note).observe(flair, { childList: true });
  });
  const { sprites } = await during(tab, () => tab.press("hardDrop"));
  const { left, top, right, bottom, width } = await tab.evaluate(() => box);
  const ends = sprites.flatMap(({ x, y, dx = 0, dy = 0 }) => [
    [x, y],
    [x + dx, y + dy],
  ]);
  assert.ok(ends.length > 0 && ends.every(([x, y]) => x > left && x < right && y > top && y < bottom));
  assert.ok(width < (await tab.evaluate(() => board.clientWidth)));
  await until(() => tab.evaluate(() => flair.firstChild.hidden));
  await tab.press("hardDrop");
  assert.equal(await tab.evaluate(() => flair.childElementCount), 1);
});

test("gentle effects light a quad, but nothing shakes or flies", async (t) => {
  const { sprites, pushes } = await playQuad(await openWithFlair(t, { effects: "gentle" }));
  assert.deepEqual([sprites.length > 0, sprites.some(flies), pushes], [true, false, 0]);
});

for (const [why, settings, motion] of [
  ["effects and haptics are off", { effects: "off", haptics: false }, "no-preference"],
  ["motion is reduced", { haptics: false }, "reduce"],
]) {
  test(`when ${why}, a quad is only named`, async (t) => {
    const tab = await openWithFlair(t, settings);
    await tab.page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: motion }]);
    await tab.find("html[data-effects=off]");
    assert.deepEqual(await playQuad(tab), { sprites: [], pushes: 0, buzzes: [] });
    assert.deepEqual(await feats(tab), ["quad"]);
  });
}

test("the older rules have no trail, shake or shards", async (t) => {
  const tab = await openWithFlair(t);
  for (const mode of ["original", "pivot", "classic"]) {
    await start(tab, { mode, seed: 1 });
    const locks = () =>
      until(
        () => tab.elapse(2000).then(() => tab.state()),
        ({ pieces }) => pieces > 0,
      );
    const { sprites, pushes } = await during(tab, () => tab.press("hardDrop").then(locks));
    assert.deepEqual([sprites, pushes], [[], 0], mode);
  }
});

test("an attack flies to the other board", async (t) => {
  const tab = await openWithFlair(t);
  const { sprites } = await playQuad(tab, "versus");
  const { left, width } = await tab.evaluate(() => rival.querySelector("canvas").getBoundingClientRect().toJSON());
  const hits = sprites.filter(({ shape, x }) => shape === "ring" && Math.abs(x - left) < width / 5);
  assert.equal(hits.length, 4);
});

test("in a room of three, a trail ends where the other player's piece landed", async (t) => {
  const tab = await visit(t, await startServer(t), "?room=trail", { prepare: watch });
  await hasFlair(tab);
  for (const seats of [2, 3]) {
    await tab.choose("add-bot");
    await tab.sees(`.members li:nth-child(${seats})`, /Bot/);
  }
  await tab.choose("ready");
  const trail = await until(() => tab.evaluate(() => seen.sprites.find(({ shape }) => shape === "beam")));
  const { bottom } = await tab.evaluate(() => rival.querySelector("canvas").getBoundingClientRect().toJSON());
  const rowsUp = (bottom - trail.y) / trail.width;
  assert.ok(rowsUp > 0 && rowsUp < 5, `it ends ${rowsUp} rows above the floor`);
});

test("an undo, a redo and a seek set nothing off, but a replay that plays does", async (t) => {
  const tab = await openWithFlair(t);
  assert.ok((await playQuad(tab, "practice")).sprites.length > 0);
  const stepped = await during(tab, () => tab.choose("undo").then(() => tab.choose("redo")));
  assert.deepEqual([stepped.sprites, (await tab.state()).lines], [[], 4]);

  await playQuad(tab);
  await tab.choose("pause");
  await tab.choose("finish");
  await tab.choose("watch");
  await until(() => tab.evaluate(() => board.width > 0));
  const played = await during(tab, () => tab.elapse(500));
  assert.deepEqual([played.sprites.some(flies), played.buzzes], [true, []]);
  const seek = (end) =>
    tab.evaluate((to) => {
      const bar = document.querySelector("#viewer [name=time]");
      bar.value = bar[to] || 0;
      bar.dispatchEvent(new Event("input", { bubbles: true }));
    }, end);
  const sought = await during(tab, () => seek("min").then(() => seek("max")));
  assert.deepEqual([sought.sprites, (await tab.state()).lines], [[], 4]);
});

test("on a phone, a new best has its ceremony once, and a restart does not wait for it", async (t) => {
  const tab = await openWithFlair(t, {}, { viewport: PHONE });
  await tab.visit("?autostart=1&mode=marathon&seed=1");
  await hasFlair(tab);
  await until(async () => {
    await tab.press(tidyMove(await tab.state()));
    return (await tab.state()).lines > 0;
  });
  await tab.topOut();
  await tab.find("#result[data-verdict=best]");
  await until(() => tab.evaluate(() => seen.sprites.filter(({ flips }) => flips).length > 100));
  await tab.choose("watch");
  assert.deepEqual((await during(tab, () => tab.press("Escape").then(() => tab.find("#result")))).sprites, []);
  await tab.press("KeyR");
  assert.equal(await tab.screen(), "game");
});

test("with no flair the game plays plainly, and asks for it again later", async (t) => {
  const tab = await play(t, "mode=marathon&queue=OOOOO", { site: await serve(t, { missing: /^sw\.js|flair/ }) });
  assert.ok(!tab.site.requests.some((path) => path.includes("flair")));
  await tab.press(FIVE_SQUARES);
  assert.deepEqual(await feats(tab), ["lines", "perfect"]);
  await until(() => tab.site.requests.some((path) => path.includes("flair")));
  tab.site.missing = /^sw\.js/;
  await until(() => tab.press("Escape").then(() => tab.evaluate(() => !!document.getElementById("flair"))));
});

const PLACES = {
  "the repository's root": async (t) => open(t, "", { site: await serve(t, { folder: ".", missing: /^sw\.js/ }) }),
  "a sandboxed frame": (t) => embed(t, { attributes: 'width="480" height="560" sandbox="allow-scripts"' }),
  Firefox: (t) => open(t, "", { browser: "firefox" }),
  async "the single file"(t) {
    const tab = await newTab(t);
    await tab.visit(pathToFileURL(join(ROOT, "dist/fangkuai.html")).href);
    return tab;
  },
};

for (const [place, enter] of Object.entries(PLACES)) {
  test(`effects are drawn in ${place}`, async (t) => {
    const tab = await enter(t);
    await start(tab, { mode: "zen" });
    await tab.click("#board");
    const hasInk = () => {
      const context = new OffscreenCanvas(64, 64).getContext("2d");
      for (const layer of document.querySelectorAll("#flair canvas")) context.drawImage(layer, 0, 0, 64, 64);
      return context.getImageData(0, 0, 64, 64).data.some(Boolean);
    };
    await until(() => tab.press("hardDrop").then(() => tab.evaluate(hasInk)));
  });
}
