// Assembles dist/ from the page's sources and the built modules.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync, transformSync } from "esbuild";

/** @typedef {string | Uint8Array} Content */

/** @param {string} entry */
function bundle(entry) {
  return buildSync({ entryPoints: [entry], bundle: true, minify: true, format: "esm", write: false }).outputFiles[0]
    .text;
}

/** @param {Content[]} contents */
function digest(...contents) {
  return contents
    .reduce((hash, content) => hash.update(content), createHash("sha256"))
    .digest("hex")
    .slice(0, 10);
}

/**
 * Replaces a part that must be there, so that a renamed file cannot slip through.
 * @param {string} text
 * @param {[string | RegExp, string][]} replacements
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
 * @param {string} name
 * @param {Content} content
 */
function emit(name, content) {
  const path = `assets/${name.replace(".", `.${digest(content)}.`)}`;
  writeFileSync(`dist/${path}`, content);
  return path;
}

/**
 * @param {string} type
 * @param {Content} content
 */
function dataUrl(type, content) {
  return `data:${type};base64,${Buffer.from(content).toString("base64")}`;
}

const shim = bundle("www/main.js");
const [starter, full, engine] = ["target/starter-pkg", "target/full-pkg", "pkg"].map((folder) => ({
  js: bundle(`${folder}/fangkuai.js`),
  wasm: readFileSync(`${folder}/fangkuai_bg.wasm`),
}));
const page = rewrite(readFileSync("index.html", "utf8"), [
  [/<!--.*?-->/gs, ""],
  [/\s*\n\s*/g, "\n"],
  ['<link rel="stylesheet" href="style.css">', `<style>${bundle("style.css")}</style>`],
]);
const MODULE_TAG = /<meta name="engine-module"[^>]*>/;
const SHIM_TAG = /<script type="module" src="www\/main.js"[^>]*><\/script>/;

function writeSite() {
  const starterJs = emit("starter.js", starter.js);
  const starterWasm = emit("starter.wasm", starter.wasm);
  const modules = [
    `<meta name="starter-module" content="${starterJs} ${starterWasm}">`,
    `<meta name="full-module" content="${emit("full.js", full.js)} ${emit("full.wasm", full.wasm)}">`,
    `<meta name="engine-module" content="${emit("engine.js", engine.js)} ${emit("engine.wasm", engine.wasm)}">`,
    `<link rel="modulepreload" href="${starterJs}">`,
    `<link rel="preload" href="${starterWasm}" as="fetch" crossorigin>`,
  ];
  const index = rewrite(page, [
    [MODULE_TAG, modules.join("\n")],
    ["www/main.js", emit("main.js", shim)],
  ]);
  writeFileSync("dist/index.html", index);
  cpSync("icons", "dist/icons", { recursive: true });
  cpSync("examples", "dist/examples", { recursive: true });
  cpSync("manifest.webmanifest", "dist/manifest.webmanifest");
}

function writeServiceWorker() {
  const inFolders = ["assets", "icons"].flatMap((folder) =>
    readdirSync(`dist/${folder}`).map((name) => `${folder}/${name}`),
  );
  const files = ["index.html", "manifest.webmanifest", ...inFolders];
  const version = digest(...files.map((file) => readFileSync(`dist/${file}`)));
  const worker = rewrite(readFileSync("sw.js", "utf8"), [
    [/const VERSION = .*;/, `const VERSION = "${version}";`],
    [/const FILES = \[.*?\];/s, `const FILES = ${JSON.stringify(["./", ...files.slice(1)])};`],
  ]);
  writeFileSync("dist/sw.js", transformSync(worker, { minify: true }).code);
}

function writeSingleFile() {
  const urls = `${dataUrl("text/javascript", engine.js)} ${dataUrl("application/wasm", engine.wasm)}`;
  const single = rewrite(page, [
    [/<link rel="(manifest|apple-touch-icon)"[^>]*>/g, ""],
    ["icons/icon.svg", dataUrl("image/svg+xml", readFileSync("icons/icon.svg"))],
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
