import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "./support/browser.mjs";
import { until } from "./support/wait.mjs";

function listen() {
  window.notes = 0;
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.audio = this;
    }
    createOscillator() {
      notes++;
      return super.createOscillator();
    }
  };
}

async function openWithSound(t) {
  const tab = await play(t, "mode=zen", { prepare: listen });
  assert.equal(await tab.evaluate(() => "audio" in window), false);
  await tab.press("left");
  await until(() => tab.evaluate(() => window.audio?.state === "running"));
  return tab;
}

const hears = (tab, keys) =>
  until(async () => {
    await tab.evaluate(() => (window.notes = 0));
    await tab.press(keys);
    return tab.evaluate(() => notes > 0);
  });

test("sound starts on the first gesture, and goes on after the full module has taken over", async (t) => {
  const tab = await openWithSound(t);
  await hears(tab, "hardDrop");
  await tab.press("Escape");
  await tab.choose("open", "settings");
  await tab.choose("back");
  await tab.press("Escape");
  await hears(tab, "hardDrop");
});

test("sounds are not queued while the browser holds them back", async (t) => {
  const tab = await openWithSound(t);
  await tab.evaluate(async () => {
    await audio.suspend();
    audio.resume = async () => {};
    window.notes = 0;
  });
  await tab.press("right rotateCw hardDrop hardDrop");
  await tab.evaluate(() => AudioContext.prototype.resume.call(audio));
  await tab.elapse(100);
  assert.equal(await tab.evaluate(() => notes), 0);
  await hears(tab, "hardDrop");
});
