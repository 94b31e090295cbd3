import assert from "node:assert/strict";
import { test } from "node:test";
import { enterFrame, newTab, open, PHONE, play } from "./support/browser.mjs";
import { column } from "./support/moves.mjs";
import { serve } from "./support/server.mjs";
import { isWithinReach } from "./support/tab.mjs";
import { until } from "./support/wait.mjs";

const CONTINUE = "#continue [data-do=continue]";
const storedKeys = (tab) => tab.evaluate(() => Object.keys(localStorage));

async function goOn(tab) {
  await tab.click(CONTINUE);
  await tab.find("#board");
  await tab.skipCountdown();
}

for (const [press, viewport, device] of [
  ["click", { width: PHONE.width, height: PHONE.height }, (page) => (x, y) => page.mouse.click(x, y)],
  ["tap", PHONE, (page) => (x, y) => page.touchscreen.tap(x, y)],
]) {
  test(`a double ${press} on Leave starts nothing`, async (t) => {
    const tab = await play(t, "mode=marathon", { viewport });
    await tab.press("hardDrop Escape");
    const leave = await tab.find("#pause [data-do=back]");
    await until(() => leave.evaluate(isWithinReach));
    const box = await leave.boundingBox();
    // The middle may be over the gap between two cards.
    const [x, y] = [box.x + box.width / 4, box.y + box.height / 2];
    // The shield goes by an animation's clock, which is stopped so that a slow machine's second press is in time.
    const devTools = await tab.page.createCDPSession();
    await devTools.send("Animation.setPlaybackRate", { playbackRate: 0 });
    const pressAt = device(tab.page);
    await pressAt(x, y);
    await tab.find("#menu");
    await pressAt(x, y);
    await tab.report();
    assert.equal(await tab.screen(), "menu");

    await devTools.send("Animation.setPlaybackRate", { playbackRate: 1 });
    await until(() => tab.evaluate((...spot) => !!document.elementFromPoint(...spot).closest("button"), x, y));
    await pressAt(x, y);
    await until(
      () => tab.screen(),
      (screen) => screen !== "menu",
    );
  });
}

test("a key that is bound in one tab plays in another that was open before", async (t) => {
  const other = await open(t);
  const tab = await open(t, "", { beside: other });
  await tab.choose("open", "settings");
  await tab.click("[data-control=left] [data-do=bind]");
  await tab.press("KeyJ");
  await other.page.bringToFront();
  await until(async () => JSON.stringify(await other.stored("settings")).includes("KeyJ"));
  await other.start({ mode: "zen", queue: "O" });
  await other.press("KeyJ");
  assert.equal(column(await other.state()), 3);
});

test("shapes that are added in one tab reach another, and outlast its edits", async (t) => {
  const pieces = async (tab) => (await tab.texts("#set button")).length;
  const other = await open(t);
  await other.choose("open", "shapes");
  await other.choose("add");
  const count = await pieces(other);

  const tab = await open(t, "", { beside: other });
  await tab.choose("open", "shapes");
  await tab.choose("add");
  await other.page.bringToFront();
  await until(async () => (await pieces(other)) === count + 1);
  await other.choose("flip", 7);
  await other.visit();
  await other.choose("open", "shapes");
  assert.equal(await pieces(other), count + 1);
});

test("a game that went on in a second tab is not undone by the first", async (t) => {
  const first = await play(t, "mode=marathon");
  await first.press("hardDrop Escape");
  const second = await open(t, "", { beside: first });
  await goOn(second);
  await second.press("hardDrop*3 Escape");
  await second.choose("back");

  await first.page.bringToFront();
  await first.click("#pause [data-do=pause]");
  await first.skipCountdown();
  await first.press("Escape");
  await first.choose("back");
  await first.visit();
  await goOn(first);
  assert.equal((await first.state()).pieces, 4);
});

test("a tab that is killed with no warning keeps its game", async (t) => {
  const killed = await play(t, "mode=marathon");
  await killed.press("hardDrop*3");
  await killed.elapse(2500);
  const devTools = await killed.page.createCDPSession();
  const crash = new Promise((resolve) => killed.page.once("error", resolve));
  // It is never answered.
  devTools.send("Page.crash").catch(() => {});
  await crash;

  const tab = await open(t, "", { beside: killed });
  await goOn(tab);
  assert.equal((await tab.state()).pieces, 3);
});

/** A page of another site, not only of another origin, that sets a game up to wait as the README's does. */
async function openHost(t) {
  const site = await serve(t, { missing: /^sw\.js/ });
  const html = `<!doctype html>
    <iframe src="${site.url}" width="360" height="560"></iframe>
    <script>
      addEventListener("message", ({ source, data }) => {
        const start = { type: "fangkuai:start", config: { mode: "marathon" }, wait: true };
        if (data.type === "fangkuai:ready") source.postMessage(start, "*");
      });
    </script>`;
  const { url } = await serve(t, { files: { "index.html": html } });
  const host = await newTab(t, { site });
  const address = url.replace("127.0.0.1", "localhost");
  // The host page and its icon are not the game's requests.
  const isHosts = (fault) => fault.startsWith(new URL(address).origin);
  host.page.on("request", () => isHosts(host.faults.at(-1) ?? "") && host.faults.pop());
  await host.page.goto(address);
  return host;
}

async function waitingGame(host) {
  const tab = await enterFrame(host);
  await tab.find("#unfocused");
  await tab.find("#board");
  return tab;
}

test("on another site, a game waits for a click, and is not stored until it is played", async (t) => {
  const host = await openHost(t);
  const tab = await waitingGame(host);
  await tab.elapse(150_000, 200);
  assert.equal((await tab.state()).time, 0);
  await host.page.reload();
  const again = await waitingGame(host);
  assert.deepEqual(await storedKeys(again), []);
  assert.equal(await again.shows(".notice"), false);

  await again.click("#board");
  await again.skipCountdown();
  await again.press("hardDrop");
  assert.equal((await again.state()).pieces, 1);
});

test("on another site, a game is offered again after the host page reloads", async (t) => {
  const host = await openHost(t);
  const before = await waitingGame(host);
  await before.click("#board");
  await before.skipCountdown();
  await before.press("hardDrop*3");
  await host.page.reload();
  const tab = await waitingGame(host);
  await tab.choose("accept");
  assert.equal((await tab.state()).pieces, 3);
});
