// Waiting for people in a real browser: hidden tabs, sleeping screens, input methods and outages.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loseMatch, seePlay, seeRoom, slowLink, startServer, visit } from "./support/club.mjs";
import { until } from "./support/wait.mjs";

/** Runs in the page. `setHidden(true)` then acts as a change of tab does, which also stops animation frames. */
function allowHiding() {
  let isHidden = false;
  const [request, held] = [requestAnimationFrame, []];
  Object.defineProperty(document, "hidden", { get: () => isHidden });
  globalThis.requestAnimationFrame = (draw) => (isHidden ? held.push(draw) : request(draw));
  globalThis.setHidden = (hidden) => {
    isHidden = hidden;
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  };
  globalThis.locks = new Set();
  navigator.wakeLock.request = async () => {
    const lock = { release: () => locks.delete(lock) };
    locks.add(lock);
    return lock;
  };
}

const seeLocks = (tab, count) => until(async () => (await tab.evaluate(() => locks.size)) === count);

async function queue(t, server) {
  const tab = await visit(t, server, "", { prepare: allowHiding });
  await tab.choose("open", "people");
  await tab.choose("seek");
  return tab;
}

test("the queue keeps the screen awake, and calls a hidden tab by its title before it seats it", async (t) => {
  const server = await startServer(t);
  const away = await queue(t, server);
  await seeLocks(away, 1);
  await away.evaluate(() => setHidden(true));
  const other = await queue(t, server);
  await until(async () => /An opponent is waiting/.test(await away.page.title()));
  await seeRoom(other, ({ phase }) => phase === "waiting");
  assert.equal(await away.screen(), "people");

  await away.evaluate(() => setHidden(false));
  await seePlay(away);
  assert.equal(await away.page.title(), "Fangkuai 方块");
  await seeLocks(away, 1);
  await away.choose("back");
  await away.choose("resign");
  await away.find("#people");
  await seeLocks(away, 0);
});

test("a restart leaves a quick match's result in view, and begins a rematch only once both have asked", async (t) => {
  const server = await startServer(t);
  const [winner, loser] = [await queue(t, server), await queue(t, server)];
  await loseMatch(loser);
  const rating = await winner.sees(".ending .rating", /\(\+\d+\)/);
  await server.restart();
  for (const tab of [winner, loser])
    await seeRoom(tab, ({ phase, seats }) => phase === "waiting" && seats.length === 2);
  assert.deepEqual([await winner.text(".ending .rating"), await winner.shows("[data-do=another]")], [rating, true]);
  await winner.choose("ready");
  await loser.sees(".waiting", /is ready\. Are you\?/);
  await loser.choose("ready");
  await seePlay(winner);
});

test("a hidden tab comes back from an outage by itself, with one new socket", async (t) => {
  const link = await slowLink(t, await startServer(t), 0);
  const tab = await visit(t, link, "?room=abcd", { prepare: allowHiding });
  await seeRoom(tab, ({ seats }) => seats[0]?.connected);
  await tab.evaluate(() => {
    globalThis.opened = 0;
    globalThis.WebSocket = new Proxy(WebSocket, { construct: (Real, [address]) => ++opened && new Real(address) });
    setHidden(true);
  });
  link.cut();
  await until(() => link.refusals() >= 8);
  link.mend();
  // Only the page is read, since a message to the game would wake it.
  await until(async () => (await tab.evaluate(() => opened)) > 0 && !(await tab.shows("#room .trouble")));
  assert.equal(await tab.evaluate(() => opened), 1);
});

test("the Enter that confirms an input method's composition joins no room", async (t) => {
  const tab = await visit(t, await startServer(t));
  await tab.choose("open", "people");
  const field = await tab.find("#people [name=code]");
  await field.type("#abcd");
  for (const [isComposing, screen] of [
    [true, "people"],
    [false, "room"],
  ]) {
    const key = { code: "Enter", key: "Enter", isComposing, bubbles: true };
    await field.evaluate((element, init) => element.dispatchEvent(new KeyboardEvent("keydown", init)), key);
    assert.equal(await tab.screen(), screen);
  }
});

test("a room's link carries the address that the server gives for other devices", async (t) => {
  const prepare = () => {
    const { fetch } = globalThis;
    globalThis.fetch = async (address, ...rest) =>
      String(address).endsWith("api/lan") ? new Response("http://192.0.2.7:8080/") : fetch(address, ...rest);
  };
  const tab = await visit(t, await startServer(t), "?room=abcd", { prepare });
  await tab.sees("#room input[readonly]", /^http:\/\/192\.0\.2\.7:8080\/\?room=abcd$/);
});
