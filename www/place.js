// On a change of screen, keeps the player's place on those beneath, and stops a double tap from pressing the new screen.

/** The second tap of a double tap comes within this long of the first. */
const DOUBLE_TAP_MS = 500;

export function keepPlace() {
  /** The scroll and focus of the screen at each depth, as it was left. @type {{top: number, focus: HTMLElement | null}[]} */
  const places = [];
  let shown = 0;
  /** @type {PointerEvent | undefined} */
  let tap;
  addEventListener("pointerup", (event) => (tap = event), true);
  history.scrollRestoration = "manual";

  return {
    leaveScreen() {
      places[shown] = { top: scrollY, focus: document.querySelector(".page :focus") };
    },

    /** @param {number} depth */
    enterScreen(depth) {
      const place = depth < shown ? places[depth] : undefined;
      shown = depth;
      if (document.hasFocus()) place?.focus?.focus();
      scrollTo(0, place?.top ?? 0);
    },

    /** Covers the spot that has just been tapped for a moment, since something else is under it now. */
    shield() {
      if (!tap || performance.now() - tap.timeStamp > DOUBLE_TAP_MS) return;
      const shield = document.createElement("i");
      shield.style.translate = `${tap.clientX}px ${tap.clientY}px`;
      document.getElementById("shield")?.replaceChildren(shield);
      tap = undefined;
    },
  };
}
