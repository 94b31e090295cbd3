import assert from "node:assert/strict";
import { test } from "node:test";
import { newTab, play } from "./support/browser.mjs";
import { row } from "./support/moves.mjs";
import { until } from "./support/wait.mjs";

/** On the page's own clock, a loaded machine may stall the game, which then waits for its player. */
function runUntil(tab, accepts) {
  return until(() => tab.post({ type: "fangkuai:resume" }).then(() => tab.state()), accepts);
}

test("the game runs the same at 144 frames a second as at 5", async (t) => {
  const states = [];
  for (const step of [7, 200]) {
    const tab = await play(t, "mode=marathon&level=9");
    await tab.page.keyboard.down("ArrowRight");
    await tab.elapse(7000, step);
    states.push(await tab.state());
  }
  assert.deepEqual(states[0], states[1]);
  assert.ok(states[0].time === 7000 && states[0].pieces > 0);
});

test("left alone, the game draws its fall by itself, and never runs ahead of the clock", async (t) => {
  const tab = await play(t, "mode=marathon&level=8", { realTime: true });
  const start = await runUntil(tab, Boolean);
  const isRedrawn = () =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(true));
      observer.observe(document.querySelector("[data-figure=time]"), {
        characterData: true,
        childList: true,
        subtree: true,
      });
      setTimeout(resolve, 1000, false);
    });
  await until(() => runUntil(tab, Boolean).then(() => tab.evaluate(isRedrawn)));
  const { time } = await runUntil(tab, (state) => state.pieces > 0 || row(state) < row(start));
  assert.ok(time <= (await tab.evaluate(() => performance.now())));
});

test("a long stall pauses the game instead of playing it to death", async (t) => {
  const tab = await play(t, "mode=marathon&level=15");
  await tab.elapse(100);
  const before = await tab.state();
  await tab.elapse(600_000, 600_000);
  assert.deepEqual(await tab.report(), { type: "fangkuai:state", state: before, paused: true });
  await tab.press("Escape");
  await tab.elapse(90);
  assert.equal((await tab.state()).time, 200);
});

test("going to another tab pauses the game", async (t) => {
  const tab = await play(t, "mode=marathon");
  await (await newTab(t, { beside: tab })).page.bringToFront();
  await until(() => tab.isPaused());
  await tab.elapse(60_000);
  await tab.page.bringToFront();
  assert.deepEqual([await tab.isPaused(), (await tab.state()).time], [true, 0]);
});

test("a paused game, and the menu, leave no timer or frame waiting", async (t) => {
  const prepare = () => {
    window.waiting = new Set();
    for (const [ask, cancel] of [
      ["setTimeout", "clearTimeout"],
      ["requestAnimationFrame", "cancelAnimationFrame"],
    ]) {
      const [realAsk, realCancel] = [window[ask], window[cancel]];
      window[ask] = (callback, delay) => {
        const id = realAsk(() => waiting.delete(ask + id) && callback(), delay);
        waiting.add(ask + id);
        return id;
      };
      window[cancel] = (id) => waiting.delete(ask + id) && realCancel(id);
    }
  };
  const tab = await play(t, "mode=sprint", { prepare });
  const isIdle = () => tab.evaluate(() => waiting.size === 0);
  assert.equal(await isIdle(), false);
  await tab.press("Escape");
  await until(isIdle);
  await tab.choose("back");
  await until(isIdle);
});
