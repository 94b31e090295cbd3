import assert from "node:assert/strict";

import { test } from "node:test";
import axe from "axe-core";
import { EXPERT, open, PHONE } from "./support/browser.mjs";
import { startServer, visit } from "./support/club.mjs";
import { findSpills } from "./support/spills.mjs";
import { LONGEST, madeUpLanguage } from "./support/strings.mjs";
import { tour, tourOnline } from "./support/tour.mjs";

const THEMES = {
  dark: { "prefers-color-scheme": "dark" },
  light: { "prefers-color-scheme": "light" },
  contrast: { "prefers-contrast": "more" },
};
const SIZES = ["1440 900", "390 844", "844 390", "320 480"].map((size) => size.split(" ").map(Number));

/** Fails with all that `findFaults` finds on any screen, from this address and with these options for its tabs. */
async function assertNoFaults(t, address, options, findFaults) {
  const faults = [];
  const tours = [
    [tour, () => open(t, address, options)],
    [tourOnline, async () => visit(t, await startServer(t), address, options)],
  ];
  for (const [screensOf, openTab] of tours) {
    const tab = await openTab();
    for await (const screen of screensOf(tab))
      faults.push(...(await findFaults(tab)).map((fault) => `${screen}: ${fault}`));
  }
  assert.deepEqual(faults, []);
}

async function findViolations() {
  for (const animation of document.getAnimations()) animation.cancel();
  // It would otherwise have gone at the end of its animation.
  document.getElementById("shield").replaceChildren();
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id} at ${nodes.map(({ target }) => target).join(", ")}`);
}

function findEmptyLabels() {
  const labelled = document.querySelectorAll("[data-t], [data-label], button, h1, h2, dt, b, option, label, li, kbd");
  const label = (element) => element.getAttribute("aria-label") ?? element.textContent;
  return [...labelled]
    .filter((element) => (element.closest("select") ?? element).checkVisibility())
    .filter((element) => !label(element).trim() || /\{\d\}/.test(label(element)))
    .map((element) => element.outerHTML);
}

async function findMisfits() {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const scrolls = (element) =>
    element && (getComputedStyle(element).overflowY === "auto" || scrolls(element.parentElement));
  // A phone widens its window to fit whatever sticks out, so `innerWidth` would hide that.
  const { scrollWidth, clientWidth } = document.documentElement;
  const misfits = scrollWidth > clientWidth ? ["the page scrolls sideways"] : [];
  for (const element of document.querySelectorAll("button, select, input, canvas")) {
    if (!element.checkVisibility()) continue;
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const isFixed = element.closest("#game") && !scrolls(element);
    const name = element.cloneNode().outerHTML;
    if (left < -0.5 || right > clientWidth + 0.5) misfits.push(`off the side: ${name}`);
    if (isFixed && (top < -0.5 || bottom > innerHeight + 0.5)) misfits.push(`off the top or bottom: ${name}`);
    if (element.matches("[data-action], [data-do]") && Math.min(width, height) < 43.5) misfits.push(`small: ${name}`);
    if (element.id === "board" && width < 60) misfits.push(`the board is ${width} px wide`);
  }
  const sizeOf = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
  for (const element of document.querySelectorAll("main *")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const isField = element.matches(
      "select, textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color])",
    );
    if (element.checkVisibility() && sizeOf(element) < (isField ? 16 : hasText ? 11 : 0)) {
      misfits.push(`${sizeOf(element)} px: ${element.outerHTML.slice(0, 80)}`);
    }
  }
  return misfits;
}

test("axe-core finds nothing on any screen, in any of the themes that follow the system", async (t) => {
  await assertNoFaults(t, "", { prepare: axe.source }, async (tab) => {
    tab.session ??= await tab.page.createCDPSession();
    const faults = [];
    for (const [theme, media] of Object.entries(THEMES)) {
      const features = Object.entries(media).map(([name, value]) => ({ name, value }));
      await tab.session.send("Emulation.setEmulatedMedia", { features });
      await tab.find(`html[data-theme=${theme}]`);
      faults.push(...(await tab.evaluate(findViolations)).map((fault) => `${theme}, ${fault}`));
    }
    return faults;
  });
});

for (const language of ["en", "zh"]) {
  test(`in ${language}, no label is empty, no button, text or field is too small and nothing is off screen at any size`, async (t) => {
    await assertNoFaults(t, `?lang=${language}`, { viewport: PHONE, stored: EXPERT }, async (tab) => {
      const faults = await tab.evaluate(findEmptyLabels);
      for (const [width, height] of SIZES) {
        await tab.page.setViewport({ ...PHONE, width, height });
        faults.push(...(await tab.evaluate(findMisfits)).map((fault) => `${width} × ${height}, ${fault}`));
      }
      return faults;
    });
  });
}

for (const [name, prepare] of [[LONGEST], ["a made-up language that is longer still", madeUpLanguage()]]) {
  test(`in ${name}, nothing is cut off or overlaps at 320 px`, async (t) => {
    const options = { viewport: { ...PHONE, width: 320, height: 568 }, stored: EXPERT, prepare };
    await assertNoFaults(t, `?lang=${LONGEST}`, options, async (tab) => [
      ...(await tab.evaluate(findEmptyLabels)),
      ...(await tab.evaluate(findMisfits)),
      ...(await tab.evaluate(findSpills)),
    ]);
  });
}

/** Runs in the page. At each end of the page, finds the controls that a notch or the system's bars would cover there. */
async function findCovered({ top, right, bottom, left }) {
  const controls = [...document.querySelectorAll("[data-do], [data-action], select, input, #board")].filter((one) =>
    one.checkVisibility(),
  );
  const scrollsInside = (one) =>
    one !== document.body && (/auto|scroll/.test(getComputedStyle(one).overflow) || scrollsInside(one.parentElement));
  const covered = [];
  for (const [y, isCovered] of [
    [document.body.scrollHeight, (box) => box.bottom > innerHeight - bottom + 1],
    [0, (box) => box.top < top - 1 || box.left < left - 1 || box.right > innerWidth - right + 1],
  ]) {
    scrollTo(0, y);
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    covered.push(
      ...controls.filter((one) => isCovered(one.getBoundingClientRect()) && !scrollsInside(one.parentElement)),
    );
  }
  return covered.map((one) => one.cloneNode().outerHTML);
}

test("in an installed app, every control is clear of the notch and the system's bars, either way up", async (t) => {
  await assertNoFaults(t, "", { viewport: PHONE }, async (tab) => {
    tab.session ??= await tab.page.createCDPSession();
    const faults = [];
    for (const [width, height, insets] of [
      [844, 390, { top: 0, right: 47, bottom: 21, left: 47 }],
      [390, 844, { top: 47, right: 0, bottom: 34, left: 0 }],
    ]) {
      await tab.page.setViewport({ ...PHONE, width, height });
      await tab.session.send("Emulation.setSafeAreaInsetsOverride", { insets });
      faults.push(...(await tab.evaluate(findCovered, insets)).map((fault) => `${width} × ${height}, ${fault}`));
    }
    return faults;
  });
});

test("words that are cut off or overlap are found", async (t) => {
  const tab = await open(t);
  assert.deepEqual(await tab.evaluate(findSpills), []);
  await tab.page.addStyleTag({
    content: "#play b { position: relative; left: -100vw } #original small { margin-top: -3em }",
  });
  assert.match((await tab.evaluate(findSpills)).join(), /cut off: "Play".*lies on "Original"/);
});

test("the keyboard alone goes from the menu into a game and back, with its focus in view", async (t) => {
  const tab = await open(t);
  const tabTo = async (selector) => {
    const isThere = () => tab.evaluate((query) => document.activeElement.matches(query), selector);
    for (let presses = 0; presses < 40 && !(await isThere()); presses++) await tab.press("Tab");
    assert.ok(await isThere(), selector);
    assert.notEqual(await tab.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), "none");
  };
  await tabTo("#play");
  await tab.press("Enter");
  await tab.skipCountdown();
  await tab.press("hardDrop Escape");
  await tabTo("[data-do=finish]");
  await tab.press("Enter");
  await tab.elapse(1000);
  await tabTo("[data-do=watch]");
  await tab.press("Space");
  await tab.find("#viewer");
  await tab.press("Escape");
  await tab.elapse(1000);
  await tab.press("Escape");
  assert.equal(await tab.screen(), "menu");
});
