import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dropper, seat, stacker, ttrm } from "../../bench/support/tetrio.mjs";
import { scratchFolder } from "./files.mjs";
import "./module.mjs";

/** Two rounds, in which the first player stacks with care and wins, and the second drops pieces in a heap. */
export function rounds([first, second] = ["ann", "bo"], dropped = 8) {
  return [20_240_607, 77_777].map((seed) => [
    seat({ name: first, player: stacker, pieces: 14, seed, won: true }),
    seat({ name: second, player: dropper, pieces: dropped, seed, won: false }),
  ]);
}

export const MATCH = ttrm(rounds());

/** Likewise, but the second player plays on until they top out, so that each round has a cause. */
export const LOST_MATCH = ttrm(rounds(["ann", "bo"], 40));

/** Drops files on the page. Each is its name and its text. */
export function dropAll(tab, files) {
  return tab.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of all) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

export const drop = (tab, text, name = "match.ttrm") => dropAll(tab, [[name, text]]);

/** A short match that no other seed gives. */
export const shortMatch = (seed) =>
  ttrm([
    ["ann", "bo"].map((name, index) => seat({ name, player: dropper, pieces: 5 - index, seed, won: index === 0 })),
  ]);

/** Picks a file on the analysis screen. */
export async function pick(t, tab, content) {
  const path = join(scratchFolder(t), "match.ttrm");
  writeFileSync(path, content);
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.choose("choose")]);
  await chooser.accept([path]);
}
