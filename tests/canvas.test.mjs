import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "./support/browser.mjs";
import { until } from "./support/wait.mjs";

test("the canvas follows the device's pixels, in whole cells, and fills the window", async (t) => {
  const tab = await play(t, "mode=original");
  const measure = () => ({
    cell: board.width / 12,
    rows: board.height / (board.width / 12),
    stretch: Math.abs(board.getBoundingClientRect().width * devicePixelRatio - board.width),
    share: board.getBoundingClientRect().height / innerHeight,
  });
  const isSharp = ({ cell, rows, stretch, share }) =>
    Number.isInteger(cell) && rows === 20 && stretch < 0.1 && share > 0.9 && share <= 1;
  for (const [width, height, deviceScaleFactor] of [
    [1440, 900, 1],
    [720, 450, 2],
    [1309, 818, 1.1],
    [844, 390, 2.625],
  ]) {
    await tab.page.setViewport({ width, height, deviceScaleFactor });
    await until(() => tab.evaluate(measure), isSharp);
  }
});

test("a key press is drawn before the next frame", async (t) => {
  const tab = await play(t, "mode=marathon");
  await until(() => tab.evaluate(() => board.width > 0));
  const isDrawnAtOnce = await tab.evaluate(() => {
    const before = board.toDataURL();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft", bubbles: true }));
    return board.toDataURL() !== before;
  });
  assert.ok(isDrawnAtOnce);
});

test("painting only what changed gives the same picture as painting it all", async (t) => {
  const tab = await play(t, "mode=dig");
  await until(() => tab.evaluate(() => board.width > 0));
  await tab.press("left*3 hardDrop hold rotateCw right*4 hardDrop softDrop*3 rotateCcw");
  const picture = () => tab.evaluate(() => board.toDataURL());
  const prefer = (value) => tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
  const patched = await picture();
  await prefer("dark");
  await until(picture, (repainted) => repainted !== patched);
  await prefer("light");
  await tab.find("html[data-theme=light]");
  assert.ok((await picture()) === patched);
});
