import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.mjs";
import { playToTheEnd } from "./support/player.mjs";

/** Runs in the page. A Monday, whose challenge is a Sprint of 20 lines. */
function setDate() {
  Date.now = () => Date.UTC(2027, 0, 18, 23, 30);
}

test("the day's challenge is the same in every time zone, and is played, shared and shown as a streak", async (t) => {
  const tab = await open(t, "", { prepare: setDate });
  await tab.page.emulateTimezone("Pacific/Auckland");
  await tab.choose("open", "daily");
  assert.deepEqual(await tab.texts(".challenge :is(time, h2)"), ["2027-01-18", "Sprint · 20 lines"]);
  await tab.choose("play");
  await tab.skipCountdown();
  const { seed } = await tab.state();
  await playToTheEnd(tab);
  assert.equal(await tab.text(".stakes"), "1-day streak");
  const time = await tab.text(".headline");
  const lines = (await tab.copy("share")).split("\n");
  assert.deepEqual(lines.slice(0, 2), ["Fangkuai 方块 Daily, 2027-01-18", `Sprint · 20 lines · ${time} · Gold`]);
  assert.match(lines[2], /^[⬜🟨🟧🟥]+$/u);
  await tab.visit();
  assert.equal(await tab.text("[value=daily][data-done] small"), "1-day streak");

  const friend = await open(t, lines.at(-1), { site: tab.site, prepare: setDate });
  await friend.page.emulateTimezone("America/Los_Angeles");
  await friend.choose("play");
  assert.equal((await friend.state()).seed, seed);
});
