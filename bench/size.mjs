// The gzipped bytes that a first visit fetches until a game is being played. It fails above the limit.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch } from "./support/browser.mjs";

const LIMIT = 99_000;

const site = await launch();
const page = await site.newPage();
// The browser asks for these by itself, whenever it sees fit.
const paths = new Set(["icons/icon.svg", "manifest.webmanifest", "sw.js"]);
page.on("request", (request) => paths.add(request.url().replace(site.url, "") || "index.html"));
await page.goto(site.url);
await page.locator("#play").click();
await page.waitForSelector("#game:not([hidden])");
await site.close();

let total = 0;
for (const path of [...paths].sort()) {
  const bytes = gzipSync(readFileSync(`dist/${path}`)).length;
  console.log(`${String(bytes).padStart(7)}  ${path}`);
  total += bytes;
}
console.log(`${String(total).padStart(7)}  gzipped bytes before play; the limit is ${LIMIT}`);
if (total > LIMIT) process.exitCode = 1;
