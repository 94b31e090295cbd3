import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "./support/browser.mjs";
import { ROOT, read } from "./support/files.mjs";
import { serve } from "./support/server.mjs";
import { seeBotPlay } from "./support/versus.mjs";
import { until } from "./support/wait.mjs";

async function install(t, folder) {
  const tab = await open(t, "", { site: await serve(t, { folder }) });
  await until(() => tab.evaluate(() => navigator.serviceWorker.controller !== null));
  return tab;
}

/** Replaces the site with a version that is titled "Next", and whose assets all have other names. */
function publishNextVersion(site) {
  const rename = (text) => text.replaceAll("assets/", "assets/next.");
  site.files["index.html"] = rename(read("dist/index.html")).replace(/<title>[^<]*/, "<title>Next");
  site.files["sw.js"] = rename(read("dist/sw.js")).replace(/"[0-9a-f]{10}"/, '"next"');
  for (const name of readdirSync(join(ROOT, "dist/assets"))) {
    site.files[`assets/next.${name}`] = readFileSync(join(ROOT, "dist/assets", name));
  }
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
    assert.equal(await tab.evaluate(() => getComputedStyle(document.querySelector(".cards")).display), "grid");
    await tab.choose("play", "watched");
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
  await Promise.all([tab.page.waitForNavigation(), tab.click("[data-do=back]")]);
  await tab.ready();
  assert.equal(await tab.page.title(), "Next");
  await tab.choose("open", "records");
  assert.equal(await tab.screen(), "records");
  assert.equal(await tab.evaluate(async () => (await caches.keys()).length), 1);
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
