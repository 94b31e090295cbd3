// The real server, and a bad connection to it, both on loopback.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { open } from "./browser.mjs";
import { COMMAND, ROOT, SERVER, scratchFolder } from "./files.mjs";
import { until } from "./wait.mjs";

/** It serves dist/, and can be given to a tab as its `site`. `restart()` kills it, and starts it on the same port and data. */
export async function startServer(t, ...flags) {
  const site = { data: scratchFolder(t) };
  let server;
  async function start(port) {
    const where = ["--port", port, "--site", join(ROOT, "dist"), "--data", site.data, "--log", "warn"];
    server = spawn(SERVER, [...where, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(server.stdout, "data");
    site.url = String(line).match(/http:\S+/)[0];
  }
  t.after(() => server.kill("SIGKILL"));
  await start("0");
  site.restart = async () => {
    server.kill("SIGKILL");
    await once(server, "exit");
    await start(new URL(site.url).port);
  };
  return site;
}

/**
 * The same site, this many ms away. `cut()` drops every connection, and takes none until `mend()`.
 * `refusals()` counts those that it did not take.
 */
export async function slowLink(t, site, delay) {
  const sockets = new Set();
  let isCut = false;
  let refusals = 0;
  const pass = (from, to) => {
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => setTimeout(() => to.write(bytes), delay));
    from.on("close", () => setTimeout(() => to.end(), delay));
    from.on("error", () => {});
  };
  const proxy = createServer((near) => {
    if (isCut) {
      refusals += 1;
      return near.destroy();
    }
    const far = connect(new URL(site.url).port, "127.0.0.1");
    pass(near, far);
    pass(far, near);
  });
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => cut(proxy.close()));
  const url = `http://127.0.0.1:${proxy.address().port}/`;
  return { url, cut, mend: () => (isCut = false), refusals: () => refusals };
}

/** A tab with its own clock and its own secrets. */
export const visit = (t, site, address = "", options = {}) =>
  open(t, address, { site, realTime: true, realChance: true, ...options });

export const roomOf = async (tab) => (await tab.report()).room;

/** Waits until the tab's room is accepted, and returns it. */
export const seeRoom = (tab, accepts) =>
  until(
    () => roomOf(tab),
    (room) => room && accepts(room),
    accepts,
  );

/** Waits for the end of a countdown. */
export const seePlay = (tab) =>
  until(
    () => tab.report(),
    ({ room, state }) => room?.phase === "playing" && state?.phase === "playing" && state.time > 0,
  );

/** Drops pieces down the middle, in round after round. */
export async function loseMatch(tab) {
  await seePlay(tab);
  await until(async () => {
    if (await tab.shows("#game")) await tab.press("hardDrop");
    return (await roomOf(tab)).phase === "ended";
  });
}

/** Opens the folded part that has this summary, unless it is open. */
export async function unfold(tab, summary) {
  const isOpen = await (await tab.find(summary)).evaluate(({ parentElement }) => parentElement.open);
  if (!isOpen) await tab.click(summary);
}

/** Sets one of the dials of a room's rules. */
export async function setRule(tab, name, value) {
  await unfold(tab, ".rules summary");
  await tab.select(`#room [name=${name}]`, value);
}

/** Presses a button that asks to be pressed again. */
export async function confirm(tab, command) {
  await tab.choose(command);
  await tab.click(`[data-do=${command}][data-asked]`);
}

/** Runs the project's own bot with `fangkuai join`. The promise has what it printed. */
export function joinAsBot(t, link, name, ...flags) {
  const joined = promisify(execFile)(COMMAND, ["join", link, `"${COMMAND}" tbp`, "--name", name, "--json", ...flags]);
  t.after(() => {
    joined.catch(() => {});
    joined.child.kill();
  });
  return joined;
}
