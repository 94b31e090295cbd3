import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { PHONE } from "./support/browser.mjs";
import {
  confirm,
  joinAsBot,
  loseMatch,
  roomOf,
  seePlay,
  setRule,
  startServer,
  unfold,
  visit,
} from "./support/club.mjs";
import { COMMAND } from "./support/files.mjs";
import { DEFAULT_KEYS, expand } from "./support/moves.mjs";
import { tidyMove } from "./support/player.mjs";
import { until } from "./support/wait.mjs";

const HOSTILE = '=<img src=x onerror="throw 1">';

const resultsOf = async (link) => (await fetch(link.replace("?event=", "api/events/"))).json();

/** Drops pieces down the middle in each of the tab's matches, until the event is over. */
function loseEvent(tab) {
  return until(async () => {
    if (await tab.shows("[data-parts~=controls] #board")) await tab.press("hardDrop");
    return tab.shows("#event .podium li");
  });
}

test("two people and two bots play as teams, and are given handicaps, before a big screen", async (t) => {
  const server = await startServer(t);
  const host = await visit(t, server, "?room=teams");
  await host.choose("preset", "1");
  await setRule(host, "wins", "1");
  const phone = await visit(t, server, "?room=teams", { viewport: PHONE });
  await phone.find(".members li + li .team");
  const wall = await visit(t, server, await (await host.find(".invitation a")).evaluate(({ href }) => href));
  await host.sees(".members", /Big screen/);
  for (const seats of [3, 4]) {
    await host.choose("add-bot");
    await wall.find(`.members li:nth-child(${seats})`);
  }
  assert.deepEqual(await wall.texts(".members .team"), ["Red team", "Blue team", "Red team", "Blue team"]);
  assert.deepEqual(await wall.texts("#room :is(button:enabled, input, select, a)"), []);
  await phone.click(".team:enabled");
  await host.sees(".members li + li .team", /Red/);
  await host.click(".members li:nth-child(3) .team");
  for (const tab of [host, phone]) await tab.choose("ready");

  await seePlay(phone);
  await phone.choose("choose", "3");
  await phone.sees(".others [data-target] em", /Target/);
  await phone.sees("[data-do=aim]", /Chosen/);
  await host.press("Digit2");
  await host.sees("[data-do=aim]", /Strongest/);
  await host.dropUntilLost();
  for (const tab of [host, wall])
    await until(async () => (await tab.text("#game h1")) !== (await roomOf(tab)).seats[0].name);
  await loseMatch(phone);
  for (const tab of [host, phone, wall]) await tab.sees(".ending h2", /^Blue team won$/);
  assert.deepEqual(await phone.texts("#room .places li > span"), ["1", "1", "2", "2"]);
  await host.choose("suggest");
  // So short a round may have had no attack at all.
  await until(
    async () => /handicap \d/.test(await phone.text(".members")) || /no change/.test(await host.text(".notice")),
  );
  await host.select(".handicaps select", "35");
  for (const tab of [phone, wall]) await tab.sees(".members li", /handicap 35%/);
});

test("a phone, a desk and two programs play a knockout through a restart, and a big screen follows it", async (t) => {
  const server = await startServer(t);
  const organiser = await visit(t, server);
  await organiser.choose("open", "people");
  await organiser.choose("open", "organise");
  await organiser.choose("single");
  await unfold(organiser, "#organise summary");
  await organiser.select("#organise [name=wins]", "1");
  await organiser.fill("[name=event-title]", HOSTILE);
  const link = await organiser.copy("invite");
  assert.equal(await organiser.evaluate(() => location.href), link);
  const wall = await visit(t, server, `${link}&view=screen`);
  const phone = await visit(t, server, link, { viewport: PHONE });
  await organiser.fill("#event [name=name]", "Ann");
  await wall.sees("#event .places li", /Ann/);
  await phone.fill("#event [name=name]", HOSTILE);
  await phone.choose("meanwhile");
  await wall.sees("#event .places li + li", /<img/);
  const bots = ["One", "Two"].map((name) => joinAsBot(t, link, name, "--pace", name === "One" ? "100" : "2000"));
  await wall.sees("#event .table-part h2", /4 players/);
  await confirm(organiser, "start");

  await seePlay(phone);
  await server.restart();
  await phone.sees(".notice", /does not count/);
  await organiser.page.reload();
  await wall.find("#game .others canvas");
  await Promise.all([organiser, phone].map(loseEvent));
  await wall.sees("#event .podium [value='1']", /One \(bot\)/);

  const { phase, standings, matches } = await resultsOf(link);
  assert.deepEqual([phase, standings.map(({ place }) => place), matches.length], ["ended", [1, 2, 3, 3], 3]);
  const printed = (await Promise.all(bots)).flatMap(({ stdout }) => stdout.trim().split("\n").map(JSON.parse));
  assert.deepEqual(new Set(printed.map((own) => own.link)), new Set(matches.map((own) => own.link)));
  await phone.sees(".own-status", /3rd of 4/);
  await phone.click(".bracket > div:last-child .fixture");
  await phone.sees("#report h1", /One \(bot\)/);
  await phone.choose("back");
  await phone.sees("#event h1", /<img/);
});

test("the command makes an arena, whose organiser's link sets a result and ends it", async (t) => {
  const server = await startServer(t);
  const flags = ["event", server.url, "--kind", "arena", "--minutes", "5", "--starts-in", "0", "--json"];
  const { code, link, organiserLink } = JSON.parse((await promisify(execFile)(COMMAND, flags)).stdout);
  assert.equal(link, `${server.url}?event=${code}`);
  const bots = ["One", "Two"].map((name) => joinAsBot(t, link, name, "--pace", "2000"));
  const tab = await visit(t, server, organiserLink);
  await tab.click(".ruling summary");
  await tab.choose("second-wins");
  await tab.sees("#event .places li b", /^2$/);
  assert.equal(await tab.evaluate(() => location.href), link, "the secret has left the address");
  await tab.page.reload();
  await unfold(tab, "#event .stack > details > summary");
  await confirm(tab, "end");
  await Promise.all(bots);
  assert.deepEqual(
    (await resultsOf(link)).standings.map(({ points }) => points),
    [2, 0],
  );
});

test("a member's game is checked, stands in the club's table, and is watched and raced by another", async (t) => {
  const server = await startServer(t);
  const member = await visit(t, server, "", { viewport: PHONE });
  await member.choose("open", "people");
  await member.choose("open", "organise");
  await member.fill("[name=club-title]", "Tuesday");
  await member.fill("#club [name=name]", "Ann");
  await member.find("#club [data-do=leave]");
  const link = await member.copy("invite");
  await member.choose("table", "2");
  await member.choose("play");
  await until(async () => (await member.state()).time > 0);
  // The server refuses keys that come as fast as a test can press them.
  for (let state = await member.state(), key = 0; state.phase === "playing"; state = await member.state()) {
    for (const word of expand(state.lines > 0 ? "hardDrop" : tidyMove(state))) {
      await member.page.keyboard.press(DEFAULT_KEYS[word], { delay: 30 + ((++key * key) % 47) });
    }
  }
  await member.sees("#result [role=status]", /^Tuesday: 1st of 1 today/);
  const score = await member.text("#result .headline");

  const other = await visit(t, server, link);
  await other.choose("table", "2");
  await other.sees("#club .places li", new RegExp(`Ann\\s+${score}`));
  await other.choose("watch");
  await other.find("#viewer");
  await other.choose("back");
  await other.choose("race");
  await other.find("#rival canvas");
});
