// One canvas over the whole window, on which the worker in `easel.js` draws every effect.
import { runEasel } from "./easel.js";

/** Effects move too fast to need more pixels than this. */
const MOST_PIXELS = 2_000_000;

/** @typedef {ReturnType<typeof createOverlay>} Overlay */

export function createOverlay() {
  const canvas = Object.assign(document.createElement("canvas"), { id: "flair", ariaHidden: "true" });
  /** The worker is null where the browser, or the host's policy, allows none. @type {Worker | null | undefined} */
  let easel;

  function startEasel() {
    try {
      const offscreen = canvas.transferControlToOffscreen();
      const worker = new Worker(URL.createObjectURL(new Blob([`(${runEasel})()`], { type: "text/javascript" })));
      worker.postMessage({ canvas: offscreen, width: 1, height: 1, scale: 1 }, [offscreen]);
      document.body.append(canvas);
      return worker;
    } catch {
      return null;
    }
  }

  // Starting the worker takes longer than a frame, so it is not left to the first drop.
  if (document.documentElement.dataset.effects !== "off") easel = startEasel();

  return {
    /** @type {(sprites: import("./easel.js").Sprite[], isBehindPage?: boolean) => void} */
    add(sprites, isBehindPage = false) {
      if (sprites.length === 0) return;
      if (easel === undefined) easel = startEasel();
      canvas.toggleAttribute("data-behind", isBehindPage);
      const { clientWidth, clientHeight } = canvas;
      const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
      const [width, height] = [clientWidth, clientHeight].map((length) => Math.max(1, Math.round(length * scale)));
      easel?.postMessage({ sprites, width, height, scale });
    },

    /** Ends every effect, and frees the canvas's memory by shrinking it. */
    wipe() {
      easel?.postMessage({ width: 1, height: 1, scale: 1 });
    },
  };
}
