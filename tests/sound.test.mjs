import assert from "node:assert/strict";
import { test } from "node:test";
import { notesAt } from "../www/flair/tune.js";
import { play } from "./support/browser.mjs";
import { until } from "./support/wait.mjs";

const settings = (fields) => ({ "fangkuai.settings": JSON.stringify({ version: 1, ...fields }) });

/** Runs in the page. Counts notes, and the repeating timers that the music runs on. */
function listen() {
  window.notes = 0;
  window.timers = new Set();
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.audio = this;
    }
    createBufferSource() {
      notes++;
      return super.createBufferSource();
    }
  };
  const [set, clear] = [setInterval, clearInterval];
  window.setInterval = (...args) => {
    const id = set(...args);
    timers.add(id);
    return id;
  };
  window.clearInterval = (id) => timers.delete(id) && clear(id);
}

async function openWithSound(t, volumes = { music: 0 }, mode = "zen") {
  const tab = await play(t, `mode=${mode}`, { prepare: listen, stored: settings(volumes) });
  await until(() => tab.evaluate(() => !!document.getElementById("flair-styles")));
  assert.equal(await tab.evaluate(() => "audio" in window), false);
  await tab.press("left");
  await until(() => tab.evaluate(() => window.audio?.state === "running"));
  return tab;
}

const hasMusic = (tab) => tab.evaluate(() => timers.size > 0);

const hears = (tab, keys) =>
  until(async () => {
    await tab.evaluate(() => (window.notes = 0));
    await tab.press(keys);
    return tab.evaluate(() => notes > 0);
  });

test("sound starts on the first gesture, and goes on after the app has taken over", async (t) => {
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

test("music plays while a game runs, and not in a pause or on a hidden page", async (t) => {
  const tab = await openWithSound(t, { volume: 0, music: 40 });
  await until(() => tab.evaluate(() => notes > 2));
  await tab.press("Escape");
  assert.equal(await hasMusic(tab), false);
  await tab.press("Escape");
  assert.equal(await hasMusic(tab), true);
  await tab.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  assert.equal(await hasMusic(tab), false);
});

test("the older rules have sounds, but no music", async (t) => {
  const tab = await openWithSound(t, { music: 40 }, "classic");
  await hears(tab, "rotateCw");
  assert.equal(await hasMusic(tab), false);
});

test("a change of the music's volume plays a little of it", async (t) => {
  const tab = await openWithSound(t, { volume: 0, music: 40 });
  await tab.press("Escape");
  await tab.choose("open", "settings");
  await tab.evaluate(() => {
    window.notes = 0;
    document.querySelector("[name=music]").focus();
  });
  assert.equal(await hasMusic(tab), false);
  await tab.press("ArrowRight");
  await until(() => tab.evaluate(() => notes > 0 && timers.size === 0));
});

test("every bar of the score is whole, and every note within the instruments' range", () => {
  const steps = Array.from({ length: 2000 }, (_, quaver) => notesAt(quaver).map(({ step }) => step));
  assert.ok(steps.flat().every((step) => step >= -2 && step <= 12));
  assert.ok(steps.every((notes, quaver) => quaver % 8 > 0 || notes.length > 0));
});
