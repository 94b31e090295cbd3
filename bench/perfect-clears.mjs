// Times `fangkuai pc` beside knewjade/solution-finder, each as a whole process, and compares their answers:
// the count beside `percent`, and the list beside `path`.
//
//   node bench/perfect-clears.mjs CASES.json PEER_COMMAND…
//   node bench/perfect-clears.mjs bench/perfect-clears.json java -jar ~/solution-finder/sfinder.jar
//
// A case is {name, rows, lines, pattern, hold}, and `tasks` if it is only for "count" or "list". The peer runs on one
// thread.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, groups, race } from "./support/compare.mjs";

const ROUNDS = 3;

/** @typedef {{name: string, rows: string[], lines: number, pattern: string, hold: boolean, tasks?: ("count" | "list")[]}} Case */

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
 * @param {RegExp} answer Its groups find the answer in the output.
 */
function timed(program, args, answer) {
  const start = performance.now();
  const output = execFileSync(program, args, { encoding: "utf8", maxBuffer: 1e8 });
  return { seconds: (performance.now() - start) / 1000, answer: groups(answer, output).join("/") };
}

/** Each task's options for both programs, and what finds its answer in their output. */
const TASKS = {
  count: {
    ours: { args: [], answer: /(\d+) of (\d+) queues/ },
    theirs: { args: ["percent", "-td", "0", "-fc", "0"], answer: /success = .*\((\d+)\/(\d+)\)/ },
  },
  list: {
    ours: { args: ["--list", "--json"], answer: /"solutions":\[(.*?)\]/ },
    // With one layer the peer lists the solutions, and does not go on to thin them out.
    theirs: { args: ["path", "-L", "1", "-o", join(scratch, "path.html")], answer: /\[unique\] = (\d+)/ },
  },
};

/**
 * @param {Case} question
 * @param {keyof typeof TASKS} task
 */
function ours({ rows, lines, pattern, hold }, task) {
  const args = ["pc", pattern, "--board", rows.join("/"), "--lines", `${lines}`, ...(hold ? [] : ["--no-hold"])];
  const result = timed(fangkuai, [...args, ...TASKS[task].ours.args], TASKS[task].ours.answer);
  return task === "list" ? { ...result, answer: `${JSON.parse(`[${result.answer}]`).length}` } : result;
}

/**
 * @param {Case} question
 * @param {keyof typeof TASKS} task
 */
function theirs({ rows, lines, pattern, hold }, task) {
  const field = join(scratch, "field.txt");
  writeFileSync(field, [lines, ...rows, ...(rows.length ? [] : ["__________"])].join("\n").replaceAll(".", "_"));
  const question = ["-fp", field, "-p", pattern, "-H", hold ? "use" : "avoid"];
  const quiet = ["-th", "1", "-lp", join(scratch, "log.txt")];
  const { args, answer } = TASKS[task].theirs;
  return timed(String(peer), [...peerArgs, ...args, ...question, ...quiet], answer);
}

for (const question of cases) {
  for (const task of question.tasks ?? /** @type {const} */ (["count", "list"])) {
    const contenders = { ours: () => ours(question, task), theirs: () => theirs(question, task) };
    const { answer, seconds } = race(contenders, ROUNDS);
    const [a, b] = [Number(seconds.ours), Number(seconds.theirs)];
    const times = `${(a * 1000).toFixed(1)} ms against ${(b * 1000).toFixed(0)} ms, ${(b / a).toFixed(0)} ×`;
    console.log(`${question.name}, ${task}: ${answer}; ${times}`);
  }
}
