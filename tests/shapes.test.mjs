import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.mjs";

/** The editor's cells, row by row from the top; 12 is the pivot. */
const [ABOVE, RIGHT, CORNER] = [7, 13, 0];

test("a piece that is drawn is played at once, is kept, and is shared by a link", async (t) => {
  const tab = await open(t, "#s=1~A.m..t");
  await tab.choose("flip", ABOVE);
  await tab.choose("flip", RIGHT);
  const link = await tab.copy();
  const dropOne = async (player) => {
    await player.choose("play");
    await player.skipCountdown();
    await player.press("hardDrop");
    assert.deepEqual((await player.state()).rows, ["....A.....", "....AA...."]);
  };
  await dropOne(tab);
  await dropOne(await open(t, link, { site: tab.site }));
  await tab.visit();
  await tab.choose("open", "shapes");
  await dropOne(tab);
});

test("a piece that is not joined is named, and cannot be played", async (t) => {
  const tab = await open(t, "#s=1~A.m..t");
  await tab.choose("add");
  await tab.choose("flip", CORNER);
  assert.match(await tab.text("#shapes .status"), /Piece B.*joined/);
  assert.ok(await tab.shows("[data-do=play]:disabled"));
  await tab.choose("remove");
  assert.ok(await tab.shows("[data-do=play]:enabled"));
});

test("the pentominoes are ready to play", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "shapes");
  await tab.click("#ready button:nth-child(2)");
  assert.equal((await tab.texts("#set button")).length, 18);
  await tab.choose("play");
  assert.equal((await tab.state()).piece.cells.length, 5);
});

test("a set of one's own can be had back from the ready sets or the link that replaced it", async (t) => {
  const tab = await open(t, "#s=1~A.m..t");
  await tab.choose("flip", ABOVE);
  assert.equal(await tab.shows(".notice"), false);
  const own = await tab.copy();
  await tab.click("#ready button:nth-child(2)");
  await tab.click("#ready button:nth-child(3)");
  await tab.choose("use");
  assert.equal(await tab.copy(), own);

  await tab.visit("#s=1~B.mn..t");
  await tab.choose("add");
  await tab.choose("flip", ABOVE);
  assert.deepEqual(await tab.texts("[data-do=use]"), ["My set 1", "My set 2"]);
  await tab.choose("use");
  assert.equal(await tab.copy(), own);
});

test("a bad shape link names its fault, above the menu", async (t) => {
  const tab = await open(t);
  const links = { "9~A.m..t": /newer/, "1~A.m..t~B.mn": /piece 2/, "1~A.ma..t": /joined/, 1: /1 to 25/ };
  for (const [code, fault] of Object.entries(links)) {
    await tab.visit(`#s=${code}`);
    assert.match(await tab.text(".notice"), fault);
    assert.equal(await tab.screen(), "menu");
  }
});
