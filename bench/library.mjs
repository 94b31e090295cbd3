// How long Analysis and Insights take to open with 2,000 matches, beside their time with 200.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initSync } from "../pkg/fangkuai.js";
import { launch } from "./support/browser.mjs";
import { seat, stacker, ttrm } from "./support/tetrio.mjs";
import { percentile } from "./support/timing.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

const SIZES = [200, 2000];
const LIMIT = 2;
const LOADS = 9;
const ROUNDS_A_MATCH = 7;
const PIECES = 60;

initSync({ module: readFileSync("pkg/fangkuai_bg.wasm") });

/** @type {(seed: number, pieces: number) => ReturnType<typeof seat>[]} */
const round = (seed, pieces) =>
  ["ann", "bo"].map((name) => seat({ name, player: stacker, pieces, seed, won: name === "ann" }));
const rounds = Array.from({ length: ROUNDS_A_MATCH }, (_, index) => round(index + 1, PIECES));

/**
 * Runs in the page: copies the one match and its reviews until there are this many matches. Each copy has an id and a
 * date of its own, which is all that the database orders by.
 * @param {number} count
 */
async function multiply(count) {
  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const result = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await result(indexedDB.open("fangkuai"));
  for (const name of ["matches", "reviews"]) {
    const transaction = database.transaction(name, "readwrite");
    const store = transaction.objectStore(name);
    const rows = await result(store.getAll());
    for (let copy = 1; copy < count; copy++) {
      for (const row of rows) store.put({ ...row, id: `${row.id}-${copy}`, at: row.at - 1000 * copy });
    }
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }
  database.close();
}

/** Runs in the page: returns the ms from a press until the screen has what was asked for. @type {(name: string, query: string) => Promise<number>} */
function timeOpening(name, query) {
  const start = performance.now();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => document.querySelector(query) && resolve(performance.now() - start));
    observer.observe(document.body, { childList: true, subtree: true });
    /** @type {HTMLElement} */ (document.querySelector(`section:not([hidden]) [data-do=open][value=${name}]`)).click();
  });
}

const site = await launch();
const folder = mkdtempSync(join(tmpdir(), "fangkuai-"));
const file = join(folder, "match.ttrm");
writeFileSync(file, ttrm(rounds));

/** Imports and reviews one match in the usual way, and then multiplies it. @param {number} count */
async function prepare(count) {
  const page = await site.newPage();
  await page.goto(site.url);
  await page.locator("[value=analysis]").click();
  await page.locator("#analysis [name=names]").fill("ann");
  await page.keyboard.press("Enter");
  await (await page.$("input[name=replay-file]"))?.uploadFile(file);
  await page.locator("#report [data-do=back]").click();
  await page.locator("#analysis [value=insights]").click();
  const isReviewed = (/** @type {number} */ games) =>
    document.querySelectorAll("#insights .chart:first-child .readings > *").length >= games;
  await page.waitForFunction(isReviewed, { timeout: 0 }, ROUNDS_A_MATCH);
  await page.evaluate(multiply, count);
  return { count, page, analysis: /** @type {number[]} */ ([]), insights: /** @type {number[]} */ ([]) };
}

const libraries = [];
for (const count of SIZES) libraries.push(await prepare(count));
for (let load = 0; load < LOADS; load++) {
  for (const { page, analysis, insights } of libraries) {
    await page.bringToFront();
    await page.goto(site.url);
    await page.waitForSelector("html[data-screen]");
    analysis.push(await page.evaluate(timeOpening, "analysis", "#analysis .games li"));
    insights.push(await page.evaluate(timeOpening, "insights", "#insights .chart"));
  }
}
await site.close();
rmSync(folder, { recursive: true });

for (const screen of /** @type {const} */ (["analysis", "insights"])) {
  const [few, many] = libraries.map((library) => percentile(library[screen], 0.5));
  console.log(
    `${screen}: ${few.toFixed(0)} ms with ${SIZES[0]} matches, ${(many / few).toFixed(2)} × with ${SIZES[1]}`,
  );
  if (many > LIMIT * few) process.exitCode = 1;
}
console.log(`These are medians of ${LOADS} fresh loads. The limit is ${LIMIT} ×.`);
