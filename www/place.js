// On a change of screen, keeps the player's place in the menu, and stops a double tap from pressing the new screen.

/** The second tap of a double tap comes within this long of the first. */
const DOUBLE_TAP_MS = 500;

export function keepPlace() {
  let menu = { top: 0, focus: /** @type {HTMLElement | null} */ (null) };
  /** @type {PointerEvent | undefined} */
  let tap;
  addEventListener("pointerup", (event) => (tap = event), true);
  history.scrollRestoration = "manual";

  return {
    leaveScreen() {
      if (document.documentElement.dataset.screen !== "menu") return;
      menu = { top: scrollY, focus: document.querySelector("#menu :focus") };
    },

    /** @param {boolean} isMenu */
    enterScreen(isMenu) {
      if (isMenu && document.hasFocus()) menu.focus?.focus();
      scrollTo(0, isMenu ? menu.top : 0);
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
