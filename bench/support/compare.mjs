// What the engine's side-by-side benchmarks share.

import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs `cargo build --release` with these arguments.
 * @param {string[]} args
 * @returns {string} The program that it built.
 */
export function build(args) {
  const options = ["build", "--release", "--message-format=json-render-diagnostics", ...args];
  const messages = execFileSync("cargo", options, {
    cwd: ROOT,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  const programs = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).executable);
  return programs.filter(Boolean).at(-1);
}

/**
 * Runs a program, and measures the processor time that it takes, which other load disturbs little.
 * @param {string} program
 * @param {string[]} args
 * @param {RegExp} answer Its first group finds the answer in the output.
 */
export function cpuTimed(program, args, answer) {
  const script = 'TIMEFORMAT="cpu %U %S"; time "$@"';
  const env = { ...process.env, LC_ALL: "C" };
  const { stdout, stderr, status } = spawnSync("bash", ["-c", script, "bash", program, ...args], {
    encoding: "utf8",
    env,
  });
  if (status !== 0) throw new Error(`${program} failed:\n${stderr}`);
  const [user, system] = groups(/cpu (\S+) (\S+)\s*$/, stderr);
  return { answer: groups(answer, stdout).join(), seconds: Number(user) + Number(system) };
}

/**
 * Runs the contenders in turn, `rounds` times over, so that other load falls on all alike. Throws if
 * their answers differ.
 * @param {Record<string, () => {answer: string, seconds: number}>} contenders
 * @param {number} rounds
 * @returns {{answer: string, seconds: Record<string, number>}} Each one's best time.
 */
export function race(contenders, rounds) {
  /** @type {Record<string, number>} */
  const seconds = {};
  let answer = "";
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const result = run();
      answer ||= result.answer;
      if (result.answer !== answer) throw new Error(`${name} answers ${result.answer}, not ${answer}`);
      seconds[name] = Math.min(seconds[name] ?? Infinity, result.seconds);
    }
  }
  return { answer, seconds };
}

/**
 * @param {RegExp} pattern
 * @param {string} output A program's output.
 * @returns {string[]} The pattern's groups.
 */
export function groups(pattern, output) {
  const match = pattern.exec(output);
  if (!match) throw new Error(`expected ${pattern} in:\n${output}`);
  return match.slice(1);
}
