import { DEFAULT_KEYS, expand } from "./moves.mjs";
import { until } from "./wait.mjs";

/** A notice may cover a button for a moment, and the result's buttons ignore a late tap. */
export function isWithinReach(element) {
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  return element.matches("canvas") ? width > 0 : element.contains(hit);
}

/** The tiles of the first screen that lead to these pages. */
const TILES = {
  puzzles: "learn",
  finesse: "learn",
  perfect: "learn",
  themes: "learn",
  openers: "learn",
  studies: "learn",
  insights: "analysis",
  shapes: "modes",
};

/** The game in a browser's tab, or in a frame of one. A selector means its first match that is in view. */
export class Tab {
  constructor(page, site, frame = page.mainFrame()) {
    Object.assign(this, { page, site, frame });
  }

  evaluate(script, ...values) {
    return this.frame.evaluate(script, ...values);
  }

  /** Loads an address, relative to the site, afresh. */
  async visit(address = "") {
    if (address.includes("#")) await this.page.goto("about:blank");
    await this.page.goto(new URL(address, this.site.url).href);
    await this.ready();
  }

  /** Waits until the app runs, and is not loading more of itself. */
  ready() {
    return until(() => this.evaluate(() => !!document.querySelector("html[data-screen]:not([data-loading])")));
  }

  /** The answer to `fangkuai:get-state`, asked by whichever page is the game's parent. */
  report() {
    return this.page.evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener("message", ({ data }) => data?.type === "fangkuai:state" && resolve(data));
          (frames[0] ?? window).postMessage({ type: "fangkuai:get-state" }, "*");
        }),
    );
  }

  async state() {
    return (await this.report()).state;
  }

  async isPaused() {
    return (await this.report()).paused;
  }

  /** Starts a game that an address cannot describe. */
  async start(config) {
    await this.post({ type: "fangkuai:start", config });
    await until(
      () => this.state(),
      (state) => state?.mode === config.mode,
    );
  }

  post(message) {
    return this.page.evaluate((data) => (frames[0] ?? window).postMessage(data, "*"), message);
  }

  /** Lets time pass on the test's clock, in steps at which the app gets to run. */
  elapse(ms, step = 100) {
    return this.evaluate((...span) => window.elapse(...span), ms, step);
  }

  /** Waits for long enough that the next press is not the second of a double one. */
  look() {
    return this.elapse(500);
  }

  skipCountdown() {
    return this.elapse(1200);
  }

  /** Presses keys, given by their codes or by the actions that they have by default. */
  async press(words) {
    for (const word of expand(words)) await this.page.keyboard.press(DEFAULT_KEYS[word] ?? word);
  }

  /** Waits for an element to be in view. */
  find(selector) {
    const first = (query) =>
      [...document.querySelectorAll(query)].find((element) => element.checkVisibility({ visibilityProperty: true }));
    const look = async () => (await this.frame.evaluateHandle(first, selector)).asElement();
    return until(look, Boolean, selector);
  }

  async click(selector) {
    const element = await this.find(selector);
    await until(() => element.evaluate(isWithinReach), Boolean, `${selector} to take clicks`);
    await element.click();
  }

  /** Clicks the button with this `data-do`, and this `value` if one is given, going by way of the menu's tiles if need be. */
  async choose(command, value) {
    if (command === "open" && TILES[value] && (await this.screen()) === "menu") await this.choose("open", TILES[value]);
    if (value === "shapes" && (await this.screen()) === "modes") await this.choose("pick", "pivot");
    await this.click(`[data-do=${command}]${value === undefined ? "" : `[value="${value}"]`}`);
    await this.ready();
  }

  /** Shows a mode's options, from the first screen or the list of modes, and sets some by their names. */
  async pickMode(mode, options = {}) {
    if ((await this.screen()) === "menu") await this.choose("open", "modes");
    await this.choose("pick", mode);
    for (const [name, value] of Object.entries(options)) await this.select(`#chosen [name=${name}]`, value);
  }

  async playMode(mode, options) {
    await this.pickMode(mode, options);
    await this.click("#chosen [data-do=play]");
  }

  /** Goes back, screen by screen, to the first. */
  async goToMenu() {
    while ((await this.screen()) !== "menu") {
      const [isPaused, hasWayOut] = [await this.shows("#pause"), await this.shows(".side [data-do=back]")];
      if (!isPaused && !hasWayOut && (await this.shows(".side [data-do=pause]"))) await this.choose("pause");
      await this.choose("back");
    }
  }

  async select(selector, value) {
    await (await this.find(selector)).select(value);
  }

  /** Replaces a field's text, and presses Enter. */
  async fill(selector, text) {
    await (await this.find(selector)).evaluate((field) => {
      field.focus();
      field.select();
    });
    await this.page.keyboard.sendCharacter(text);
    await this.press("Enter");
  }

  /** The text, or a field's value, of every match in view. */
  texts(selector) {
    return this.evaluate(
      (query) =>
        [...document.querySelectorAll(query)]
          .filter((element) => element.checkVisibility())
          // biome-ignore lint/performance/useDomNodeTextContent: tests read what the player sees
          .map((element) => (element.matches("input, select") ? element.value : element.innerText)),
      selector,
    );
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  async shows(selector) {
    return (await this.text(selector)) !== undefined;
  }

  /** Waits for an element whose text matches, and returns the text. */
  sees(selector, pattern = /(?:)/) {
    const accepts = (text) => text !== undefined && pattern.test(text);
    return until(() => this.text(selector), accepts, `${pattern} in ${selector}`);
  }

  /** The id of the section in view. */
  screen() {
    return this.evaluate(() => document.querySelector("main > section:not([hidden])")?.id);
  }

  /** Drops pieces down the middle until the game is lost. */
  async dropUntilLost() {
    const isLost = async () => (await this.state()).phase === "over";
    await until(() => this.press("hardDrop").then(isLost));
  }

  /** Loses the game, and waits for its result, which a first visit has to fetch. */
  async topOut() {
    await this.dropUntilLost();
    await this.ready();
  }

  /** Clicks a button that copies, and returns what is then on the clipboard. */
  async copy(command = "copy") {
    await this.evaluate(() => navigator.clipboard.writeText(""));
    await this.choose(command);
    return until(() => this.evaluate(() => navigator.clipboard.readText()));
  }

  async paste(text) {
    await this.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("Insert", { commands: ["Paste"] });
  }

  /** What the starter has stored is in the usual documents only once the app has taken over. */
  filed() {
    return until(() =>
      this.evaluate(() => !Object.keys(localStorage).some((key) => key.startsWith("fangkuai.starter"))),
    );
  }

  /** The unfinished game that was saved last. */
  async savedGame() {
    await this.filed();
    return this.evaluate(() =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith("fangkuai.game-"))
        .map((key) => JSON.parse(localStorage[key]).game)
        .reduce((latest, game) => (game.at > latest.at ? game : latest)),
    );
  }

  /** One of the documents in `localStorage`, or null. */
  async stored(name) {
    await this.filed();
    return this.evaluate((key) => JSON.parse(localStorage.getItem(key)), `fangkuai.${name}`);
  }
}
