// The form of a catalogue in `lang/`, which the page and the build both read.

/**
 * A string that has a form for each of its language's plural categories, such as `one` and `other`.
 * @typedef {Partial<Record<Intl.LDMLPluralRule, string>> & Rules} Forms
 *
 * @typedef {object} Rules
 * @property {number} [count] Which detail chooses the form. The default is `{0}`.
 * @property {Intl.PluralRuleType} [type] It is `ordinal` for a place, such as 2nd.
 * @property {string} [language] Whose rules choose, if not those of the catalogue's language.
 */

/** @typedef {Record<string, string | Forms>} Strings */

/** @param {[string, string | Forms]} entry */
function isUsable([key, entry]) {
  if (typeof entry !== "string") return typeof entry?.other === "string" && (entry.type ?? "ordinal") === "ordinal";
  return key === "language.tag" ? /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/.test(entry) : entry !== "";
}

/**
 * Adds the English for whatever a language lacks, or has in a form that cannot be used. Those strings keep the plural rules of English.
 * @type {(own: Strings, english: Strings) => Strings}
 */
export function withEnglish(own, english) {
  const lent = Object.entries(english).map(([key, entry]) => [
    key,
    typeof entry === "string" ? entry : { ...entry, language: "en" },
  ]);
  return Object.fromEntries([...lent, ...Object.entries(own).filter(isUsable)]);
}
