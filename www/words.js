// Fetches one language's strings, and gives them the browser's rules for plurals and numbers.
import { fetchText, isBuilt, urlOf } from "./files.js";
import { withEnglish } from "./strings.js";

/** @typedef {ReturnType<typeof createCatalog>} Catalog */

/**
 * Caches formatters by their options, since making one takes far longer than using one.
 * @template {unknown[]} Options
 * @template Formatter
 * @param {(...options: Options) => Formatter} make
 * @returns {(...options: Options) => Formatter}
 */
function once(make) {
  const made = new Map();
  return (...options) => {
    const key = options.join();
    if (!made.has(key)) made.set(key, make(...options));
    return made.get(key);
  };
}

/**
 * `src/platform/words.rs` calls what this returns.
 * @param {string} code
 * @param {import("./strings.js").Strings} strings
 */
export function createCatalog(code, strings) {
  const tag = String(strings["language.tag"]);
  const plurals = once(
    (/** @type {string} */ language, /** @type {Intl.PluralRuleType | undefined} */ type) =>
      new Intl.PluralRules(language, { type }),
  );
  const numbers = once(
    (/** @type {number} */ decimals, /** @type {boolean} */ isGrouped) =>
      new Intl.NumberFormat(tag, { minimumFractionDigits: decimals, useGrouping: isGrouped && "auto" }),
  );
  return {
    code,

    /** @type {(key: string, counts: ArrayLike<number>) => string | undefined} */
    template(key, counts) {
      const entry = strings[key];
      if (typeof entry !== "object") return entry;
      return entry[plurals(entry.language ?? tag, entry.type).select(counts[entry.count ?? 0])] ?? entry.other;
    },

    /** @type {(value: number, decimals: number, isGrouped: boolean) => string} */
    number: (value, decimals, isGrouped) => numbers(decimals, isGrouped).format(value),
  };
}

/**
 * @param {string} code
 * @param {"lang" | "starter" | "slides"} [folder] A built site has the few strings that each small program uses apart.
 */
export async function loadCatalog(code, folder = "lang") {
  const read = async (/** @type {string} */ name) => JSON.parse(await fetchText(urlOf(`${folder}/${name}.json`)));
  // The build has already added the English that a language lacks.
  const isWhole = code === "en" || isBuilt(`${folder}/${code}.json`);
  if (isWhole) return createCatalog(code, await read(code));
  const [own, english] = await Promise.all([read(code), read("en")]);
  return createCatalog(code, withEnglish(own, english));
}
