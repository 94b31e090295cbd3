// Sends each diagram of a case file through a study's link and back, and compares the two as tetris-fumen reads them.
// Usage: node tests/check-fumen.mjs CASES.json
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { decoder } from "tetris-fumen";

const convert = (text, form) =>
  JSON.parse(execFileSync("target/release/fangkuai", ["study", "-", "--to", form, "--json"], { input: text })).text;

const pagesOf = (code) =>
  decoder
    .decode(code)
    .map(({ field, operation, comment, flags }) => ({ field: field.str(), operation, comment, flags }));

const cases = JSON.parse(readFileSync(process.argv[2], "utf8")).filter(({ error }) => !error);
assert.ok(cases.length > 0);
for (const { name, input } of cases) {
  assert.deepEqual(pagesOf(convert(convert(input, "link"), "fumen")), pagesOf(decodeURIComponent(input)), name);
}
console.log(`${cases.length} diagrams came back the same`);
