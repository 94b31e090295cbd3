// From choosing a TETR.IO match of 1 MB until its report has figures and a graph, and how long the page is held up meanwhile.
// MATCH names a file to use in place of the one that this writes.
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "./support/browser.mjs";
import "./support/games.mjs";
import { seat, stacker, ttrm } from "./support/tetrio.mjs";

const BYTES = 1_000_000;
const RUNS = 5;

/** @param {string} path */
function writeMatch(path) {
  const rounds = [];
  for (let seed = 1000; ttrm(rounds).length < BYTES; seed += 1000) {
    rounds.push(["ann", "bo"].map((name) => seat({ name, player: stacker, pieces: 100, seed, won: name === "ann" })));
  }
  writeFileSync(path, ttrm(rounds));
  return path;
}

/** Runs in the page, until the graph is drawn. @returns {Promise<{figures: number, graph: number, longestTask: number}>} */
function timeImport() {
  let [start, figures, longestTask] = [0, 0, 0];
  addEventListener("input", () => (start ||= performance.now()), true);
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  return new Promise((resolve) => {
    const look = () => {
      const ms = performance.now() - start;
      if (document.querySelector("#report:not([hidden]) td")) figures ||= ms;
      if (!document.querySelector("#report polyline[points*=',']")) return void requestAnimationFrame(look);
      setTimeout(() => resolve({ figures, graph: ms, longestTask }), 100);
    };
    look();
  });
}

const folder = mkdtempSync(join(tmpdir(), "fangkuai-"));
const path = process.env.MATCH ?? writeMatch(join(folder, "match.ttrm"));
const site = await launch();
const rows = [];
for (let run = 0; run < RUNS; run++) {
  const page = await site.newPage();
  await page.goto(site.url);
  await page.locator("html[data-screen] [data-do=open][value=analysis]").click();
  await page.waitForSelector("#analysis:not([hidden])");
  const timing = page.evaluate(timeImport);
  await (await page.$("input[name=replay-file]"))?.uploadFile(path);
  const { figures, graph, longestTask } = await timing;
  rows.push({
    "figures, ms": Math.round(figures),
    "first graph, ms": Math.round(graph),
    "longest task over 50 ms": Math.round(longestTask),
  });
  await page.close();
}
console.log(
  `${(statSync(path).size / 1e6).toFixed(2)} MB, with the importer still to load. The limits are 1,000 and 3,000 ms.`,
);
console.table(rows);
await site.close();
rmSync(folder, { recursive: true });
