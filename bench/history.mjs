// What ending a game costs with a full history, beside an empty one.
import { readFileSync } from "node:fs";
import { launch } from "./support/browser.mjs";

const GAMES = 5000;
const ROUNDS = 15;

const sample = JSON.parse(readFileSync("tests/samples/played-1/history.json", "utf8"));
const { replay, ...game } = sample.games[0];
const games = Array.from({ length: GAMES }, (_, at) => (at < GAMES - 20 ? { ...game, at } : { ...game, at, replay }));

/** Runs in the page: drops pieces until the game ends, and returns how long the last drop took. */
function timeLastDrop() {
  for (;;) {
    const start = performance.now();
    for (const type of ["keydown", "keyup"])
      document.body.dispatchEvent(new KeyboardEvent(type, { code: "Space", bubbles: true }));
    if (document.documentElement.dataset.screen === "result") return performance.now() - start;
  }
}

const site = await launch();

/** The median, in ms. @param {object[]} history */
async function measure(history) {
  const page = await site.newPage();
  await page.goto(`${site.url}empty-loop`);
  await page.evaluate(
    (text) => localStorage.setItem("fangkuai.history", text),
    JSON.stringify({ ...sample, games: history }),
  );
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto(site.url);
    await page.waitForSelector("html[data-screen]");
    await page.evaluate(() => postMessage({ type: "fangkuai:start", config: { mode: "marathon", seed: 1 } }, "*"));
    await page.waitForSelector("#game:not([hidden])");
    times.push(await page.evaluate(timeLastDrop));
  }
  await page.close();
  return times.toSorted((a, b) => a - b)[ROUNDS >> 1];
}

const [empty, full] = [await measure([]), await measure(games)];
await site.close();
console.log(
  `empty history ${empty.toFixed(1)} ms; ${GAMES} games ${full.toFixed(1)} ms; ${(full / empty).toFixed(2)}×`,
);
