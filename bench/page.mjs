// The page beside an empty requestAnimationFrame loop: key to draw, main-thread time, and memory.
import { setTimeout as wait } from "node:timers/promises";
import { keepMemories, launch } from "./support/browser.mjs";
import { withServer } from "./support/server.mjs";
import { percentile, pressInTurn, ROUNDS, timeDraws } from "./support/timing.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

/** The most that each figure may be, as a multiple of the empty loop's. */
const BARS = { delay: 0.25, playing: 1.2, paused: 0.05 };
const SECONDS = 8;
/** Each of these changes the picture. Eight keys a second, and a piece every five keys. */
const KEYS = /** @type {const} */ (["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft", "Space"]);
const KEY_MS = 123;

/**
 * The main thread's CPU time while `work` runs, in ms a second.
 * @type {(page: Page, work: () => Promise<unknown>) => Promise<number>}
 */
async function load(page, work) {
  const session = await page.createCDPSession();
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  const [before, start] = [await busy(), performance.now()];
  await work();
  return (((await busy()) - before) * 1e6) / (performance.now() - start);
}

const site = await launch();

/** Effects are left out, since the empty loop has none. */
async function newPage() {
  const page = await site.newPage();
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  return page;
}

/** @param {Page} page */
async function startVersus(page) {
  for (const value of ["modes", "versus"]) await page.locator(`button[value=${value}]`).click();
  await page.locator("[name=bot]").fill("8");
  await page.locator("#chosen [data-do=play]").click();
  await page.waitForSelector("#game:not([hidden])");
}

/**
 * With bots of the server's strongest level, in a race, so that no garbage ends it.
 * @type {(page: Page, size: number) => Promise<void>}
 */
async function startRoom(page, size) {
  await page.locator("#room [data-do=preset][value='3']").click();
  await page.locator("#room [name=bot]").fill("6");
  for (let seats = 2; seats <= size; seats++) {
    await page.$eval("button[data-do=add-bot]", (button) => button.click());
    await page.waitForSelector(`.members li:nth-child(${seats})`);
  }
  await page.locator("[data-do=ready]").click();
  await page.waitForSelector("#game:not([hidden])");
}

/** @type {(url: string, keys: readonly import("puppeteer-core").KeyInput[], start?: (page: Page) => Promise<void>) => Promise<{delay: number, playing: number, paused: number}>} */
async function measure(url, keys, start) {
  const page = await newPage();
  await page.evaluateOnNewDocument(timeDraws);
  await page.goto(url);
  await start?.(page);
  // Start-up (sound, the service worker, a countdown) is not what is being measured.
  await page.keyboard.press("KeyQ");
  await wait(2500);
  await page.evaluate("delays.length = 0");
  const playing = await load(page, () => pressInTurn(page, keys, (SECONDS * 1000) / KEY_MS, KEY_MS));
  const delays = /** @type {number[]} */ (await page.evaluate("delays"));
  await page.keyboard.press("Escape");
  await wait(1500);
  const paused = await load(page, () => wait(3000));
  await page.close();
  return { delay: percentile(delays, 0.95), playing, paused };
}

/** A room cannot be paused. @param {number} size */
async function measureRoom(size) {
  const run = await withServer((url) =>
    measure(`${url}?room=bench`, KEYS.slice(0, 4), (page) => startRoom(page, size)),
  );
  return { ...run, paused: NaN };
}

/** The wasm memory, script heap and DOM nodes after each hundred games, played to their result screens. */
async function measureMemory() {
  const page = await newPage();
  await page.evaluateOnNewDocument(keepMemories);
  // A player with something stored begins in the app, which alone has the result screen.
  await page.evaluateOnNewDocument(() => localStorage.setItem("fangkuai.settings", '{"version":1}'));
  await page.goto(`${site.url}?mode=marathon&autostart=1`);
  await page.waitForSelector("#game:not([hidden])");
  const session = await page.createCDPSession();
  const rows = [];
  for (const games of [20, 120, 220]) {
    for (let game = games === 20 ? 0 : games - 100; game < games; game++) {
      await page.evaluate(async () => {
        const tap = (/** @type {string} */ code) =>
          ["keydown", "keyup"].map((type) => dispatchEvent(new KeyboardEvent(type, { code })));
        tap("KeyR");
        while (document.querySelector("#game:not([hidden])")) tap("Space");
        await new Promise(requestAnimationFrame);
      });
    }
    await session.send("HeapProfiler.collectGarbage");
    const { JSHeapUsedSize = NaN, Nodes } = await page.metrics();
    const wasm = Number(await page.evaluate("memories[0].buffer.byteLength"));
    rows.push({
      games,
      "wasm, kB": Math.round(wasm / 1000),
      "script heap, kB": Math.round(JSHeapUsedSize / 1000),
      nodes: Nodes,
    });
  }
  return rows;
}

const contenders = {
  "empty loop": () => measure(`${site.url}empty-loop`, KEYS),
  marathon: () => measure(`${site.url}?mode=marathon&autostart=1&seed=1`, KEYS),
  // With no drops, so that the round lasts.
  "versus, bot 8": () => measure(site.url, KEYS.slice(0, 4), startVersus),
  "room of 8": () => measureRoom(8),
  "room of 32": () => measureRoom(32),
};
const runs = /** @type {Record<string, Awaited<ReturnType<typeof measure>>[]>} */ ({});
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, run] of Object.entries(contenders)) runs[name] = [...(runs[name] ?? []), await run()];
}

/** @type {(name: string, figure: "delay" | "playing" | "paused") => string} */
function describe(name, figure) {
  const [own, baseline] = [name, "empty loop"].map((which) =>
    percentile(
      runs[which].map((run) => run[figure]),
      0.5,
    ),
  );
  if (Number.isNaN(own)) return "";
  return `${own.toFixed(2)} (${(own / baseline).toFixed(2)} ×)`;
}

const row = (/** @type {string} */ name) => ({
  "key to draw, ms p95": describe(name, "delay"),
  "playing, ms/s": describe(name, "playing"),
  "paused, ms/s": describe(name, "paused"),
});
console.log(`Medians of ${ROUNDS} ${ROUNDS === 1 ? "round" : "rounds"}, with reduced motion.`);
console.log(`The limits are ${BARS.delay} ×, ${BARS.playing} × and ${BARS.paused} × the empty loop.`);
console.table(Object.fromEntries(Object.keys(contenders).map((name) => [name, row(name)])));
console.table(await measureMemory());
await site.close();
