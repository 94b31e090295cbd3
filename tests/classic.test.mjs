import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { open, play } from "./support/browser.mjs";
import { pick } from "./support/matches.mjs";
import { cli, Game } from "./support/module.mjs";
import { until } from "./support/wait.mjs";

const grades = (tab) => tab.evaluate(() => [...document.querySelectorAll(".bars i")].map((bar) => bar.dataset.grade));
const allGrades = (tab, count) =>
  until(
    () => grades(tab),
    ({ length }) => length === count,
  );

/** A version 3 capture of pieces that fall in a heap at level 18, with no lines and no score. */
function captureOfHeap() {
  const game = new Game({ mode: "classic", level: 18, seed: 4 });
  const frames = [];
  for (let time = 0; game.state().pieces < 6 || !game.state().piece; time += 50) {
    game.tick(time);
    const { rows, piece } = game.state();
    const frame = Buffer.alloc(73);
    frame[0] = 0x68;
    frame.writeUInt32BE(time * 16, 3);
    frame[8] = 18;
    frame[12] = 0xff;
    const stack = rows.toReversed().flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "." ? [] : [[x, y]])));
    for (const [x, y] of [...stack, ...(piece?.cells ?? [])]) {
      const cell = (19 - y) * 10 + x;
      frame[23 + (cell >> 2)] |= 1 << (6 - (cell % 4) * 2);
    }
    frames.push(frame);
  }
  return gzipSync(Buffer.concat(frames));
}

test("a capture opens in the viewer, is reviewed, and gives a puzzle that waits for a key", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "analysis");
  await pick(t, tab, captureOfHeap());
  await tab.choose("review");
  assert.ok((await allGrades(tab, 6)).includes("blunder"));
  assert.equal(await tab.text("[name=hands]"), "10");
  await tab.choose("retry");
  await tab.elapse(5000);
  const { mode, level, time } = await tab.state();
  assert.deepEqual([mode, level, time], ["classic", 18, 0]);
});

test("a capture that is cut short is refused by name", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "analysis");
  await pick(t, tab, captureOfHeap().subarray(0, 200));
  await tab.sees("#analysis .status", /cut short/);
});

test("the page grades Classic as the command line does, for the hands that are chosen", async (t) => {
  const { replay } = cli("play", ..."--mode classic --level 19 --taps 9 --nodes 1 --stop 10".split(" "));
  const tab = await open(t, `#r=${replay}`);
  await tab.choose("review");
  for (const taps of ["das", "30"]) {
    const { moves, accuracy } = cli("review", replay, "--taps", taps);
    await tab.select("[name=hands]", taps);
    assert.deepEqual(
      await allGrades(tab, moves.length),
      moves.map(({ grade }) => grade),
    );
    assert.equal(await tab.text(".accuracy"), `${accuracy.toFixed(1)}%`);
  }
});

test("Classic starts at level 29 with the scene's figures, and its colours follow the level", async (t) => {
  const tab = await open(t);
  const tone = () => tab.evaluate(() => getComputedStyle(board).getPropertyValue("--piece-J"));
  await tab.playMode("classic", { level: "29", goal: "25" });
  assert.ok((await tab.texts("#figures dt")).includes("DAS charge"));
  const first = await tone();
  await tab.start({ mode: "classic", level: 18, lines: 126, queue: "I", board: Array(4).fill("XXXXX.XXXX") });
  assert.notEqual(await tone(), first);
  await tab.press("rotateCw");
  await tab.elapse(1500);
  assert.deepEqual([await tone(), await tab.text("[data-figure=transition] dd")], [first, "24,000"]);
});

for (const mode of ["original", "pivot", "classic"]) {
  test(`${mode} has a hint and a game to watch`, async (t) => {
    const tab = await play(t, `mode=${mode}`);
    const picture = () => tab.evaluate(() => board.toDataURL());
    await tab.choose("hint");
    await tab.sees(".notice", /Press again/);
    const plain = await picture();
    await tab.press("KeyH");
    await until(picture, (url) => url !== plain);

    await tab.goToMenu();
    await tab.pickMode(mode);
    await tab.choose("watch");
    await tab.choose("review");
    await tab.sees(".accuracy", /^(100|9\d)\.\d%/);
  });
}
