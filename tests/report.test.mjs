import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE, play } from "./support/browser.mjs";
import { drop, LOST_MATCH } from "./support/matches.mjs";
import { until } from "./support/wait.mjs";

const graph = (tab) => tab.evaluate(() => document.querySelector("#report polyline").getAttribute("points"));

/** The report of a match in which the player is Bo, who lost both rounds. */
async function openReport(t, options) {
  const tab = await open(t, "", options);
  await drop(tab, LOST_MATCH);
  await tab.choose("claim", "1");
  await tab.sees("#report .lost-to", /bo lost to: .*×2/);
  return tab;
}

for (const browser of ["chromium", "firefox"]) {
  test(`in ${browser}, a match opens on its figures, the cause and a graph that the keys move along`, async (t) => {
    const tab = await openReport(t, { browser });
    assert.match(await tab.text("#report h2"), /^bo lost\. It turned at 0:\d\d/);
    assert.match(await tab.text("#report .sides"), /Accuracy/);

    await (await tab.find("#report [name=time]")).focus();
    await tab.press("Home");
    await tab.sees("#report output", /bo: 50% to win/);
    await tab.press("ArrowRight");
    assert.equal((await tab.state()).time, 1000);
    await tab.press("End");
    await tab.sees("#report output", /bo: 0% to win/);
  });
}

test("after a reload a report is whole with no engine", async (t) => {
  const tab = await openReport(t);
  await until(async () => !(await tab.text("#report .numbers .status")));
  const before = [await graph(tab), await tab.text("#report .sides")];

  tab.site.missing = /^sw\.js|worker\./;
  await tab.visit();
  await tab.choose("open", "analysis");
  await tab.choose("open-match");
  await tab.sees("#report .lost-to", /×2/);
  assert.deepEqual([await graph(tab), await tab.text("#report .sides")], before);
  assert.equal(await tab.shows(".notice"), false);
});

test("the report is saved as a picture", async (t) => {
  const tab = await openReport(t);
  await tab.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.saved = { name: this.download, address: this.href };
    };
  });
  await tab.choose("picture");
  const { name, address } = await until(() => tab.evaluate(() => window.saved));
  const colours = await tab.evaluate(async (url) => {
    const image = await createImageBitmap(await (await fetch(url)).blob());
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return new Set(new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer)).size;
  }, address);
  assert.match(name, /\.png$/);
  assert.ok(colours > 10, `it has ${colours} colours`);
});

test("on a phone, the moment is lost, tried again, and left by the browser's Back", async (t) => {
  const tab = await openReport(t, { viewport: PHONE });
  await (await tab.find("[data-do=play-again]")).click({ count: 2 });
  await tab.find("#moment");
  const { pieces } = await tab.state();
  await tab.skipCountdown();
  await tab.dropUntilLost();
  await tab.sees("#moment .status", /Topped out/);
  await tab.elapse(1000);
  await tab.choose("undo");
  assert.equal((await tab.state()).pieces, pieces);

  await until(async () => (await tab.shows("#report")) || void (await tab.evaluate(() => history.back())));
  assert.match(await tab.text("#report h2"), /^bo lost/);
});

test("the review of a round has the opponent's board, and at a desk it uses the window's width", async (t) => {
  const tab = await openReport(t, { viewport: { width: 1440, height: 900 } });
  await tab.choose("review", "1");
  await tab.sees(".verdict", /Piece \d/);
  await tab.sees("#rival bdi", /^ann$/);
  const span = await tab.evaluate(() => {
    const parts = [...document.querySelectorAll("#game canvas, #game .verdict")].filter((part) =>
      part.checkVisibility(),
    );
    const boxes = parts.map((part) => part.getBoundingClientRect());
    return Math.max(...boxes.map((box) => box.right)) - Math.min(...boxes.map((box) => box.left));
  });
  assert.ok(span > 1000, `it is ${span} px wide`);
});

test("in Practice, garbage that is typed in rises under the next piece", async (t) => {
  const tab = await play(t, "mode=practice");
  await tab.fill("[name=garbage]", "3");
  await tab.press("hardDrop");
  assert.equal((await tab.state()).rows.filter((row) => row.includes("XXXX")).length, 3);
});
