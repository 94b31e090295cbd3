// Words that must be readable, and controls that must not be covered or cut off.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ttrm } from "../bench/support/tetrio.mjs";
import { open, openSettings, PHONE, play } from "./support/browser.mjs";
import { drop, rounds } from "./support/matches.mjs";
import { isWithinReach } from "./support/tab.mjs";

test("words over Pivot's black board are light in the light theme too", async (t) => {
  const tab = await play(t, "mode=pivot&theme=light");
  const colors = await tab.evaluate(() =>
    ["#prompt", "#callout"].map((query) => getComputedStyle(document.querySelector(query)).color),
  );
  assert.deepEqual(colors, Array(2).fill("rgb(255, 255, 255)"));
});

test("on a phone, a notice with an offer leaves Back within reach", async (t) => {
  const tab = await openSettings(t, { viewport: PHONE, stored: { "fangkuai.settings": '{"version":1,"volume":10}' } });
  await tab.choose("reset");
  await tab.find(".notice [data-do=accept]");
  await tab.evaluate(() => scrollTo(0, 0));
  assert.ok(await (await tab.find("#settings header [data-do=back]")).evaluate(isWithinReach));
});

test("on a laptop, the choosers of a match's round and side show their words whole", async (t) => {
  const tab = await open(t, "", { viewport: { width: 1280, height: 800 } });
  await drop(tab, ttrm(rounds(["a_players_name", "the_other_player"])));
  await tab.choose("watch");
  await tab.find("#viewer [name=round]");
  const shortfalls = await tab.evaluate(() =>
    [...document.querySelectorAll("#viewer .place select")].map((list) => {
      const given = list.offsetWidth;
      list.style.flex = "none";
      return Math.max(0, list.offsetWidth - given);
    }),
  );
  assert.deepEqual(shortfalls, [0, 0]);
});
