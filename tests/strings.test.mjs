// A string that the code or the markup names, and English lacks, stops the build. These tests see to the rest.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXPERT, open, play } from "./support/browser.mjs";
import { ROOT, read } from "./support/files.mjs";
import { serve } from "./support/server.mjs";
import { catalog, formsOf, LANGUAGES } from "./support/strings.mjs";

const placeholders = (text) => [...new Set(text.match(/\{\d\}/g))].sort();
const ENGLISH = catalog("en");
const FAULTS = [...read("crates/tetris-core/src/error.rs").matchAll(/^ {4}(\w+) = "(.*)",$/gm)];
const EXPECTED = { ...ENGLISH, ...Object.fromEntries(FAULTS.map(([, fault, english]) => [`fault.${fault}`, english])) };

for (const language of LANGUAGES) {
  test(`${language} has each of its strings once, with English's placeholders and its own plural forms`, () => {
    const strings = catalog(language);
    assert.equal(read(`lang/${language}.json`).match(/^ {2}"/gm).length, Object.keys(strings).length);
    assert.ok(strings["language.tag"], "language.tag chooses its rules");
    for (const [key, entry] of Object.entries(strings)) {
      assert.ok(key in EXPECTED, key);
      const expected = placeholders(EXPECTED[key].other ?? EXPECTED[key]);
      for (const form of formsOf(entry)) assert.deepEqual(placeholders(form), expected, key);
      if (typeof entry === "string") continue;
      const { count, type, ...forms } = entry;
      const { pluralCategories } = new Intl.PluralRules(strings["language.tag"], { type }).resolvedOptions();
      assert.ok("other" in forms && Object.keys(forms).every((form) => pluralCategories.includes(form)), key);
      const rules = new Intl.PluralRules(strings["language.tag"], { type });
      for (let number = 0; number < 200; number++)
        assert.ok(rules.select(number) in forms, `${key} has no form for ${number}`);
    }
  });

  test(`${language} is in the offline copy of the repository's root`, () => {
    assert.ok(read("sw.js").includes(`"lang/${language}.json"`), `add lang/${language}.json to FILES in sw.js`);
  });
}

test("every translation has every string", () => {
  assert.ok(FAULTS.length > 10 && LANGUAGES.length >= 12);
  for (const language of LANGUAGES.filter((code) => code !== "en"))
    assert.deepEqual(Object.keys(catalog(language)).sort(), Object.keys(EXPECTED).sort(), language);
});

test("every string is used", () => {
  const sources = ["src", "crates/tetris-app/src", "crates/tetris-play/src"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((path) => /\.(rs|html)$/.test(path))
      .map((path) => read(`${folder}/${path}`)),
  );
  const code = [read("index.html"), read("crates/tetris-play/build.rs"), ...sources].join("\n");
  const constant = (key) =>
    key
      .replace(/([a-z])([A-Z])/g, "$1_$2")
      .replace(".", "_")
      .toUpperCase();
  const isUsed = (key) =>
    code.includes(`"${key}"`) || new RegExp(`\\b(${constant(key)}|${constant(key.split(".")[0])}_GROUP)\\b`).test(code);
  assert.deepEqual(
    Object.keys(ENGLISH).filter((key) => !isUsed(key)),
    [],
  );
});

const catalogsOf = (tab) =>
  tab.site.requests.filter((path) => path.endsWith(".json")).map((path) => path.split(".")[0]);

test("a visit fetches its own language alone, and another only when that is chosen", async (t) => {
  const tab = await open(t, "?lang=zh");
  assert.deepEqual(catalogsOf(tab), ["assets/starter-zh"]);
  await tab.choose("open", "settings");
  await tab.select("[name=language]", "en");
  await tab.sees("#settings h1", /^Settings$/);
  assert.deepEqual(catalogsOf(tab), ["assets/starter-zh", "assets/lang-zh", "assets/lang-en"]);
});

test("a language that cannot be fetched is named as that, and English stands in", async (t) => {
  const site = await serve(t, { missing: /^sw\.js|-zh\./ });
  for (const stored of [undefined, EXPERT]) {
    const tab = await open(t, "?lang=zh", { site, stored });
    assert.equal(await tab.text("#play b"), "Play");
    await tab.sees(".notice", /could not be loaded/);
  }
});

test("a language has its own plurals and numbers, and English for what it lacks", async (t) => {
  const lines = { one: "{0} линия", few: "{0} линии", many: "{0} линий", other: "{0} линии" };
  const files = { "lang/zh.json": JSON.stringify({ "language.tag": "ru", "goal.lines": lines }) };
  const site = await serve(t, { folder: ".", files, missing: /^sw\.js/ });
  const offered = async (query) => (await open(t, `?lang=zh&${query}`, { site })).text("#play small");
  assert.equal(await offered("mode=sprint&goal=21"), "Sprint · 21 линия");
  assert.equal(await offered("mode=sprint&goal=23"), "Sprint · 23 линии");
  assert.equal(await offered("mode=dig&goal=21"), "Dig · 21 rows");
  const tab = await play(t, "lang=zh&mode=sprint", { site, stored: EXPERT });
  assert.equal(await tab.text("[data-figure=pace] dd"), "0,00");
});

test("the browser's first language that the game has is chosen, and Settings says how to correct it", async (t) => {
  for (const [languages, code, tag] of [
    [["pl", "pt-PT", "en"], "pt", "pt-BR"],
    [["zh-TW"], "zh-Hant", "zh-Hant"],
    [["pl"], "en", "en"],
  ]) {
    const tab = await open(t, "", {
      prepare: `Object.defineProperty(navigator, "languages", { value: ${JSON.stringify(languages)} })`,
    });
    assert.deepEqual(
      [await tab.evaluate(() => document.documentElement.lang), await tab.text("#play b")],
      [tag, catalog(code)["menu.play"]],
    );
    await tab.choose("open", "settings");
    assert.equal((await tab.text("#settings")).includes(`lang/${code}.json`), code !== "en");
  }
});

test("what a translation has in a form that cannot be used is shown in English", async (t) => {
  const bad = {
    "language.tag": "not a tag",
    "menu.play": null,
    "page.modes": 7,
    "page.learn": "",
    "page.daily": "Tag",
    "goal.lines": { type: "odd", other: "{0}" },
  };
  const site = await serve(t, {
    folder: ".",
    files: { "lang/de.json": JSON.stringify(bad), "lang/fr.json": '{"menu.play": "Jou' },
    missing: /^sw\.js/,
  });
  const tab = await open(t, "?lang=de", { site });
  assert.deepEqual(await tab.texts("#play :is(b, small), :is([value=daily], [value=modes], [value=learn]) b"), [
    "Play",
    "Marathon · 10 lines",
    "Tag",
    ENGLISH["page.modes"],
    "Learn",
  ]);
  await tab.visit("?lang=fr");
  assert.equal(await tab.text("#play b"), "Play");
});
