// Assembles dist/ from the page's sources and the built modules.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync, transformSync } from "esbuild";

/** @typedef {string | Uint8Array} Content */

const LATE_MARKUP = /<!-- late.*?-->(.*?)<!-- \/late -->/gs;
const LATE_STYLES = /\/\* late.*?\*\//;
const MODULE_TAG = /<meta name="engine-module"[^>]*>/;
const SHIM_TAG = /<script type="module" src="www\/main.js"[^>]*><\/script>/;

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @type {(contents: string, loader: "js" | "css", resolveDir?: string) => string} */
function bundle(contents, loader, resolveDir = ".") {
  const stdin = { contents, loader, resolveDir };
  return buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].text;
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
  writeFileSync(`dist/${path}`, content);
  return path;
}

/** @type {(type: string, content: Content) => string} */
const dataUrl = (type, content) => `data:${type};base64,${Buffer.from(content).toString("base64")}`;

/**
 * wasm-bindgen ends each import's name with a hash, and those come to 3 kB that gzip cannot shrink.
 * A counter of the same length leaves the binary's layout as it is.
 * @param {string} folder
 */
function readModule(folder) {
  let js = read(`${folder}/fangkuai.js`);
  const wasm = readFileSync(`${folder}/fangkuai_bg.wasm`);
  for (const [index, { name }] of WebAssembly.Module.imports(new WebAssembly.Module(wasm)).entries()) {
    const plain = name.replace(/^(__wbg_.*_)[0-9a-f]{16}$/, `$1${String(index).padStart(16, "0")}`);
    wasm.write(plain, wasm.indexOf(name));
    js = js.replaceAll(name, plain);
  }
  return { js: bundle(js, "js"), wasm };
}

const [starter, full, engine] = ["target/starter-pkg", "target/full-pkg", "pkg"].map(readModule);
const [source, styles, shim] = [read("index.html"), read("style.css"), bundle(read("www/main.js"), "js", "www")];

/** @type {(html: string, css: string) => string} */
function inlineStyles(html, css) {
  return rewrite(compact(html), [['<link rel="stylesheet" href="style.css">', `<style>${bundle(css, "css")}</style>`]]);
}

/** Script that puts the late markup and styles into the page. */
function lateParts() {
  const markup = [...source.matchAll(LATE_MARKUP)].map(([, part]) => compact(part));
  const style = `<style>${bundle(styles.split(LATE_STYLES)[1], "css")}</style>`;
  return `document.querySelectorAll("[data-late]").forEach((gap, index) => gap.outerHTML = ${JSON.stringify(markup)}[index]);
document.head.insertAdjacentHTML("beforeend", ${JSON.stringify(style)});`;
}

function writeSite() {
  const [starterJs, starterWasm] = [emit("starter.js", starter.js), emit("starter.wasm", starter.wasm)];
  const modules = [
    `<meta name="starter-module" content="${starterJs} ${starterWasm}">`,
    `<meta name="full-module" content="${emit("full.js", full.js + lateParts())} ${emit("full.wasm", full.wasm)}">`,
    `<meta name="engine-module" content="${emit("engine.js", engine.js)} ${emit("engine.wasm", engine.wasm)}">`,
    `<link rel="modulepreload" href="${starterJs}">`,
    `<link rel="preload" href="${starterWasm}" as="fetch" crossorigin>`,
  ];
  const early = rewrite(source, [[LATE_MARKUP, "<template data-late></template>"]]);
  const index = rewrite(inlineStyles(early, styles.split(LATE_STYLES)[0]), [
    [MODULE_TAG, modules.join("\n")],
    ["www/main.js", emit("main.js", shim)],
  ]);
  writeFileSync("dist/index.html", index);
  for (const path of ["icons", "examples", "manifest.webmanifest"]) cpSync(path, `dist/${path}`, { recursive: true });
}

function writeServiceWorker() {
  const inFolder = (/** @type {string} */ folder) => readdirSync(`dist/${folder}`).map((name) => `${folder}/${name}`);
  const files = ["manifest.webmanifest", ...inFolder("assets"), ...inFolder("icons")];
  const version = digest(...["index.html", ...files].map((file) => readFileSync(`dist/${file}`)));
  const worker = rewrite(read("sw.js"), [
    [/const VERSION = .*;/, `const VERSION = "${version}";`],
    [/const FILES = \[.*?\];/s, `const FILES = ${JSON.stringify(["./", ...files])};`],
  ]);
  writeFileSync("dist/sw.js", transformSync(worker, { minify: true }).code);
}

function writeSingleFile() {
  const urls = `${dataUrl("text/javascript", engine.js)} ${dataUrl("application/wasm", engine.wasm)}`;
  const single = rewrite(inlineStyles(source, styles), [
    [/<link rel="(manifest|apple-touch-icon)"[^>]*>/g, ""],
    ["icons/icon.svg", dataUrl("image/svg+xml", read("icons/icon.svg"))],
    [MODULE_TAG, `<meta name="engine-module" content="${urls}">`],
    [SHIM_TAG, `<script type="module">${shim}</script>`],
  ]);
  writeFileSync("dist/fangkuai.html", single);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/assets", { recursive: true });
writeSite();
writeServiceWorker();
writeSingleFile();
