import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

// Forces what a hot loop meets by chance. See `Returned` in src/platform/arguments.rs.
const SCRIPT = `
import { readFileSync } from "node:fs";
import { Game, initSync } from "./pkg/fangkuai.js";
initSync({ module: readFileSync("pkg/fangkuai_bg.wasm") });
const game = new Game({ mode: "zen" });
const read = () => game.state().phase;
let isArmed = false;
const { parse } = JSON;
JSON.parse = (...args) => {
  if (isArmed) %DeoptimizeFunction(read);
  return parse(...args);
};
%PrepareFunctionForOptimization(read);
%PrepareFunctionForOptimization(Game.prototype.state);
for (let call = 0; call < 50; call++) read();
%OptimizeFunctionOnNextCall(read);
read();
isArmed = true;
console.log(read());
`;

test("Node survives being deoptimised in the middle of state()", () => {
  const options = ["--allow-natives-syntax", "--input-type=module", "--eval", SCRIPT];
  assert.equal(execFileSync(process.execPath, options, { encoding: "utf8" }).trim(), "playing");
});
