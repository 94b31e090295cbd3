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
