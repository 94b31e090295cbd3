// Studies in the page. The model's own tests have the rules; these hold them to real fields, workers, files and a database.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, PHONE, play } from "./support/browser.mjs";
import { startServer, unfold, visit } from "./support/club.mjs";
import { read, scratchFolder } from "./support/files.mjs";
import { drop } from "./support/matches.mjs";
import { cli } from "./support/module.mjs";
import { until } from "./support/wait.mjs";

const LESSON = read("examples/lesson.txt").trim();
/** Six pieces of the Perfect Clear Opener. */
const OPENER = "v115@vhF2OJzkBifB0sB9tBXjB";
const MARKUP = '<img src=x onerror="alert(1)"> & more';

const comment = (tab) => tab.evaluate(() => document.querySelector("[name=comment]").value);

async function write(tab, words) {
  await tab.click("[name=comment]");
  await tab.page.keyboard.type(words);
}

async function openStudies(tab) {
  await tab.visit();
  await tab.choose("open", "studies");
}

/** Presses a button, and returns the file that it gives. */
async function download(t, tab, ...button) {
  const downloadPath = scratchFolder(t);
  await tab.page.browserContext().setDownloadBehavior({ policy: "allow", downloadPath });
  await tab.choose(...button);
  const name = await until(() => readdirSync(downloadPath).find((file) => !file.endsWith(".crdownload")));
  return { name, bytes: readFileSync(join(downloadPath, name)) };
}

for (const browser of ["chromium", "firefox"]) {
  test(`in ${browser}, a comment is text, is saved as it is typed, and its keys play nothing`, async (t) => {
    const tab = await play(t, "mode=practice&queue=OI", { browser });
    await tab.press("hardDrop");
    await tab.choose("study-sheet");
    await write(tab, MARKUP);
    assert.equal((await tab.state()).pieces, 1);
    const other = await open(t, "", { beside: tab });
    await openStudies(other);
    await other.sees("#studies .games span", /& more$/);
    assert.deepEqual(await other.texts("#studies .games span"), [MARKUP]);
    await other.choose("open-study");
    await other.choose("later-page");
    assert.deepEqual([await comment(other), await other.shows("#practice img")], [MARKUP, false]);
  });
}

test("a study is read by the keyboard alone", async (t) => {
  const tab = await open(t, `#study=${LESSON}`);
  const page = () => tab.text(".pages output");
  await tab.press("BracketRight*4");
  assert.match(await comment(tab), /^Keep the I in hold/);
  await tab.press("Backslash End");
  assert.equal(await page(), "Page 8 of 8");
  await until(async () => {
    await tab.press("Tab");
    return tab.evaluate(() => document.activeElement.matches(".outline [aria-current=true]"));
  });
  await tab.press("ArrowLeft ArrowUp");
  assert.deepEqual([await page(), await tab.text(".outline :focus")], ["Page 5 of 7", "J1"]);
  await tab.press("PageDown");
  assert.match(await comment(tab), /84\.64%/);
});

test("on a phone, a piece is placed by touch, and a task is set and solved", async (t) => {
  const tab = await open(t, "#f=v115@9gI8AeI8AeI8AeI8KeAgH", { viewport: PHONE });
  await tab.choose("paint");
  await tab.click("[name=brush][value=place]");
  const { x, y, width, height } = await (await tab.find("#board")).boundingBox();
  for (const row of [0, 1, 2, 3])
    await tab.page.touchscreen.tap(x + 0.95 * width, y + height - ((row + 0.5) * width) / 10);
  assert.deepEqual((await tab.state()).rows, []);
  await tab.choose("more");
  await tab.choose("study-sheet");
  await unfold(tab, ".sheet.study summary");
  await tab.select("[name=task]", "1");
  await tab.sees(".sheet.study .status", /in 1 move/);
  await tab.choose("solve");
  await tab.press("rotateCw right*5 hardDrop");
  await tab.look();
  await tab.choose("next");
  await tab.look();
  await tab.visit(await tab.copy("next"));
  assert.match(await comment(tab), /Solved at try 1/);
});

test("the finder lists in its own worker, and a solution joins the study", async (t) => {
  const tab = await open(t, `#f=${OPENER}&move=6`);
  await tab.choose("finder-sheet");
  await tab.fill("[name=pattern]", "I,*p4");
  await tab.sees(".finder .status", /84\.64%.*Solutions: 63/);
  assert.equal((await tab.texts(".solutions [data-fewest]")).length, 24);
  await tab.choose("add-solution");
  assert.deepEqual([(await tab.state()).rows, await tab.text(".pages output")], [[], "Page 10 of 10"]);
});

test("a long search leaves the page and the hint free, and can be stopped", async (t) => {
  const tab = await play(t, "mode=practice&queue=I", { realTime: true });
  await tab.choose("finder-sheet");
  await tab.fill("[name=pattern]", "*p7,*p4");
  await tab.find(".finder progress");
  await tab.choose("perfect");
  await tab.sees("#practice > .panel-part .status", /No perfect clear/);
  await tab.choose("search");
  assert.equal(await tab.shows(".finder progress"), false);
  await tab.fill("[name=pattern]", "*p7");
  await tab.sees(".finder .status", /needs 10 pieces, and the pattern has 7/);
});

test("a study leaves as fumen, as pictures and as a file that opens again", async (t) => {
  const tab = await open(t, `#study=${LESSON}&move=6`);
  await tab.choose("share-sheet");
  await tab.choose("copy-diagram");
  await tab.sees("#practice .sheet .status", /variations.*titles.*marked cells/);
  assert.equal(cli("fumen", await tab.copy("copy-diagram")).length, 11);
  for (const [format, start] of Object.entries({ svg: "<svg", png: "\x89PNG", gif: "GIF89a" })) {
    const { name, bytes } = await download(t, tab, "save-picture", format);
    assert.equal(name, `fangkuai-the-perfect-clear-opener.${format}`);
    assert.ok(bytes.toString("latin1").startsWith(start));
  }
  const { bytes } = await download(t, tab, "save-file");
  await tab.visit();
  await drop(tab, String(bytes));
  await tab.sees("#practice .tip", /^The Perfect Clear Opener$/);
});

test("a short link outlasts a restart of the server, and can be embedded", async (t) => {
  const site = await startServer(t);
  const author = await visit(t, site, `#study=${LESSON}&chapter=2`);
  await author.choose("share-sheet");
  const link = await author.copy("copy-short");
  assert.match(link, /#study=[a-z0-9]{12}&chapter=2$/);
  await site.restart();
  const reader = await visit(t, site, link);
  await reader.sees("#practice .tip", /^The Perfect Clear Opener$/);
  await reader.page.goto(link.replace("#", "?view=board#"));
  await reader.sees(".slides p", /84\.64%/);
});
