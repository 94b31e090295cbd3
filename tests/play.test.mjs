import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPERT, open, play } from "./support/browser.mjs";
import { MODES } from "./support/module.mjs";
import { column, FIVE_SQUARES } from "./support/moves.mjs";
import { tidyMove } from "./support/player.mjs";
import { serve } from "./support/server.mjs";
import { until } from "./support/wait.mjs";

test("Original is played by keyboard through a line clear to its result, and restarts", async (t) => {
  const tab = await open(t, `?seed=1&queue=III${"I1".repeat(8)}`);
  await tab.click("#original");
  await tab.skipCountdown();
  for (const shift of ["left*4", "left*0", "right*4"]) {
    await tab.press(`${shift} hardDrop`);
    await tab.elapse(900);
  }
  assert.equal((await tab.state()).lines, 1);
  assert.equal(await tab.text("[data-figure=score] dd"), "10");
  assert.equal(await tab.text("[data-figure=frame] dd"), String((await tab.state()).frame));

  await until(async () => {
    await tab.press("hardDrop");
    await tab.elapse(900);
    return (await tab.screen()) === "result";
  });
  assert.equal(await tab.text("#result h1"), "Game over");
  assert.equal(await tab.text(".headline"), "10");

  await tab.press("KeyR");
  const { phase, rows, score } = await tab.state();
  assert.deepEqual([await tab.screen(), phase, rows, score], ["game", "playing", [], 0]);
});

test("a Sprint played to its end shows its figures, and becomes the best", async (t) => {
  const tab = await open(t, "?seed=7", { stored: EXPERT });
  await tab.playMode("sprint", { goal: "20" });
  await tab.skipCountdown();
  let state = await tab.state();
  for (; state.phase === "playing"; state = await tab.state()) await tab.press(tidyMove(state));

  assert.equal(state.phase, "done");
  const time = `0:${(state.time / 1000).toFixed(3).padStart(6, "0")}`;
  const figure = async (name) => Number(await tab.text(`#result [data-figure=${name}] dd`));
  assert.deepEqual(await tab.texts("#result :is(.category, h1, .headline)"), ["Sprint · 20 lines", "New best", time]);
  assert.deepEqual([await figure("pieces"), await figure("faults")], [state.pieces, state.faults]);
  assert.ok(Math.abs((await figure("pace")) - (1000 * state.pieces) / state.time) < 0.01);
  assert.deepEqual(await tab.texts(".splits dt"), ["10", "20"]);
  assert.equal((await tab.texts(".splits dd"))[1], time);
  assert.equal(await tab.evaluate(() => document.querySelector("#result .pace-line").points.length), state.pieces);
  assert.match(await tab.text("#live"), /New best/);

  await tab.choose("back");
  assert.equal(await tab.text("#play small"), `Sprint · 20 lines\nBest ${time} · Gold`);
});

test("each mode starts from the menu, is drawn, and answers a key", async (t) => {
  const tab = await open(t);
  for (const mode of MODES) {
    await tab.playMode(mode);
    await tab.find("#board");
    await tab.ready();
    await tab.skipCountdown();
    const [before, picture] = [await tab.state(), await tab.evaluate(() => board.toDataURL())];
    await tab.page.keyboard.down("ArrowLeft");
    await tab.elapse(40);
    await tab.page.keyboard.up("ArrowLeft");
    assert.deepEqual([before.mode, column(await tab.state())], [mode, column(before) - 1]);
    await until(() => tab.evaluate((old) => board.toDataURL() !== old, picture));
    await tab.press("Escape");
    await tab.choose("back");
  }
});

test("a mode's options go into the game, and are remembered", async (t) => {
  const tab = await open(t);
  await tab.pickMode("classic", { level: "18" });
  await tab.pickMode("pivot", { width: "7" });
  await tab.visit();
  await tab.playMode("classic");
  assert.equal((await tab.state()).level, 18);
  await tab.visit();
  await tab.playMode("pivot");
  assert.equal((await tab.state()).width, 7);
});

test("clears are named as they happen, on the board and to a screen reader", async (t) => {
  // The app would wipe the words if it took over from the starter just then, so each is tried alone.
  for (const options of [{ site: await serve(t, { missing: /^sw\.js|^assets\/app\./ }) }, { stored: EXPERT }]) {
    const tab = await play(t, "mode=marathon&queue=OOOOO", options);
    await tab.press(FIVE_SQUARES);
    assert.match(await tab.evaluate(() => callout.textContent), /Double.*Perfect clear/);
    assert.equal(await tab.text("#live"), "Double, Perfect clear");
  }
});

test("Ultra ends when its time is up", async (t) => {
  const tab = await play(t, "mode=ultra&goal=3000");
  await tab.press("hardDrop");
  await tab.elapse(4000);
  await tab.ready();
  const { phase, time } = await tab.state();
  assert.deepEqual([await tab.screen(), phase, time], ["result", "done", 3000]);
});

test("a race that is given up is not called finished, and sets no best", async (t) => {
  const tab = await play(t, "mode=sprint");
  await tab.press("hardDrop Escape");
  await tab.choose("finish");
  assert.equal(await tab.stored("bests"), null);
  assert.notEqual(await tab.text("#result h1"), "Finished");
});

test("a game is played in Firefox, and reviewed in a worker", async (t) => {
  const tab = await play(t, "mode=sprint&goal=2&queue=OOOOO", { browser: "firefox" });
  await tab.press(FIVE_SQUARES);
  assert.equal(await tab.sees("#result h1"), "Finished");
  assert.equal(await tab.text("#result [data-figure=lines] dd"), "2");
  await tab.choose("review");
  await tab.sees(".accuracy", /%/);
});
