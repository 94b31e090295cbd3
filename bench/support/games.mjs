// The module in Node, and games for it to work on.
import { readFileSync } from "node:fs";
import { Game, initSync } from "../../pkg/fangkuai.js";

export const wasm = initSync({ module: readFileSync("pkg/fangkuai_bg.wasm") });

/** @typedef {[import("../../pkg/fangkuai.js").Action, boolean, number]} Key */

/**
 * A fast player's keys: three pieces a second, three keys to a piece, and a third of them held to the wall.
 * @type {(ms: number) => Generator<Key>}
 */
export function* fastKeys(ms) {
  for (let piece = 0, time = 0; time + 333 <= ms; piece++, time += 333) {
    const direction = piece % 7 < 3 ? "left" : "right";
    const turn = piece % 5 === 0 ? "hold" : piece % 2 ? "rotateCw" : "rotateCcw";
    yield [direction, true, time + 10];
    yield [turn, true, time + 20];
    if (piece % 3) yield [direction, false, time + 50];
    yield [turn, false, time + 70];
    if (piece % 3 === 0) yield [direction, false, time + 220];
    yield ["hardDrop", true, time + 260];
    yield ["hardDrop", false, time + 310];
  }
}

/** Zen, since it is the mode that no play can end. */
export const newZen = () => new Game({ mode: "zen", seed: 1, handling: { das: 100, arr: 10 } });

/** @param {number} hours */
export function longReplay(hours) {
  const game = newZen();
  for (const key of fastKeys(hours * 3_600_000)) game.key(...key);
  const replay = game.replay();
  game.free();
  return replay;
}
