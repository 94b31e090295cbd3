import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { open, openSettings, PHONE } from "./support/browser.mjs";
import { strings } from "./support/strings.mjs";
import { until } from "./support/wait.mjs";

const CARD = "#terms:popover-open";
const PASSED = "#lesson [data-do=go-on]";
const SIZES = ["1440 900", "390 844", "844 390", "320 480"].map((size) => size.split(" ").map(Number));

async function openLesson(t, name, { address = "", ...options } = {}) {
  const tab = await open(t, address, options);
  await tab.choose("open", "learn");
  await tab.choose("lesson", name);
  return tab;
}

async function softDrop(tab) {
  await tab.page.keyboard.down("ArrowDown");
  await tab.elapse(600);
  await tab.page.keyboard.up("ArrowDown");
}

async function assertAccessible(tab) {
  await tab.evaluate(axe.source);
  const findViolations = async () => {
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id} at ${nodes.map(({ target }) => target).join(", ")}`);
  };
  assert.deepEqual(await tab.evaluate(findViolations), []);
}

test("a beginner misses, tries again and passes the first lesson, which is remembered", async (t) => {
  const tab = await open(t);
  await tab.choose("open", "learn");
  await assertAccessible(tab);
  await tab.choose("go-on");
  assert.match(await tab.text("#lesson .instruction"), /←\s+Left/);
  await tab.press("hardDrop");
  assert.match(await tab.text("#lesson .status"), /^No row is full yet/);
  await tab.press("left left left left");
  assert.match(await tab.text("#lesson .instruction"), /Space\s+Hard drop/);
  for (const presses of ["hardDrop", "hardDrop right*3 hardDrop", "hardDrop right*3 hardDrop left*2 hardDrop"]) {
    await tab.press(presses);
    await tab.look();
  }
  assert.match(await tab.text("#lesson .status"), /^Lesson passed/);
  await assertAccessible(tab);
  await tab.press("hardDrop");
  await tab.sees("#lesson h2", /^Turning$/);
  await tab.visit();
  await tab.choose("open", "learn");
  assert.equal(await tab.text(".progress"), "1 of 14 lessons passed");
  assert.equal(await tab.text("#learn .onward b"), "Turning");
});

test("a T-spin double is shown, and then made with keys", async (t) => {
  const tab = await openLesson(t, "spin");
  await tab.choose("hint");
  await until(() => tab.elapse(100).then(async () => (await tab.state()).lines === 2));
  assert.ok(!(await tab.shows(PASSED)));
  await tab.elapse(1300);
  await tab.press("rotateCw");
  await softDrop(tab);
  await tab.press("rotateCw hardDrop");
  assert.equal(await tab.text("#lesson .status"), "A T-spin double!");
});

test("on a phone, the lit button leads through a step", async (t) => {
  const tab = await openLesson(t, "hold", { viewport: PHONE });
  const findLit = () => {
    const ink = getComputedStyle(document.documentElement).color;
    const buttons = [...document.querySelectorAll("#game [data-action]")];
    return buttons.find((button) => getComputedStyle(button).backgroundColor === ink)?.dataset.action;
  };
  const pressed = [];
  while (pressed.length < 10 && !(await tab.shows(PASSED))) {
    pressed.push(await until(() => tab.evaluate(findLit)));
    await tab.click(`[data-action=${pressed.at(-1)}]`);
  }
  assert.equal(pressed.join(" "), "hold rotateCw right right right right hardDrop");
});

test("a phone with no buttons is told the gesture", async (t) => {
  const stored = { "fangkuai.settings": JSON.stringify({ version: 1, buttons: "off" }) };
  const tab = await openLesson(t, "moving", { viewport: PHONE, stored });
  assert.equal(await tab.text("#lesson .instruction span"), "Drag left");
});

/** Puts each text in the panel in turn, and returns those that do not fit, or that move the board. */
function findOverflows(texts) {
  const find = (selector) => document.querySelector(selector);
  const place = () => JSON.stringify(find("#stage").getBoundingClientRect());
  const [status, before] = [find("#lesson .status"), place()];
  const isCut = () => {
    const [speech, panel] = [find("#lesson .speech"), find("#lesson")].map((box) => box.getBoundingClientRect());
    return status.getBoundingClientRect().bottom > speech.bottom + 1 || panel.bottom > innerHeight;
  };
  return texts.filter((text) => {
    status.textContent = text;
    return isCut() || place() !== before;
  });
}

for (const language of ["en", "zh"]) {
  test(`in ${language}, all that a lesson says is in view at every size, and the board stays put`, async (t) => {
    const group = (name) => strings(language, new RegExp(`^${name}\\.`));
    const misses = group("short").flatMap((short) => group("tip").map((tip) => `${short} ${tip}`));
    const texts = [...group("step"), ...group("miss"), ...misses];
    assert.ok(texts.length > 100);
    const tab = await openLesson(t, "garbage", { address: `?lang=${language}`, viewport: PHONE });
    for (const [width, height] of SIZES) {
      await tab.page.setViewport({ ...PHONE, width, height });
      assert.deepEqual(await tab.evaluate(findOverflows, texts), [], `${width} × ${height}`);
    }
  });
}

test("a term in a label shows its meaning, leaves the checkbox alone, and leads to its lesson", async (t) => {
  const tab = await openSettings(t);
  const checkbox = () => document.querySelector("[name=ghost]").checked;
  await tab.click("[data-term=ghost]");
  assert.match(await tab.text(CARD), /where it would land/);
  assert.equal(await tab.evaluate(checkbox), true);
  await assertAccessible(tab);
  await tab.click("#settings h1");
  assert.ok(!(await tab.shows(CARD)));
  await tab.click("label:has([name=ghost])");
  assert.equal(await tab.evaluate(checkbox), false);
  await tab.click("[data-term=ghost]");
  await tab.choose("lesson", "ghost");
  await tab.sees("#lesson h2", /^The ghost$/);
  assert.ok(!(await tab.shows(CARD)));
});

test("the keyboard opens a term, and Escape closes only its meaning", async (t) => {
  const tab = await openSettings(t);
  const isOnTerm = () => tab.evaluate(() => document.activeElement.dataset.term === "das");
  await until(() => tab.press("Tab").then(isOnTerm));
  await tab.press("Enter");
  await tab.sees(CARD, /Delayed auto shift/);
  await tab.press("Escape");
  assert.deepEqual([await tab.shows(CARD), await tab.screen(), await isOnTerm()], [false, "settings", true]);
});

test("a term in a lesson leaves its words as they are, and gives the keys back to the game", async (t) => {
  const tab = await openLesson(t, "quads");
  assert.match(await tab.text("#lesson .words"), /^The open column is a well\. Stand the I in it for a quad: four/);
  await tab.click("#lesson [data-term=quad]");
  await tab.sees(CARD, /Four rows/);
  await tab.press("Escape rotateCw right right right right hardDrop");
  assert.ok(await tab.shows(PASSED));
});
