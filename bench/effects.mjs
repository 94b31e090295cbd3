// Play with every effect and the music on, at full speed and on a processor slowed four times. It fails if a limit is passed.
import assert from "node:assert/strict";
import { setTimeout as wait } from "node:timers/promises";
import { launch } from "./support/browser.mjs";
import { percentile, pressInTurn, ROUNDS, timeDraws } from "./support/timing.mjs";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {{name: string, ph: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number}} TraceEvent */

const SLOWDOWN = 4;
/** From key to draw, the first is a share of the empty loop's time, and the second a multiple of the bare handler's. */
const LIMITS = { delay: 0.25, slowedDelay: 2, slowedFrameMs: 16 };
const FRAME_US = 1e6 / 60;
const KEY_MS = 97;
const LAPS = 3;

/** A lap goes from an empty board to an empty board. It has a T-spin double, a quad and two perfect clears. */
// biome-ignore format: a piece and its keys: left, right, clockwise, anticlockwise and down
const LAP = [
  "I<<<", "J<<<", "I>>", "Z>>", "Ta>>>>>", "Tada", "I<<", "S>>>>", "I<<<", "I>",
  "O<<<<", "O<<", "O", "O>>", "O<<<<", "O<<", "O", "O>>", "Ic>>>", "Ic>>>>",
];
/** @type {Record<string, import("./support/timing.mjs").Key>} */
const KEY_OF = { "<": "ArrowLeft", ">": "ArrowRight", c: "KeyX", a: "KeyZ", d: "ArrowDown", _: "Space" };
const KEYS = LAP.flatMap((move) => [...`${move.slice(1)}_`].map((symbol) => KEY_OF[symbol]));
const QUEUE = LAP.map(([piece]) => piece).join("");
const CONFIG = { mode: "marathon", seed: 1, queue: QUEUE.repeat(LAPS), handling: { softDrop: 0 } };

/** Runs in the page: counts what shows that the effects and the music were really on. */
function keepEvidence() {
  const seen = { sprites: 0, echoes: 0, feats: /** @type {(string | undefined)[]} */ ([]) };
  Object.assign(globalThis, { seen });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (/** @type {any[]} */ ...args) {
    seen.sprites += args[0].sprites?.length ?? 0;
    Reflect.apply(postMessage, this, args);
  };
  // Only the music has an echo.
  globalThis.DelayNode = new Proxy(DelayNode, {
    construct(target, args) {
      seen.echoes++;
      return Reflect.construct(target, args);
    },
  });
  addEventListener("DOMContentLoaded", () => {
    const callout = /** @type {HTMLElement} */ (document.getElementById("callout"));
    const note = () => seen.feats.push(callout.querySelector("span")?.dataset.feat);
    new MutationObserver(note).observe(callout, { childList: true });
  });
}

/** Runs in the page: times how long each key waits before any script hears of it. */
function timeWaits() {
  const waits = /** @type {number[]} */ ([]);
  Object.assign(globalThis, { waits });
  addEventListener("keydown", (event) => waits.push(performance.now() - event.timeStamp), true);
}

/** @type {(page: Page, categories: string[], work: () => Promise<unknown>) => Promise<TraceEvent[]>} */
async function trace(page, categories, work) {
  await page.tracing.start({ categories: ["-*", "blink.user_timing", ...categories] });
  await page.evaluate("void performance.mark('main thread')");
  await work();
  return JSON.parse(new TextDecoder().decode(await page.tracing.stop())).traceEvents;
}

/**
 * The main thread's processor time, in ms, for each sixtieth of a second in which it did anything. A task counts
 * whole in the frame that it began in. Chromium slows a thread by making it spin, so the slowdown is in this time.
 * @param {TraceEvent[]} events
 */
function frameTimes(events) {
  const main = events.find(({ name }) => name === "main thread");
  const tasks = events.filter(
    ({ name, pid, tid }) => name === "ThreadControllerImpl::RunTask" && pid === main?.pid && tid === main.tid,
  );
  assert.ok(tasks.length > 0, "the trace has no tasks");
  const frames = new Map();
  for (const { ts, tdur = 0 } of tasks) {
    const frame = Math.floor(ts / FRAME_US);
    frames.set(frame, (frames.get(frame) ?? 0) + tdur / 1000);
  }
  return [...frames.values()];
}

const site = await launch();

/**
 * @param {number} slowdown
 * @param {string} [baseline] Its path. Without one, it is the game.
 */
async function measure(slowdown, baseline) {
  const page = await site.newPage();
  await page.evaluateOnNewDocument(timeDraws);
  await page.evaluateOnNewDocument(timeWaits);
  if (!baseline) await page.evaluateOnNewDocument(keepEvidence);
  await page.goto(site.url + (baseline ?? "?mode=zen&autostart=1"));
  if (!baseline) {
    // Start-up (the late modules, sound, the service worker) is not what is being measured.
    await page.waitForSelector("#game:not([hidden])");
    await page.keyboard.press("ArrowLeft");
    await page.waitForSelector("#flair");
    await page.keyboard.press("Space");
    await wait(3000);
  }

  async function startLaps() {
    if (!baseline) await page.evaluate((config) => postMessage({ type: "fangkuai:start", config }, "*"), CONFIG);
    await wait(1000);
    await page.evaluate("delays.length = waits.length = 0");
  }
  const playLaps = () => pressInTurn(page, KEYS, KEYS.length * LAPS, KEY_MS);
  await page.emulateCPUThrottling(slowdown);
  await startLaps();
  const frames = frameTimes(await trace(page, ["toplevel"], playLaps));
  // Tracing takes a processor of its own, so keys are timed without it.
  await startLaps();
  await playLaps();
  const [delays, waits] = /** @type {number[][]} */ (await page.evaluate("[delays, waits]"));
  if (!baseline) {
    const { sprites, echoes, feats } = /** @type {any} */ (await page.evaluate("seen"));
    const count = (/** @type {string} */ name) => feats.filter((/** @type {string} */ feat) => feat === name).length;
    assert.deepEqual([count("quad"), count("spin")], [2 * LAPS, 2 * LAPS], "the game did not go as planned");
    assert.ok(sprites > 0 && echoes > 0, "the effects or the music were off");
  }

  await page.keyboard.press("Escape");
  await wait(2500);
  const paused = await trace(page, ["devtools.timeline"], () => wait(3000));
  await page.close();
  return {
    delay: percentile(delays, 0.95),
    queued: percentile(waits, 0.95),
    frame: percentile(frames, 0.99),
    // Of the page and of its workers.
    calls: paused.filter(({ name }) => name === "FunctionCall").length,
  };
}

/** @type {[string, number, string?][]} */
const PAGES = [
  ["empty loop", 1, "empty-loop"],
  ["marathon, all effects", 1],
  ["bare handler, slowed", SLOWDOWN, "bare-handler"],
  ["marathon, slowed", SLOWDOWN],
];
/** @type {Awaited<ReturnType<typeof measure>>[][]} */
const samples = PAGES.map(() => []);
for (let round = 0; round < ROUNDS; round++) {
  for (const [place, [, slowdown, baseline]] of PAGES.entries()) samples[place].push(await measure(slowdown, baseline));
}
await site.close();

const results = samples.map((rounds) => {
  /** @param {keyof (typeof rounds)[0]} figure */
  const all = (figure) => rounds.map((round) => round[figure]);
  const [delay, queued, frame] = [all("delay"), all("queued"), all("frame")].map((values) => percentile(values, 0.5));
  return { delay, queued, frame, calls: Math.max(...all("calls")) };
});
const [loop, game, floor, slowed] = results;

const rows = results.map(({ delay, queued, frame, calls }, place) => [
  PAGES[place][0],
  {
    "key to draw, ms p95": `${delay.toFixed(2)} (${(delay / [loop, loop, floor, floor][place].delay).toFixed(2)} ×)`,
    "key to handler, ms p95": queued.toFixed(2),
    "main thread, ms a frame p99": frame.toFixed(1),
    "script calls in a pause of 3 s": calls,
  },
]);
console.log(`Medians of ${ROUNDS} ${ROUNDS === 1 ? "round" : "rounds"}. A slowed page is ${SLOWDOWN} times slower.`);
console.log(
  `The limits are ${LIMITS.delay} × the empty loop and no calls; slowed, ${LIMITS.slowedDelay} × the bare handler and ${LIMITS.slowedFrameMs} ms.`,
);
console.table(Object.fromEntries(rows));
const isWithinLimits =
  game.delay < LIMITS.delay * loop.delay &&
  slowed.delay <= LIMITS.slowedDelay * floor.delay &&
  slowed.frame < LIMITS.slowedFrameMs &&
  game.calls + slowed.calls === 0;
if (!isWithinLimits) process.exitCode = 1;
