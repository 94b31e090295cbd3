import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, play } from "./support/browser.mjs";
import { scratchFolder } from "./support/files.mjs";
import { everythingStored, importFile, STORED, sample } from "./support/samples.mjs";
import { until } from "./support/wait.mjs";

const ARCHIVE = JSON.parse(sample("export"));

async function exportFile(t, tab) {
  const downloadPath = scratchFolder(t);
  await tab.page.browserContext().setDownloadBehavior({ policy: "allow", downloadPath });
  await tab.choose("export");
  const path = join(downloadPath, "fangkuai.json");
  return JSON.parse(await until(() => existsSync(path) && readFileSync(path, "utf8")));
}

/** The settings that version 1 lacked, as its player gets them. */
const ADDED_SETTINGS = {
  bounceGuard: false,
  buttonSize: 100,
  effects: "full",
  expertFigures: true,
  haptics: true,
  tiles: "seal",
  backdrop: "plain",
  askedAboutButtons: false,
  mirrored: false,
  music: 30,
  ownColors: [],
  palette: "pigments",
  prompts: [],
};

/** The sample as the present version writes it: each document has its version, and the saved game says what it is. */
const { game: saved, ...documents } = ARCHIVE;
const { replay, ...terms } = saved.game;
const unfinished = { category: { mode: "dig", goal: 18 }, time: 60, at: 0, isGivenUp: false, id: 5, effort: 1, replay };
const MIGRATED = {
  ...documents,
  version: 2,
  settings: {
    ...ADDED_SETTINGS,
    ...ARCHIVE.settings,
    bindings: { ...ARCHIVE.settings.bindings, shuffle: ["KeyN"] },
    version: 1,
  },
  achievements: { hasReviewed: false, met: [], version: 1 },
  bests: { ...ARCHIVE.bests, version: 3 },
  history: { ...ARCHIVE.history, version: 3 },
  coach: { ...ARCHIVE.coach, closed: [], version: 1 },
  shapes: { sets: [], version: 1 },
  bin: { items: [], version: 1 },
  bookmarks: { enteredUntil: 0, places: [], version: 1 },
  course: { passed: [], version: 1 },
  daily: { days: [], version: 1 },
  matches: { matches: [], names: [], version: 1 },
  ownStudies: { items: [], version: 1 },
  player: { identities: [], version: 1 },
  studies: { games: [], version: 2 },
  training: { rating: 600, rated: 0, recent: [], bestRun: 0, openers: [], missed: [], version: 1 },
  games: [{ game: { ...unfinished, terms: { ...terms, borrowed: 0, chosen: 0 } }, version: 2 }],
};

test("all that version 1 stored is exported whole", async (t) => {
  const tab = await open(t, "", { stored: STORED });
  await tab.choose("open", "settings");
  assert.deepEqual(await exportFile(t, tab), MIGRATED);
});

test("version 1's file is imported whole, with a byte order mark too, and twice is the same as once", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "settings");
  for (const text of [sample("export"), `\ufeff${sample("export")}`]) {
    assert.match(await importFile(t, tab, text), /Imported/);
  }
  assert.equal(await tab.text("[name=theme]"), "dark");
  const exported = await exportFile(t, tab);
  assert.deepEqual(exported, { ...MIGRATED, bin: exported.bin });
  const putAside = exported.bin.items.map(({ thing: [kind] }) => kind);
  assert.deepEqual(putAside, ["Settings"]);
});

test("an import keeps the records that were here", async (t) => {
  const tab = await play(t, "mode=ultra");
  await tab.topOut();
  await tab.choose("back");
  await tab.choose("open", "settings");
  await importFile(t, tab, sample("export"));
  const { bests, history } = await exportFile(t, tab);
  assert.deepEqual(bests.games.map(({ mode }) => mode).sort(), ["marathon", "pivot", "ultra"]);
  assert.equal(history.games.length, ARCHIVE.history.games.length + 1);
});

test("a file that is damaged, foreign, newer or too large is refused with the reason, and changes nothing", async (t) => {
  const tab = await open(t, "", { stored: STORED });
  await tab.choose("open", "settings");
  const before = await everythingStored(tab);
  const changed = (fields) => JSON.stringify({ ...ARCHIVE, settings: { ...ARCHIVE.settings, volume: 5 }, ...fields });
  const files = [
    ["", /damaged/],
    [changed({}).slice(0, -20), /cut short/],
    ["null", /not exported from Fangkuai|damaged/],
    ['{"name": "something else"}', /not exported from Fangkuai/],
    [changed({ version: 99 }), /newer version/],
    [changed({ history: { games: [{ mode: "sprint" }] } }), /damaged.*history/],
    [changed({ bests: { version: 99 } }), /newer version/],
    [changed({ coach: undefined }), /damaged.*puzzles/],
    [changed({}).padEnd(201e6), /over 200 MB/],
  ];
  for (const [text, reason] of files) assert.match(await importFile(t, tab, text), reason);
  assert.deepEqual(await everythingStored(tab), before);
});
