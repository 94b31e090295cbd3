// WebKitGTK, Safari's engine, by plain WebDriver on a display of its own.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { installClock, PRESS_MS } from "./clock.mjs";
import { read, scratchFolder } from "./files.mjs";
import { serve } from "./server.mjs";
import { isWithinReach, Tab } from "./tab.mjs";
import { PATIENCE_MS, until } from "./wait.mjs";

const DRIVER = process.env.WEBKIT_DRIVER || "WebKitWebDriver";
/** WebDriver's names for the keys that have no character. */
const KEYS = { ArrowLeft: "\ue012", ArrowRight: "\ue014", ArrowDown: "\ue015" };

const have = (program) => spawnSync("sh", ["-c", 'command -v "$0"', program]).status === 0;

/** Why WebKit cannot be tested here, or false. Where apt could install it, its absence is a failure. */
export const NO_WEBKIT = !(have(DRIVER) && have("Xvfb")) && !have("apt-get") && "WebKitGTK cannot be had here";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Opens a browser, and returns a function that sends it a command. */
async function launch(t) {
  const children = [];
  let quit;
  t.after(async () => {
    await quit?.().catch(() => {});
    // A browser that did not quit ends with its display.
    for (const child of children.toReversed()) if (child.kill()) await once(child, "exit");
  });

  let log = "";
  function start(program, words, env) {
    assert.ok(have(program), `${program} is missing; scripts/test installs it`);
    const child = spawn(program, words, { env, stdio: ["ignore", "pipe", "pipe"] });
    children.push(child);
    child.stderr.on("data", (text) => (log += text));
    // The browser's processes inherit the pipes, and must not keep the test alive.
    for (const pipe of [child.stdout, child.stderr]) pipe.unref();
    return child;
  }
  const whileRunning = (look) =>
    until(() => {
      for (const child of children) assert.equal(child.exitCode, null, `${child.spawnfile} ended: ${log}`);
      return look();
    });

  let display = "";
  const server = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]);
  server.stdout.on("data", (text) => (display += text));
  await whileRunning(() => display.endsWith("\n"));

  const [port, home] = [await freePort(), scratchFolder(t)];
  start(DRIVER, ["--host=127.0.0.1", `--port=${port}`], {
    PATH: process.env.PATH,
    HOME: home,
    LANG: "C.UTF-8",
    DISPLAY: `:${display.trim()}`,
    // Otherwise a bus is started for the browser, and outlives it.
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  }).stdout.resume();

  async function send(method, path, body) {
    const signal = AbortSignal.timeout(2 * PATIENCE_MS);
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error}: ${value?.message}\n${log}`);
    return value;
  }
  await whileRunning(() => send("GET", "/status").catch(() => false));
  const capabilities = { alwaysMatch: { timeouts: { script: PATIENCE_MS } } };
  const { sessionId } = await send("POST", "/session", { capabilities });
  quit = () => send("DELETE", `/session/${sessionId}`);
  return (command, body) => send("POST", `/session/${sessionId}/${command}`, body);
}

/** As much of a `Tab` as a short game needs. */
class WebKitTab extends Tab {
  constructor(send, site) {
    const strokes = (key) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }));
    const page = {
      goto: (url) => send("url", { url }),
      evaluate: (script, ...args) => send("execute/sync", { script: `return (${script})(...arguments)`, args }),
      keyboard: { press: (key) => send("actions", { actions: [{ type: "key", id: "keys", actions: strokes(key) }] }) },
    };
    super(page, site, page);
    this.send = send;
  }

  find(selector) {
    const first = (query) => [...document.querySelectorAll(query)].find((element) => element.checkVisibility());
    return until(() => this.evaluate(first, selector), Boolean, selector);
  }

  async click(selector) {
    const element = await this.find(selector);
    await until(() => this.evaluate(isWithinReach, element), Boolean, `${selector} to take clicks`);
    await this.send(`element/${Object.values(element)[0]}/click`, {});
  }
}

function noteFaults() {
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
}

/** A game that has begun, on the test's clock, so that no stall can pause it. Uncaught errors are noted in `faults`. */
export async function playInWebKit(t, query) {
  // WebDriver cannot run a script before the page's own, so the page is served with it.
  const script = `<script>(${installClock})(${PRESS_MS}); (${noteFaults})()</script>`;
  const html = read("dist/index.html").replace(/<script\b/, (tag) => script + tag);
  const site = await serve(t, { files: { "index.html": html }, missing: /^sw\.js/ });
  const tab = new WebKitTab(await launch(t), site);
  await tab.visit(`?autostart=1&seed=1&${query}`);
  return tab;
}
