import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { test } from "node:test";
import { ROOT, scratchFolder } from "./support/files.mjs";

const command = (t, PORT) => [
  "scripts/serve",
  ["--data", scratchFolder(t)],
  { cwd: ROOT, env: { ...process.env, PORT }, encoding: "utf8" },
];

async function startServer(t) {
  const server = spawn(...command(t, "0"));
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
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
  // One that listened on every address would answer at this one too.
  await assert.rejects(fetch(`http://127.0.0.2:${address.port}/`, { signal: AbortSignal.timeout(2000) }));
  const page = await fetch(address);
  const wasm = await ask(address, `/${(await page.text()).match(/assets\/[\w.]+\.wasm/)[0]}`);
  assert.equal(wasm.headers["content-type"], "application/wasm");
  assert.equal(wasm.headers["access-control-allow-origin"], "*");
});

test("every asset is sent as the build compressed it, and may be kept for good", async (t) => {
  const address = await startServer(t);
  const page = await fetch(address);
  assert.deepEqual([page.headers.get("content-encoding"), page.headers.get("cache-control")], ["gzip", "no-cache"]);
  for (const path of new Set((await page.text()).match(/assets\/[\w.-]+/g))) {
    const bodies = [];
    for (const coding of ["identity", "gzip", "br"]) {
      const response = await fetch(new URL(path, address), { headers: { "Accept-Encoding": coding } });
      assert.equal(response.headers.get("content-encoding") ?? "identity", coding, path);
      assert.match(response.headers.get("cache-control"), /immutable/, path);
      bodies.push(Buffer.from(await response.arrayBuffer()));
    }
    assert.ok(
      bodies.every((body) => body.equals(bodies[0])),
      path,
    );
  }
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
  const { status, stderr } = spawnSync(...command(t, port));
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`^error: port ${port} is already in use.*PORT=.*\n$`));
});

test("it names a bad PORT", (t) => {
  for (const port of ["http", "-1", "65536", "80.5"]) {
    const { status, stderr } = spawnSync(...command(t, port));
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`^error: PORT must be .*0 to 65535.*"${port}"\n$`));
  }
});
