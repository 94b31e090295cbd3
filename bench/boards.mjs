// What a page with twenty embedded diagrams fetches for them, headers included, and the script that it runs while idle.
// It fails above the limit.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch } from "./support/browser.mjs";

const LIMIT = 100_000;
const BOARDS = 20;
const IDLE_MS = 2000;
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

// This host sends gzip, and lets a browser keep a file for ten minutes, as GitHub Pages does.
const host = createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
  const headers = { "Content-Encoding": "gzip", "Cache-Control": "max-age=600", "Content-Type": TYPES[extname(path)] };
  response.writeHead(200, headers).end(gzipSync(readFileSync(`dist${path}`)));
});
/** @type {import("node:net").Socket[]} */
const sockets = [];
host.on("connection", (socket) => sockets.push(socket));
await once(host.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (host.address());

const lesson = readFileSync("examples/lesson.txt", "utf8").trim();
const fragments = [`study=${lesson}`, "f=v115@vhF2OJzkBifB0sB9tBXjB"];
const frames = Array.from(
  { length: BOARDS },
  (_, index) =>
    `<iframe src="http://127.0.0.1:${port}/?view=board#${fragments[index % 2]}&move=${index >> 1}"></iframe>`,
);

const site = await launch();
const page = await site.newPage();
await page.goto(`${site.url}bare-handler`);
await page.evaluate((html) => document.body.insertAdjacentHTML("afterbegin", html), frames.join(""));
await page.waitForNetworkIdle();
await Promise.all(
  page
    .mainFrame()
    .childFrames()
    .map((frame) => frame.waitForSelector("canvas[style]")),
);
const scriptTime = async () => (await page.metrics()).ScriptDuration ?? 0;
const before = await scriptTime();
await setTimeout(IDLE_MS);
const idle = (await scriptTime()) - before;
const bytes = sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
await site.close();
host.close().closeAllConnections();

console.log(
  `${bytes} bytes for ${BOARDS} boards; the limit is ${LIMIT}. ${1000 * idle} ms of script in ${IDLE_MS} ms of idling.`,
);
if (bytes > LIMIT) process.exitCode = 1;
