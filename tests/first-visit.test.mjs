import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, EXPERT, open, PHONE, play } from "./support/browser.mjs";
import { MODES } from "./support/module.mjs";

const SIZES = [PHONE, { ...PHONE, width: 844, height: 390 }, { ...PHONE, width: 320, height: 480 }];

const isInView = (query) => {
  const { top, bottom } = document.querySelector(query).getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
};

test("the first screen has at most 14 controls however many games are waiting, with Play and Original in view", async (t) => {
  const tab = await open(t, "", { viewport: PHONE });
  for (const mode of MODES.filter((name) => name !== "versus")) {
    await tab.start({ mode });
    await tab.press("left Escape");
  }
  await tab.visit();
  assert.ok((await tab.texts("#continue button")).length > 1);
  assert.ok((await tab.texts("#menu :is(button, select, input, a)")).length <= 14);
  for (const viewport of SIZES) {
    await tab.page.setViewport(viewport);
    for (const button of ["#play", "#original"]) assert.ok(await tab.evaluate(isInView, button), button);
  }
  await tab.pickMode("original");
  await tab.click("#chosen [data-do=continue]");
  assert.equal((await tab.state()).mode, "original");
});

test("a mode's options appear when it is chosen", async (t) => {
  const tab = await open(t);
  for (const [mode, lists] of Object.entries({ zen: 0, sprint: 1, pivot: 2 })) {
    await tab.pickMode(mode);
    assert.equal((await tab.texts("select")).length, lists, mode);
  }
});

test("a beginner sees score, lines and level, and a prompt for this device", async (t) => {
  const desk = await play(t, "mode=marathon");
  assert.deepEqual(await desk.texts("#figures dt"), ["Score", "Lines", "Level"]);
  assert.deepEqual(await desk.texts("#prompt :is(b, kbd)"), ["Move the piece", "←", "→"]);
  await desk.press("left rotateCw hardDrop");
  assert.match(await desk.text("#prompt"), /Fill a row/);

  const phone = await play(t, "mode=marathon", { viewport: PHONE });
  assert.deepEqual(await phone.texts("#prompt span, [data-prompted]"), ["Drag sideways", "Left", "Right"]);
  await (await phone.find("[data-action=left]")).tap();
  assert.deepEqual(await phone.texts("#prompt b"), ["Turn it"]);
});

test("a player who says that they have played before is asked no more, and sees every figure", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "own-setup");
  await tab.choose("finish-setup");
  await tab.visit();
  assert.equal(await tab.shows("[value=own-setup]"), false);
  await tab.click("#play");
  await tab.skipCountdown();
  assert.ok(await tab.shows("[data-figure=pace]"));
  assert.equal(await tab.text("#prompt"), "");
});

test("the keys can be found in a window of any size, with the on-screen buttons too", async (t) => {
  const withButtons = { "fangkuai.settings": '{"buttons":"on","version":1}' };
  for (const stored of [EXPERT, withButtons]) {
    const tab = await play(t, "mode=marathon", { viewport: { ...DESKTOP, width: 1440 }, stored });
    assert.ok((await tab.texts("kbd")).includes("Space"));
    await tab.page.setViewport({ width: 320, height: 360 });
    await tab.click(".keys-button");
    assert.ok((await tab.texts("#pause kbd")).includes("Space"));
  }
});

test("Ctrl+Z undoes in Practice, and Ctrl+Shift+Z redoes", async (t) => {
  const tab = await play(t, "mode=practice");
  await tab.press("hardDrop*2");
  await tab.page.keyboard.down("Control");
  await tab.press("KeyZ*2");
  await tab.page.keyboard.down("Shift");
  await tab.press("KeyZ");
  const { pieces, hold } = await tab.state();
  assert.deepEqual([pieces, hold], [1, null]);
});
