import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { newTab, open } from "./support/browser.mjs";
import { ROOT, read, scratchFolder } from "./support/files.mjs";
import { serve } from "./support/server.mjs";
import { seeBotPlay } from "./support/versus.mjs";
import { until } from "./support/wait.mjs";

const ASSETS = readdirSync(join(ROOT, "dist/assets"))
  .filter((name) => !/\.(gz|br)$/.test(name))
  .map((name) => `assets/${name}`);
const INDEX = read("dist/index.html");
const [, VERSION] = INDEX.match(/data-version="(\w+)"/);
const OTHER_PROJECT = "<!doctype html><html><title>Other</title></html>";

const asset = (pattern) => ASSETS.find((path) => pattern.test(path));
const firstHalf = (content) => content.slice(0, content.length / 2);
const isControlled = (tab) => tab.evaluate(() => navigator.serviceWorker.controller !== null);

/** The number of files in each cache. */
const cacheSizes = (tab) =>
  tab.evaluate(async () => {
    const count = async (name) => (await (await caches.open(name)).keys()).length;
    return Promise.all((await caches.keys()).map(count));
  });

async function install(t, folder, { address = "", files, ...options } = {}) {
  const tab = await open(t, address, { site: await serve(t, { folder, files }), ...options });
  await until(() => isControlled(tab));
  return tab;
}

/** Waits for a title, through whatever reloads come first. */
async function seeTitle(tab, title) {
  await until(async () => (await tab.page.title().catch(() => {})) === title);
  await tab.ready();
}

async function useOffline(tab) {
  tab.site.isDown = true;
  await tab.visit();
  await tab.choose("open", "records");
  assert.equal(await tab.screen(), "records");
}

/** Replaces the site with a version that is titled "Next", and whose assets all have other names. */
function publishNextVersion(site) {
  const rename = (text) => text.replaceAll("assets/", "assets/next.").replaceAll(VERSION, "next-version");
  site.files["index.html"] = rename(INDEX).replace(/<title>[^<]*/, "<title>Next");
  site.files["sw.js"] = rename(read("dist/sw.js"));
  for (const path of ASSETS) site.files[rename(path)] = readFileSync(join(ROOT, "dist", path));
  // The services name other assets, and the worker has the services' hash.
  const [services, worker] = [asset(/\/services\./), asset(/\/sw\./)];
  const [before, after] = [read(`dist/${services}`), rename(read(`dist/${services}`))];
  const hashOf = (text) => createHash("sha256").update(text).digest("base64");
  site.files[rename(services)] = after;
  site.files[rename(worker)] = rename(read(`dist/${worker}`)).replace(hashOf(before), hashOf(after));
  site.missing = /^assets\/(?!next)/;
}

/** Has the browser look for a new version, and returns the state in which its worker settles. */
function checkForUpdate(tab) {
  return tab.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
}

for (const [name, folder] of [
  ["dist/", "dist"],
  ["the repository's root", "."],
]) {
  test(`after one visit, ${name} works with no network, the bot included`, async (t) => {
    const tab = await install(t, folder);
    tab.site.isDown = true;
    await (await tab.page.createCDPSession()).send("Network.clearBrowserCache");
    await tab.visit("index.html?lang=zh");
    assert.equal(await tab.evaluate(() => getComputedStyle(document.querySelector(".destinations")).display), "grid");
    await tab.pickMode("versus");
    await tab.choose("watch");
    await seeBotPlay(tab);
  });
}

test("the manifest describes an app that can be installed", async (t) => {
  const tab = await install(t, "dist");
  const { installabilityErrors } = await (await tab.page.createCDPSession()).send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("an update waits for the end of the game, and is then swapped in whole", async (t) => {
  const tab = await install(t, "dist");
  await tab.start({ mode: "marathon" });
  await tab.press("hardDrop");
  publishNextVersion(tab.site);
  assert.equal(await checkForUpdate(tab), "installed");

  await tab.press("Escape");
  await tab.choose("open", "settings");
  await tab.choose("back");
  assert.equal((await tab.state()).pieces, 1);
  assert.notEqual(await tab.page.title(), "Next");

  tab.site.isDown = true;
  await tab.click("[data-do=back]");
  await tab.page.waitForFunction(() => document.title === "Next");
  await tab.ready();
  await tab.choose("open", "records");
  assert.equal(await tab.screen(), "records");
  assert.equal(await tab.evaluate(async () => (await caches.keys()).length), 1);
});

test("the worker knows the server's protocol", () => {
  const [, version] = read("crates/tetris-net/src/wire.rs").match(/const VERSION: \w+ = (\d+);/);
  assert.match(read("sw.js"), new RegExp(`const PROTOCOL = ${version};`));
});

test("a page of an older protocol updates itself at an event's link, and leaves a game in another tab alone", async (t) => {
  const playing = await install(t, "dist", { address: "?autostart=1" });
  publishNextVersion(playing.site);
  const { files } = playing.site;
  const script = Object.keys(files).find((path) => path.includes("next.sw."));
  files[script] = files[script].replace(/protocol \$\{\w+\}/g, "protocol 999");
  const invited = await playing.page.browserContext().newPage();
  await invited.goto(`${playing.site.url}?event=e-abcdefgh`);
  await until(async () => (await invited.title().catch(() => {})) === "Next");
  assert.notEqual(await playing.page.title(), "Next");
});

test("an update that arrives in part is not used", async (t) => {
  const tab = await install(t, "dist");
  publishNextVersion(tab.site);
  tab.site.missing = /^assets\/(?!next)|worker.*wasm/;
  assert.equal(await checkForUpdate(tab), "redundant");
  await tab.visit();
  assert.notEqual(await tab.page.title(), "Next");
  await tab.choose("open", "records");
  assert.equal(await tab.screen(), "records");
});

const next = (pattern) => asset(pattern).replace("assets/", "assets/next.");

for (const [fault, path, spoil] of [
  ["a stale page", "index.html", () => INDEX],
  ["a page cut short", "index.html", firstHalf],
  ["a module cut short", next(/app.*wasm/), firstHalf],
  ["a fallback page for a script", next(/worker.*js/), () => INDEX],
  ["a stale manifest", "manifest.webmanifest", () => "{}"],
]) {
  test(`an update with ${fault} is refused, and installed at a later visit`, async (t) => {
    const tab = await install(t, "dist");
    publishNextVersion(tab.site);
    tab.site.files[path] = spoil(tab.site.files[path]);
    assert.equal(await checkForUpdate(tab), "redundant");
    assert.equal((await cacheSizes(tab)).length, 1);
    await useOffline(tab);

    Object.assign(tab.site, { isDown: false, files: {} });
    publishNextVersion(tab.site);
    await tab.page.goto(tab.site.url);
    await seeTitle(tab, "Next");
    await useOffline(tab);
  });
}

test("a worker whose own script comes empty is refused", async (t) => {
  const tab = await install(t, "dist");
  publishNextVersion(tab.site);
  tab.site.files[next(/\/sw\./)] = "";
  await assert.rejects(checkForUpdate(tab), /evaluation failed/);
  await useOffline(tab);
});

test("a page to which the host has added a tag is stored", async (t) => {
  const files = { "index.html": INDEX.replace("</body>", "<script></script></body>") };
  await useOffline(await install(t, "dist", { files }));
});

/** A tab under the worker of release 25408ff, which has stored these files in place of the right ones. */
async function installFirstRelease(t, files) {
  const worker = read("tests/samples/first-sw.js")
    .replace(/const VERSION = .*;/, 'const VERSION = "0123456789";')
    .replace(/const FILES = \[.*?\];/s, `const FILES = ${JSON.stringify(["./", ...ASSETS])};`);
  const site = await serve(t, { files: { ...files, "sw.js": worker, "blank.html": "" } });
  const tab = await newTab(t, { site });
  await tab.page.goto(`${site.url}blank.html`);
  await tab.evaluate(() => navigator.serviceWorker.register("sw.js").then(() => {}));
  await until(() => isControlled(tab));
  return tab;
}

const STALE_PAGE = { "index.html": INDEX.replace(/\.[0-9a-f]{10}\./g, ".0000000000.") };

for (const [poison, files, address] of [
  ["a stale page", STALE_PAGE, ""],
  ["a stale page, at an address with a fragment,", STALE_PAGE, "#top"],
  ["a page cut short", { "index.html": firstHalf(INDEX) }, ""],
  ["a fallback page for a module", { [asset(/starter.*wasm/)]: INDEX }, ""],
]) {
  test(`the first release's copy with ${poison} is replaced at the next visit`, async (t) => {
    const tab = await installFirstRelease(t, files);
    publishNextVersion(tab.site);
    await tab.page.goto(tab.site.url + address);
    await seeTitle(tab, "Next");
    await useOffline(tab);
  });
}

test("a sound copy of the first release is left alone in mid-game", async (t) => {
  const tab = await installFirstRelease(t, {});
  await tab.visit("?autostart=1");
  publishNextVersion(tab.site);
  assert.equal(await checkForUpdate(tab), "installed");
  await tab.choose("pause");
  assert.equal((await cacheSizes(tab)).length, 2);
  await tab.click("[data-do=back]");
  await seeTitle(tab, "Next");
});

const DELETIONS = {
  "the cache": async () => caches.delete((await caches.keys())[0]),
  "the cache's modules": async () => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const request of await cache.keys()) if (request.url.endsWith(".wasm")) await cache.delete(request);
  },
};

for (const [what, remove] of Object.entries(DELETIONS)) {
  for (const [folder, browser] of [
    ["dist", "chromium"],
    ["dist", "firefox"],
    [".", "chromium"],
  ]) {
    test(`when another app deletes ${what}, the next visit to ${folder}/ in ${browser} restores the copy`, async (t) => {
      const tab = await install(t, folder, { browser });
      const whole = await cacheSizes(tab);
      await tab.evaluate(remove);
      await tab.visit();
      await until(async () => `${await cacheSizes(tab)}` === `${whole}`);
      await useOffline(tab);
    });
  }

  test(`when another app deletes ${what} and the host has moved on, the new version loads`, async (t) => {
    const tab = await install(t, "dist");
    await tab.evaluate(remove);
    publishNextVersion(tab.site);
    await tab.visit("?autostart=1");
    assert.equal(await tab.page.title(), "Next");
  });
}

test("an update whose copy was deleted while it waited is fetched again before it takes over", async (t) => {
  const tab = await install(t, "dist", { address: "?autostart=1" });
  publishNextVersion(tab.site);
  assert.equal(await checkForUpdate(tab), "installed");
  await tab.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await tab.choose("pause");
  await tab.click("[data-do=back]");
  await seeTitle(tab, "Next");
  await useOffline(tab);
});

for (const [folder, browser, page] of [
  ["dist", "chromium", "index.html"],
  ["dist", "chromium", "about.html"],
  ["dist", "firefox", "index.html"],
  [".", "chromium", "index.html"],
]) {
  test(`after ${folder}/, another project's ${page} on the port shows at once in ${browser}, and the worker goes`, async (t) => {
    const tab = await install(t, folder, { browser });
    Object.assign(tab.site, { files: { [page]: OTHER_PROJECT }, missing: new RegExp(`^(?!${page})`) });
    await tab.page.goto(tab.site.url + page);
    assert.equal(await tab.page.title(), "Other");
    assert.equal(await tab.evaluate(async () => (await fetch("icons/icon.svg")).status), 404);
    assert.equal(await tab.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length), 0);
    assert.deepEqual(await cacheSizes(tab), []);
  });
}

test("after scripts/serve, the game stays on its port until something else answers there", async (t) => {
  const own = spawn("scripts/serve", ["--data", scratchFolder(t)], { cwd: ROOT, env: { ...process.env, PORT: "0" } });
  t.after(() => own.kill());
  const [url] = String(await once(own.stdout, "data")).match(/http:\S+/);
  const tab = await open(t, "", { site: { url } });
  await until(() => isControlled(tab));
  own.kill();
  await once(own, "exit");
  await tab.visit();

  let answer = (response) => response.writeHead(502).end();
  const other = createServer((_, response) => answer(response));
  await once(other.listen(new URL(url).port, "127.0.0.1"), "listening");
  t.after(() => other.close().closeAllConnections());
  await tab.visit();
  answer = () => {};
  await tab.visit();
  assert.equal(await tab.screen(), "menu");

  answer = (response) => response.writeHead(404, { "Content-Type": "text/html" }).end(OTHER_PROJECT);
  other.closeAllConnections();
  await tab.page.goto(url);
  assert.equal(await tab.page.title(), "Other");
});

test("with an update waiting, leaving a game that the address started ends at the menu", async (t) => {
  const tab = await install(t, "dist", { address: "?lang=zh&autostart=1&theme=dark" });
  publishNextVersion(tab.site);
  assert.equal(await checkForUpdate(tab), "installed");
  await tab.choose("pause");
  await tab.click("[data-do=back]");
  await seeTitle(tab, "Next");
  assert.equal(await tab.screen(), "menu");
  assert.equal(new URL(tab.page.url()).search, "?lang=zh&theme=dark");
});
