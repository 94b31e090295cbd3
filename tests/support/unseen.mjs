// Chrome's Back skips history entries that were added without a gesture, and Puppeteer gives the page one
// with every script that it runs. So here the page is read by the DevTools protocol, and only real input counts.
import assert from "node:assert/strict";
import { newTab } from "./browser.mjs";
import { serve } from "./server.mjs";
import { isWithinReach, Tab } from "./tab.mjs";
import { until } from "./wait.mjs";

const inView = (query) => [...document.querySelectorAll(query)].find((element) => element.checkVisibility());

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

class UnseenTab extends Tab {
  async run(expression) {
    const options = { expression, userGesture: false, returnByValue: true, awaitPromise: true };
    const { result, exceptionDetails } = await this.devTools.send("Runtime.evaluate", options);
    assert.equal(exceptionDetails, undefined);
    return result.value;
  }

  evaluate(script, ...values) {
    return this.run(`(${script})(...${JSON.stringify(values)})`);
  }

  find(selector) {
    return this.sees(selector);
  }

  async click(selector) {
    await this.find(selector);
    const element = `(${inView})(${JSON.stringify(selector)})`;
    await until(() => this.run(`(${isWithinReach})(${element})`), Boolean, `${selector} to take clicks`);
    await this.page.mouse.click(...(await this.run(`(${middleOf})(${element})`)));
  }

  /** As if it were typed in the address bar. */
  async enterAddress(address) {
    await this.devTools.send("Page.navigate", { url: new URL(address, this.site.url).href, transitionType: "typed" });
  }

  /**
   * The mouse's back button, once the page has finished any move of its own through the history.
   * Its release is what goes back. Its press is left out: that is a gesture, which the toolbar's button is not.
   */
  async goBack() {
    await until(async () => {
      const { currentIndex } = await this.devTools.send("Page.getNavigationHistory");
      return currentIndex === this.firstEntry + (await this.evaluate(() => history.state));
    });
    const release = { type: "mouseReleased", button: "back", x: 1, y: 1, clickCount: 1 };
    await this.devTools.send("Input.dispatchMouseEvent", release);
  }

  /** Waits until the page is this many entries above its first. */
  reaches(entry) {
    return until(
      () => this.evaluate(() => history.state),
      (state) => state === entry,
    );
  }

  /** Waits until the tab is back on the page that it came from. */
  hasLeft() {
    return until(
      () => this.page.url(),
      (url) => url === this.referrer,
    );
  }
}

/** The game at an address, in a tab that was on another site before. It takes `newTab`'s options. */
export async function arrive(t, address = "", options = {}) {
  const { page, site } = await newTab(t, options);
  const { url: referrer } = await serve(t, { files: { "index.html": "<!doctype html>Elsewhere" } });
  await page.goto(referrer);
  const devTools = await page.createCDPSession();
  const firstEntry = (await devTools.send("Page.getNavigationHistory")).currentIndex + 1;
  const tab = Object.assign(new UnseenTab(page, site), { devTools, referrer, firstEntry });
  await page.goto(new URL(address, site.url).href);
  await tab.ready();
  assert.equal(await tab.evaluate(() => navigator.userActivation.hasBeenActive), false);
  return tab;
}
