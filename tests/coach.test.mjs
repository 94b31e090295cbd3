import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPERT, open, play } from "./support/browser.mjs";
import { drop, MATCH } from "./support/matches.mjs";
import { cli, record } from "./support/module.mjs";
import { BLUNDER } from "./support/player.mjs";
import { until } from "./support/wait.mjs";

const picture = (tab) => tab.evaluate(() => board.toDataURL());

async function reviewBlunder(t) {
  const tab = await open(t, `#r=${record(BLUNDER.config, BLUNDER.played)}`, { stored: EXPERT });
  await tab.choose("review");
  await tab.sees(".verdict", /Piece 2: Blunder/);
  return tab;
}

test("a fault's two lines say what they come to, and play forward on the board", async (t) => {
  const tab = await reviewBlunder(t);
  const [played, better] = (await tab.texts(".lines small")).map((words) =>
    Number.parseInt(words.replace(",", ""), 10),
  );
  assert.ok(better > played + 2000);
  const still = await picture(tab);
  await tab.choose("walk", "better");
  await tab.sees(".verdict", /Better: move 1 of/);
  assert.match(await tab.text(".reasons"), /Quad/);
  await tab.elapse(1000);
  await tab.sees(".verdict", /Better: move 2 of/);
  assert.notEqual(await picture(tab), still);
  await tab.press("left left");
  await tab.sees(".verdict", /Piece 2: Blunder/);
  assert.equal(await picture(tab), still);
});

test("a move that is tried on the board gets its grade", async (t) => {
  const tab = await reviewBlunder(t);
  await tab.choose("try");
  await tab.press(BLUNDER.solution);
  await tab.sees("#trainer .status", /^Best\. A perfect clear/);
  for (let press = 0; press < 2; press++) await tab.look().then(() => tab.press("hardDrop"));
  await tab.sees("#trainer .status", /^Blunder · costs [\d,]+\+? points\. It missed a perfect clear/);
  await tab.choose("next");
  await tab.sees(".verdict", /Piece 2: Blunder/);
});

test("the page and the command line name an opener", async (t) => {
  const tki = "hardDrop rotateCw left*4 hardDrop right*4 hardDrop rotateCw right*2 hardDrop hardDrop";
  const replay = record({ mode: "versus", queue: "ILOSI" }, tki);
  assert.deepEqual(
    cli("review", replay).moves.map((move) => move.book),
    [...Array(4).fill("TKI"), undefined],
  );
  const tab = await open(t, `#r=${replay}`, { stored: EXPERT });
  await tab.choose("review");
  await tab.sees(".opening", /Opener: TKI, left at piece 5/);
});

test("a beginner's review leads to the lesson that they need", async (t) => {
  const tab = await play(t, "mode=marathon");
  await tab.topOut();
  await tab.elapse(3000);
  await tab.choose("review");
  await tab.sees(".advice", /no gap is left/);
  await tab.click(".advice button");
  await tab.find("#lesson");
});

test("a first visit has puzzles, whose rating outlasts a reload", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "themes");
  await tab.choose("solve", "combo");
  await tab.sees("#trainer .task", /Clear a line with every piece\. Pieces: \d/);
  await tab.choose("hint");
  const { rating } = await tab.stored("training");
  assert.ok(rating < 600);
  await tab.visit();
  await tab.choose("open", "themes");
  assert.equal(await tab.text(".rating"), `Your rating: ${rating}`);
});

test("insights review an imported match, and an example opens at its piece", async (t) => {
  const tab = await open(t, "", { stored: EXPERT });
  await drop(tab, MATCH);
  await tab.choose("claim", "0");
  await tab.choose("back");
  await tab.choose("open", "insights");
  await tab.sees("#insights .status", /Games reviewed: 2/);
  assert.equal((await tab.texts("#insights .chart")).length, 3);
  const [piece] = (await tab.text(".examples button")).match(/(?<=vs bo · Round \d, piece )\d+/);
  await tab.choose("example");
  await tab.sees(".verdict", new RegExp(`Piece ${piece}: (Inaccuracy|Mistake|Blunder)`));
});

test("in Practice, one key draws again from a pattern", async (t) => {
  const tab = await play(t, "mode=practice");
  await tab.fill("[name=queue]", "T,*p7");
  const queue = async () => (await tab.state()).next.join("");
  const first = await queue();
  await until(
    () => tab.press("hardDrop KeyN").then(queue),
    (next) => next !== first,
  );
  const { piece, pieces } = await tab.state();
  assert.deepEqual([piece.kind, pieces, await tab.text("[name=queue]")], ["T", 0, "T,*p7"]);
});
