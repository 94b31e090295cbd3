import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** An empty folder that lasts as long as the test. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "fangkuai-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
