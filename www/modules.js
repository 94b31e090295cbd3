// Finds and loads the wasm modules that the page's <meta> tags name.

import { fetchOk, fetchText, isBuilt, timeOut, urlOf } from "./files.js";

/** @typedef {{script: string, wasm: string}} Source */

/**
 * The whole module stands in for any part that the page does not name.
 * @param {"whole" | "starter" | "app" | "services" | "flair"} name The services have no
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

/**
 * A script that loads late lists its own modules, with `addFiles`, so that a first visit does not pay for their names.
 * @param {"worker" | "importer" | "slides" | "game-slides"} name
 * @returns {Source}
 */
export const lateSourceOf = (name) =>
  isBuilt(`${name}.js`) ? { script: urlOf(`${name}.js`), wasm: urlOf(`${name}.wasm`) } : sourceOf("whole");

/** Loads and initialises a module, and returns its exports. @param {Source} source */
export async function loadModule({ script, wasm }) {
  // A browser remembers an import that failed, so none is tried until the network has shown that it works.
  const response = await fetchOk(wasm);
  const module = await Promise.race([import(script), timeOut()]);
  await module.default({ module_or_path: response });
  return module;
}

/** Imports a script that has no wasm. It too is imported only once it has been fetched. @param {Source} source */
export async function loadScript({ script }) {
  await fetchText(script);
  return import(script);
}
