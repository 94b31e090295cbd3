// Times `fangkuai pc` beside knewjade/solution-finder, each as a whole process, and compares their counts.
//
//   node bench/perfect-clears.mjs CASES.json PEER_COMMAND…
//   node bench/perfect-clears.mjs bench/perfect-clears.json java -jar ~/solution-finder/sfinder.jar
//
// A case is {name, rows, lines, pattern, hold}. The peer runs on one thread.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, groups, race } from "./support/compare.mjs";

const ROUNDS = 3;

/** @typedef {{name: string, rows: string[], lines: number, pattern: string, hold: boolean}} Case */

const [file, peer, ...peerArgs] = process.argv.slice(2);
if (!file || !peer) {
  console.error("usage: node bench/perfect-clears.mjs CASES.json PEER_COMMAND…");
  process.exit(2);
}
/** @type {Case[]} */
const cases = JSON.parse(readFileSync(file, "utf8"));
const fangkuai = build(["-p", "tetris-cli"]);
const scratch = mkdtempSync(join(tmpdir(), "fangkuai-pc-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * @param {string} program
 * @param {string[]} args
 * @param {RegExp} counts Finds the solved and the total in the output.
 */
function timed(program, args, counts) {
  const start = performance.now();
  const output = execFileSync(program, args, { encoding: "utf8" });
  return { seconds: (performance.now() - start) / 1000, answer: groups(counts, output).join("/") };
}

/** @param {Case} question */
function ours({ rows, lines, pattern, hold }) {
  const args = ["pc", pattern, "--board", rows.join("/"), "--lines", `${lines}`, ...(hold ? [] : ["--no-hold"])];
  return timed(fangkuai, args, /(\d+) of (\d+) queues/);
}

/** @param {Case} question */
function theirs({ rows, lines, pattern, hold }) {
  const field = join(scratch, "field.txt");
  writeFileSync(field, [lines, ...rows, ...(rows.length ? [] : ["__________"])].join("\n").replaceAll(".", "_"));
  const question = ["-fp", field, "-p", pattern, "-H", hold ? "use" : "avoid"];
  const quiet = ["-th", "1", "-td", "0", "-fc", "0", "-lp", join(scratch, "log.txt")];
  return timed(String(peer), [...peerArgs, "percent", ...question, ...quiet], /success = .*\((\d+)\/(\d+)\)/);
}

for (const question of cases) {
  const { answer, seconds } = race({ ours: () => ours(question), theirs: () => theirs(question) }, ROUNDS);
  const [a, b] = [Number(seconds.ours), Number(seconds.theirs)];
  const times = `${(a * 1000).toFixed(1)} ms against ${(b * 1000).toFixed(0)} ms, ${(b / a).toFixed(0)} ×`;
  console.log(`${question.name}: ${answer}; ${times}`);
}
