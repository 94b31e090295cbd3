import assert from "node:assert/strict";
import { test } from "node:test";
import { open, play } from "./support/browser.mjs";
import { column, expand } from "./support/moves.mjs";

const BUTTONS = { A: 0, B: 1, LB: 4, LS: 10, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

function mockGamepad() {
  window.pad = { connected: false, mapping: "standard", axes: [0, 0, 0, 0], buttons: [] };
  window.polls = 0;
  navigator.getGamepads = () => {
    polls++;
    return [null, pad.connected ? pad : null];
  };
  window.changePad = async (change) => {
    Object.assign(pad, change);
    if (change.connected) dispatchEvent(new Event("gamepadconnected"));
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  };
}

const change = (tab, fields) => tab.evaluate((next) => changePad(next), fields);
/** A first visit fetches the app for it. */
const plugIn = (tab) => change(tab, { connected: true }).then(() => tab.ready());
const holdOnly = (tab, name) =>
  change(tab, { buttons: Array.from({ length: 17 }, (_, index) => ({ pressed: index === BUTTONS[name] })) });

async function press(tab, names) {
  for (const name of expand(names)) {
    await holdOnly(tab, name);
    await holdOnly(tab, undefined);
  }
}

test("a gamepad plugged in mid-game plays, and its stick never hard drops", async (t) => {
  const tab = await play(t, "mode=marathon&queue=OT", { prepare: mockGamepad });
  await plugIn(tab);
  await press(tab, "LB B Left*2");
  for (const axes of ["1 0", "0 0", "0 -1", "0.3 0"]) await change(tab, { axes: axes.split(" ").map(Number) });
  await press(tab, "Up");
  const { hold, rows } = await tab.state();
  assert.deepEqual([hold, rows], ["O", ["...T......", "...TT.....", "...T......"]]);
});

test("a gamepad alone works the menu, a list and the pause", async (t) => {
  const tab = await open(t, "", { prepare: mockGamepad });
  await plugIn(tab);
  await press(tab, "Down*5 A");
  await tab.find("#modes");
  await press(tab, "Down A Up*2 Right*2 Down*2 A");
  const { mode, level } = await tab.state();
  assert.deepEqual([mode, level], ["marathon", 3]);
  await press(tab, "Start");
  assert.equal(await tab.isPaused(), true);
  await press(tab, "B");
  assert.equal(await tab.isPaused(), false);
  await press(tab, "Start Down*5 A");
  assert.equal(await tab.screen(), "menu");
});

test("unplugging pauses, lets go of the buttons, and ends the polling", async (t) => {
  const tab = await play(t, "mode=marathon&queue=O", { prepare: mockGamepad });
  await plugIn(tab);
  await holdOnly(tab, "Left");
  await change(tab, { connected: false });
  assert.match(await tab.text(".notice"), /unplugged/);
  assert.equal(await tab.isPaused(), true);
  const pollsBefore = await tab.evaluate(() => polls);
  await tab.press("Escape");
  await tab.elapse(500);
  await change(tab, {});
  assert.deepEqual([column(await tab.state()), await tab.evaluate(() => polls)], [3, pollsBefore]);
});

test("a gamepad's button can be bound", async (t) => {
  const tab = await open(t, "?queue=O", { prepare: mockGamepad });
  await tab.choose("open", "settings");
  await plugIn(tab);
  await tab.click("[data-control=hold] [data-do=bind]");
  await press(tab, "LS B");
  await tab.playMode("zen");
  await tab.skipCountdown();
  await press(tab, "LS");
  assert.equal((await tab.state()).hold, "O");
});
