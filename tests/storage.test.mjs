import assert from "node:assert/strict";
import { test } from "node:test";
import { open, play } from "./support/browser.mjs";
import { DOCUMENTS, everythingStored, STORED, sample } from "./support/samples.mjs";

async function loseGame(tab, mode) {
  await tab.start({ mode });
  await tab.topOut();
  return tab.text("#comparison");
}

test("what version 1 stored is shown and used", async (t) => {
  const tab = await open(t, "", { stored: STORED });
  assert.equal(await tab.shows(".notice"), false);
  assert.match(await tab.text("#play small"), /^Marathon.*\nBest \d/);
  await tab.pickMode("sprint");
  assert.equal(await tab.text("#chosen [name=goal]"), "20");
  await tab.choose("back");
  await tab.choose("continue");
  assert.equal((await tab.state()).pieces, 2);
  await tab.visit();
  await tab.choose("open", "records");
  assert.equal((await tab.texts("#history li")).length, JSON.parse(sample("history")).games.length);
  assert.match(await tab.text("#history li"), /Versus · Bot 5.*Round won/s);
  await tab.choose("watch");
  await tab.find("#viewer");
  await tab.visit();
  await tab.choose("open", "puzzles");
  assert.match(await tab.text(".task"), /Puzzles left: 1/);
});

test("data that cannot be read is set aside, and the player is told", async (t) => {
  const damaged = DOCUMENTS.map((name, index) => [name, index % 2 ? `{"${name}` : `{"version":0,"game":"${name}"}`]);
  const stored = Object.fromEntries(damaged.map(([name, text]) => [`fangkuai.${name}`, text]));
  const tab = await open(t, "", { stored });
  assert.match(await tab.text(".notice"), /set aside/);
  await tab.pickMode("sprint", { goal: "20" });
  await tab.choose("back");
  await tab.choose("open", "finesse");
  await tab.press("hardDrop");
  assert.match(await loseGame(tab, "marathon"), /Your first result/);
  const kept = Object.values(await everythingStored(tab));
  for (const [, text] of damaged) assert.ok(kept.includes(text), text);
});

test("the player is told of unreadable data when the address starts a game, too", async (t) => {
  const tab = await play(t, "mode=zen", { stored: { "fangkuai.settings": "{" } });
  assert.match((await tab.text(".notice")) ?? "", /set aside/);
});

test("a newer version's data is left as it is", async (t) => {
  const newer = '{"version":99,"games":"in a way to come"}';
  const tab = await open(t, "", { stored: { "fangkuai.bests": newer } });
  assert.match(await tab.text(".notice"), /newer version/);
  await loseGame(tab, "marathon");
  await tab.choose("watch");
  await loseGame(tab, "ultra");
  assert.equal((await everythingStored(tab))["fangkuai.bests"], newer);
});

test("with storage blocked, the game plays, says that it cannot save, and remembers until it is closed", async (t) => {
  const prepare = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  const tab = await open(t, "", { prepare });
  assert.match(await tab.text(".unsaved"), /cannot save/);
  assert.match(await loseGame(tab, "marathon"), /Your first result/);
  await tab.choose("back");
  await tab.choose("open", "records");
  assert.match(await tab.text("#bests li"), /Marathon/);
});

test("with storage full, the game plays and says that it could not save", async (t) => {
  const tab = await open(t);
  await tab.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {}
    }
  });
  assert.match(await loseGame(tab, "marathon"), /Your first result/);
  assert.match(await tab.text(".notice"), /Could not save/);
});

test("two tabs keep each other's records and settings", async (t) => {
  const first = await open(t);
  const second = await open(t, "", { beside: first });
  await second.pickMode("sprint", { goal: "20" });
  await loseGame(second, "ultra");
  await first.page.bringToFront();
  await first.pickMode("dig", { goal: "10" });
  await loseGame(first, "marathon");
  for (const name of ["bests", "history"]) {
    const { games } = await first.stored(name);
    assert.deepEqual(
      games.map(({ mode }) => mode),
      ["ultra", "marathon"],
    );
  }
  assert.deepEqual((await first.stored("settings")).choices, { "sprint.goal": 20, "dig.goal": 10 });
});

test("a game with a chosen queue sets no record", async (t) => {
  const tab = await play(t, "mode=marathon&queue=IIII");
  await tab.topOut();
  assert.match(await tab.text(".note"), /no record/);
  assert.equal(await tab.stored("bests"), null);
});
