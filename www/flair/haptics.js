// Vibration, on a phone that supports it or a gamepad that is in use.

/** The vibration for each sound, in ms: on, off, on and so on. @type {Record<string, number[] | undefined>} */
const PATTERNS = {
  drop: [10],
  clear: [18],
  spin: [16, 40, 26],
  quad: [30, 35, 45],
  garbage: [35],
  level: [20, 60, 20, 60, 30],
  win: [25, 50, 25, 50, 70],
  loss: [110],
};
/** A gamepad that has lain still for longer is not in anyone's hands. */
const IDLE_MS = 5000;

/** @param {number[]} pattern */
function rumble(pattern) {
  const duration = pattern.reduce((sum, ms) => sum + ms, 30);
  const strength = { weakMagnitude: 0.4, strongMagnitude: Math.min(0.7, duration / 250) };
  for (const pad of navigator.getGamepads()) {
    if (!pad || performance.now() - pad.timestamp > IDLE_MS) continue;
    pad.vibrationActuator?.playEffect("dual-rumble", { duration, ...strength }).catch(() => {});
  }
}

/** @param {string} sound */
export function feel(sound) {
  const pattern = PATTERNS[sound];
  if (!pattern) return;
  // Before the user's first gesture, a browser refuses to vibrate and logs a warning.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
  try {
    rumble(pattern);
  } catch {
    // A frame may be denied gamepads, and a page that is not on HTTPS has none.
  }
}
