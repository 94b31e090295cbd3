import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, newTab, open, PHONE } from "./support/browser.mjs";
import { Game, record } from "./support/module.mjs";
import { FIVE_SQUARES } from "./support/moves.mjs";

const HOUR = 3_600_000;
const START = Date.UTC(2021, 2, 1, 20);
const SMALL = { ...PHONE, width: 320, height: 480 };
const PICKED = ".readings p";

/** Finished Sprints, each a second faster than the last, and by default a day later. */
const sprints = (count, dateOf = (index) => START + index * 24 * HOUR) =>
  Array.from({ length: count }, (_, index) => ({
    ...{ at: dateOf(index), mode: "sprint", goal: 40, ranked: true, done: true },
    ...{ score: 9000, lines: 40, pieces: 100, time: 60_000 + (count - index) * 1000 },
  }));

const storing = (games, more = {}) => {
  const documents = { history: { games, version: 2 }, bests: { games: games.slice(-1), version: 2 }, ...more };
  return Object.fromEntries(
    Object.entries(documents).map(([name, data]) => [`fangkuai.${name}`, JSON.stringify(data)]),
  );
};

async function openRecords(t, games, { address = "", viewport = DESKTOP, zone = "UTC" } = {}) {
  const tab = await newTab(t, { viewport });
  await tab.page.emulateTimezone(zone);
  await tab.page.goto(`${tab.site.url}manifest.webmanifest`);
  await tab.evaluate((items) => void Object.assign(localStorage, items), storing(games));
  await tab.visit(address);
  await tab.choose("open", "records");
  return tab;
}

const plain = (text) => text.replace(/\s+/g, " ");
const texts = async (tab, selector) => (await tab.texts(selector)).map(plain);

/** Runs in the page: words of a chart that are tiny, off screen, or on top of others. */
function findIllegible() {
  const boxes = [...document.querySelectorAll(".chart :is(span, b, li)")]
    .filter((label) => label.checkVisibility() && label.textContent)
    .map((label) => ({ label, box: label.getBoundingClientRect() }));
  const meet = (one, other) =>
    Math.min(one.right - other.left, other.right - one.left, one.bottom - other.top, other.bottom - one.top) > 1;
  return boxes
    .filter(
      ({ label, box }) =>
        Number.parseFloat(getComputedStyle(label).fontSize) < 11 ||
        Math.min(box.left, document.documentElement.clientWidth - box.right) < 0 ||
        boxes.some((other) => other.label !== label && meet(box, other.box)),
    )
    .map(({ label }) => label.textContent);
}

test("Records has totals, and a chart with round times and dates, which says which way is better", async (t) => {
  const tab = await openRecords(t, sprints(21));
  assert.deepEqual(await texts(tab, ".totals dd"), ["21", "24 min 51 s", "840", "2,100"]);
  assert.deepEqual(await texts(tab, ".y-axis span"), ["1:00", "1:10", "1:20", "1:30"]);
  const ticks = await texts(tab, ".x-axis div");
  assert.deepEqual([ticks[0], ticks[4]], ["Mar 1, 2021 Game 1", "Mar 21, 2021 Game 21"]);
  assert.match(await tab.text(".chart figcaption"), /Time.*Lower is better/s);
  await tab.choose("chart-pace");
  assert.match(await tab.text(".chart figcaption"), /Pieces a second.*Higher is better/s);
  assert.match(await tab.text(PICKED), /^1\.64/);

  assert.equal((await tab.texts("#history li")).length, 10);
  await tab.choose("more-recent");
  assert.equal((await tab.texts("#history li")).length, 21);
  await tab.evaluate(axe.source);
  assert.deepEqual(await tab.evaluate(async () => (await axe.run()).violations.map(({ id }) => id)), []);
});

test("dates are in the player's language and time zone", async (t) => {
  const tab = await openRecords(t, sprints(3), { address: "?lang=zh", zone: "Asia/Shanghai" });
  assert.equal((await texts(tab, ".x-axis div"))[0], "2021年3月2日 第 1 局");
  assert.deepEqual(await texts(tab, PICKED), ["1:01.000 第 3 局 · 2021年3月4日 04:00"]);
});

test("a point is read by the mouse, by keys and by a finger", async (t) => {
  const tab = await openRecords(t, sprints(21));
  await (await tab.find(".plot input")).focus();
  await tab.page.mouse.move(0, 0);
  await tab.press("Home ArrowRight");
  assert.deepEqual(await texts(tab, PICKED), ["1:20.000 Game 2 · Mar 2, 2021, 8:00 PM"]);
  assert.match(await tab.evaluate(() => document.activeElement.ariaValueText), /^1:20.000, Game 2/);
  await tab.evaluate(() => document.activeElement.blur());
  await (await tab.find(".plot")).hover();
  await tab.sees(PICKED, /Game 11 /);

  const phone = await openRecords(t, sprints(21), { viewport: SMALL });
  await (await phone.find(".plot")).tap();
  await phone.sees(PICKED, /Game 11 /);
});

const HISTORIES = {
  "one game": [sprints(1), /^8:00 PM Game 1$/],
  "games of one day": [sprints(9, (index) => START + index * 60_000), /^8:00 PM Game 1,.*8:08 PM Game 9$/],
  "a wrong clock": [sprints(3, (index) => [9e15, 0, START][index]), /^Game 1,Game 2,Mar 1, 2021 Game 3$/],
  "5,000 games": [sprints(5000), /Game 1,.*Game 2,500,.*Game 5,000$/],
};
for (const [name, [games, ticks]] of Object.entries(HISTORIES)) {
  test(`the chart of ${name} can be read at 320 px`, async (t) => {
    const tab = await openRecords(t, games, { viewport: SMALL });
    if (games.length > 50) await tab.choose("chart-all");
    assert.match((await texts(tab, ".x-axis div")).join(), ticks);
    assert.deepEqual(await tab.evaluate(findIllegible), []);
    assert.doesNotMatch(await tab.text("#records"), /Invalid|NaN/);
  });
}

test("what was put aside is one press from the top of the page", async (t) => {
  const tab = await open(t, "", { viewport: SMALL, stored: storing(sprints(21)) });
  await tab.start({ mode: "marathon", seed: 1 });
  await tab.press("hardDrop KeyR");
  await tab.visit();
  await tab.choose("open", "records");
  await tab.choose("to-bin");
  const { y, height } = await (await tab.find("#bin [data-do=continue]")).boundingBox();
  assert.ok(y > 0 && y + height < SMALL.height, `it is at ${y}`);
});

test("a game with a replay can be raced, unless it is of Versus", async (t) => {
  const [solo, old] = sprints(2);
  const replay = record({ mode: "sprint" }, FIVE_SQUARES);
  const round = { ...solo, mode: "versus", bot: 1, ranked: false, replay: record({ mode: "versus" }, "hardDrop") };
  const tab = await openRecords(t, [round, { ...solo, replay }, old]);
  assert.deepEqual(await texts(tab, "#history li div"), ["", "Watch Race", "Watch"]);
  const assertRaces = async () => {
    await tab.choose("race");
    await tab.find("#rival");
    assert.deepEqual((await tab.state()).next, Game.fromReplay(replay, 0).state().next);
  };
  await assertRaces();

  await tab.visit(`#r=${replay}`);
  assert.equal(await tab.text("#viewer .primary"), "Race");
  await assertRaces();
  await tab.visit(`#r=${round.replay}`);
  assert.deepEqual([await tab.text("#viewer .primary"), await tab.shows("[data-do=race]")], ["Play from here", false]);
});

for (const isExpert of [true, false]) {
  test(`a result is compared with the player's others, ${isExpert ? "with" : "without"} the expert's charts`, async (t) => {
    const zen = (score, at) => ({ at, mode: "zen", ranked: true, done: false, score, lines: 0, pieces: 9, time: 900 });
    const settings = { expertFigures: isExpert, version: 1 };
    const tab = await open(t, "", { viewport: SMALL, stored: storing([10, 20].map(zen), { settings }) });
    // The comparison comes with the app.
    await tab.choose("open", "records");
    await tab.start({ mode: "zen", seed: 1 });
    await tab.press("hardDrop*3 Escape");
    await tab.choose("finish");
    const { score } = await tab.state();
    assert.equal(await tab.text("#comparison strong"), `${score - 20} better than your old best, 20`);
    assert.equal((await tab.texts(".strip i")).length, 3);
    const titles = isExpert ? ["Pieces a second", "Stack height, in rows"] : [];
    assert.deepEqual(await tab.texts("#result figcaption b"), titles);
    assert.deepEqual(await tab.evaluate(findIllegible), []);
    if (isExpert) {
      await (await tab.find("#result .plot input")).press("Home");
      assert.match(
        await tab.evaluate(() => document.querySelector("#result [data-picked]").style.cssText),
        /--x: ?\d{1,2};/,
      );
    }
  });
}
