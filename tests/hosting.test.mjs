import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newTab, open } from "./support/browser.mjs";
import { ROOT, read } from "./support/files.mjs";
import { FIVE_SQUARES } from "./support/moves.mjs";
import { serve } from "./support/server.mjs";
import { seeBotPlay } from "./support/versus.mjs";
import { until } from "./support/wait.mjs";

const SHORT_SPRINT = "?autostart=1&mode=sprint&goal=2&queue=OOOOO";
/** The last line of the opener book, and of the puzzles. */
const DATA = ["openers", "puzzles"].map((name) => read(`crates/tetris-coach/data/${name}.txt`).trim().slice(-60));
const fileUrl = (path) => pathToFileURL(join(ROOT, path)).href;

async function useEveryPart(tab, page) {
  await tab.visit(page + SHORT_SPRINT);
  await tab.press(FIVE_SQUARES);
  await tab.choose("watch");
  await tab.choose("review");
  await tab.sees(".accuracy", /%/);
  await tab.visit(page);
  await tab.choose("open", "settings");
  await tab.sees("#bindings", /Hard drop/);
  await tab.choose("back");
  await tab.pickMode("versus");
  await tab.choose("watch");
  await seeBotPlay(tab);
  await tab.visit(`${page}?lang=zh`);
  await tab.choose("open", "openers");
  await tab.choose("train", "TKI");
  await tab.goToMenu();
  await tab.choose("open", "themes");
  await tab.choose("solve", "combo");
  await tab.sees("#trainer .task", /消.*\d/);
}

test("dist/ under a sub-path plays a whole game on its starter module alone", async (t) => {
  const tab = await open(t, SHORT_SPRINT, { site: await serve(t, { missing: /^sw\.js|app\.|flair|worker/ }) });
  await tab.press(FIVE_SQUARES);
  await tab.sees(".notice", /could not be loaded/);
  assert.deepEqual([await tab.text("#prompt"), await tab.text("#figures [data-figure=left] dd")], ["Finished", "0"]);
  await tab.choose("pause");
  await tab.choose("restart");
  assert.equal((await tab.state()).phase, "playing");
});

test("a review fetches each of dist/'s modules once, the worker's holds no screens, and none holds words or data", async (t) => {
  const tab = await open(t, SHORT_SPRINT);
  await tab.press(FIVE_SQUARES);
  await tab.choose("review");
  await tab.sees(".accuracy", /%/);
  const modules = tab.site.requests.filter((path) => path.endsWith(".wasm"));
  const holds = (text) => modules.map((path) => read(`dist/${path}`).includes(text));
  assert.deepEqual(holds("control.restart"), [true, true, false]);
  assert.deepEqual(holds("settings.language"), [false, true, false]);
  for (const text of ["Game over", "Keys and gamepad", ...DATA])
    assert.deepEqual(holds(text), [false, false, false], text);
});

test("an element that is missing from the page is reported", async (t) => {
  const files = { "index.html": read("dist/index.html").replace('id="hold-box"', "") };
  const tab = await open(t, "", { site: await serve(t, { files }) });
  await tab.click("#play");
  assert.match(await until(() => tab.faults.pop()), /no element matches #hold-box/);
});

test("a part of dist/ that fails to load is reported, keeps the game, and loads on the next try", async (t) => {
  const tab = await open(t, SHORT_SPRINT);
  tab.site.missing = /app.*wasm/;
  await tab.press("hardDrop Escape");
  const before = await tab.state();
  for (const missing of [/app.*wasm/, /app.*js/]) {
    tab.site.missing = missing;
    await tab.choose("open", "settings");
    await tab.sees(".notice", /could not be loaded/);
    await tab.choose("dismiss");
  }
  tab.site.missing = undefined;
  await tab.choose("open", "settings");
  assert.equal(await tab.screen(), "settings");
  await tab.choose("back");
  assert.deepEqual([await tab.state(), await tab.isPaused()], [before, true]);
});

test("the repository's root, with pkg/ alone, has every part", async (t) => {
  const site = await serve(t, { folder: ".", missing: /^(dist|target|node_modules)\// });
  await useEveryPart(await newTab(t, { site }), "");
});

test("the single file has every part, from file://", async (t) => {
  const tab = await newTab(t);
  await useEveryPart(tab, fileUrl("dist/fangkuai.html"));
  assert.deepEqual(tab.site.requests, []);
});

test("a link that is copied from the single file names none of the player's folders", async (t) => {
  const tab = await newTab(t);
  await tab.visit(fileUrl("dist/fangkuai.html"));
  await tab.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  });
  await tab.choose("open", "shapes");
  await tab.choose("copy");
  assert.match(await tab.sees(".notice input"), /^#s=/);
});

/** What wasm-pack writes for other targets, less most of the bindings. */
const GLUE = {
  bundler: {
    "pkg/fangkuai.js": `/* @ts-self-types="./fangkuai.d.ts" */
import * as wasm from "./fangkuai_bg.wasm";
import { __wbg_set_wasm } from "./fangkuai_bg.js";

__wbg_set_wasm(wasm);
wasm.__wbindgen_start();
export { App } from "./fangkuai_bg.js";`,
    "pkg/fangkuai_bg.js": "export class App {}\nlet wasm;\nexport function __wbg_set_wasm(val) { wasm = val; }",
  },
  nodejs: {
    "pkg/fangkuai.js": `/* @ts-self-types="./fangkuai.d.ts" */
class App {}
exports.App = App;

const wasmBytes = require('fs').readFileSync(__dirname + '/fangkuai_bg.wasm');
let wasm = new WebAssembly.Instance(new WebAssembly.Module(wasmBytes), {}).exports;`,
  },
  "no-modules": {
    "pkg/fangkuai.js": `let wasm_bindgen = (function(exports) {
    class App {}
    exports.App = App;
    async function __wbg_init(module_or_path) {}
    return Object.assign(__wbg_init, exports);
})({ __proto__: null });`,
  },
};

const MISHAPS = {
  "the module is missing": { missing: /^pkg\// },
  "the module's script is missing": { missing: /^pkg\/fangkuai\.js/ },
  "the module's script is cut short": { files: { "pkg/fangkuai.js": read("pkg/fangkuai.js").slice(0, 200) } },
  "the module was built for a bundler": { files: GLUE.bundler, target: "bundler" },
  "the module was built for Node": { files: GLUE.nodejs, target: "nodejs" },
  "the module was built with no modules": { files: GLUE["no-modules"], target: "no-modules" },
  "the page is opened from file://": { address: fileUrl("index.html") },
};

for (const [mishap, { address, target, ...changes }] of Object.entries(MISHAPS)) {
  test(`when ${mishap}, the page says what to type`, async (t) => {
    const tab = await newTab(t, { site: await serve(t, { folder: ".", ...changes }) });
    await tab.page.goto(address ?? tab.site.url);
    const help = await tab.sees("#help.needed", /wasm-pack build --target web.*http\.server/s);
    if (target) assert.match(help, new RegExp(`another target than web. Its target is ${target}`));
    else assert.doesNotMatch(help, /another target/);
  });
}
