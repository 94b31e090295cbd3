import assert from "node:assert/strict";
import { test } from "node:test";
import { newTab, open, PHONE } from "./support/browser.mjs";
import {
  joinAsBot,
  loseMatch,
  roomOf,
  seePlay,
  seeRoom,
  setRule,
  slowLink,
  startServer,
  visit,
} from "./support/club.mjs";
import { read } from "./support/files.mjs";
import { serve } from "./support/server.mjs";
import { until } from "./support/wait.mjs";

const EAGER = "?room=Test-1&autostart=1";
const HOSTILE = '<img src=x onerror="throw 1">';

const endsOf = async (tab) => (await seeRoom(tab, ({ phase }) => phase === "ended")).seats;

/** Runs in the page. */
function noteSockets() {
  globalThis.sockets = [];
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(Real, [address]) {
      sockets.push(address);
      return new Real(address);
    },
  });
}

test("Chromium and Firefox play through a slow link that is cut, reload, are watched, take a rematch and review", async (t) => {
  const server = await startServer(t);
  const link = await slowLink(t, server, 120);
  const host = await visit(t, server);
  await host.choose("open", "people");
  await host.fill("#people [name=name]", HOSTILE);
  await host.choose("make-room");
  const invitation = await host.copy("invite");
  assert.equal(await host.evaluate(() => location.href), invitation);

  const guest = await visit(t, link, new URL(invitation).search, { browser: "firefox" });
  const watcher = await visit(t, server, "", { viewport: PHONE });
  await guest.sees(".members li", /<img src=x.*host/s);
  await host.sees(".members li + li .connection", /^\d{3,} ms/);
  await setRule(host, "wins", "1");
  await guest.sees(".rules p", /First to 1$/);
  for (const tab of [host, guest]) await tab.choose("ready");

  await seePlay(guest);
  link.cut();
  await guest.press("left*4 hardDrop right*4 hardDrop");
  assert.ok((await guest.state()).pieces >= 2);
  await guest.sees("#round .trouble", /Reconnecting/);
  await host.sees(".others .connection", /away/);
  await until(() => link.refusals() > 0);
  link.mend();
  await seeRoom(host, ({ seats }) => seats[1].connected);
  await until(
    () => guest.shows("#round .trouble"),
    (isShown) => !isShown,
  );
  await guest.press("hardDrop");
  const { seats } = await seeRoom(host, (room) => room.seats[1].state.pieces > 0);

  await guest.page.reload();
  await guest.ready();
  await seeRoom(guest, (room) => room.seat === 1 && room.seats[1].state?.pieces >= seats[1].state.pieces);
  await watcher.visit(invitation);
  await seeRoom(watcher, (room) => room.seat === null && room.phase === "playing");

  await loseMatch(guest);
  const ends = await endsOf(host);
  assert.deepEqual(
    ends.map(({ wins }) => wins),
    [1, 0],
  );
  for (const tab of [guest, watcher]) assert.deepEqual(await endsOf(tab), ends);
  await host.sees(".ending h2", /^You won$/);
  await guest.sees(".ending h2", /^<img.* won$/);

  const stored = await host.copy();
  assert.match(stored, /\?match=\w{14}$/);
  for (const address of [stored, stored.replace("?", "#")]) {
    await watcher.visit(address);
    await watcher.sees("#report h1", /<img/);
  }

  for (const tab of [host, guest]) await tab.click("[data-do=ready].primary");
  await loseMatch(host);
  await guest.sees(".ending h2", /^You won$/);
  await host.choose("review");
  await host.sees("#review", /%\s+accuracy/);
  await host.goToMenu();
  await until(() => host.evaluate(() => location.search === ""));
  await guest.sees(".members .connection", /left/);
  await host.choose("open", "records");
  assert.deepEqual(await host.texts("#history li b"), ["Round lost", "Round won"]);
});

test("a program joins by the room's link, is shown as a bot, and wins by garbage that both sides agree on", async (t) => {
  const server = await startServer(t);
  const tab = await visit(t, server, "?room=bots");
  await setRule(tab, "game-type", "1");
  await seeRoom(tab, ({ seats }) => seats.length === 1);
  const joined = joinAsBot(t, `${server.url}?room=BOTS`, "Guest", "--pace", "100", "--matches", "1");
  await tab.sees(".members li + li", /\(bot\).*Ready/s);
  await tab.choose("ready");
  await seePlay(tab);
  await until(async () => {
    const { state, room } = await tab.report();
    if (state.incoming > 0 && room.phase === "playing") await tab.press("hardDrop");
    return room.phase === "ended";
  });

  const { won, link } = JSON.parse((await joined).stdout);
  const [own] = await endsOf(tab);
  assert.ok(won && own.state.rows.some((row) => row.includes("X")));
  await tab.visit(link);
  await tab.choose("watch");
  await tab.select("[name=round]", "1");
  await tab.evaluate(() => {
    const bar = document.querySelector("#viewer [type=range]");
    bar.value = bar.max;
    bar.dispatchEvent(new Event("input", { bubbles: true }));
  });
  assert.deepEqual((await tab.state()).rows, own.state.rows);
});

test("the queue pairs two players, one of them at a game meanwhile; they are rated, and one is forgotten", async (t) => {
  const server = await startServer(t);
  const [first, second] = [await visit(t, server), await visit(t, server, "", { viewport: PHONE })];
  for (const tab of [first, second]) await tab.choose("open", "people");
  await first.fill("#people [name=name]", "Ann");
  await first.choose("seek");
  await first.choose("meanwhile", "zen");
  await first.find("#board");
  await second.choose("seek");

  await seePlay(second);
  await seePlay(first);
  for (const tab of [first, second]) await tab.press("hardDrop");
  await seeRoom(second, ({ seats }) => seats.every(({ state }) => state.pieces > 0));
  await seeRoom(first, ({ seats }) => seats.every(({ state }) => state.pieces > 0));
  await second.press("Escape");
  await second.choose("resign");
  await second.sees(".rating-change", /1258 \(−242\)/);
  await first.sees(".ending .rating", /1742 \(\+242\)/);
  await first.choose("another");
  await first.sees(".ladder [data-own]", /1\. Ann.*1742\?/s);
  await first.choose("ask-to-forget");
  await first.choose("forget");
  await first.sees(".ladder", /^1\. (?!Ann)[^.]*1258\?\s*$/);
});

test("two frames of one page are two players, who begin at once", async (t) => {
  const server = await startServer(t);
  const html = `<script>rooms = new Map(); onmessage = ({ source, data }) => rooms.set(source, data.room)</script>
    ${`<iframe src="${server.url}${EAGER}" width="400" height="500"></iframe>`.repeat(2)}`;
  const host = await newTab(t, { site: server, realTime: true, realChance: true });
  await host.page.goto((await serve(t, { files: { "index.html": html } })).url);
  const ask = () => {
    for (const frame of [frames[0], frames[1]]) frame.postMessage({ type: "fangkuai:get-state" }, "*");
    return [...rooms.values()].filter((room) => room?.phase === "playing").map(({ seat }) => seat);
  };
  const seats = await until(
    () => host.evaluate(ask),
    (found) => found.length === 2,
  );
  assert.deepEqual(seats.sort(), [0, 1]);
});

test("solo play opens no socket, a static site says what is needed, and no address names a server", async (t) => {
  const server = await startServer(t);
  const solo = await visit(t, server, "?autostart=1", { prepare: noteSockets });
  await solo.press("hardDrop");
  const tab = await open(t, `${EAGER}&server=${server.url}`, { prepare: noteSockets });
  await tab.sees("#people .serverless", /no server.*scripts\/serve --lan/s);
  for (const each of [solo, tab]) assert.deepEqual(await each.evaluate(() => sockets), []);
  assert.deepEqual(
    tab.site.requests.filter((path) => path.includes("api")),
    [],
  );
});

test("a static site that names a server plays there, if that server names its origin", async (t) => {
  const [welcome, foreign] = [await serve(t, { missing: /^sw\.js/ }), await serve(t, { missing: /^sw\.js/ })];
  const server = await startServer(t, "--origin", welcome.url);
  const page = read("dist/index.html").replace("</head>", `<meta name="server" content="${server.url}"></head>`);
  for (const site of [welcome, foreign]) site.files = { "index.html": page };
  await (await visit(t, foreign, EAGER)).sees("#room .status", /cannot be reached/);
  const tab = await visit(t, welcome, EAGER);
  await tab.choose("add-bot");
  await seePlay(tab);
  assert.equal((await roomOf(tab)).seats[1].name, "Bot 3");
});
