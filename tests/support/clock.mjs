/** How long each real key press takes on the test's clock. */
export const PRESS_MS = 10;

/**
 * Runs in the page, and puts its time in the test's hands. Then a loaded machine cannot make a piece fall
 * or the game pause, and a test never has to sit through a countdown.
 */
export function installClock(pressMs) {
  let now = 1000;
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  addEventListener("keyup", (event) => (now += event.isTrusted ? pressMs : 0), true);
  window.elapse = (ms, step) => {
    for (let left = ms; left > 0; left -= step) {
      now += Math.min(left, step);
      // The app reads the time at every event, and this one means nothing else to it.
      dispatchEvent(new MessageEvent("message"));
    }
  };
}
