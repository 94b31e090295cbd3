import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.mjs";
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
  for (let streak = 1; streak <= 6; streak++) {
    const line = await tab.text(STATUS);
    await followKeys(tab, line);
    assert.equal(await tab.text(STATUS), `Right. Streak: ${streak}.`, line);
    await tab.choose("hint");
  }
});

async function waitForDeal(tab) {
  await tab.sees(STATUS, /^$/);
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
