// Keeps the screen on while the player waits for others, or watches.

/** @returns {(isWanted: boolean) => void} */
export function createWakeLock() {
  let isWanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;

  function renew() {
    lock?.then((held) => held?.release());
    // Only a page on HTTPS or localhost may ask, and a battery saver or a host page may refuse.
    lock = isWanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
  }

  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", renew);
  return (wanted) => {
    isWanted = wanted;
    renew();
  };
}
