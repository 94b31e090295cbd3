// Times the move generator in wasm, under this Node, beside the native build.
//
//   source scripts/lib/tools.sh && need_wasm_tools && node bench/generator-wasm.mjs

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { build, groups, race } from "./lib/compare.mjs";

const WORKLOADS = ["perft IOLJSZT", "a million lists on messy boards"];
const ROUNDS = 5;
const EXAMPLE = ["-p", "tetris-bot", "--example", "generator_workloads"];

const program = build(EXAMPLE);
const { instance } = await WebAssembly.instantiate(readFileSync(build([...EXAMPLE, "--target", "wasm32-unknown-unknown"])));
const { prepare, workload } = /** @type {{prepare(): void, workload(index: number): bigint}} */ (instance.exports);
prepare();

for (const [index, name] of WORKLOADS.entries()) {
  const native = () => {
    const [answer, seconds] = groups(/(\d+) (\S+)/, execFileSync(program, [String(index)], { encoding: "utf8" }));
    return { answer: String(answer), seconds: Number(seconds) };
  };
  const wasm = () => {
    const start = performance.now();
    return { answer: String(workload(index)), seconds: (performance.now() - start) / 1000 };
  };
  const { seconds } = race({ native, wasm }, ROUNDS);
  const [a, b] = [Number(seconds.native), Number(seconds.wasm)];
  console.log(`${name}: native ${a.toFixed(3)} s, wasm ${b.toFixed(3)} s; wasm is ${(a / b).toFixed(2)} ×`);
}
