// Serves dist/ on loopback.
import { createServer } from "node:http";
import sirv from "sirv";

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

const setting = process.env.PORT?.trim() || "8080";
const port = Number(setting);
if (!/^\d+$/.test(setting) || port > 65535) fail(`PORT must be a whole number from 0 to 65535, not "${setting}"`);

const server = createServer(
  sirv("dist", {
    dev: true,
    // A sandboxed iframe has no origin, so it may load modules only with this header.
    setHeaders: (response) => response.setHeader("Access-Control-Allow-Origin", "*"),
  }),
);
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  const isTaken = error.code === "EADDRINUSE";
  fail(isTaken ? `port ${port} is already in use; choose another, as in: PORT=8081 scripts/serve` : error.message);
});
server.listen(port, "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Fangkuai is at http://127.0.0.1:${address.port}/`);
});
