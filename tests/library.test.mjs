// The matches in IndexedDB. The model's own tests have the rules; these hold them to a real database.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, open } from "./support/browser.mjs";
import { read } from "./support/files.mjs";
import { drop, dropAll, MATCH, shortMatch } from "./support/matches.mjs";
import { until } from "./support/wait.mjs";

const files = (count) => Array.from({ length: count }, (_, index) => [`${index}.ttrm`, shortMatch(index + 1)]);
const listed = async (tab) => (await tab.texts(".matches li")).length;

for (const browser of ["chromium", "firefox"]) {
  test(`in ${browser}, many files are dropped at once, and a match is removed and brought back`, async (t) => {
    const tab = await open(t, "", { browser });
    await dropAll(tab, [...files(45), ["<i>notes.txt", "hello"], ...files(1)]);
    await tab.sees("#analysis .status", /^45 matches were imported\. 1 was here already\. 1 file could not/);
    assert.match(await tab.text(".faults li"), /^<i>notes\.txt\s+.*not a TETR\.IO/s);

    await tab.visit();
    await tab.choose("open", "analysis");
    assert.deepEqual([await tab.text(".matches h2"), await listed(tab)], ["Matches (45)", 20]);
    await tab.choose("more");
    assert.equal(await listed(tab), 40);

    await (await tab.find("[data-do=remove]")).click({ count: 2 });
    await tab.sees(".removed summary", /\(1\)/);
    await tab.visit();
    await tab.choose("open", "analysis");
    assert.equal(await tab.text(".matches h2"), "Matches (44)");
    await tab.click(".removed summary");
    await tab.choose("bring-back");
    assert.deepEqual([await tab.text(".matches h2"), await tab.shows(".removed")], ["Matches (45)", false]);
  });
}

test("the matches of release 95d0502 move to the database, and a second tab sees each new one", async (t) => {
  const stored = JSON.parse(read("tests/samples/95d0502/local-storage.json"));
  const count = JSON.parse(stored["fangkuai.matches"]).matches.length;
  const tab = await open(t, "", { stored });
  await until(async () => (await tab.stored("matches")).matches.length === 0);
  await tab.choose("open", "analysis");
  assert.equal(await listed(tab), count);

  await drop(await open(t, "", { beside: tab }), shortMatch(5));
  await tab.sees(".matches h2", new RegExp(`\\(${count + 1}\\)`));
});

/** Makes the database as it was at one of its versions, before the app has opened it. */
function makeDatabase(tab, version, sample) {
  return tab.evaluate(
    async (number, tables) => {
      const opening = indexedDB.open("fangkuai", number);
      opening.onupgradeneeded = () => {
        for (const [name, rows] of Object.entries({ reports: [], ...tables })) {
          const store = opening.result.createObjectStore(name, { keyPath: "id" });
          store.createIndex("byDate", ["at", "id"]);
          for (const row of rows) store.put(row);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    version,
    JSON.parse(read(sample)),
  );
}

test("the studies of version 2 of the database open whole", async (t) => {
  const tab = await open(t);
  await makeDatabase(tab, 2, "tests/samples/database-2.json");
  await tab.choose("open", "studies");
  await tab.sees("#studies .removed summary", /\(1\)/);
  await tab.choose("open-study");
  await tab.choose("later-page");
  await tab.fill("[name=comment]", "Again.");
  await tab.choose("pause");
  await tab.choose("back");
  await tab.sees("#studies .games li", /^方块 <b>.*2 chapters/s);
  assert.equal(await tab.text("#studies h2"), "1 study");
});

test("the rows of version 1 of the database open whole", async (t) => {
  const tab = await open(t, "", { stored: JSON.parse(read("tests/samples/played-6/local-storage.json")) });
  await makeDatabase(tab, 1, "tests/samples/played-6/database.json");
  await tab.visit();
  await tab.choose("open", "analysis");
  assert.match(await tab.text(".matches li"), /ann – bo.*2–0/s);
  assert.equal(await tab.text(".removed summary"), "Removed (1)");
  await tab.choose("open", "insights");
  await tab.sees("#insights .status", /Games reviewed: 2\./);
  await tab.goToMenu();
  await tab.choose("open", "records");
  assert.match(await tab.text("#history li"), /0 of 10 rows/);
  assert.equal(await tab.shows(".notice"), false);
});

test("where the database is full or blocked, a match opens, is listed, and is said not to be stored", async (t) => {
  const refuseWrites = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  };
  const sandboxed = await embed(t, { attributes: 'width="800" height="600" sandbox="allow-scripts"' });
  for (const tab of [await open(t, "", { prepare: refuseWrites }), sandboxed]) {
    await drop(tab, MATCH);
    await tab.find("#report");
    await tab.choose("back");
    await tab.sees("#analysis .status", /lasts only until the page is closed/);
    assert.equal(await listed(tab), 1);
  }
});
