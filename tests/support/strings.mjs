import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, read } from "./files.mjs";

export const LANGUAGES = readdirSync(join(ROOT, "lang"))
  .filter((name) => name.endsWith(".json"))
  .map((name) => name.replace(".json", ""));

export const catalog = (language) => JSON.parse(read(`lang/${language}.json`));

/** A string, or each of its plural forms. */
export function formsOf(entry) {
  if (typeof entry === "string") return [entry];
  const { count, type, ...forms } = entry;
  return Object.values(forms);
}

/** Every form of a language's strings whose keys match. */
export const strings = (language, keys) =>
  Object.entries(catalog(language))
    .filter(([key]) => keys.test(key))
    .flatMap(([, entry]) => formsOf(entry));

/** A character of Chinese, Japanese or Korean is about as wide as two others. */
const widthOf = (text) => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);
const widest = (texts) => texts.reduce((one, other) => (widthOf(other) > widthOf(one) ? other : one));

const lengthOf = (language) => widthOf(strings(language, /./).join("")) / strings(language, /./).length;
export const LONGEST = LANGUAGES.reduce((one, other) => (lengthOf(other) > lengthOf(one) ? other : one));

/** Returns a script that gives the page a made-up language, in which each string is the widest that any language has. */
export function madeUpLanguage() {
  const catalogs = LANGUAGES.map(catalog);
  const keys = Object.keys(catalog("en")).filter((key) => key !== "language.tag");
  const words = Object.fromEntries(keys.map((key) => [key, widest(catalogs.flatMap((own) => formsOf(own[key])))]));
  const replaceCatalogs = (made) => {
    const { parse } = JSON;
    JSON.parse = (...text) => {
      const value = parse(...text);
      return value?.["language.tag"] ? { ...value, ...made } : value;
    };
  };
  return `(${replaceCatalogs})(${JSON.stringify(words)})`;
}
