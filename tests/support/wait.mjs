import { setTimeout as nap } from "node:timers/promises";
import { inspect } from "node:util";

/** Only a failing test waits this long, so it can be generous to a loaded machine. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** Reads until the value is accepted, and returns it. */
export async function until(read, accepts = Boolean, what = accepts === Boolean ? read : accepts) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    if (accepts(value)) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}; last saw ${inspect(value)}`);
    await nap(20);
  }
}
