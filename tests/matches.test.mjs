import assert from "node:assert/strict";
import { test } from "node:test";
import { ttrm } from "../bench/support/tetrio.mjs";
import { embed, open, play } from "./support/browser.mjs";
import { drop, MATCH, pick, rounds } from "./support/matches.mjs";
import { Game } from "./support/module.mjs";
import { runUntil } from "./support/versus.mjs";
import { until } from "./support/wait.mjs";

for (const browser of ["chromium", "firefox"]) {
  test(`in ${browser}, a match that is dropped on the first screen is watched, and a round of it reviewed`, async (t) => {
    const tab = await open(t, "", { browser });
    const requests = [];
    tab.page.on("request", (request) => requests.push(request.method()));
    await drop(tab, MATCH);
    await tab.sees(".claim", /Which name is yours\?\s+ann\s*bo/);
    await tab.choose("watch");
    assert.deepEqual([await tab.text("#game h1"), await tab.text("#rival bdi")], ["ann", "bo"]);
    await tab.choose("claim", "1");
    await tab.select("[name=round]", "1");
    await tab.sees("#match", /Round 2\s+0–1/);
    await tab.elapse(10_000);
    assert.equal((await tab.state()).pieces, 8);

    await tab.choose("review");
    await tab.find(".bars i:nth-child(8)");
    await tab.find("[data-do=retry]");
    assert.deepEqual(new Set(requests), new Set(["GET"]));
  });
}

test("a match is kept, the player's name is asked once, and its link opens anywhere", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "analysis");
  await pick(t, tab, `\ufeff\r\n ${MATCH}\r\n`);
  await tab.choose("claim", "1");
  const link = await tab.copy();
  await tab.visit();
  await tab.choose("open", "analysis");
  assert.match(await tab.text("#analysis .games li"), /bo – ann.*0–2/s);
  await drop(tab, ttrm(rounds(["cy", "BO"])));
  await tab.sees("#report h1", /^BO – cy$/);
  assert.equal(await tab.shows(".claim"), false);

  const friend = await open(t, link.slice(link.indexOf("#")));
  await friend.sees("#report h1", /^ann – bo$/);
});

test("play goes on from an imported round against the bot, by that round's scoring", async (t) => {
  const tab = await open(t);
  await drop(tab, MATCH);
  await tab.choose("watch");
  await tab.choose("next");
  await tab.choose("take-over");
  await tab.sees("#match", /Bot/);
  const { pieces } = await tab.state();
  await tab.skipCountdown();
  await tab.press("hardDrop");
  await runUntil(tab, (state) => state.pieces === pieces + 1);
  await tab.sees(".figures", /Surge/);
});

test("what is wrong with a file is named, and the sound rounds of a damaged one open", async (t) => {
  const tab = await open(t);
  const faults = [
    [MATCH.slice(0, 5000), /cut short/],
    ["\x89PNG", /not a TETR.IO or Jstris replay/],
    [MATCH.replaceAll('"version":19', '"version":19,"boardwidth":4'), /"boardwidth" set to 4/],
  ];
  for (const [content, words] of faults) {
    await drop(tab, content);
    await tab.sees("#analysis .status", words);
  }
  await pick(t, tab, Buffer.alloc(50_000_001, " "));
  await tab.sees("#analysis .status", /limit is 50 MB/);

  await drop(tab, MATCH.replace('"piecesplaced":14', '"piecesplaced":13'));
  await tab.sees(".notice", /Round 1 is left out\. Played through, the game has 14 pieces, but the replay says 13/);
  await tab.choose("watch");
  await tab.sees("#match", /Round 2\s+1–0/);
});

test("names stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>{1}";
  const tab = await open(t);
  await drop(tab, ttrm(rounds([name, "bo"], 40)));
  await tab.find("#report [data-do=play-again]");
  assert.equal(await tab.text("#report h1"), `${name} – bo`);
  assert.equal(await tab.evaluate(() => document.querySelectorAll("img").length), 0);
  await tab.choose("watch");
  assert.equal(await tab.text("#game h1"), name);
  await tab.choose("back");
  await tab.choose("back");
  assert.ok((await tab.text("#analysis .games li")).includes(`${name} – bo`));
  assert.equal(await tab.evaluate(() => document.querySelectorAll("img").length), 0);
});

test("a file that is dropped on a game in play costs nothing", async (t) => {
  const tab = await play(t, "mode=marathon");
  await tab.press("hardDrop*2");
  await drop(tab, MATCH);
  await tab.find("#report");
  await tab.visit();
  await tab.choose("continue");
  assert.equal((await tab.state()).pieces, 2);
});

test("a host page can ask for League scoring, and gets a replay that has it", async (t) => {
  const tab = await embed(t);
  await tab.start({ mode: "practice", scoring: "league", streak: 6 });
  await tab.sees(".figures", /Back to back\s+×5\s+Surge\s+5/);
  await tab.post({ type: "fangkuai:start", config: { mode: "versus", scoring: "league", streak: 3 } });
  await until(
    () => tab.state(),
    (state) => state?.mode === "versus",
  );
  await tab.click("#board");
  await tab.topOut();
  const [{ replay }] = await until(
    () => tab.heard("end"),
    (ends) => ends.length > 0,
  );
  assert.match(replay, /^fk2-/);
  assert.equal(Game.fromReplay(replay, 0).state().streak, 3);
});
