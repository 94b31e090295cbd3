// Recognises a module that wasm-pack has built for something other than a page.
import { fetchText } from "./files.js";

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
export async function explainFailure(script, error) {
  const text = await fetchText(script).catch(() => "");
  const [target] = Object.entries(TARGETS).find(([, sign]) => sign.test(text)) ?? [];
  throw target ? new Error(`The module was built for another target than web. Its target is ${target}.`) : error;
}
