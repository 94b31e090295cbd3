// Keeps one entry in the browser's history for each step that Back can take within the game. An entry's state is its
// number. Chrome skips entries that were added without a gesture, so they are added only during one.

/**
 * @param {{back: (steps: number) => void, follow: (fragment: string) => void, settle: (isAtMenu: boolean) => void}} app
 * @returns {(depth: number, steps: number, showsLink: boolean) => void} Takes how many screens are open above the
 *   menu, how many steps Back has, and whether the address should still have its link.
 */
export function followHistory({ back, follow, settle }) {
  // A frame leaves its host's history alone.
  const isFramed = parent !== window;
  let position = Number.isInteger(history.state) ? history.state : 0;
  // After a reload the earlier entries stand for screens that are gone, so the current entry becomes the menu's.
  let floor = position;
  // This is the last entry that is known to be the game's.
  let ceiling = position;
  // A gesture from before the player's Back does not count, though the browser still calls it active.
  let hasGesture = false;
  let link = location.hash;
  let wanted = { depth: 0, steps: 0, showsLink: true };
  let isMoving = false;

  /** @param {string} fragment */
  function stamp(fragment) {
    if (history.state !== position || location.hash !== fragment) {
      history.replaceState(position, "", location.href.split("#")[0] + fragment);
    }
  }

  function align() {
    if (isMoving) return;
    // One entry to spare is left, so that pausing and resuming move nothing.
    // A link that is still loading has no screen yet, but keeps its entry too.
    const most = floor + wanted.depth + Number(wanted.depth > 0 || wanted.showsLink);
    const least = floor + wanted.steps;
    const mayAdd = !isFramed && hasGesture && navigator.userActivation?.isActive;
    // Escape and a gamepad give no gesture, but going forward to an entry that Back has left needs none.
    const goal = Math.min(most, mayAdd ? position : Math.max(position, Math.min(least, ceiling)));
    isMoving = goal !== position;
    if (isMoving) return history.go(goal - position);
    while (mayAdd && position < least) {
      stamp("");
      history.pushState(++position, "");
      ceiling = position;
    }
    stamp(wanted.showsLink ? link : "");
    // An organiser's secret must not come back into the address with a later link.
    if (!wanted.showsLink && link.startsWith("#organiser=")) link = "";
    settle(wanted.depth === 0);
  }

  addEventListener("popstate", ({ state }) => {
    if (isFramed || !Number.isInteger(state)) return;
    const steps = isMoving ? 0 : position - state;
    hasGesture &&= isMoving;
    [position, isMoving] = [state, false];
    if (state < floor) {
      floor = state;
      if (wanted.depth === 0) return history.go(-state - 1);
    }
    if (steps > 0) back(steps);
    align();
  });

  addEventListener("hashchange", ({ newURL }) => {
    // Only an entry that the game did not add has no state, and a frame adds none.
    const { hash } = new URL(newURL);
    if (history.state !== null || !hash) return;
    link = hash;
    if (!isFramed) ceiling = ++position;
    follow(link);
    align();
  });

  // The page that the player goes on to replaces the entries ahead.
  addEventListener("pagehide", () => (ceiling = position));
  addEventListener("keydown", ({ key }) => (hasGesture ||= key !== "Escape"), true);
  for (const gesture of ["click", "pointerup"]) addEventListener(gesture, () => (hasGesture = true), true);
  for (const gesture of ["keyup", "click", "pointerup"]) addEventListener(gesture, align);

  return (depth, steps, showsLink) => {
    wanted = { depth, steps, showsLink };
    // Only the last wish counts. An app that takes over begins at its menu, and is given the awaited link just after.
    queueMicrotask(align);
  };
}
