import assert from "node:assert/strict";
import { test } from "node:test";
import { open, play } from "./support/browser.mjs";
import { Game } from "./support/module.mjs";
import { column } from "./support/moves.mjs";
import { runUntil } from "./support/versus.mjs";
import { until } from "./support/wait.mjs";

test("a game whose tab is closed goes on where it was, with no key stuck, and can still set a record", async (t) => {
  const first = await play(t, "mode=marathon");
  await first.press("hold left*2 hardDrop rotateCw");
  await first.elapse(1500);
  await first.page.keyboard.down("ArrowRight");
  const before = await first.state();
  await first.page.close({ runBeforeUnload: true });

  const tab = await open(t, "", { beside: first });
  await until(
    () => tab.visit().then(() => tab.text("#continue")),
    (text) => /Marathon.*0:01/.test(text),
  );
  await tab.choose("continue");
  assert.deepEqual(await tab.state(), before);
  await tab.skipCountdown();
  await tab.elapse(400);
  assert.equal(column(await tab.state()), column(before));

  await tab.topOut();
  assert.match(await tab.text("#comparison"), /Your first result/);
  await tab.choose("back");
  assert.equal(await tab.shows("#continue"), false);
});

test("a reload of a link that starts at once offers the game that was in progress", async (t) => {
  const tab = await play(t, "mode=marathon");
  await tab.press("hardDrop*3");
  await tab.page.reload();
  await tab.ready();
  await tab.press("hardDrop");
  assert.equal((await tab.state()).pieces, 1);
  await tab.choose("accept");
  assert.equal((await tab.state()).pieces, 3);
});

test("a game is saved as it goes, in case the tab dies unannounced", async (t) => {
  const tab = await play(t, "mode=classic");
  await tab.press("left");
  await tab.elapse(5000);
  const game = await tab.savedGame();
  assert.ok(Game.fromReplay(game.replay).state().time > 2500);
});

test("a match goes on with its score and both boards", async (t) => {
  const tab = await play(t, "mode=versus");
  await tab.topOut();
  await runUntil(tab, (state) => state.phase === "playing" && state.time > 3000);
  await tab.press("hardDrop Escape");
  const rival = () => tab.evaluate(() => document.querySelector("#rival canvas").toDataURL());
  const [before, picture] = [await tab.state(), await rival()];
  await tab.visit();
  await tab.choose("continue");
  assert.deepEqual([await tab.state(), await tab.text("#match b")], [before, "0–1"]);
  await until(async () => (await rival()) === picture);
});

test("neither Practice nor a game that was only opened replaces the saved one", async (t) => {
  const tab = await play(t, "mode=dig");
  await tab.press("hardDrop");
  await tab.visit("?autostart=1&mode=zen");
  await tab.elapse(3000);
  await tab.visit("?autostart=1&mode=practice");
  await tab.press("hardDrop");
  await tab.visit();
  assert.match(await tab.text("#continue"), /Dig/);
});
