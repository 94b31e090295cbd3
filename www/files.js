// Finds and fetches the files that the page loads on demand.

/** In a built site, this maps each path in the repository to the built file's URL. @type {Record<string, string>} */
const BUILT = JSON.parse(document.getElementById("files")?.textContent ?? "{}");

/** @param {Record<string, string>} files More built files, which a part that loads late knows of itself. */
export const addFiles = (files) => Object.assign(BUILT, files);

/** @param {string} path The file's path in the repository. */
export const isBuilt = (path) => path in BUILT;

/** @param {string} path */
export const urlOf = (path) => new URL(BUILT[path] ?? path, document.baseURI).href;

/** A download that brings nothing for this long has failed. A slow one may take as long as it needs. */
const STALL_MS = 12_000;

/** @returns {Promise<never>} */
export const timeOut = () =>
  new Promise((_, reject) => {
    const signal = AbortSignal.timeout(STALL_MS);
    signal.onabort = () => reject(signal.reason);
  });

/** @param {string} url */
export async function fetchOk(url) {
  const download = new AbortController();
  let timer = 0;
  const stopWatching = () => clearTimeout(timer);
  const watch = () => {
    stopWatching();
    timer = window.setTimeout(() => download.abort(), STALL_MS);
  };
  watch();
  const response = await fetch(url, { signal: download.signal });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  const watcher = new TransformStream({
    transform(chunk, onward) {
      watch();
      onward.enqueue(chunk);
    },
    flush: stopWatching,
  });
  return new Response(response.body?.pipeThrough(watcher), response);
}

/** @param {string} url */
export const fetchText = async (url) => (await fetchOk(url)).text();
