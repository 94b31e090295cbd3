import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.mjs";

test("the address chooses the game, whatever its letter case and whatever else it has", async (t) => {
  const tab = await open(t, "?mode=PIVOT&seed=0&queue=ts&width=8&height=12&autostart=1&utm_source=x&theme=Dark");
  const { mode, seed, piece, next, width, height } = await tab.state();
  assert.deepEqual([mode, seed, piece.kind, next, width, height], ["pivot", 0, "T", ["S"], 8, 12]);
  await tab.find("html[data-theme=dark]");
});

test("a bad value is named, as text, above a menu that works", async (t) => {
  const tab = await open(t);
  const faults = [
    "mode=<img src=x>",
    "seed=-1",
    "seed=4294967296",
    "mode=marathon&level=21",
    "mode=sprint&goal=ten",
    "mode=zen&queue=T?",
    "mode=pivot&width=33",
    "lang=xx",
    "theme=pink",
  ];
  for (const query of faults) {
    await tab.visit(`?autostart=1&${query}`);
    const message = await tab.text(".notice p");
    assert.ok(message.includes(query.split("&").at(-1)), message);
    await tab.click("#play");
    assert.equal((await tab.state()).mode, "marathon", query);
  }
});

test("a bad value with no mode beside it does not keep a mode from starting", async (t) => {
  const tab = await open(t, "?level=99");
  assert.match((await tab.text(".notice p")) ?? "", /level/);
  await tab.click("#play");
  assert.equal((await tab.state())?.level, 1);
});

test("the language is the browser's, unless the address chooses one for this visit", async (t) => {
  const prepare = () => Object.defineProperty(navigator, "languages", { value: ["xx", "zh-CN", "en"] });
  const tab = await open(t, "?lang=EN", { prepare });
  assert.equal(await tab.text("[value=settings]"), "Settings");
  await tab.visit("?seed=x");
  assert.equal(await tab.text("[value=settings]"), "设置");
  assert.match(await tab.evaluate(() => document.documentElement.lang), /^zh/);
  assert.match(await tab.text(".notice p"), /seed 必须/);
});

test("autostart is for the first game only, even after the app has taken over", async (t) => {
  const tab = await open(t, "?autostart=1&mode=sprint");
  await tab.press("Escape");
  await tab.choose("open", "settings");
  await tab.choose("back");
  await tab.choose("back");
  await tab.playMode("marathon", { level: "5" });
  assert.deepEqual([(await tab.state()).level, await tab.text("#countdown")], [5, "3"]);
});
