import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { embed, open } from "./support/browser.mjs";
import { runUntil, seeBotPlay } from "./support/versus.mjs";

test("a match goes round by round to its result, and can be watched from the bot's side", async (t) => {
  const tab = await open(t);
  await tab.playMode("versus", { bot: "8" });
  await tab.sees("#match", /Bot 8, first to 2\s+0–0/);
  await tab.skipCountdown();
  await tab.topOut();
  assert.deepEqual([await tab.text("#countdown"), await tab.text("#match b")], ["Round lost", "0–1"]);

  await runUntil(tab, (state) => state.phase === "playing" && state.incoming > 0);
  await tab.topOut();
  await tab.elapse(2000);
  assert.deepEqual(await tab.texts("#result :is(h1, .headline)"), ["The bot won", "0–2"]);
  assert.equal(await tab.text("#result .category"), "Versus · Bot 8");
  await tab.sees("#result table", /You\s+Bot 8\s+Attack\s+0\s+[1-9]/);
  await tab.choose("watch");
  await tab.select("[name=round]", "1");
  await tab.select("[name=seat]", "1");
  await tab.elapse(60_000, 1000);
  const bot = await tab.state();
  assert.ok(bot.phase === "playing" && bot.sent > 0);

  await tab.choose("back");
  await tab.choose("restart");
  await tab.sees("#match", /0–0/);
  await tab.visit();
  await tab.choose("open", "records");
  assert.match(await tab.text("#history li"), /Versus · Bot 8.*Round lost/s);
});

test("a match can be won, and a host hears of it", async (t) => {
  const tab = await embed(t, { address: "?seed=1" });
  await tab.playMode("versus", { wins: "1" });
  await tab.find("#board");
  await tab.ready();
  await tab.skipCountdown();
  await tab.press("left*5 hardDrop right*5 hardDrop");
  // All at once, so that the bot has no time to think, and its pieces pile up in the middle.
  await tab.elapse(300_000, 500);
  assert.deepEqual(await tab.texts("#result :is(h1, .headline)"), ["You won", "1–0"]);
  await tab.report();
  assert.equal((await tab.heard("end")).length, 1);
});

test("a match that is watched takes no keys, and goes on after a look at the settings", async (t) => {
  const tab = await open(t);
  await tab.pickMode("versus");
  await tab.choose("watch");
  await tab.skipCountdown();
  await tab.press("hardDrop*6");
  assert.equal((await tab.state()).pieces, 0);
  await tab.press("Escape");
  await tab.choose("open", "settings");
  await tab.choose("back");
  await tab.press("Escape");
  await seeBotPlay(tab);
});

const ENGINE = `assets/${readdirSync("dist/assets").find((name) => /^worker\.\w+\.wasm$/.test(name))}`;
const FAILURES = {
  missing: (wasm) => ({ missing: new RegExp(wasm) }),
  damaged: (wasm) => ({ files: { [wasm]: "\0asm" } }),
};

for (const [failure, spoil] of Object.entries(FAILURES)) {
  test(`when the engine is ${failure}, the player is told, the rest works, and it is tried again`, async (t) => {
    const tab = await open(t);
    const sound = { ...tab.site };
    Object.assign(tab.site, spoil(ENGINE));
    await tab.playMode("versus");
    await tab.sees(".notice", /engine could not be loaded/);
    await tab.playMode("sprint");
    await tab.skipCountdown();
    await tab.press("hardDrop Escape");
    assert.equal((await tab.state()).pieces, 1);

    Object.assign(tab.site, sound);
    await tab.choose("back");
    await tab.pickMode("versus");
    await tab.choose("watch");
    await seeBotPlay(tab);
  });
}
