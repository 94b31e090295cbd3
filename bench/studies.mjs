// What a step, a move and a typed letter cost in a study of 1,000 moves, beside one of 10, and how long the finder takes in the page.
import { launch } from "./support/browser.mjs";

const SIZES = [10, 1000];
const ROUNDS = 60;
/** The Perfect Clear Opener, with its I still to come. */
const OPENER = "#f=v115@vhF2OJzkBifB0sB9tBXjB&move=6";

/**
 * Runs in the page: builds a study of O pieces that clear as they go, and returns the times of three kinds of press, layout included.
 * @type {(moves: number, rounds: number) => Record<string, number[]>}
 */
function timePresses(moves, rounds) {
  /** @param {() => void} act */
  const time = (act) => {
    const start = performance.now();
    act();
    document.body.getBoundingClientRect();
    return performance.now() - start;
  };
  /** @param {string} code */
  const press = (code) => {
    for (const type of ["keydown", "keyup"])
      document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
  };
  const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("[name=comment]"));
  const type = () => {
    field.value += "a";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @param {number} index */
  const play = (index) => {
    const columns = 2 * (index % 5) - 4;
    for (let step = 0; step < Math.abs(columns); step++) press(columns < 0 ? "ArrowLeft" : "ArrowRight");
    return time(() => press("Space"));
  };
  /** @type {HTMLElement} */ (document.querySelector("[data-do=study-sheet]")).click();
  type();
  const played = Array.from({ length: moves }, (_, index) => play(index)).slice(-rounds);
  const typed = Array.from({ length: rounds }, () => time(type));
  const stepped = Array.from({ length: rounds }, (_, index) =>
    time(() => press(index % 10 < 5 ? "BracketLeft" : "BracketRight")),
  );
  return { step: stepped, move: played, letter: typed };
}

/** @param {number[]} times */
function describe(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return `${sorted[times.length >> 1].toFixed(1)} (at most ${sorted.at(-1)?.toFixed(1)})`;
}

const site = await launch();
for (const moves of SIZES) {
  const page = await site.newPage();
  await page.goto(`${site.url}?mode=practice&autostart=1&queue=${"O".repeat(moves + 6)}`);
  await page.waitForSelector("#practice:not([hidden])");
  const times = Object.entries(await page.evaluate(timePresses, moves, ROUNDS));
  const pages = await page.$eval(".pages output", (output) => output.textContent);
  console.log(`${pages}: ${times.map(([name, list]) => `a ${name} ${describe(list)}`).join(", ")} ms`);
  await page.close();
}

const page = await site.newPage();
await page.goto(site.url + OPENER);
await page.locator("[data-do=finder-sheet]").click();
await page.locator("[name=pattern]").fill("I,*p4");
for (const name of ["with the worker's download and start", "again"]) {
  const start = performance.now();
  await page.keyboard.press("Enter");
  await page.waitForSelector(".solutions canvas[style]");
  console.log(`The Perfect Clear Opener's solutions, ${name}: ${Math.round(performance.now() - start)} ms`);
}
await site.close();
