import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, read } from "./support/files.mjs";

const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const placeholders = (text) => [...new Set(text?.match(/\{\d\}/g))].sort();
const entries = (text) => captures(text, /^([\w.]+) = (\S.*)$/gm);

const FILES = readdirSync(join(ROOT, "lang")).map((name) => [name, read(`lang/${name}`)]);
const ENGLISH = new Map(entries(read("lang/en.txt")));
const FAULTS = captures(read("crates/tetris-core/src/error.rs"), /^ {4}(\w+) = "(.*)",$/gm);
const SOURCES = readdirSync(join(ROOT, "src"), { recursive: true }).filter((path) => path.endsWith(".rs"));

/** Any string in the code that begins like a key, such as `"pause.title"`, wherever it is passed. */
function keysIn(path) {
  const groups = new Set([...ENGLISH.keys()].map((key) => key.split(".")[0]));
  const code = read(`src/${path}`).replace(/\.choice\("[^"]*"\)/g, "");
  const dotted = captures(code, /"([a-z]\w*\.\w+)"/g).filter(([key]) => groups.has(key.split(".")[0]));
  return [...dotted, ...captures(code, /text::(?:t|fill)\(\s*"([^"]*)"/g)].flat();
}

function assertAllKnown(keys, known = ENGLISH) {
  assert.ok(keys.length > 10, "the search for keys found too few");
  assert.deepEqual(
    keys.filter((key) => !known.has(key)),
    [],
  );
}

for (const [name, text] of FILES) {
  test(`${name} has every string once, with the same placeholders`, () => {
    const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
    const strings = new Map(entries(text));
    assert.equal(strings.size, lines.length, "a line is malformed, or a key is there twice");
    const faults = name === "en.txt" ? [] : FAULTS.map(([fault, english]) => [`fault.${fault}`, english]);
    const expected = new Map([...ENGLISH, ...faults]);
    assertAllKnown([...expected.keys()], strings);
    assertAllKnown([...strings.keys()], expected);
    for (const [key, english] of expected) assert.deepEqual(placeholders(strings.get(key)), placeholders(english), key);
  });

  test(`${name} gives the starter module every string that it uses`, () => {
    const early = new Map(entries(text.split("# Full module only")[0]));
    const isStarter = (path) => path.startsWith("app") && !/studio|archive|coach/.test(path);
    assertAllKnown(SOURCES.filter(isStarter).flatMap(keysIn), early);
  });
}

test("every key in index.html has a string", () => {
  assertAllKnown(captures(read("index.html"), /data-(?:t|label)="([^"]*)"/g).flat());
});

test("every key in the code has a string", () => {
  assertAllKnown(SOURCES.flatMap(keysIn));
});

test("every reason that a review can give has a string", () => {
  const reasons = captures(read("crates/tetris-bot/src/review/reasons.rs"), /^ {4}\w+ = "(\w+)"/gm);
  assertAllKnown(reasons.map(([key]) => `reason.${key}`));
});
