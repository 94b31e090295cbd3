import { once } from "node:events";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import sirv from "sirv";
import { ROOT } from "./files.mjs";

const SUB_PATH = "/games/fangkuai/";
const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

/**
 * A static host for one of the repository's folders, under a sub-path. A test may change its fields at any time:
 * `files` are served in place of the folder's, what matches `missing` gets a 404, and `isDown` drops every request.
 * A request waits for the promise, if there is one, that `delay` returns for its path.
 */
export async function serve(t, { folder = "dist", files = {}, missing } = {}) {
  const site = { files, missing, isDown: false, requests: [] };
  const fromFolder = sirv(join(ROOT, folder), { dev: true });
  const server = createServer(async (request, response) => {
    if (site.isDown) return request.socket.destroy();
    const path = request.url.split("?")[0].slice(SUB_PATH.length) || "index.html";
    site.requests.push(path);
    await site.delay?.(path);
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (!request.url.startsWith(SUB_PATH) || site.missing?.test(path)) return response.writeHead(404).end();
    if (!(path in site.files)) return fromFolder(Object.assign(request, { url: `/${path}` }), response);
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/html; charset=utf-8" });
    response.end(site.files[path]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}` });
}
