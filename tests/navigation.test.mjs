import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, open } from "./support/browser.mjs";
import { record } from "./support/module.mjs";
import { STORED } from "./support/samples.mjs";

const goBack = (tab) => tab.evaluate(() => history.back());

test("the browser's Back pauses a game, then steps back through the screens", async (t) => {
  const tab = await open(t);
  await tab.click("#play");
  await goBack(tab);
  await tab.choose("open", "settings");
  await goBack(tab);
  await tab.find("#pause");
  await goBack(tab);
  await tab.find("#menu");
});

test("a link that has been left does not come back on a reload", async (t) => {
  const tab = await open(t, `#r=${record({ mode: "zen" }, "hardDrop")}`);
  await tab.choose("back");
  await tab.page.reload();
  await tab.ready();
  assert.equal(await tab.screen(), "menu");
});

test("a framed game leaves its host's history alone", async (t) => {
  const tab = await embed(t);
  const steps = () => tab.page.evaluate(() => history.length);
  const before = await steps();
  await tab.choose("open", "settings");
  assert.equal(await steps(), before);
});

/** Presses buttons and keys at random. Returns the screens that it saw, or throws if none is in view. */
async function wander(seed, steps) {
  let random = seed;
  const pick = (items) => {
    random = (random * 48271) % 2147483647;
    return items[random % items.length];
  };
  const keys = "Space Space Space ArrowLeft ArrowRight ArrowUp ArrowDown KeyC KeyH KeyU KeyY KeyR Escape".split(" ");
  const buttons = "[data-do]:not([data-do$=port], [data-do*=bind])";
  const seen = new Set();
  for (let step = 0; step < steps; step++) {
    pick([...document.querySelectorAll(buttons)].filter((button) => button.checkVisibility())).click();
    do await new Promise(setTimeout);
    while (document.querySelector("html[data-loading]"));
    for (let count = pick([0, 0, 2, 12]); count > 0; count--) {
      const key = { code: pick(keys), bubbles: true };
      for (const type of ["keydown", "keyup"]) document.activeElement.dispatchEvent(new KeyboardEvent(type, key));
      elapse(pick([0, 30, 400]), 200);
    }
    const { id, dataset } = document.querySelector("main > section:not([hidden])");
    seen.add(dataset.parts ?? id);
  }
  return [...seen];
}

test("wandering at random through the screens raises no error, and damages nothing that is stored", async (t) => {
  const tab = await open(t, "", { stored: STORED });
  const seen = await tab.evaluate(wander, 1, 200);
  assert.ok(seen.length >= 4, `${seen}`);
  const keys = await tab.evaluate(() => Object.keys(localStorage));
  const isMadeByPlay = (key) =>
    /^fangkuai\.(achievements|bin|database|editing|shapes|finished|training|game(-\d+-\d+)?)$/.test(key);
  const others = (all) => all.filter((key) => !isMadeByPlay(key)).sort();
  assert.deepEqual(others(keys), others(Object.keys(STORED)));
});
