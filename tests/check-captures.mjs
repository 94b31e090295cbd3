// Checks `fangkuai import` against the table of console games in the README of the folder that is given as an argument.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support/files.mjs";

const run = (...words) =>
  JSON.parse(execFileSync(join(ROOT, "target/release/fangkuai"), [...words, "--json"], { maxBuffer: 1e8 }));

const folder = process.argv[2];
const rows = [...readFileSync(join(folder, "README.md"), "utf8").matchAll(/^\| `([\w-]+\.ngf)` \|(.*)\|$/gm)];
assert.ok(rows.length > 0, "the README lists no capture");
for (const [, name, cells] of rows) {
  const [level, lines, score, ...clears] = cells
    .match(/\d(,?\d)*/g)
    .map((number) => Number(number.replaceAll(",", "")));
  const [{ replay, moves }] = run("import", join(folder, name));
  const end = run("verify", replay);
  const counted = [1, 2, 3, 4].map((size) => moves.filter((move) => move.lines === size).length);
  assert.deepEqual([end.config.level, end.lines, end.score, counted], [level, lines, score, clears.slice(0, 4)], name);
  const review = run("review", replay);
  assert.deepEqual([review.moves.length, review.unread], [moves.length, undefined], name);
}
console.log(`${rows.length} captures end with their own lines, score and clears.`);
