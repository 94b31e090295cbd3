// Finds and loads the wasm modules that the page's <meta> tags name.

/**
 * @typedef {object} App See `src/app/mod.rs`.
 * @property {(event: Event) => void} event
 * @property {() => void} frame
 * @property {(kind: string, value: unknown) => void} notify
 * @property {() => unknown} handover
 * @property {() => void} free
 */

/** @typedef {{script: string, wasm: string}} Source */

/**
 * The engine's module has all that the two smaller ones have, and stands in where the page names no others.
 * @param {"starter" | "full" | "engine"} name
 * @returns {Source}
 */
export function sourceOf(name) {
  const tag = document.querySelector(`meta[name=${name}-module]`) ?? document.querySelector("meta[name=engine-module]");
  const [script, wasm] = (tag?.getAttribute("content") ?? "")
    .split(" ")
    .map((url) => new URL(url, document.baseURI).href);
  return { script, wasm };
}

/** @param {string} url */
export async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response;
}

/**
 * @param {Source} source
 * @returns {Promise<new (host: object, handover: unknown) => App>}
 */
export async function loadApp({ script, wasm }) {
  // A browser remembers an import that failed, so none is tried until the network has shown that it works.
  const response = await fetchOk(wasm);
  const module = await import(script);
  if (typeof module.default !== "function") throw new Error("The module was built for another target than web.");
  await module.default({ module_or_path: response });
  return module.App;
}
