// Finds and loads the wasm modules that the page's <meta> tags name.

/**
 * @typedef {object} App See `src/app.rs`.
 * @property {(event: Event) => void} event
 * @property {() => void} frame
 * @property {(answer: unknown) => void} answered
 * @property {() => void} copied
 * @property {(text: string) => void} copyFailed
 * @property {(text?: string) => void} fileRead
 * @property {() => void} loadFailed
 * @property {() => void} mediaChanged
 * @property {(names: string[][]) => void} nameKeys
 * @property {() => boolean} isWaiting
 * @property {() => unknown} handover
 * @property {() => void} free
 */

/** @typedef {{script: string, wasm: string}} Source */

/**
 * The whole module stands in for any part that the page does not name.
 * @param {"starter" | "full" | "worker"} name
 * @returns {Source}
 */
export function sourceOf(name) {
  const tag = document.querySelector(`meta[name=${name}-module]`) ?? document.querySelector("meta[name=whole-module]");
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
 * @returns {Promise<{new (host: object, handover: unknown): App, canStart(): boolean}>}
 */
export async function loadApp({ script, wasm }) {
  // A browser remembers an import that failed, so none is tried until the network has shown that it works.
  const response = await fetchOk(wasm);
  const module = await import(script);
  if (typeof module.default !== "function") throw new Error("The module was built for another target than web.");
  await module.default({ module_or_path: response });
  return module.App;
}
