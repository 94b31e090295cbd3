import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE } from "./support/browser.mjs";
import { perfectClear } from "./support/player.mjs";
import { STORED } from "./support/samples.mjs";
import { until } from "./support/wait.mjs";

const STATUS = "#trainer .status";
/** By their labels. The stored sample has J in place of the left arrow. */
const KEYS = { J: "KeyJ", "→": "ArrowRight", "↑": "ArrowUp", X: "KeyX", Z: "KeyZ", A: "KeyA", Space: "Space" };

/** Does as a line such as `[J] Left to the wall · [Space] Hard drop` says. */
async function followKeys(tab, line) {
  for (const [, label, isHeld] of line.matchAll(/\[(.+?)\] \w+( to the wall)?/g)) {
    await tab.page.keyboard.down(KEYS[label]);
    if (isHeld) await tab.elapse(500);
    await tab.page.keyboard.up(KEYS[label]);
  }
}

test("the finesse trainer notes a fault, and shows keys, in the player's bindings, that are right", async (t) => {
  const tab = await open(t, "", { stored: { "fangkuai.settings": STORED["fangkuai.settings"] } });
  await tab.choose("open", "finesse");
  await tab.press("KeyJ right KeyJ right hardDrop");
  assert.match(await tab.text(STATUS), /^(Not there|Too many presses)/);
  assert.equal(Object.keys((await tab.stored("coach")).fumbles).length, 1);
  for (let target = 1; target <= 6; target++) {
    const line = await tab.text(STATUS);
    await tab.look();
    await followKeys(tab, line);
    assert.deepEqual([await tab.text(STATUS), await tab.text("#callout")], ["", "Right!"], line);
    await tab.choose("hint");
  }
  assert.match(await tab.text("#figures"), /Streak\s+0/, "an answer that was shown proves nothing");
});

async function waitForDeal(tab) {
  await tab.sees(STATUS, /^$/);
  await tab.look();
  return tab.state();
}

test("the perfect-clear trainer says when a move has spoilt it, and shows a solution", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "perfect");
  const dealt = await waitForDeal(tab);
  await until(async () => {
    await tab.press("rotateCw hardDrop");
    return (await tab.state()).rows.length > 4 || /impossible|Perfect/.test(await tab.text(STATUS));
  });
  await tab.sees(STATUS, /impossible/);
  await tab.choose("hint");
  await tab.sees(STATUS, /Pieces to a perfect clear|Hold first/);
  assert.deepEqual((await tab.state()).rows, dealt.rows);
});

test("the perfect-clear trainer deals positions that can be solved", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "perfect");
  // The test's player neither holds nor spins, and passes over the positions that need it.
  const solution = await until(async () => {
    const { rows, piece, next } = await waitForDeal(tab);
    return perfectClear(rows, [piece.kind, ...next]) ?? tab.choose("next");
  });
  await tab.press(solution);
  assert.equal(await tab.text(STATUS), "Perfect clear! Solved: 1.");
});

/** Runs in the page: how many pixels of the board's upper half are painted over. */
function paintedAbove() {
  const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height / 4);
  return data.filter((alpha, index) => index % 4 === 3 && alpha === 255).length;
}

test("a puzzle on a phone has its goal's line, no Hold and a way out, and no piece once it is over", async (t) => {
  const tab = await open(t, "", { viewport: PHONE });
  await tab.choose("open", "themes");
  await tab.choose("solve", "survive");
  const rows = Number((await tab.sees("#trainer .task", /\d+ rows/)).match(/(\d+) rows/)[1]);
  const height = await tab.evaluate(() => {
    const line = getComputedStyle(countdown, "::before");
    return Number.parseFloat(line.bottom) / (board.clientWidth / 10);
  });
  assert.equal(Math.round(height), rows);
  const holdButton = await tab.evaluate(
    () => getComputedStyle(document.querySelector("[data-action=hold]")).visibility,
  );
  assert.deepEqual([holdButton, await tab.shows("#hold-box")], ["hidden", false]);
  await tab.choose("back");

  await tab.choose("solve", "spin");
  await tab.sees("#trainer .task", /T-spin/);
  await tab.look();
  assert.ok((await tab.evaluate(paintedAbove)) > 0);
  await tab.press("left hardDrop");
  await tab.sees(STATUS, /Not this time.*Rating: \d+ \(−\d+\)/);
  assert.equal(await tab.evaluate(paintedAbove), 0);
});

test("a lesson's miss leaves its goal in view, and its list is come back to where it was left", async (t) => {
  const tab = await open(t, "", { viewport: PHONE });
  await tab.choose("open", "learn");
  await (await tab.find("[data-do=lesson][value=garbage]")).scrollIntoView();
  const top = await tab.evaluate(() => scrollY);
  await tab.choose("lesson", "garbage");
  const goal = await tab.text("#lesson .words");
  await until(() => tab.press("left*5 hardDrop").then(() => tab.shows("#lesson [data-tone=bad]")));
  assert.equal(await tab.text("#lesson .words"), goal);
  await tab.choose("back");
  assert.deepEqual([top > 0, await tab.evaluate(() => scrollY)], [true, top]);
});
