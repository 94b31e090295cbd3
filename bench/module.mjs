// The wasm build against real time: simulating, loading and seeking.
import { Game } from "../pkg/fangkuai.js";
import { keepMemories, launch } from "./support/browser.mjs";
import { fastKeys, longReplay, newZen, wasm } from "./support/games.mjs";

const HOUR = 3_600_000;
const FRAME_MS = 1000 / 60;

/** @param {() => void} work */
function bestOfFive(work) {
  return Math.min(
    ...Array.from({ length: 5 }, () => {
      const start = performance.now();
      work();
      return performance.now() - start;
    }),
  );
}

function measureSimulation() {
  const keys = [...fastKeys(HOUR)];
  const replay = longReplay(1);
  const live = bestOfFive(() => {
    const game = newZen();
    let frame = 0;
    for (const [action, pressed, ms] of keys) {
      for (; frame < ms; frame += FRAME_MS) game.tick(frame);
      game.key(action, pressed, ms);
    }
    game.free();
  });
  const replayed = bestOfFive(() => Game.fromReplay(replay).free());
  const idle = newZen();
  const bytes = wasm.memory.buffer.byteLength;
  for (let ms = 0; ms < 24 * HOUR; ms += 50) idle.tick(ms);
  console.log(`An hour at three pieces a second, ${keys.length} key events. The limit is 10,000 × real time.`);
  console.log(`  through key, and tick 60 times a second: ${Math.round(HOUR / live)} × real time`);
  console.log(`  from its replay: ${Math.round(HOUR / replayed)} × real time`);
  console.log(`  memory grew by ${wasm.memory.buffer.byteLength - bytes} bytes over a day of ticks`);
}

/** Runs in the page: opens a replay as a paste does, then drags the scrub bar to 200 places, one a frame. @param {string} replay */
async function openAndSeek(replay) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", replay);
  const start = performance.now();
  dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  const loading = performance.now() - start;
  const bar = /** @type {HTMLInputElement} */ (document.querySelector("#viewer [name=time]"));
  const seeks = [];
  for (let index = 0; index < 200; index++) {
    await new Promise(requestAnimationFrame);
    bar.valueAsNumber = ((index * 0.618) % 1) * Number(bar.max);
    const before = performance.now();
    bar.dispatchEvent(new Event("input", { bubbles: true }));
    seeks.push(performance.now() - before);
  }
  return { loading, seeks: seeks.sort((a, b) => a - b), shown: Number(bar.max) };
}

async function measureViewer() {
  const site = await launch();
  const rows = [];
  for (const hours of [1, 2, 5, 10]) {
    const [page, replay] = [await site.newPage(), longReplay(hours)];
    await page.evaluateOnNewDocument(keepMemories);
    await page.goto(`${site.url}#r=${longReplay(0.01)}`);
    await page.waitForSelector("#viewer:not([hidden])");
    const { loading, seeks, shown } = await page.evaluate(openAndSeek, replay);
    if (shown < hours * HOUR - 1000) throw new Error("the viewer did not open the replay");
    const bytes = Number(await page.evaluate("memories.at(-1).buffer.byteLength"));
    rows.push({
      hours,
      characters: replay.length,
      "loading, ms an hour": Math.round(loading / hours),
      "memory, MB an hour": Number((bytes / 1e6 / hours).toFixed(1)),
      "median seek, frames": Number((seeks[100] / FRAME_MS).toFixed(2)),
      "slowest seek, frames": Number((seeks[199] / FRAME_MS).toFixed(2)),
    });
    await page.close();
  }
  await site.close();
  console.table(rows);
}

measureSimulation();
await measureViewer();
