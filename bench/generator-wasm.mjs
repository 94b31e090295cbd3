// Times the move generator in wasm, under this Node, beside the native build.
//
//   source scripts/lib/tools.sh && need_wasm_tools && node bench/generator-wasm.mjs

import { readFileSync } from "node:fs";
import { build, cpuTimed, race } from "./support/compare.mjs";

const WORKLOADS = ["perft IOLJSZT", "five million lists on messy boards"];
const ROUNDS = 3;
const EXAMPLE = ["-p", "tetris-bot", "--example", "generator_workloads"];

const program = build(EXAMPLE);
const module = await WebAssembly.compile(readFileSync(build([...EXAMPLE, "--target", "wasm32-unknown-unknown"])));
const workload = /** @type {(index: number) => bigint} */ (new WebAssembly.Instance(module).exports.workload);

for (const [index, name] of WORKLOADS.entries()) {
  const native = () => cpuTimed(program, [String(index)], /(\d+)/);
  const wasm = () => {
    const start = process.cpuUsage();
    const answer = String(workload(index));
    const { user, system } = process.cpuUsage(start);
    return { answer, seconds: (user + system) / 1e6 };
  };
  const { seconds } = race({ native, wasm }, ROUNDS);
  const [a, b] = [Number(seconds.native), Number(seconds.wasm)];
  console.log(`${name}: native ${a.toFixed(3)} s, wasm ${b.toFixed(3)} s; wasm is ${(a / b).toFixed(2)} ×`);
}
