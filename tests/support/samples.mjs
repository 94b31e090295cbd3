import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { read, scratchFolder } from "./files.mjs";

/** What version 1 stored and exported. The files never change: every later version must open them. */
export const sample = (name) => read(`tests/samples/version-1/${name}.json`);

export const DOCUMENTS = ["settings", "bests", "history", "coach", "game"];

export const STORED = Object.fromEntries(DOCUMENTS.map((name) => [`fangkuai.${name}`, sample(name)]));

export const everythingStored = (tab) => tab.evaluate(() => ({ ...localStorage }));

/** What release 25408ff stored and exported after real play, byte for byte. These never change either. */
export const played = (name) => read(`tests/samples/played-1/${name}.json`);

/** All that it stored, with one of the saved games: `game` (a match), `game-solo`, `game-practice` or `game-none`. */
export const playedStorage = (game = "game") =>
  Object.fromEntries(DOCUMENTS.map((name) => [`fangkuai.${name}`, played(name === "game" ? game : name)]));

/** Imports a file from the settings, and returns what the page says about it. */
export async function importFile(t, tab, text) {
  const path = join(scratchFolder(t), "chosen.json");
  writeFileSync(path, text);
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.choose("import")]);
  await chooser.accept([path]);
  const message = await tab.sees(".notice p");
  await tab.evaluate(() => document.querySelector("[data-do=dismiss]").click());
  return message;
}
