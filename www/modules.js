// Finds and loads the wasm modules that the page's <meta> tags name.

import { fetchOk, fetchText, timeOut } from "./files.js";

/** @typedef {{script: string, wasm: string}} Source */

/**
 * The whole module stands in for any part that the page does not name.
 * @param {"starter" | "app" | "worker" | "importer" | "services" | "flair"} name The services have no
 *   wasm, and the flair has a style sheet in its place.
 * @returns {Source}
 */
export function sourceOf(name) {
  const tag = document.querySelector(`meta[name=${name}-module]`) ?? document.querySelector("meta[name=whole-module]");
  const [script, wasm] = (tag?.getAttribute("content") ?? "")
    .split(" ")
    .map((url) => new URL(url, document.baseURI).href);
  return { script, wasm };
}

const WRONG_TARGET = "The module was built for another target than web.";
/** A pattern that identifies the script that wasm-pack writes for each of its other targets. */
const TARGETS = {
  bundler: /^import .*_bg\.wasm/m,
  nodejs: /^(module\.)?exports\./m,
  "no-modules": /^let wasm_bindgen/m,
};

/**
 * Throws an error that says why a script failed. The browser's own does not tell a wrong target from a bad network.
 * @type {(script: string, error: unknown) => Promise<never>}
 */
async function explain(script, error) {
  const text = await fetchText(script);
  const [target] = Object.entries(TARGETS).find(([, sign]) => sign.test(text)) ?? [];
  throw target ? new Error(`${WRONG_TARGET} Its target is ${target}.`) : error;
}

/** Loads and initialises a module, and returns its exports. @param {Source} source */
export async function loadModule({ script, wasm }) {
  // A browser remembers an import that failed, so none is tried until the network has shown that it works.
  const response = await fetchOk(wasm);
  const module = await Promise.race([import(script).catch((error) => explain(script, error)), timeOut()]);
  if (typeof module.default !== "function") await explain(script, new Error(WRONG_TARGET));
  await module.default({ module_or_path: response });
  return module;
}

/** Imports a script that has no wasm. It too is imported only once it has been fetched. @param {Source} source */
export async function loadScript({ script }) {
  await fetchText(script);
  return import(script);
}
