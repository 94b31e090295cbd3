// What ending a game and opening Records cost with a full history, beside a short one and an empty one.
import { readFileSync } from "node:fs";
import { launch } from "./support/browser.mjs";

const SIZES = [0, 50, 5000];
const ROUNDS = 15;

const sample = JSON.parse(readFileSync("tests/samples/played-1/history.json", "utf8"));
const { replay, ...game } = sample.games[0];
/** @param {number} length */
const historyOf = (length) =>
  Array.from({ length }, (_, at) => (at < length - 20 ? { ...game, at } : { ...game, at, replay }));

/** Runs in the page: drops pieces until the game ends, and returns how long the last drop took. */
function timeLastDrop() {
  for (;;) {
    const start = performance.now();
    for (const type of ["keydown", "keyup"])
      document.body.dispatchEvent(new KeyboardEvent(type, { code: "Space", bubbles: true }));
    if (document.documentElement.dataset.screen === "result") return performance.now() - start;
  }
}

/** Runs in the page. */
function timeRecords() {
  const start = performance.now();
  /** @type {HTMLElement} */ (document.querySelector("[data-do=open][value=records]")).click();
  return performance.now() - start;
}

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1);

const site = await launch();

/** In ms. @param {object[]} history */
async function measure(history) {
  const page = await site.newPage();
  await page.goto(`${site.url}empty-loop`);
  await page.evaluate(
    (text) => localStorage.setItem("fangkuai.history", text),
    JSON.stringify({ ...sample, games: history }),
  );
  const [endings, openings] = /** @type {number[][]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto(site.url);
    await page.waitForSelector("html[data-screen]");
    // The first opening brings the app, which has the comparison on the result.
    await page.evaluate(timeRecords);
    await page.waitForSelector("#records:not([hidden])");
    await page.keyboard.press("Escape");
    await page.waitForSelector("#menu:not([hidden])");
    openings.push(await page.evaluate(timeRecords));
    await page.evaluate(() => postMessage({ type: "fangkuai:start", config: { mode: "marathon", seed: 1 } }, "*"));
    await page.waitForSelector("#game:not([hidden])");
    endings.push(await page.evaluate(timeLastDrop));
  }
  await page.close();
  return `ending a game ${median(endings)} ms, opening Records ${median(openings)} ms`;
}

for (const size of SIZES) console.log(`${size} games: ${await measure(historyOf(size))}`);
await site.close();
