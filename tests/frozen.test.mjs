// What a release really stored must open whole. Only the screens are asked, so that the stored form is free to change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.mjs";
import { column } from "./support/moves.mjs";
import { SEEN } from "./support/played.mjs";
import { importFile, played, playedStorage } from "./support/samples.mjs";
import { until } from "./support/wait.mjs";

/** Each row is how its title begins, and its result. */
const BESTS = [
  ["Marathon", "320"],
  ["Pivot · 6 × 14", "100"],
  ["Zen", "420"],
  ["Dig · 2 rows", "0:00.430"],
  ["Ultra · 1:00", "690"],
  ["Sprint · 4 lines", "0:06.600"],
  ["Marathon", "3,294"],
  ["Original", "10"],
  ["Marathon", "6,610"],
  ["Classic", "61"],
];

/** The latest first. Only the first twenty have replays. */
const HISTORY = [
  ["Versus · Bot 5", "Round won"],
  ["Marathon", "320"],
  ["Versus · Bot 8", "Round lost"],
  ["Sprint · 40 lines", "Unfinished"],
  ["Pivot · 6 × 14", "0"],
  ["Classic", "18"],
  ["Marathon", "198"],
  ["Pivot · 6 × 14", "100"],
  ["Pivot · 6 × 14", "0"],
  ["Pivot · 6 × 14", "0"],
  ["Pivot · 6 × 14", "0"],
  ["Zen", "420"],
  ["Dig · 18 rows", "Unfinished"],
  ["Dig · 2 rows", "0:00.430"],
  ["Ultra · 1:00", "690"],
  ["Sprint · 2 lines", "0:00.160"],
  ["Sprint · 20 lines", "Unfinished"],
  ["Sprint · 4 lines", "0:10.660"],
  ["Sprint · 4 lines", "0:06.600"],
  ["Marathon", "3,294"],
  ["Original", "10"],
  ["Original", "10"],
  ["Classic", "18"],
  ["Marathon", "6,610"],
  ["Classic", "61"],
  ["Marathon", "298"],
];

const CHOICES = {
  marathon: { level: "5", goal: "300" },
  sprint: { goal: "20" },
  ultra: { goal: "60000" },
  dig: { goal: "18" },
  classic: { level: "9" },
  // Not those of the saved match, which must keep its own.
  versus: { bot: "6", wins: "5" },
  pivot: { width: "6", height: "14" },
};

async function openStored(t, game) {
  const tab = await open(t, "", { stored: playedStorage(game) });
  assert.deepEqual(await tab.texts(".notice"), []);
  return tab;
}

async function openImported(t) {
  const tab = await open(t);
  await tab.choose("open", "settings");
  assert.match(await importFile(t, tab, played("export")), /Imported/);
  await tab.visit();
  assert.deepEqual(await tab.texts(".notice"), []);
  return tab;
}

async function assertPosition(tab, seen) {
  const state = await tab.state();
  state.piece &&= { kind: state.piece.kind, cells: state.piece.cells };
  assert.deepEqual(Object.fromEntries(Object.keys(seen).map((field) => [field, state[field]])), seen);
}

/** Runs in the page. */
const readRows = (list) =>
  [...document.querySelectorAll(`${list} li`)].map((row) => ({
    text: row.textContent,
    result: row.querySelector("b").textContent,
    hasReplay: row.querySelector("[data-do=watch]") !== null,
  }));

const isRow = (row, [title, result]) => row.text.startsWith(title) && row.result === result;

/** Runs in the page: the lowest rows of the bot's canvas, with `#` for a painted cell. */
function readRival(count) {
  const canvas = document.querySelector("#rival canvas");
  const size = canvas.width / 10;
  const isPainted = (x, y) =>
    canvas.getContext("2d").getImageData((x + 0.5) * size, canvas.height - (y + 0.5) * size, 1, 1).data[3] > 0;
  const row = (y) => Array.from({ length: 10 }, (_, x) => (isPainted(x, y) ? "#" : ".")).join("");
  return Array.from({ length: count }, (_, index) => row(count - 1 - index));
}

for (const [source, openData] of Object.entries({ stored: openStored, imported: openImported })) {
  test(`${source}: the menu's choices, the settings and the shapes are shown`, async (t) => {
    const tab = await openData(t);
    for (const [mode, choices] of Object.entries(CHOICES)) {
      await tab.pickMode(mode);
      for (const [name, value] of Object.entries(choices)) {
        assert.equal(await tab.text(`#chosen [name=${name}]`), value, `${mode}.${name}`);
      }
    }
    assert.match(await tab.text("[value=marathon] .best"), /6,610/);
    assert.match(await tab.text("[value=classic] .best"), /\b61\b/);

    await tab.choose("back");
    await tab.choose("open", "settings");
    for (const [name, ms] of Object.entries({ das: "90", arr: "10", softDrop: "15", dcd: "20", dropGuard: "60" })) {
      assert.equal(await tab.text(`[data-timing=${name}] [type=number][data-unit=ms]`), ms, name);
    }
    for (const [name, value] of Object.entries({ kicks: "srs+", theme: "light", buttons: "off", volume: "35" })) {
      assert.equal(await tab.text(`#settings [name=${name}]`), value);
    }
    for (const [name, isOn] of Object.entries({ dasCancel: true, ghost: false, grid: false, patterns: true })) {
      assert.ok(await tab.shows(`[name=${name}]${isOn ? ":checked" : ":not(:checked)"}`), name);
    }
    assert.match((await tab.texts("[data-control=hold] [data-do=unbind]:not([data-pad])")).join(), /^Shift.*,V$/);

    await tab.choose("back");
    await tab.choose("open", "shapes");
    assert.equal(
      new URL(await tab.copy()).hash,
      "#s=1~A.m.d9829f.f~B.mn.4fa391.t~C.mln.8b86d6.t~D.mnh.dfae4c.t~E.mhno.12ab89.t&size=6x14",
    );
  });

  test(`${source}: every best and every game is listed, and a replay plays to its end`, async (t) => {
    const tab = await openData(t);
    await tab.choose("open", "records");
    const [bests, history] = [await tab.evaluate(readRows, "#bests"), await tab.evaluate(readRows, "#history")];
    for (const best of BESTS) {
      assert.equal(bests.filter((row) => isRow(row, best) && row.hasReplay).length, 1, `${best}`);
    }
    assert.equal(history.length, HISTORY.length);
    for (const [index, row] of history.entries()) {
      assert.ok(isRow(row, HISTORY[index]), `${row.text} is not ${HISTORY[index]}`);
      assert.equal(row.hasReplay, index < 20, row.text);
    }

    const place = bests.findIndex((row) => isRow(row, ["Marathon", "3,294"]));
    await tab.click(`#bests li:nth-child(${place + 1}) [data-do=watch]`);
    await tab.find("#viewer");
    await tab.elapse(SEEN.replay.time + 100);
    await assertPosition(tab, SEEN.replay);
  });

  test(`${source}: the puzzles are waiting, and the first has its solution`, async (t) => {
    const tab = await openData(t);
    await tab.choose("open", "puzzles");
    assert.match(await tab.text(".task"), /Marathon.*Puzzles left: 16\b/);
    await assertPosition(tab, SEEN.puzzle);
    await tab.press("rotateCw left*4 hardDrop");
    assert.equal(await tab.text("#trainer .status"), "Solved!");
  });

  test(`${source}: the match goes on with its bot, its score and both boards`, async (t) => {
    const tab = await openData(t);
    assert.match(await tab.text("#continue"), /Versus/);
    await tab.choose("continue");
    await tab.sees("#match", /Bot 5, first to 3\s+1–0/);
    await assertPosition(tab, SEEN.versus);
    const stack = ["..........", ...SEEN.rival.rows].map((row) => row.replace(/[A-Z]/g, "#"));
    await until(
      () => tab.evaluate(readRival, stack.length),
      (rows) => `${rows}` === `${stack}`,
      stack,
    );

    await tab.skipCountdown();
    await tab.topOut();
    assert.equal(await tab.text("#match b"), "1–1");
  });
}

test("the Marathon goes on with its changed handling and keys, and still counts", async (t) => {
  const tab = await openStored(t, "game-solo");
  assert.match(await tab.text("#continue"), /Marathon/);
  await tab.choose("continue");
  await assertPosition(tab, SEEN.solo);
  await tab.skipCountdown();
  await tab.page.keyboard.down("ArrowLeft");
  // Less than the DAS with which the game began.
  await tab.elapse(135);
  await tab.page.keyboard.up("ArrowLeft");
  assert.equal(column(await tab.state()), 0);
  await tab.press("KeyV");
  assert.equal((await tab.state()).hold, SEEN.solo.piece.kind);
  await tab.topOut();
  assert.match(await tab.text("#result .note"), /6,610/);
});

test("the painted Practice board goes on with its queue and hold", async (t) => {
  const tab = await openStored(t, "game-practice");
  await tab.choose("continue");
  await tab.find("#practice");
  await assertPosition(tab, SEEN.practice);
  await tab.press("rotateCw right*4 hardDrop");
  assert.equal((await tab.state()).lines, 1);
});

test("a saved game that has ended is not offered", async (t) => {
  const tab = await openStored(t, "game-none");
  assert.deepEqual([await tab.screen(), await tab.shows("#continue")], ["menu", false]);
});
