// Assembles a site from the page's sources and the built modules. With no arguments it writes dist/. With `SITE MODULE`,
// it writes the folder SITE, in which the one module in the folder MODULE does everything.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync, transformSync } from "esbuild";
import { withEnglish } from "../../www/strings.js";
import { compressSite } from "./compress.mjs";

/** @typedef {string | Uint8Array} Content */
/** @typedef {{js: string, wasm: Uint8Array}} Module */

const [SITE = "dist", WHOLE_MODULE] = process.argv.slice(2);
/** The page's modules, and the class that each is loaded for. */
const CLASSES = {
  starter: "Starter",
  app: "App",
  worker: "Engine",
  importer: "Importer",
  slides: "SlideShow",
  "game-slides": "SlideShow",
};
const DATA = [
  "crates/tetris-coach/data/openers.txt",
  "crates/tetris-coach/data/puzzles.txt",
  "crates/tetris-bot/src/classic/network.bin",
];
const MODULE_TAG = /<meta name="whole-module"[^>]*>/;
const FLAIR_PATHS = "www/flair/index.js styles/flair.css";
const SERVICES_PATH = "www/services.js";
const SLIDES_PATH = "www/slides.js";
const SHIM_TAG = /<script type="module" src="www\/main.js"[^>]*><\/script>/;

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @type {(contents: string, loader: "js" | "css", resolveDir?: string, options?: import("esbuild").BuildOptions) => string} */
function bundle(contents, loader, resolveDir = ".", options = {}) {
  const stdin = { contents, loader, resolveDir };
  return buildSync({ ...options, stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].text;
}

/** @param {string} html */
const compact = (html) => html.replace(/<!--.*?-->/gs, "").replace(/\s*\n\s*/g, "\n");

/** @param {Content[]} contents */
function digest(...contents) {
  const hash = contents.reduce((sum, content) => sum.update(content), createHash("sha256"));
  return hash.digest("hex").slice(0, 10);
}

/**
 * Replaces parts that must be there, so that a renamed file cannot slip through.
 * @type {(text: string, replacements: [string | RegExp, string][]) => string}
 */
function rewrite(text, replacements) {
  return replacements.reduce((before, [pattern, replacement]) => {
    const after = before.replace(pattern, () => replacement);
    if (after === before) throw new Error(`nothing matches ${pattern}`);
    return after;
  }, text);
}

/**
 * Writes a file under a name that changes with its content, so that no cache can mix two versions.
 * @type {(name: string, content: Content) => string}
 */
function emit(name, content) {
  const path = `assets/${name.replace(".", `.${digest(content)}.`)}`;
  writeFileSync(`${SITE}/${path}`, content);
  return path;
}

/** @type {(type: string, content: Content) => string} */
const dataUrl = (type, content) => `data:${type};base64,${Buffer.from(content).toString("base64")}`;

/** @param {string} folder @returns {Module} */
function readModule(folder) {
  return { js: bundle(read(`${folder}/fangkuai.js`), "js"), wasm: readFileSync(`${folder}/fangkuai_bg.wasm`) };
}

/**
 * Reads one of the page's modules, whose imports and exports wasm-opt has renamed. Its script gets the same names.
 * @type {(name: keyof typeof CLASSES) => Module}
 */
function readOptimised(name) {
  const folder = `target/modules/${name}`;
  /** @type {{imports: string[][], exports: string[][]}} */
  const { imports, exports } = JSON.parse(read(`${folder}/names.json`));
  const mangleCache = Object.fromEntries([[imports[0][0], "a"], ...imports.map(([, ...pair]) => pair), ...exports]);
  const options = {
    mangleCache,
    mangleProps: new RegExp(`^(${Object.keys(mangleCache).join("|")})$`),
    mangleQuoted: true,
  };
  const js = bundle(`export { default, ${CLASSES[name]} } from "./fangkuai.js";`, "js", folder, options);
  return { js, wasm: readFileSync(`${folder}/fangkuai_bg.wasm`) };
}

const shim = bundle(read("www/main.js"), "js", "www");
const flair = {
  js: bundle(read("www/flair/index.js"), "js", "www/flair"),
  css: bundle(read("styles/flair.css"), "css"),
};
const page = rewrite(compact(read("index.html")), [
  ['<link rel="stylesheet" href="style.css">', `<style>${bundle(read("style.css"), "css")}</style>`],
  // A site that has been built needs no advice on building it.
  [/<div id="how-to-build">.*?<\/div>/s, ""],
]);

/** Writes a module's two files, and returns the tag that names them. @type {(name: string, module: Module) => string} */
function emitModule(name, { js, wasm }) {
  return `<meta name="${name}-module" content="${emit(`${name}.js`, js)} ${emit(`${name}.wasm`, wasm)}">`;
}

/** A translation that cannot be read does not stop the build. @param {string} name */
function readCatalog(name) {
  try {
    return { ...JSON.parse(read(`lang/${name}`)) };
  } catch (error) {
    console.warn(`lang/${name} will be shown in English: ${error}`);
    return {};
  }
}

/** Each language's code, and its strings with English for what it lacks. */
const catalogs = readdirSync("lang")
  .filter((name) => name.endsWith(".json"))
  .map((name) => ({ name, strings: withEnglish(readCatalog(name), JSON.parse(read("lang/en.json"))) }));

/** These are files that the page fetches as they are wanted, by their paths in the repository. */
const languages = catalogs.map(({ name, strings }) => [`lang/${name}`, JSON.stringify(strings)]);
const data = DATA.map((path) => [path, readFileSync(path)]);

/**
 * A small program gets only the strings whose keys are in its modules, and those whose keys it puts together.
 * @type {(folder: string, names: string[], others?: RegExp) => string[][]}
 */
function catalogsFor(folder, names, others) {
  const modules = Buffer.concat(names.map((name) => readFileSync(`target/modules/${name}/fangkuai_bg.wasm`)));
  const used = (/** @type {object} */ strings) =>
    Object.entries(strings).filter(([key]) => modules.includes(key) || others?.test(key));
  return catalogs.map(({ name, strings }) => [`${folder}/${name}`, JSON.stringify(Object.fromEntries(used(strings)))]);
}

/** @type {(files: Content[][], publish: (name: string, content: Content) => string) => string} */
function mapFiles(files, publish) {
  const urls = files.map(([path, content]) => [path, publish(String(path).split("/").slice(-2).join("-"), content)]);
  return JSON.stringify(Object.fromEntries(urls));
}

/**
 * Gives the element that `www/files.js` reads.
 * @type {(files: Content[][], publish: (name: string, content: Content) => string) => string}
 */
const listFiles = (files, publish) => `<script type="application/json" id="files">${mapFiles(files, publish)}</script>`;

/** @param {(keyof typeof CLASSES)[]} names */
const filesOf = (...names) =>
  names.flatMap((name) =>
    Object.entries(readOptimised(name)).map(([extension, content]) => [`${name}.${extension}`, content]),
  );

/**
 * Bundles a script that loads late, with the addresses of the files that only it needs.
 * @type {(path: string, files: Content[][], publish: (name: string, content: Content) => string) => string}
 */
function lateScript(path, files, publish) {
  return bundle(rewrite(read(path), [["addFiles({});", `addFiles(${mapFiles(files, publish)})`]]), "js", "www");
}

/** For a static site whose players are to meet on a server elsewhere. */
function serverTags() {
  const address = process.env.FANGKUAI_SERVER?.trim();
  if (!address) return [];
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    console.error(`error: FANGKUAI_SERVER must be an address such as https://play.example.org/, not "${address}"`);
    process.exit(1);
  }
  const { origin, pathname } = new URL(address);
  return [`<meta name="server" content="${origin}${pathname.replace(/\/?$/, "/")}">`];
}

function writeSite() {
  const slideFiles = () => [
    ...filesOf("slides", "game-slides"),
    ...catalogsFor("slides", ["slides", "game-slides"], /^fault\.(NotA)?Replay/),
  ];
  const slides = [SLIDES_PATH, lateScript(SLIDES_PATH, WHOLE_MODULE ? [] : slideFiles(), emit)];
  const services = lateScript(
    SERVICES_PATH,
    WHOLE_MODULE ? data : [...data, ...languages, ...filesOf("worker", "importer")],
    emit,
  );
  const tags = WHOLE_MODULE
    ? [emitModule("whole", readModule(WHOLE_MODULE)), listFiles([...languages, slides], emit)]
    : [
        emitModule("starter", readOptimised("starter")),
        emitModule("app", readOptimised("app")),
        listFiles([...catalogsFor("starter", ["starter"]), slides], emit),
        `<script>{${bundle(read("www/preload.js"), "js", "www")}}</script>`,
      ];
  const index = rewrite(page, [
    [MODULE_TAG, [...serverTags(), ...tags].join("\n")],
    [FLAIR_PATHS, `${emit("flair.js", flair.js)} ${emit("flair.css", flair.css)}`],
    [SERVICES_PATH, emit("services.js", services)],
    ["www/main.js", emit("main.js", shim)],
  ]);
  writeFileSync(`${SITE}/index.html`, index);
  for (const path of ["icons", "examples", "manifest.webmanifest"])
    cpSync(path, `${SITE}/${path}`, { recursive: true });
}

/** Stamps the page with its version, and writes the worker that stores that version and no other. */
function writeServiceWorker() {
  const inFolder = (/** @type {string} */ folder) =>
    readdirSync(`${SITE}/${folder}`).map((name) => `${folder}/${name}`);
  const files = ["manifest.webmanifest", ...inFolder("assets"), ...inFolder("icons")];
  const integrity = (/** @type {string} */ file) =>
    `sha256-${createHash("sha256")
      .update(readFileSync(`${SITE}/${file}`))
      .digest("base64")}`;
  const hashes = JSON.stringify(Object.fromEntries(files.map((file) => [file, integrity(file)])));
  const index = read(`${SITE}/index.html`);
  const version = digest(index, hashes);
  writeFileSync(`${SITE}/index.html`, rewrite(index, [["<html", `<html data-version="${version}"`]]));
  const worker = rewrite(read("sw.js"), [
    [/const VERSION = .*;/, `const VERSION = "${version}";`],
    [/const FILES = \[.*?\];/s, `const FILES = ${JSON.stringify(["./", ...files])};`],
    [/const HASHES = .*;/, `const HASHES = ${hashes};`],
  ]);
  // A browser fetches sw.js at every visit, so it only names the script. The call fails if that came cut short.
  const script = emit("sw.js", transformSync(`function start() {${worker}}`, { minify: true }).code);
  writeFileSync(`${SITE}/sw.js`, `importScripts("${script}");start()`);
}

function writeSingleFile() {
  const { js, wasm } = readModule("pkg");
  const urls = `${dataUrl("text/javascript", js)} ${dataUrl("application/wasm", wasm)}`;
  /** @type {(name: string, content: Content) => string} */
  const inline = (name, content) => dataUrl(name.endsWith(".js") ? "text/javascript" : "text/plain", content);
  const slides = [SLIDES_PATH, lateScript(SLIDES_PATH, [], inline)];
  const single = rewrite(page, [
    [/<link rel="(manifest|apple-touch-icon)"[^>]*>/g, ""],
    ["icons/icon.svg", dataUrl("image/svg+xml", read("icons/icon.svg"))],
    [MODULE_TAG, `<meta name="whole-module" content="${urls}">${listFiles([...languages, slides], inline)}`],
    [FLAIR_PATHS, `${dataUrl("text/javascript", flair.js)} ${dataUrl("text/css", flair.css)}`],
    [SERVICES_PATH, dataUrl("text/javascript", lateScript(SERVICES_PATH, data, inline))],
    [SHIM_TAG, `<script type="module">${shim}</script>`],
  ]);
  writeFileSync(`${SITE}/fangkuai.html`, single);
}

rmSync(SITE, { recursive: true, force: true });
mkdirSync(`${SITE}/assets`, { recursive: true });
writeSite();
writeServiceWorker();
if (!WHOLE_MODULE) writeSingleFile();
await compressSite(SITE);
