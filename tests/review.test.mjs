import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPERT, open, play } from "./support/browser.mjs";
import { cli, record } from "./support/module.mjs";
import { FIVE_SQUARES } from "./support/moves.mjs";
import { BLUNDER } from "./support/player.mjs";
import { until } from "./support/wait.mjs";

async function openReview(t, replay) {
  const tab = await open(t, `#r=${replay}`);
  await tab.choose("review");
  return tab;
}

const grades = (tab) => tab.evaluate(() => [...document.querySelectorAll(".bars i")].map((bar) => bar.dataset.grade));

test("a blunder is played, found by the review, and solved as a puzzle", async (t) => {
  const tab = await open(t);
  await tab.start(BLUNDER.config);
  await tab.press(`${BLUNDER.played} Escape`);
  await tab.choose("finish");
  await tab.choose("review");
  await tab.sees(".verdict", /Piece 2: Worth a look/);
  assert.match(await tab.text(".reasons"), /missed a perfect clear/);
  assert.deepEqual(await tab.texts(".worst button"), ["Piece 2"]);
  const { rows } = await tab.state();

  await tab.choose("retry");
  assert.deepEqual((await tab.state()).rows, rows);
  await tab.press(BLUNDER.solution);
  assert.equal(await tab.text("#trainer .status"), "Solved!");
  assert.deepEqual((await tab.stored("coach")).puzzles, []);
  await tab.choose("next");
  await tab.find("#review");
});

test("a puzzle that is not solved at the first try comes back on a later visit", async (t) => {
  const tab = await open(t);
  await tab.start(BLUNDER.config);
  await tab.press(`${BLUNDER.played} Escape`);
  await tab.choose("finish");
  await tab.choose("review");
  await tab.choose("retry");
  await tab.press("hardDrop");
  assert.match(await tab.text("#trainer .status"), /Try again/);
  await tab.press(BLUNDER.solution);
  assert.match(await tab.text("#trainer .status"), /Solved.*come back/);

  await tab.visit();
  await tab.choose("open", "puzzles");
  await tab.press(BLUNDER.solution);
  await tab.look();
  await tab.press("hardDrop");
  await tab.choose("open", "puzzles");
  assert.match(await tab.text(".notice"), /No mistakes are waiting/);
});

test("the page shows the command line's grades and accuracy, and its graph can be clicked", async (t) => {
  const replay = record({ mode: "sprint" }, "left*4 hardDrop right*4 hardDrop hold hardDrop*2 rotateCw hardDrop");
  const { moves, accuracy } = cli("review", replay);
  const tab = await openReview(t, replay);
  const shown = await until(
    () => grades(tab),
    ({ length }) => length === moves.length,
  );
  assert.deepEqual(
    shown,
    moves.map(({ grade }) => grade),
  );
  assert.equal(await tab.text(".accuracy"), `${accuracy.toFixed(1)}%`);
  await tab.click(".graph");
  assert.match(await tab.text(".verdict"), /^Piece 3/);
  await tab.choose("next");
  assert.equal((await tab.state()).pieces, 3);
});

test("a game of no pieces has an empty review", async (t) => {
  const tab = await openReview(t, record({ mode: "marathon" }, "left"));
  await tab.choose("next");
  assert.match(await tab.text(".verdict"), /No piece/);
});

test("a heap in Pivot is reviewed in a beginner's words, even for an expert", async (t) => {
  const tab = await open(t, `#r=${record({ mode: "pivot" }, "hardDrop*5")}`, { stored: EXPERT });
  await tab.choose("review");
  await tab.sees(".verdict", /Worth a look|Could be better/);
});

test("the review of ten thousand pieces shows grades as they come, and can be stopped", async (t) => {
  const endless = Array(2000).fill(FIVE_SQUARES).join(" ");
  const tab = await openReview(t, record({ mode: "zen", queue: "O".repeat(10_000) }, endless));
  await tab.sees(".accuracy", /%/);
  await tab.choose("cancel");
  const graded = () => tab.evaluate(() => document.querySelector("#review progress").value);
  const stoppedAt = await graded();
  assert.ok(stoppedAt < 10_000 && !(await tab.shows("[data-do=cancel]")));

  // Once the worker has answered a later question, it has nothing of the review left to send.
  await tab.choose("practise");
  await tab.choose("perfect");
  await tab.sees("#practice .status", /perfect clear|Too many/);
  await tab.choose("pause");
  await tab.choose("back");
  assert.equal(await graded(), stoppedAt);
});

test("a hint is drawn in Zen, and the game then sets no record", async (t) => {
  const tab = await play(t, "mode=zen");
  await tab.press("hardDrop");
  const picture = () => tab.evaluate(() => board.toDataURL());
  const plain = await until(picture, (url) => url !== "data:,");
  await tab.press("KeyH KeyH");
  await until(picture, (url) => url !== plain);
  await tab.press("hardDrop");
  await tab.visit();
  await tab.choose("continue");
  await tab.press("Escape");
  await tab.choose("finish");
  assert.equal((await tab.state()).pieces, 2);
  assert.match(await tab.text(".note"), /no record/);
  assert.equal(await tab.stored("bests"), null);
});
