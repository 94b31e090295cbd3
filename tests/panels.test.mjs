// The panels beside the board, on phones, with the longest words that each language can put in them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPERT, open, PHONE, play } from "./support/browser.mjs";
import { BLUNDER } from "./support/player.mjs";
import { LANGUAGES, strings as stringsOf } from "./support/strings.mjs";

const SIZES = ["390 844", "844 390", "320 480", "375 667", "1024 700"].map((size) => size.split(" ").map(Number));
/** In px: where pieces are played, and beside a second page, where they are only looked at. */
const NARROWEST_BOARD = { played: 120, seen: 100 };
const TWO_PAGES = "v115@9gI8AeI8AeI8AeI8KeAgHvhAAgH";

/** A language's strings whose keys match, the longest first, with their blanks filled. */
function longest(language, keys, filling = "100") {
  const strings = stringsOf(language, keys).map((text) => text.replace(/\{\d\}/g, filling));
  assert.ok(strings.length > 0, `no string matches ${keys}`);
  return strings.sort((one, other) => other.length - one.length);
}

/** Runs in the page. */
async function measure() {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const panel = document.querySelector(".panel:not([hidden])");
  const faults = [];
  // A term's button reaches unseen beyond its word, which is checked.
  for (const element of [panel, ...panel.querySelectorAll(":not(svg, svg *, option, [data-term])")]) {
    if (!element.checkVisibility()) continue;
    const name = element.cloneNode().outerHTML;
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const fontSize = Number.parseFloat(getComputedStyle(element).fontSize);
    const overflow = Math.max(element.scrollHeight - element.clientHeight, element.scrollWidth - element.clientWidth);
    if (element.matches(".panel, .row, button") && overflow > 1) faults.push(`overflows: ${name}`);
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5) faults.push(`off screen: ${name}`);
    if (element.matches("button") && Math.min(width, height) < 43.5) faults.push(`small: ${name}`);
    if (fontSize < (element.matches("input, select") ? 16 : 11)) faults.push(`${fontSize} px text: ${name}`);
  }
  const { x, y, width } = document.querySelector("#board").getBoundingClientRect();
  return { faults, board: [x, y, width] };
}

/** At each size, takes the steps, checks the panel after each, and sees that the board has stayed where it was. */
async function assertFits(tab, steps) {
  const faults = [];
  for (const [width, height] of SIZES) {
    await tab.page.setViewport({ ...PHONE, width, height });
    const check = async (step, narrowest = NARROWEST_BOARD.played) => {
      const found = await tab.evaluate(measure);
      if (found.board[2] < narrowest) found.faults.push(`the board is ${found.board[2]} px wide`);
      faults.push(...found.faults.map((fault) => `${width} × ${height}, ${step}, ${fault}`));
      return `${found.board}`;
    };
    const board = await check("at first");
    for (const [name, step] of Object.entries(steps)) {
      await step();
      if ((await check(name)) !== board) faults.push(`${width} × ${height}, ${name}, the board jumped`);
    }
    if (await tab.shows(".panel [data-do=more]")) {
      await tab.choose("more");
      await check("second page", NARROWEST_BOARD.seen);
      await tab.choose("more");
    }
  }
  assert.deepEqual(faults, []);
}

/** A step that puts words in elements; a list of them goes in as items. */
const write = (tab, places) => () =>
  tab.evaluate((entries) => {
    const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
    for (const [selector, words] of entries) {
      const element = document.querySelector(selector);
      element.hidden = false;
      element.replaceChildren(...(Array.isArray(words) ? words.map(item) : [words]));
    }
  }, Object.entries(places));

async function reviewBlunder(t, options) {
  const tab = await open(t, options.address, options);
  await tab.start(BLUNDER.config);
  await tab.press(`${BLUNDER.played} Escape`);
  await tab.choose("finish");
  await tab.choose("review");
  await tab.find("[data-do=retry]");
  return tab;
}

for (const language of LANGUAGES) {
  const words = (keys, filling) => longest(language, keys, filling);

  test(`in ${language}, the review, the puzzles and the viewer fit without scrolling`, async (t) => {
    const tab = await reviewBlunder(t, { address: `?lang=${language}`, viewport: PHONE });
    // A beginner's review opens on its advice.
    await tab.find(".advice");
    await tab.choose("more");
    const [reasons, [advice], [pick]] = [
      words(/^(reason|gap)\./),
      words(/^review\.(un)?held/, "T"),
      words(/^review\.worst/),
    ];
    const outcome = [/^line\.points/, /^line\.holes/, /^line\.height/].map((keys) => words(keys, "10")[0]).join(" · ");
    const withReasons = (count) => write(tab, { ".reasons": [...reasons.slice(0, count), advice] });
    await assertFits(tab, {
      "a good move": () => tab.choose("previous"),
      "a blunder": () => tab.choose("next"),
      "one reason": withReasons(1),
      "two reasons": withReasons(2),
      "long outcomes": write(tab, { "[value=played] small": outcome, "[value=better] small": outcome }),
      "two pieces of advice": () =>
        tab.evaluate(() => document.querySelector(".advice > :last-child").removeAttribute("hidden")),
      "long advice": write(tab, {
        ".advice button span": words(/^advice\.(holes|surface|well|height|digging)/)[0],
        ".advice > :last-child span": words(/^advice\.(holes|surface|well|height|digging)/)[1],
      }),
      "a long game": write(tab, {
        ".verdict": words(/^review\.move/, "1000")[0].replace(/1000$/, words(/^(grade|gentle)\./)[0]),
        ".summary span": words(/^review\.partial/, "1000")[0],
        "[data-do=go-on]": words(/^review\.goOn/)[0],
        "[data-do=retry]": words(/^review\.retry/)[0],
        ...Object.fromEntries([1, 2, 3].map((place) => [`.worst :nth-child(${place})`, pick])),
      }),
    });

    await tab.choose("retry");
    const keys = Array(3).fill(`[Space] ${words(/^finesse\.toWall/, "Right")[0]}`);
    await assertFits(tab, {
      "a task": write(tab, { ".task": words(/\.task$/, "Marathon")[0], "#trainer .status": "" }),
      keys: write(tab, { "#trainer .status": words(/^finesse\.fault/, keys.join(" · "))[0] }),
      "an answer": write(tab, { "#trainer .status": words(/^puzzles\.(shown|comesBack)/).join(" ") }),
    });

    await tab.start(BLUNDER.config);
    await tab.press(`${BLUNDER.played} Escape`);
    await tab.choose("finish");
    await tab.choose("watch");
    await assertFits(tab, { "an hour on": write(tab, { "#viewer output": "1:00:00 / 1:00:00" }) });
  });

  test(`in ${language}, Practice fits without scrolling, beside the on-screen buttons`, async (t) => {
    const tab = await open(t, `?lang=${language}#f=${TWO_PAGES}`, { viewport: PHONE });
    const comment = "A comment that goes on. ".repeat(100);
    await assertFits(tab, {
      painting: () => tab.choose("paint"),
      playing: () => tab.choose("paint"),
      "an answer": write(tab, { "#practice .status": words(/^(perfect\.(found|none)|practice\.over)/)[0] }),
      "a comment": write(tab, {
        "#practice .status": "",
        ".panel-part .comment": comment,
      }),
    });
  });
}

test("the largest buttons leave the board its room beside a panel", async (t) => {
  const stored = { "fangkuai.settings": JSON.stringify({ version: 1, buttonSize: 150 }) };
  const tab = await play(t, "mode=practice", { viewport: { ...PHONE, width: 844, height: 390 }, stored });
  const { faults, board } = await tab.evaluate(measure);
  assert.deepEqual(faults, []);
  assert.ok(board[2] >= NARROWEST_BOARD.played, `the board is ${board[2]} px wide`);
});

const SMALL = { ...PHONE, width: 320, height: 480 };

test("on a small phone, Practice's fields are one press away, and Escape leads back", async (t) => {
  const tab = await play(t, "mode=practice", { viewport: SMALL });
  assert.equal(await tab.shows("[name=queue]"), false);
  await tab.choose("more");
  await tab.fill("[name=queue]", "iot");
  assert.equal((await tab.state()).piece.kind, "I");
  await tab.press("Escape");
  assert.deepEqual(
    [await tab.shows("[name=queue]"), await tab.shows(".pad"), await tab.isPaused()],
    [false, true, false],
  );
});

test("on a small phone, the review's summary leads to a bad move and its reasons", async (t) => {
  const tab = await reviewBlunder(t, { viewport: SMALL, stored: EXPERT });
  await tab.choose("previous");
  await tab.choose("more");
  assert.match(await tab.text(".accuracy"), /%/);
  const signs = await tab.evaluate(() =>
    [...document.querySelectorAll(".grades dd")].map((count) => getComputedStyle(count, "::before").content),
  );
  assert.equal(new Set(signs).size, 5, "each grade has a sign of its own");
  await tab.choose("pick");
  assert.match(await tab.text(".reasons"), /missed a perfect clear/);
});
