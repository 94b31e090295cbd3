// The engine in the page: how soon a 100-piece review comes, and how much memory the strongest bot takes.
import { execFileSync } from "node:child_process";
import * as module from "../pkg/fangkuai.js";
import { launch } from "./support/browser.mjs";
import { wasm } from "./support/games.mjs";

/** @typedef {{taps: import("../pkg/fangkuai.js").Action[], time: number}} Plan */

// The worker's class, which is not among the module's public types.
const engine = /** @type {{answer(request: string): string}} */ (new (Reflect.get(module, "Engine"))());

/**
 * The replay of the bot at a level, from 1.
 * @type {(mode: import("../pkg/fangkuai.js").Mode, level: number, pieces: number) => string}
 */
function botGame(mode, level, pieces) {
  const game = new module.Game({ mode, seed: 1, goal: 1000 });
  for (let piece = 0; piece < pieces; piece++) {
    const request = { Plan: { game: game.replay(), bot_settings: { skill: level }, seat: 0 } };
    /** @type {Plan} */
    const { taps, time } = JSON.parse(engine.answer(JSON.stringify([piece, request])))[1].Plan;
    for (const tap of taps) for (const pressed of [true, false]) game.key(tap, pressed, time);
  }
  return game.replay();
}

const start = performance.now();
botGame("versus", 8, 200);
const [ms, megabytes] = [(performance.now() - start) / 200, wasm.memory.buffer.byteLength / 1e6];
console.log(
  `Bot 8 over 200 pieces: ${ms.toFixed(0)} ms a move, ${megabytes.toFixed(0)} MB of wasm memory. The limit is 128 MB.`,
);

const site = await launch();
const rows = [];
for (const mode of /** @type {const} */ (["sprint", "marathon", "versus"])) {
  const page = await site.newPage();
  // A weak level, since mistakes take longer to grade than good moves.
  await page.goto(`${site.url}#r=${botGame(mode, 2, 100)}`);
  await page.waitForSelector("#viewer:not([hidden])");
  const pressed = performance.now();
  await page.click("#viewer [data-do=review]");
  await page.waitForSelector(".bars i");
  const first = performance.now() - pressed;
  await page.waitForSelector(".bars i:nth-child(100)", { timeout: 120_000 });
  rows.push({ mode, "first grade, ms": Math.round(first), "all 100, ms": Math.round(performance.now() - pressed) });
  await page.close();
}
const flags = "play --json --mode classic --level 18 --goal 235 --nodes 1".split(" ");
// With no search, the engine makes mistakes about as often as a good player does.
const { replay } = JSON.parse(execFileSync("target/release/fangkuai", flags, { encoding: "utf8" }));
const page = await site.newPage();
await page.goto(`${site.url}#r=${replay}`);
await page.waitForSelector("#viewer:not([hidden])");
const pressed = performance.now();
await page.click("#viewer [data-do=review]");
await page.waitForSelector(".bars i");
const first = performance.now() - pressed;
const pieces = await page.$eval("#review progress", (bar) => bar.getAttribute("max"));
await page.waitForSelector("#review progress[hidden]", { timeout: 120_000 });
console.log(
  `Classic: the first grade in ${Math.round(first)} ms, and all ${pieces} in ${Math.round(performance.now() - pressed)} ms. The limits are 1,000 and 20,000.`,
);
await site.close();
console.log("From the press of Review, with the worker still to load. The limits are 1,000 and 8,000 ms.");
console.table(rows);
