// Keeps one entry in the browser's history for each step that Back can take within the game.
// An entry's state is its number. Chrome skips entries that were added without a gesture, so none is.

/**
 * @param {{back: (steps: number) => void, follow: (fragment: string) => void, settle: (isAtMenu: boolean) => void}} app
 * @returns {(depth: number, steps: number, showsLink: boolean) => void} Takes how many screens are open above the
 *   menu, how many steps Back has, and whether the address should still have its link.
 */
export function createTrail({ back, follow, settle }) {
  // A frame leaves its host's history alone.
  const isFramed = parent !== window;
  let position = Number.isInteger(history.state) ? history.state : 0;
  // After a reload the earlier entries stand for screens that are gone, and the menu is this one.
  let floor = position;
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
    const most = floor + wanted.depth + Math.sign(wanted.depth);
    isMoving = position > most;
    if (isMoving) return history.go(most - position);
    while (!isFramed && position < floor + wanted.steps && navigator.userActivation?.isActive) {
      stamp("");
      history.pushState(++position, "");
    }
    stamp(wanted.showsLink ? link : "");
    settle(wanted.depth === 0);
  }

  addEventListener("popstate", ({ state }) => {
    if (isFramed || !Number.isInteger(state)) return;
    const steps = isMoving ? 0 : position - state;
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
    if (!isFramed) position++;
    follow(link);
    align();
  });

  for (const gesture of ["keyup", "click", "pointerup"]) addEventListener(gesture, align);

  return (depth, steps, showsLink) => {
    wanted = { depth, steps, showsLink };
    align();
  };
}
