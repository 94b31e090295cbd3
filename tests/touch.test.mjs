import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPERT, open, PHONE, play } from "./support/browser.mjs";
import { column, row } from "./support/moves.mjs";
import { until } from "./support/wait.mjs";

const playOnPhone = (t, query = "mode=marathon&queue=TTTT") => play(t, query, { viewport: PHONE });

/** Puts a finger on the middle of an element. It then moves in the board's cells, from where it began. */
async function touch(tab, selector = "#board") {
  const cell = await until(() => tab.evaluate(() => board.clientWidth / 10));
  const { x, y } = await (await tab.find(selector)).clickablePoint();
  const finger = await tab.page.touchscreen.touchStart(x, y);
  return {
    async move(right, down, ms = 20) {
      await tab.elapse(ms);
      await finger.move(x + right * cell, y + down * cell);
      // A move is held back until the next frame.
      await tab.evaluate(() => new Promise(requestAnimationFrame));
    },
    lift: () => finger.end(),
  };
}

async function swipe(tab, ...stops) {
  const finger = await touch(tab);
  for (const stop of stops) await finger.move(...stop);
  await finger.lift();
  return tab.state();
}

const button = (action) => `[data-action=${action}]`;

test("on-screen buttons are shown on a touch screen only, and a tap acts once", async (t) => {
  assert.equal(await (await play(t, "mode=marathon")).shows("[data-action]"), false);
  const tab = await open(t, "?queue=OT", { viewport: PHONE });
  await (await tab.find("#play")).tap();
  await tab.find("#board");
  await tab.skipCountdown();
  for (const action of "hold rotateCw rotateCw rotateCcw rotate180 left left right softDrop hardDrop".split(" ")) {
    await (await tab.find(button(action))).tap();
  }
  const { hold, rows, pieces } = await tab.state();
  assert.deepEqual([hold, rows, pieces], ["O", ["...T......", "..TT......", "...T......"], 1]);
});

test("buttons take several fingers, and repeat while they are held", async (t) => {
  const tab = await playOnPhone(t);
  const start = await tab.state();
  const [left, down] = [await touch(tab, button("left")), await touch(tab, button("softDrop"))];
  await tab.elapse(100);
  await down.lift();
  await tab.elapse(300);
  await left.lift();
  const state = await tab.state();
  assert.deepEqual([column(state), row(start) - row(state)], [0, 5]);
});

test("buttons are named, and those that a mode lacks are absent", async (t) => {
  const tab = await playOnPhone(t, "mode=classic");
  assert.deepEqual(await tab.texts("[data-action]"), ["Left", "Right", "Soft drop", "Turn left", "Turn right"]);
});

test("a thumb slides from Left to Right", async (t) => {
  const tab = await playOnPhone(t);
  const thumb = await touch(tab, button("left"));
  await thumb.move(3, 0);
  assert.deepEqual(await tab.texts("[data-down]"), ["Right"]);
  await tab.elapse(400);
  await thumb.lift();
  assert.deepEqual([column(await tab.state()), await tab.shows("[data-down]")], [7, false]);
});

test("the buttons can be mirrored and sized", async (t) => {
  const place = async (settings) => {
    const stored = { "fangkuai.settings": JSON.stringify({ ...settings, version: 1 }) };
    const tab = await play(t, "mode=marathon", { viewport: PHONE, stored });
    return (await tab.find(button("left"))).boundingBox();
  };
  const [usual, own] = [await place({}), await place({ mirrored: true, buttonSize: 150 })];
  assert.ok(usual.x < PHONE.width / 2 && own.x >= PHONE.width / 2);
  assert.equal(Math.round((100 * own.height) / usual.height), 150);
});

test("one drag goes down and then sideways, and counts as two keys", async (t) => {
  const tab = await play(t, "mode=marathon&queue=TT", { viewport: PHONE, stored: EXPERT });
  const state = await swipe(tab, [0, 2.2, 200], [0, 4.2, 200], [-1.2, 4.3, 200], [-3, 4.3, 200]);
  assert.deepEqual([state.score, column(state)], [4, 0]);
  await (await tab.find(button("hardDrop"))).tap();
  assert.equal(await tab.text("[data-figure=keys] dd"), "3.00");
});

test("a drag moves, a tap turns, a flick down drops and a flick up holds", async (t) => {
  const tab = await playOnPhone(t);
  assert.equal(column(await swipe(tab, [-1, 0], [-3, 0], [-2, 0])), 1);
  await swipe(tab);
  const lowered = await swipe(tab, [0, 1.2, 200], [0, 2.2, 200], [0, 3.2, 200]);
  assert.deepEqual([lowered.pieces, lowered.score], [0, 3]);
  assert.deepEqual((await swipe(tab, [0, 2], [0, 5])).rows, ["..T.......", "..TT......", "..T......."]);
  assert.equal((await swipe(tab, [0, -2], [0, -5])).hold, "T");
});

test("a sideways swipe that curls down is no hard drop", async (t) => {
  const state = await swipe(await playOnPhone(t), [1.5, 0.3], [2, 4], [2, 8]);
  assert.deepEqual([state.pieces, column(state)], [0, 5]);
});

test("a drag keeps to its piece, and a second finger does not confuse it", async (t) => {
  const tab = await playOnPhone(t);
  const finger = await touch(tab);
  await finger.move(-1, 0);
  const stray = await touch(tab, "#next");
  await stray.move(0, 6);
  await stray.lift();
  await finger.move(-2, 0);
  await (await touch(tab, button("hardDrop"))).lift();
  await finger.move(-4, 0);
  await finger.lift();
  const state = await tab.state();
  assert.deepEqual([state.rows.at(-1), state.pieces, column(state)], [".TTT......", 1, 3]);
});

test("a tap of the other thumb counts though the flicking one has not yet lifted", async (t) => {
  const tab = await playOnPhone(t);
  const flick = await touch(tab);
  await flick.move(0, 2);
  await flick.move(0, 5);
  const other = await touch(tab, "#next");
  await flick.lift();
  await other.lift();
  await (await tab.find(button("hardDrop"))).tap();
  assert.deepEqual((await tab.state()).rows, ["....T.....", "....TT....", "....T.....", "....T.....", "...TTT...."]);
});

test("a tap on Pause just after a flick pauses", async (t) => {
  const tab = await play(t, "mode=zen", { viewport: PHONE, realTime: true });
  const session = await tab.page.createCDPSession();
  const pause = await (await tab.find("[data-do=pause]")).clickablePoint();
  // The browser tells a fling by the times of the touches, so they are given.
  const start = Date.now();
  const flick = [0, 1, 2, 3, 4].map((step) => [
    step ? "touchMove" : "touchStart",
    10 * step,
    { x: 150, y: 200 + 60 * step },
  ]);
  for (const [type, ms, point] of [...flick, ["touchEnd", 45], ["touchStart", 90, pause], ["touchEnd", 130]]) {
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: point ? [point] : [],
      timestamp: (start + ms) / 1000,
    });
  }
  await tab.find("#pause");
});

test("an upright phone gives the board three quarters of its width, alone or against the bot", async (t) => {
  for (const mode of ["marathon", "versus"]) {
    const tab = await playOnPhone(t, `mode=${mode}`);
    await until(() => tab.evaluate(() => board.clientWidth > 0.75 * innerWidth));
  }
});

test("the system's back swipe moves no piece, and no button lies in its way", async (t) => {
  const tab = await playOnPhone(t);
  const { piece } = await tab.state();
  for (const [from, to] of [
    [10, 150],
    [PHONE.width - 4, 200],
  ]) {
    const finger = await tab.page.touchscreen.touchStart(from, 400);
    await finger.move(to, 400);
    await finger.end();
  }
  assert.deepEqual((await tab.state()).piece, piece);
  const margins = await tab.evaluate(() =>
    [...document.querySelectorAll("[data-action]")]
      .map((one) => one.getBoundingClientRect())
      .flatMap(({ left, right }) => [left, innerWidth - right]),
  );
  assert.ok(Math.min(...margins) >= 14);
});

test("fingers neither zoom, pull to refresh nor select on the game, but can zoom the menu", async (t) => {
  const tab = await playOnPhone(t);
  const session = await tab.page.createCDPSession();
  const pinch = async () => {
    for (const [step, type] of ["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"].entries()) {
      const fingers = [-1, 1].map((side, id) => ({ id, x: 195 + side * (20 + 40 * step), y: 300 }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : fingers });
    }
    return tab.evaluate(() => new Promise(requestAnimationFrame).then(() => visualViewport.scale));
  };
  assert.equal(await pinch(), 1);
  const guards = await tab.evaluate(() => [
    getComputedStyle(document.documentElement).overscrollBehaviorY,
    ...["#stage", ".pad"].map((query) => getComputedStyle(document.querySelector(query)).touchAction),
    ...["#figures dd", ".pad button"].map((query) => getComputedStyle(document.querySelector(query)).userSelect),
  ]);
  assert.deepEqual(guards, Array(5).fill("none"));
  const opensMenu = () => board.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
  assert.equal(await tab.evaluate(opensMenu), false);
  await tab.visit();
  await until(pinch, (scale) => scale > 1);
});

test("in Practice a finger plays, and paints once Paint is on", async (t) => {
  const tab = await playOnPhone(t, "mode=practice");
  assert.deepEqual((await swipe(tab, [-1, 0])).rows, []);
  await tab.choose("paint");
  assert.match((await swipe(tab, [-1, 0], [-2, 0])).rows[0], /^\.+XXX\.+$/);
});
