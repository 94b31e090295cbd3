import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** `scripts/test` builds these. The server is the one that `scripts/serve` runs. */
export const COMMAND = join(ROOT, "target/debug/fangkuai");
export const SERVER = join(ROOT, "target/quick/fangkuai-server");

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** An empty folder that lasts as long as the test. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "fangkuai-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
