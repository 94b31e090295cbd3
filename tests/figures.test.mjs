// A figure that is shown in two places has one value: in the result, Records, Insights, the review and `verify`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { ttrm } from "../bench/support/tetrio.mjs";
import { EXPERT, open, play } from "./support/browser.mjs";
import { COMMAND } from "./support/files.mjs";
import { drop, rounds } from "./support/matches.mjs";
import { expand } from "./support/moves.mjs";
import { tidyMove } from "./support/player.mjs";
import { until } from "./support/wait.mjs";

const PIECES = 12;

const command = (...words) => JSON.parse(execFileSync(COMMAND, [...words, "--json"]));
const number = (text) => Number(text.replace(/[,%]/g, ""));
const ms = (clock) => Math.round(1000 * clock.split(":").reduce((sum, part) => 60 * sum + Number(part), 0));
const hundredths = (value) => Math.round(100 * value) / 100;

/** The figures in view within an element, by name. */
async function figures(tab, within) {
  const read = (query) =>
    [...document.querySelectorAll(query)].map((row) => [row.dataset.figure, row.querySelector("dd").textContent]);
  const rows = await tab.evaluate(read, `${within} div[data-figure]`);
  return Object.fromEntries(rows.map(([name, text]) => [name, text.includes(":") ? ms(text) : number(text)]));
}

/** The reading of each of Insights' charts, which have one game. */
async function insights(tab) {
  await tab.visit();
  await tab.choose("open", "insights");
  await tab.find("#insights .chart");
  const read = () => [...document.querySelectorAll("#insights [name=reading]")].map((slider) => slider.ariaValueText);
  return (await tab.evaluate(read)).map((text) => number(text.match(/\d+\.\d\d/)[0]));
}

async function accuracyInReview(tab, pieces) {
  await tab.choose("review");
  await tab.find(`.bars i:nth-child(${pieces})`);
  await until(async () => !(await tab.shows("[data-do=stop]")));
  return number((await tab.text("#review")).match(/[\d.]+%/)[0]);
}

/** Runs in the page: a finger drags the piece across this many cells. */
function dragPiece(cells) {
  const { x, y, width } = board.getBoundingClientRect();
  const at = (offset) => ({ clientX: x + width * (0.5 + offset / 10), clientY: y + 200 });
  const finger = { bubbles: true, pointerId: 7, pointerType: "touch", buttons: 1 };
  board.dispatchEvent(new PointerEvent("pointerdown", { ...finger, ...at(0) }));
  for (const type of ["pointermove", "pointerup"])
    board.dispatchEvent(new PointerEvent(type, { ...finger, ...at(cells) }));
}

async function moveByTouch(tab, move) {
  const taps = expand(move);
  const cells = taps.filter((tap) => tap === "right").length - taps.filter((tap) => tap === "left").length;
  for (const turn of taps.filter((tap) => tap.startsWith("rotate"))) await tab.press(turn);
  if (cells !== 0) await tab.evaluate(dragPiece, cells);
  await tab.press("hardDrop");
}

for (const [way, move] of [
  ["keys", (tab, taps) => tab.press(taps)],
  ["touch", moveByTouch],
]) {
  test(`a game by ${way} has the same figures everywhere`, async (t) => {
    const tab = await play(t, "mode=marathon", { stored: EXPERT });
    for (let piece = 0; piece < PIECES; piece++) {
      await move(tab, tidyMove(await tab.state()));
      await tab.elapse(600);
    }
    await tab.press("Escape");
    await tab.choose("finish");
    const result = { ...(await figures(tab, "#result")), score: number(await tab.text("#result .headline")) };
    const link = await tab.copy();
    const { score, lines, level, pieces, time, faults, finesseFaults = faults } = command("verify", link);
    assert.deepEqual(result, { ...result, score, lines, level, pieces, time, faults: finesseFaults });
    assert.deepEqual([pieces, lines > 0, faults > finesseFaults], [PIECES, true, way === "touch"]);

    const accuracy = await accuracyInReview(tab, pieces);
    assert.equal(command("review", link).accuracy, accuracy);
    assert.deepEqual(await insights(tab), [accuracy, result.pace, hundredths(result.faults / pieces)]);

    await tab.visit();
    await tab.choose("open", "records");
    assert.equal(number(await tab.text("#history li b")), score);
    assert.deepEqual((await tab.texts("#records .totals dd")).slice(2).map(number), [lines, pieces]);
  });
}

test("an imported game has the same figures everywhere", async (t) => {
  const file = ttrm(rounds().slice(0, 1));
  const [{ replay }] = JSON.parse(execFileSync(COMMAND, ["import", "-", "--json"], { input: file }));
  const { pieces, time, attack } = command("verify", replay);
  const tab = await open(t, "", { stored: EXPERT });
  await drop(tab, file);
  await tab.choose("claim", "0");
  await tab.sees("#report .sides", /Accuracy\s+[\d.]+%/);
  const table = await tab.text("#report .sides");
  const reported = ["Attack/piece", "Accuracy"].map((title) => number(table.match(`${title}\\s+(\\S+)`)[1]));
  await tab.choose("watch");
  await tab.elapse(time + 1000);
  await tab.sees("#countdown", /ann won the match/);
  const viewer = await figures(tab, "#game");
  assert.deepEqual([viewer.time, viewer.attack, await tab.text("#match b")], [time, attack, "1–0"]);

  const accuracy = await accuracyInReview(tab, pieces);
  assert.equal(command("review", replay).accuracy, accuracy);
  assert.deepEqual(reported, [hundredths(attack / pieces), accuracy]);
  assert.deepEqual(await insights(tab), [accuracy, viewer.pace, hundredths(attack / pieces)]);
});
