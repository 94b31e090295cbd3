import { read } from "./files.mjs";

/** What version 1 stored and exported. The files never change: every later version must open them. */
export const sample = (name) => read(`tests/samples/version-1/${name}.json`);

export const DOCUMENTS = ["settings", "bests", "history", "coach", "game"];

export const STORED = Object.fromEntries(DOCUMENTS.map((name) => [`fangkuai.${name}`, sample(name)]));

export const everythingStored = (tab) => tab.evaluate(() => ({ ...localStorage }));
