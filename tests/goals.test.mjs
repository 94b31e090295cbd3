import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE } from "./support/browser.mjs";
import { playToTheEnd } from "./support/player.mjs";
import { findSpills } from "./support/spills.mjs";
import { LONGEST, madeUpLanguage } from "./support/strings.mjs";
import { until } from "./support/wait.mjs";

async function winFirstGame(t, address = "", options = {}) {
  const tab = await open(t, `?seed=3${address}`, { viewport: PHONE, ...options });
  await tab.click("#play");
  await tab.skipCountdown();
  await playToTheEnd(tab);
  return tab;
}

/** Runs in the page. The sheet stays open, so a second call fails as the Web Share API says. */
function addShareSheet() {
  navigator.canShare = () => true;
  navigator.share = ({ text, files }) => {
    if (window.shared) return Promise.reject(new DOMException("", "InvalidStateError"));
    window.shared = createImageBitmap(files[0]).then(({ width, height }) => ({
      text,
      type: files[0].type,
      width,
      height,
    }));
    return new Promise(() => {});
  };
}

test("a newcomer's first game is short, and its result has the board, a medal, a look and one next step", async (t) => {
  const tab = await winFirstGame(t);
  assert.equal(await tab.text(".category"), "Marathon · 10 lines");
  assert.match(await tab.text(".medals [aria-current=true]"), /Bronze\s+2,100/);
  await until(() => tab.evaluate(() => document.querySelector("#result canvas").clientWidth > 100));
  assert.deepEqual(await tab.texts("#result .primary"), ["Next goal\nDig through the grey rows"]);
  await tab.choose("use");
  await tab.choose("go-on");
  assert.equal((await tab.state()).mode, "dig");
  assert.match(await tab.evaluate(() => getComputedStyle(game).backgroundImage), /svg/);
  await tab.visit();
  assert.equal(await tab.text("#play small"), "Dig · 5 rows");
  await tab.choose("open", "goals");
  assert.deepEqual(await tab.texts(".cosmetics :enabled b"), ["Seal", "Plain", "Hills"]);
  assert.deepEqual(await tab.texts(".cosmetics [aria-pressed=true] b"), ["Seal", "Hills"]);
});

test("that result fits 320 px in the longest words", async (t) => {
  const viewport = { ...PHONE, width: 320, height: 568 };
  const tab = await winFirstGame(t, `&lang=${LONGEST}`, { viewport, prepare: madeUpLanguage() });
  assert.deepEqual(await tab.evaluate(findSpills), []);
});

test("Share gives the device's sheet a picture and the game's link, and a second press does nothing", async (t) => {
  const tab = await winFirstGame(t, "", { prepare: addShareSheet });
  const score = await tab.text(".headline");
  await tab.choose("share");
  const { text, ...picture } = await until(() => tab.evaluate(() => window.shared));
  await tab.choose("share");
  const [words, link] = text.split("\n");
  assert.equal(words, `Fangkuai 方块 · Marathon · 10 lines · ${score} · Bronze`);
  assert.deepEqual(picture, { type: "image/png", width: 1080, height: 1080 });
  assert.equal(await tab.shows(".notice"), false);
  await tab.visit(link);
  assert.equal(await tab.screen(), "game");
  assert.ok(await tab.shows("#viewer"));
});

test("with no sheet, Share copies the words and saves the picture", async (t) => {
  const tab = await winFirstGame(t);
  await tab.evaluate(() => {
    navigator.canShare = undefined;
    HTMLAnchorElement.prototype.click = function () {
      window.saved = this.download;
    };
  });
  assert.match(await tab.copy("share"), /Bronze\nhttp.*#r=fk/);
  assert.equal(await until(() => tab.evaluate(() => window.saved)), "fangkuai.png");
});

test("each tile style is drawn in a way of its own", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "goals");
  const look = () =>
    tab.evaluate(() => [...document.querySelectorAll(".cosmetics canvas")].map((one) => one.toDataURL()));
  await until(look, (pictures) => new Set(pictures).size === 6);
});
