import assert from "node:assert/strict";
import { test } from "node:test";
import { open, play } from "./support/browser.mjs";
import { cli } from "./support/module.mjs";
import { until } from "./support/wait.mjs";

/** Four grey rows with a well on the right. */
const WELL = "v115@9gI8AeI8AeI8AeI8KeAgH";
const TWO_PAGES = "v115@9gI8AeI8AeI8AeI8KeAgHvhAAgH";

const rows = async (tab) => (await tab.state()).rows;

/** Drags the mouse along a row of the board. */
async function paint(tab, y, from, to = from) {
  const measure = async () => (await tab.find("#board")).boundingBox();
  const { x: left, y: top, width, height } = await until(measure, (box) => box.width > 0);
  const middleOf = (x) => [left + ((x + 0.5) * width) / 10, top + height - ((y + 0.5) * width) / 10];
  await tab.page.mouse.move(...middleOf(from));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...middleOf(to), { steps: 2 });
  await tab.page.mouse.up();
}

test("undo and redo step across moves and edits, and a stroke is one step", async (t) => {
  const tab = await play(t, "mode=practice&queue=OIT");
  const position = async () => {
    const { rows, piece, next, hold } = await tab.state();
    return { rows, kind: piece.kind, next, hold };
  };
  const steps = [await position()];
  const changes = [
    () => tab.press("left*4 hardDrop"),
    () => paint(tab, 0, 6, 9),
    () => tab.press("hold hardDrop"),
    () => tab.fill("[name=queue]", "sz"),
    () => tab.press("hardDrop"),
  ];
  for (const change of changes) steps.push(await change().then(position));
  assert.deepEqual(steps[2].rows, ["OO........", "OO....XXXX"]);
  assert.deepEqual([steps[4].kind, steps[4].next[0], steps[4].hold], ["S", "Z", "I"]);

  for (const step of steps.toReversed().slice(1)) assert.deepEqual(await tab.press("KeyU").then(position), step);
  assert.ok(await tab.shows("[data-do=undo][aria-disabled=true]"));
  for (const step of steps.slice(1)) assert.deepEqual(await tab.choose("redo").then(position), step);
});

test("a stroke paints in the chosen colour, and erases if it starts on that colour", async (t) => {
  const tab = await play(t, "mode=practice");
  await tab.click("[name=brush][value=T]");
  await paint(tab, 1, 0, 5);
  await paint(tab, 1, 2, 3);
  assert.deepEqual(await rows(tab), ["TT..TT....", ".........."]);
  await tab.choose("wipe");
  assert.deepEqual(await rows(tab), []);
});

test("the board can be painted by keyboard alone", async (t) => {
  const tab = await play(t, "mode=practice");
  await tab.choose("paint");
  await tab.press("hardDrop left ArrowUp hardDrop");
  assert.deepEqual(await rows(tab), ["...X......", "....X....."]);
});

test("a full row stays in the editor, and clears unscored when play starts", async (t) => {
  const tab = await play(t, "mode=practice&queue=O");
  await paint(tab, 0, 0, 9);
  await paint(tab, 1, 0);
  await tab.choose("share-sheet");
  assert.deepEqual(cli("fumen", await tab.copy("copy-diagram"))[0].rows, ["X.........", "XXXXXXXXXX"]);
  await tab.press("hardDrop");
  const { rows, lines } = await tab.state();
  assert.deepEqual([rows, lines], [["....OO....", "X...OO...."], 0]);
});

test("the queue and the hold can be set, and a bad letter is named", async (t) => {
  const tab = await play(t, "mode=practice");
  await tab.fill("[name=queue]", "tiojlszt");
  await tab.fill("[name=hold]", "o");
  await tab.fill("[name=queue]", "TQ");
  assert.match(await tab.text(".notice"), /Queue has "Q"/);
  await tab.click("#next");
  await tab.press("hardDrop*2");
  const { piece, next, hold } = await tab.state();
  assert.deepEqual([piece.kind, next.join(""), hold], ["O", "JLSZT", "O"]);
});

test("a diagram opens from a link, and its position is shared by another", async (t) => {
  const tab = await open(t, `#f=${WELL}`);
  assert.deepEqual(await rows(tab), Array(4).fill("XXXXXXXXX."));
  await tab.press("hold hardDrop");
  const shared = await tab.state();
  await tab.choose("share-sheet");
  await tab.visit(await tab.copy());
  const opened = await tab.state();
  for (const field of ["rows", "piece", "next", "hold"]) assert.deepEqual(opened[field], shared[field]);
});

test("a diagram is imported from an address, page by page, and a bad one keeps the board", async (t) => {
  const tab = await play(t, "mode=practice");
  await tab.fill("[name=diagram]", ` https://example.org/?${TWO_PAGES} `);
  await tab.choose("later-page");
  assert.equal(await tab.text(".pages output"), "Page 2 of 2");
  await tab.fill("[name=diagram]", WELL.slice(0, -7));
  assert.match(await tab.text(".notice"), /cut short/);
  assert.deepEqual(await rows(tab), Array(4).fill("XXXXXXXXX."));
});

test("Practice says whether the board has a perfect clear", async (t) => {
  const tab = await open(t, `#f=${WELL}`);
  await tab.fill("[name=queue]", "I");
  await tab.choose("perfect");
  await tab.sees("#practice .status", /Pieces to a perfect clear: 1\b/);
  await tab.fill("[name=queue]", "OOOOOOO");
  await tab.choose("perfect");
  await tab.sees("#practice .status", /No perfect clear/);
});

test("a painted position is still there after a reload", async (t) => {
  const tab = await play(t, "mode=practice");
  await paint(tab, 0, 0, 3);
  await tab.visit();
  assert.ok(await tab.shows("#continue"));
  await tab.choose("continue");
  assert.deepEqual(await rows(tab), ["XXXX......"]);
});
