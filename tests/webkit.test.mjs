import assert from "node:assert/strict";
import { test } from "node:test";
import { FIVE_SQUARES } from "./support/moves.mjs";
import { NO_WEBKIT, playInWebKit } from "./support/webkit.mjs";

test("a game is played in WebKit, and reviewed in a worker", { skip: NO_WEBKIT }, async (t) => {
  const tab = await playInWebKit(t, "mode=sprint&goal=2&queue=OOOOO");
  await tab.press(FIVE_SQUARES);
  await tab.sees("#result h1", /^Finished$/);
  assert.equal(await tab.text("#result [data-figure=lines] dd"), "2");
  await tab.choose("review");
  await tab.sees(".accuracy", /\d%/);
  assert.deepEqual(await tab.evaluate(() => faults), []);
});
