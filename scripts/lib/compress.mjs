// Writes a gzip and a brotli copy beside each of a site's files, so that no server has to compress them.
import { readdirSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

const COMPRESSIBLE = /\.(css|html|js|json|svg|txt|wasm|webmanifest)$/;
/** A smaller file fits in one packet as it is. */
const MIN_BYTES = 1000;
/** The best settings take seconds for each megabyte. Only the single file and an unoptimised module are larger. */
const MAX_BYTES_FOR_BEST = 2_000_000;

/** @param {string} path */
async function compressFile(path) {
  const content = await readFile(path);
  if (content.length < MIN_BYTES) return;
  const [level, quality] = content.length <= MAX_BYTES_FOR_BEST ? [9, 11] : [6, 5];
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_SIZE_HINT]: content.length };
  await writeFile(`${path}.gz`, await promisify(gzip)(content, { level }));
  await writeFile(`${path}.br`, await promisify(brotliCompress)(content, { params }));
}

/**
 * The page is left out, since a host may add tags to it, and its copies would then be stale.
 * @param {string} site
 */
export async function compressSite(site) {
  const names = readdirSync(site, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => COMPRESSIBLE.test(name) && name !== "index.html");
  await Promise.all(files.map((name) => compressFile(join(site, name))));
}
