import assert from "node:assert/strict";
import { test } from "node:test";
import { open, play } from "./support/browser.mjs";
import { Game, MODES, mash, record } from "./support/module.mjs";
import { column, FIVE_SQUARES } from "./support/moves.mjs";

const SQUARES = record({ mode: "sprint", goal: 2, queue: "OOOOO" }, FIVE_SQUARES, 200);

test("a game's link opens in a fresh profile, where it is rewound, taken over and finished differently", async (t) => {
  const author = await play(t, "mode=marathon");
  await author.topOut();
  const ending = await author.state();
  const tab = await open(t, await author.copy(), { site: author.site });
  await tab.elapse(ending.time + 100);
  assert.deepEqual(await tab.state(), ending);

  for (let step = 0; step < 3; step++) await tab.choose("previous");
  const rewound = await tab.state();
  assert.equal(rewound.pieces, ending.pieces - 3);
  await tab.choose("take-over");
  assert.deepEqual(await tab.state(), rewound);
  await tab.skipCountdown();
  await tab.elapse(100);
  await tab.press("left*4 hardDrop right*4 hardDrop");
  await tab.topOut();
  assert.notDeepEqual((await tab.state()).rows, ending.rows);
  assert.match(await tab.text(".note"), /no record/);
  assert.equal(await tab.stored("bests"), null);
  assert.deepEqual(Game.fromReplay(await tab.copy(), rewound.time).state(), rewound);
});

test("the viewer plays, pauses, changes speed, scrubs, steps and shows the keys", async (t) => {
  const tab = await open(t, `#r=${SQUARES}`);
  const time = async () => (await tab.state()).time;
  await tab.elapse(1000);
  assert.deepEqual(await tab.state(), Game.fromReplay(SQUARES, 1000).state());
  assert.ok(await tab.shows(".keys [data-down] [href='#icon-hardDrop']"));
  await tab.choose("toggle");
  await tab.elapse(500);
  assert.equal(await time(), 1000);
  await tab.select("[name=speed]", "400");
  await tab.choose("toggle");
  await tab.elapse(100);
  assert.equal(await time(), 1400);

  await tab.click("[name=time]");
  assert.ok(Math.abs((await time()) - 1700) < 50);
  await tab.press("ArrowRight*2");
  assert.deepEqual([(await tab.state()).pieces, await tab.isPaused()], [4, true]);
  await tab.choose("practise");
  const { mode, rows, piece } = await tab.state();
  assert.deepEqual([mode, rows, piece.kind], ["practice", ["OOOOOOOO..", "OOOOOOOO.."], "O"]);
});

test("a replay of any mode can be pasted, and plays to the same end", async (t) => {
  const tab = await open(t);
  for (const mode of MODES) {
    const game = mash({ mode, seed: 4 }, 60);
    await tab.paste(`  ${tab.site.url}#r=${game.replay().replace(/.{50}/g, "$&\r\n")} `);
    await tab.find("#viewer");
    await tab.elapse(4000);
    assert.deepEqual(await tab.state(), game.state());
  }
});

test("a bad link is refused with the reason, and the game in progress is kept", async (t) => {
  const tab = await play(t, "mode=marathon");
  await tab.press("hardDrop");
  const before = await tab.state();
  const links = {
    [`r=${SQUARES.slice(0, -6)}`]: /cut short/,
    [`r=${SQUARES.slice(0, 30)}${SQUARES[30] === "A" ? "B" : "A"}${SQUARES.slice(31)}`]: /altered/,
    "r=<b>": /not recognised/,
    "f=v115@vh": /Diagram is cut short/,
    "f=v999@vhAAgH": /version/,
    "s=1~A": /piece 1/,
  };
  for (const [fragment, reason] of Object.entries(links)) {
    await tab.evaluate((hash) => Object.assign(location, { hash }).hash, fragment);
    await tab.sees(".notice", reason);
    assert.deepEqual([await tab.state(), await tab.isPaused()], [before, true]);
  }
  await tab.press("Escape");
  await tab.skipCountdown();
  await tab.press("hardDrop");
  assert.equal((await tab.state()).pieces, 2);
});

test("a good link opened in mid-game leads back to the game", async (t) => {
  const tab = await play(t, "mode=marathon");
  await tab.press("hardDrop");
  const before = await tab.state();
  await tab.paste(SQUARES);
  await tab.find("#viewer");
  await tab.choose("back");
  assert.deepEqual([await tab.state(), await tab.isPaused()], [before, true]);
});

test("taking over at the start does not inherit the direction that the author held", async (t) => {
  const replay = record({ mode: "sprint", queue: "OO", held: { action: "left", ms: 50 } }, "hardDrop", 900);
  const tab = await open(t, `#r=${replay}`);
  await tab.choose("take-over");
  await tab.skipCountdown();
  await tab.elapse(500);
  assert.equal(column(await tab.state()), 4);
});
