// `?view=board`, on another site's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newTab, open } from "./support/browser.mjs";
import { read } from "./support/files.mjs";
import { cli, record } from "./support/module.mjs";
import { serve } from "./support/server.mjs";
import { Tab } from "./support/tab.mjs";
import { until } from "./support/wait.mjs";

const LESSON = read("examples/lesson.txt").trim();

/** Opens a page of another origin with one frame of the game, and returns that frame. */
async function embedBoard(t, iframe, options = {}) {
  const site = options.site ?? (await serve(t));
  const host = await newTab(t, { ...options, site });
  const html = `<!doctype html><input autofocus>${iframe(site.url)}`;
  await host.page.goto((await serve(t, { files: { "index.html": html } })).url);
  const tab = new Tab(host.page, site, await until(() => host.page.frames()[1]));
  await tab.find(".slides p, .slides canvas");
  return tab;
}

const narrow =
  (fragment, attributes = "") =>
  (url) =>
    `<iframe width="200" height="320" ${attributes} src="${url}?view=board#${fragment}"></iframe>`;
const door = async (tab) => (await tab.find(".slides a")).evaluate((link) => link.href);

for (const browser of ["chromium", "firefox"]) {
  test(`in ${browser}, a study is read at 200 px, stores nothing and leads into the game`, async (t) => {
    const tab = await embedBoard(t, narrow(`study=${LESSON}&move=3`), { browser });
    await tab.click(".slides section button:last-child");
    await tab.press("ArrowRight");
    assert.equal(await tab.text(".slides output"), "6/8");
    const found = await tab.evaluate(async () => {
      const { width, height } = document.querySelector("canvas").getBoundingClientRect();
      const parts = [...document.querySelectorAll("select, canvas, footer > *")].map((part) =>
        part.getBoundingClientRect(),
      );
      const fits = parts.every(({ right, bottom }) => right <= innerWidth && bottom <= innerHeight);
      return { rows: (10 * height) / width, fits, stored: localStorage.length + (await indexedDB.databases()).length };
    });
    assert.deepEqual(found, { rows: 4, fits: true, stored: 0 });
    await tab.elapse(5000);
    assert.deepEqual(
      tab.site.requests.filter((path) => /sw\.|app\.|starter|lang-/.test(path)),
      [],
    );

    const game = await open(t, await door(tab), { site: tab.site, browser });
    assert.deepEqual((await game.state()).rows, ["L.......SS", "L......SST", "LL....ZZTT", "IIII...ZZT"]);
  });
}

test("a board asks for no frame or timer, takes no focus, and works in a sandbox", async (t) => {
  const prepare = () => {
    window.asked = [];
    for (const name of ["requestAnimationFrame", "setInterval"]) window[name] = () => window.asked.push(name);
  };
  const tab = await embedBoard(t, narrow(`study=${LESSON}&chapter=5`), { prepare, realTime: true });
  assert.deepEqual(await tab.evaluate(() => [window.asked, document.hasFocus()]), [[], false]);
  const sandboxed = await embedBoard(t, narrow(`study=${LESSON}&chapter=5`, 'sandbox="allow-scripts"'));
  assert.match(await sandboxed.text(".slides p"), /^Make a perfect clear/);
  assert.equal(await sandboxed.shows(".slides footer button"), false, "the answer is not given away");
  const solver = await open(t, await door(tab), { site: tab.site });
  assert.match(await solver.text("#trainer .task"), /The I is placed/);
});

test("a replay starts at the chosen move, and so does the game that it leads to", async (t) => {
  const replay = record({ mode: "marathon", queue: "OOO" }, "hardDrop*3");
  const tab = await embedBoard(t, narrow(`r=${replay}&move=2`));
  assert.equal(await tab.text(".slides output"), "2/3");
  const viewer = await open(t, await door(tab), { site: tab.site });
  assert.deepEqual([(await viewer.state()).pieces, await viewer.isPaused()], [2, true]);
});

test("a comment stays text, and a damaged code is named", async (t) => {
  const author = await open(t, "#f=v115@vhAAgH");
  await author.choose("study-sheet");
  await author.fill("[name=comment]", '"><b>bold</b>');
  await author.choose("share-sheet");
  const snippet = await author.copy("copy-embed");
  const tab = await embedBoard(t, () => snippet, { site: author.site });
  assert.deepEqual([(await tab.text(".slides p")).trim(), await tab.shows(".slides p b")], ['"><b>bold</b>', false]);
  const damaged = await embedBoard(t, narrow(`study=${LESSON.slice(0, 200)}`));
  assert.match(await damaged.text("[role=alert]"), /cut short/);
});

test("the example page embeds the example lesson", async (t) => {
  const page = read("examples/lesson.html");
  assert.deepEqual(new Set(page.match(/fs1-[\w-]+/g)), new Set([LESSON]));
  assert.equal(cli("fumen", cli("study", LESSON, "--to", "fumen", "--chapter", "1").text).length, 11);
  const host = await newTab(t, { viewport: { width: 800, height: 1600 } });
  await host.page.goto(`${host.site.url}examples/lesson.html`);
  const last = new Tab(host.page, host.site, await until(() => host.page.frames()[3]));
  await last.sees(".slides a", /^Solve it/);
});
