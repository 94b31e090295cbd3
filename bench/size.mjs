// The gzipped bytes that a first visit fetches until a game is being played, in each language. It fails above the limit.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch } from "./support/browser.mjs";

const LIMIT = 99_000;

const site = await launch();

/** Returns each file that is fetched, with its size. @param {string} language */
async function visit(language) {
  const page = await site.newPage();
  // The browser asks for these by itself, whenever it sees fit.
  const paths = new Set(["icons/icon.svg", "manifest.webmanifest", "sw.js"]);
  page.on("request", (request) => paths.add(new URL(request.url()).pathname.slice(1) || "index.html"));
  await page.goto(`${site.url}?lang=${language}`);
  await page.locator("#play").click();
  await page.waitForSelector("#game:not([hidden])");
  await page.close();
  const files = [...paths].sort().map((path) => ({ path, bytes: gzipSync(readFileSync(`dist/${path}`)).length }));
  return { language, files, total: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}

const visits = [];
for (const name of readdirSync("lang")) visits.push(await visit(name.replace(".json", "")));
await site.close();

const [{ language, files, total }] = visits.sort((one, other) => other.total - one.total);
for (const { path, bytes } of files) console.log(`${String(bytes).padStart(7)}  ${path}`);
console.log(
  `${String(total).padStart(7)}  gzipped bytes before play in ${language}, which takes the most; the limit is ${LIMIT}`,
);
if (total > LIMIT) process.exitCode = 1;
