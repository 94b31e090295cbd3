import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { visit } from "./support/club.mjs";
import { COMMAND, ROOT, SERVER, scratchFolder } from "./support/files.mjs";

test("the archive's server runs from any folder with no flags, and leaves nothing there", async (t) => {
  const [installed, home, elsewhere] = [1, 2, 3].map(() => scratchFolder(t));
  const run = (program, ...words) => execFileSync(program, words, { cwd: ROOT, encoding: "utf8" }).trim();
  const archive = run("scripts/lib/package.sh", SERVER, COMMAND, scratchFolder(t));
  run("tar", "-xzf", archive, "--strip-components=1", "-C", installed);
  assert.deepEqual(readdirSync(installed).sort(), ["LICENSE", "fangkuai", "fangkuai-server", "site"]);
  assert.match(run(join(installed, "fangkuai"), "--version"), /^fangkuai \d/);

  const server = spawn(join(installed, "fangkuai-server"), { cwd: elsewhere, env: { HOME: home, PORT: "0" } });
  t.after(() => server.kill("SIGKILL"));
  const [line] = await once(server.stdout, "data");
  const tab = await visit(t, { url: String(line).match(/http:\S+/)[0] }, "?room=abcd");
  await tab.find(".members li");
  assert.deepEqual(readdirSync(elsewhere), []);
  assert.notDeepEqual(readdirSync(home), []);
});
