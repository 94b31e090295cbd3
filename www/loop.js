// The frame loop. It runs only when the app asks, so a paused game costs nothing.

/** A call that is due within about a frame waits for the next animation frame. A later one sleeps on a timer. */
const FRAME_MS = 12;
/** A hidden page gets no animation frames, so there every call is on a timer, and no sooner than this. */
const HIDDEN_MS = 50;

/**
 * @param {() => void} frame
 * @returns {(at?: number) => void} Asks for one call of `frame` at that time, in place of any asked for before.
 */
export function createLoop(frame) {
  let timer = 0;
  let request = 0;
  const onAnimationFrame = () => {
    request = 0;
    frame();
  };
  return (at) => {
    clearTimeout(timer);
    const delay = (at ?? Infinity) - performance.now();
    if (delay <= FRAME_MS && !document.hidden) {
      request ||= requestAnimationFrame(onAnimationFrame);
      return;
    }
    cancelAnimationFrame(request);
    request = 0;
    if (at !== undefined) timer = window.setTimeout(frame, Math.max(Math.ceil(delay), document.hidden ? HIDDEN_MS : 0));
  };
}
