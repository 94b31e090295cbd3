// The built module and the command line, in Node.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Engine, Game, initSync } from "../../pkg/fangkuai.js";
import { COMMAND, ROOT } from "./files.mjs";
import { DEFAULT_KEYS, expand } from "./moves.mjs";

export const { memory } = initSync({ module: readFileSync(join(ROOT, "pkg/fangkuai_bg.wasm")) });
export { Engine, Game };

export const MODES = "original pivot marathon sprint ultra dig zen practice versus classic".split(" ");

/** What `fangkuai --json …` prints. */
export function cli(...words) {
  return JSON.parse(execFileSync(COMMAND, ["--json", ...words], { stdio: "pipe" }));
}

/** Taps each action in turn, `gap` ms apart. */
export function tap(game, actions, gap = 50) {
  let { time } = game.state();
  for (const action of expand(actions)) {
    time += gap;
    game.key(action, true, time);
    game.key(action, false, time);
  }
  return game;
}

/** The replay of a game of taps. */
export const record = (config, actions, gap) => tap(new Game({ seed: 1, ...config }), actions, gap).replay();

/** A game of presses and releases that are random, yet the same for the same seed. */
export function mash(config, events = 300) {
  const game = new Game(config);
  const actions = Object.keys(DEFAULT_KEYS);
  let random = config.seed + 1;
  const roll = (sides) => {
    random = (random * 48271) % 2147483647;
    return random % sides;
  };
  for (let count = 0, time = 0; count < events; count++) {
    time += roll(90);
    game.key(actions[roll(actions.length)], roll(2) === 0, time);
  }
  return game;
}
