import { until } from "./wait.mjs";

/** Lets time pass, slowly enough for the engine's worker to keep up, until the state is accepted. */
export function runUntil(tab, accepts) {
  return until(() => tab.elapse(200).then(() => tab.state()), accepts);
}

/** In a match between two bots: more pieces than gravity alone could have placed. */
export function seeBotPlay(tab) {
  return runUntil(tab, (state) => state?.pieces >= 3 && state.time / state.pieces < 10_000);
}
