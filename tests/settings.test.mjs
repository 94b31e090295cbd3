import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, openSettings, PHONE, play } from "./support/browser.mjs";
import { scratchFolder } from "./support/files.mjs";
import { Game } from "./support/module.mjs";
import { column } from "./support/moves.mjs";
import { importFile, sample } from "./support/samples.mjs";
import { until } from "./support/wait.mjs";

const timing = (name, unit) => `[data-timing=${name}] [type=number][data-unit=${unit}]`;
const keysOf = (tab, control) => tab.texts(`[data-control=${control}] [data-do=unbind]:not([data-pad])`);

async function bind(tab, control, code) {
  await tab.click(`[data-control=${control}] [data-do=bind]`);
  await tab.press(code);
}

const TTC = JSON.stringify({
  controls: { style: "custom", custom: { moveLeft: ["KEYJ"], hardDrop: ["KEYH"] } },
  handling: { das: 6, arr: 0, dcd: 0, sdf: 20, safelock: true, cancel: false, irs: "tap" },
});

/** Gives a file to the button that asks for TETR.IO's. */
async function bring(t, tab, text) {
  const path = join(scratchFolder(t), "config.ttc");
  writeFileSync(path, text);
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.choose("bring")]);
  await chooser.accept([path]);
}

const isInView = (tab, selector) =>
  tab.evaluate((query) => {
    const element = document.querySelector(query);
    const { x, y } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + 8, y + 8));
  }, selector);

test("a key that is bound anew plays after a reload, and the one it replaced does not", async (t) => {
  const tab = await openSettings(t);
  await bind(tab, "left", "KeyJ");
  await tab.choose("unbind", "ArrowLeft");
  await tab.visit("?autostart=1&mode=marathon&queue=O");
  await tab.press("KeyJ ArrowLeft*2 Escape");
  assert.equal(column(await tab.state()), 3);
  assert.match(await tab.text("#pause .legend"), /Left\s+J\s+Right/);
});

test("a conflict is shown until one of its keys is removed", async (t) => {
  const tab = await openSettings(t);
  await bind(tab, "hold", "Space");
  assert.match(await tab.text("#settings .status"), /Space is bound to both Hard drop and Hold/);
  assert.equal((await tab.texts("[data-conflict]")).length, 2);
  await tab.choose("unbind", "Space");
  assert.deepEqual(await tab.texts("[data-conflict]"), []);
});

test("Escape cancels a binding, and Shift cannot be left as an action's only key", async (t) => {
  const tab = await openSettings(t);
  await bind(tab, "hold", "Escape");
  await tab.choose("unbind", "KeyC");
  assert.match(await tab.text("#settings .status"), /Shift cannot/);
  assert.match((await keysOf(tab, "hold")).join(), /^C,Shift,Shift[^,]*$/);
});

test("handling is set in milliseconds or in frames, within its range, and rules the next game", async (t) => {
  const tab = await openSettings(t);
  await tab.fill(timing("das", "frames"), "6");
  assert.equal(await tab.text(timing("das", "ms")), "100");
  await tab.fill(timing("arr", "ms"), "0");
  assert.equal(await tab.text(timing("arr", "frames")), "0.0");
  await tab.fill(timing("das", "ms"), "5000");
  assert.match(await tab.text(".notice"), /DAS.*1 to 1000/);
  assert.equal(await tab.text(timing("das", "ms")), "100");

  await tab.visit("?autostart=1&mode=marathon&queue=O");
  await tab.page.keyboard.down("ArrowLeft");
  await tab.elapse(99);
  assert.equal(column(await tab.state()), 3);
  await tab.elapse(1);
  assert.equal(column(await tab.state()), 0);
});

for (const mode of ["marathon", "practice", "versus"]) {
  test(`handling that is changed in a pause rules the rest of a game of ${mode}, and its replay`, async (t) => {
    const tab = await play(t, `mode=${mode}&queue=O`);
    await tab.press("right Escape");
    await tab.choose("open", "settings");
    await tab.fill(timing("das", "ms"), "50");
    await tab.fill(timing("arr", "ms"), "0");
    await tab.choose("back");
    await tab.press("Escape");
    await tab.skipCountdown();
    await tab.page.keyboard.down("ArrowLeft");
    await tab.elapse(50);
    assert.equal(column(await tab.state()), 0);
    await tab.press("Escape");
    assert.deepEqual(Game.fromReplay((await tab.savedGame()).replay).state(), await tab.state());
  });
}

test("a value that is typed past its range leaves the old one, not its first digits", async (t) => {
  const tab = await openSettings(t);
  await tab.fill(timing("das", "ms"), "120");
  await tab.evaluate(() => document.activeElement.select());
  await tab.press("5 0 0 0 Enter");
  assert.equal(await tab.text(timing("das", "ms")), "120");
});

test("the small board is played with the keys once it is selected", async (t) => {
  const tab = await openSettings(t);
  const picture = () => tab.evaluate(() => document.querySelector("#trial canvas").toDataURL());
  await tab.click("#trial .slot");
  const before = await until(picture, (url) => url !== "data:,");
  await tab.press("left");
  assert.ok((await picture()) !== before);
  await tab.press("right");
  assert.ok((await picture()) === before);
});

test("the look and the language change at once, last, and are reset with a way back", async (t) => {
  const tab = await openSettings(t);
  const look = () => tab.evaluate(() => ({ ...document.documentElement.dataset, lang: document.documentElement.lang }));
  const atFirst = await look();
  await bind(tab, "left", "KeyJ");
  await tab.select("[name=theme]", "dark");
  await tab.select("[name=buttons]", "on");
  await tab.click("[name=patterns]");
  await tab.click("[name=grid]");
  await tab.select("[name=language]", "zh");
  await tab.sees("#settings h1", /^设置$/);
  const changed = await look();
  assert.deepEqual([changed.theme, changed.buttons, changed.patterns, changed.grid], ["dark", "", "", undefined]);

  await tab.visit();
  await tab.choose("open", "settings");
  assert.deepEqual(await look(), changed);
  await tab.choose("reset");
  assert.deepEqual([await look(), await keysOf(tab, "left")], [atFirst, ["←"]]);
  await tab.choose("reset");
  await tab.choose("accept");
  assert.deepEqual([await look(), await keysOf(tab, "left")], [changed, ["←", "J"]]);
});

test("the address's theme and language are for the visit only", async (t) => {
  const tab = await open(t, "?theme=contrast&lang=zh");
  await tab.pickMode("sprint", { goal: "20" });
  const { theme, language } = await tab.stored("settings");
  assert.deepEqual([theme, language], ["system", ""]);
});

test("every switch, slider and list is stored under its name", async (t) => {
  const tab = await openSettings(t);
  for (const name of ["expertFigures", "haptics", "mirrored", "bounceGuard"]) {
    const wasOn = await tab.shows(`[name=${name}]:checked`);
    await tab.click(`[name=${name}]`);
    assert.equal((await tab.stored("settings"))[name], !wasOn, name);
  }
  for (const [name, percent] of Object.entries({ volume: 100, music: 100, buttonSize: 150 })) {
    await (await tab.find(`[name=${name}]`)).press("End");
    assert.equal((await tab.stored("settings"))[name], percent, name);
    assert.equal(await tab.text(`[name=${name}] + small`), `${percent}%`);
  }
  await tab.select("[name=effects]", "gentle");
  assert.equal((await tab.stored("settings")).effects, "gentle");
});

test("the bar brings each group into view, and gives it the focus", async (t) => {
  const tab = await openSettings(t, { viewport: PHONE });
  for (const name of ["handling", "sound", "data", "keys", "touch", "colors"]) {
    await tab.choose("jump", name);
    assert.ok(await isInView(tab, `[data-group=${name}] legend:focus`), name);
  }
});

test("soft drop is set as a speed, and ∞ makes it instant", async (t) => {
  const tab = await openSettings(t);
  await tab.fill(timing("softDrop", "factor"), "20");
  assert.deepEqual(await tab.texts("[data-timing=softDrop] [type=number]"), ["42", "2.5", "20"]);
  await tab.choose("instant");
  assert.deepEqual(await tab.texts("[data-timing=softDrop] [type=number]"), ["0", "0.0", ""]);
  assert.ok(await tab.shows("[data-do=instant][aria-pressed=true]"));
});

test("Tab can be bound, and Pause still leads off the small board", async (t) => {
  const tab = await openSettings(t);
  await bind(tab, "left", "Tab");
  assert.deepEqual(await keysOf(tab, "left"), ["←", "Tab"]);
  await tab.click("#trial .slot");
  await tab.press("Escape");
  assert.ok(await tab.shows("[data-do=export]:focus"));
});

test("a .ttc, with a byte order mark too, rules the next game", async (t) => {
  const tab = await openSettings(t);
  await bring(t, tab, `\ufeff${TTC}`);
  assert.match(await tab.sees("#settings .report"), /DAS 6.0 frames.*SDF 20.*Hint has no key.*IRS/s);
  await tab.visit("?autostart=1&mode=marathon&queue=O");
  await tab.page.keyboard.down("KeyJ");
  await tab.elapse(100);
  assert.equal(column(await tab.state()), 0);
});

test("each file button takes the other's kind of file", async (t) => {
  const tab = await openSettings(t);
  assert.match(await importFile(t, tab, TTC), /TETR.IO settings are in use/);
  assert.ok(await isInView(tab, "#settings .report"));
  await bring(t, tab, sample("export"));
  await tab.sees(".notice", /Imported/);
  assert.deepEqual([await tab.text("[name=theme]"), await tab.shows("#settings .report")], ["dark", false]);
});

test("a player from another game gets a short page, can undo their file, and goes on to the menu", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "own-setup");
  assert.match((await tab.texts("#settings legend")).join(), /^Coming.*,Handling,Try it,Keys.*,Colours[^,]*$/);
  await bring(t, tab, TTC);
  await tab.sees(timing("das", "ms"), /100/);
  await tab.choose("accept");
  assert.deepEqual([await tab.text(timing("das", "ms")), await keysOf(tab, "left")], ["167", ["←"]]);
  await tab.click("#settings footer button");
  assert.equal(await tab.screen(), "menu");
  await tab.choose("open", "settings");
  assert.ok(await tab.shows("[name=expertFigures]:checked"));
});
