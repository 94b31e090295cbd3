import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { test } from "node:test";
import { ROOT } from "./support/files.mjs";
import { PATIENCE_MS } from "./support/wait.mjs";

/** Has the server tell where its socket is really bound, whatever address it prints. */
const TELL_BINDING = `data:text/javascript,
  import { Server } from "node:net";
  const { listen } = Server.prototype;
  Server.prototype.listen = function (...where) {
    return listen.apply(this, where).once("listening", () => console.error(this.address().address));
  };`;

const command = (PORT) => [
  process.execPath,
  ["--import", TELL_BINDING, "scripts/lib/serve.mjs"],
  { cwd: ROOT, env: { ...process.env, PORT }, encoding: "utf8", timeout: PATIENCE_MS },
];

async function startServer(t) {
  const server = spawn(...command("0"));
  t.after(() => server.kill());
  const [[line], [binding]] = await Promise.all([once(server.stdout, "data"), once(server.stderr, "data")]);
  assert.equal(String(binding).trim(), "127.0.0.1");
  return new URL(String(line).match(/http:\S+/)[0]);
}

/** Unlike `fetch`, it sends the path as it is written. */
async function ask({ hostname, port }, path) {
  const [response] = await once(get({ hostname, port, path, agent: false }), "response");
  return response.resume();
}

test("the server listens on loopback, prints its address, and serves the site there, to a sandboxed frame too", async (t) => {
  const address = await startServer(t);
  assert.equal(address.hostname, "127.0.0.1");
  const page = await fetch(address);
  const wasm = await ask(address, `/${(await page.text()).match(/assets\/[\w.]+\.wasm/)[0]}`);
  assert.equal(wasm.headers["content-type"], "application/wasm");
  assert.equal(wasm.headers["access-control-allow-origin"], "*");
});

test("it serves nothing of the repository but the site", async (t) => {
  const address = await startServer(t);
  for (const path of ["/Cargo.toml", "/.git/HEAD", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/..%2fCargo.toml", "/%"]) {
    assert.equal((await ask(address, path)).statusCode, 404, path);
  }
  assert.equal((await ask(address, "/")).statusCode, 200);
});

test("it says so when its port is taken", async (t) => {
  const { port } = await startServer(t);
  const { status, stderr } = spawnSync(...command(port));
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`^error: port ${port} is already in use.*PORT=.*\n$`));
});

test("it names a bad PORT", () => {
  for (const port of ["http", "-1", "65536", "80.5"]) {
    const { status, stderr } = spawnSync(...command(port));
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`^error: PORT must be .*0 to 65535.*"${port}"\n$`));
  }
});
