// One canvas over the whole window, on which the worker in `renderer.js` draws every effect.
import { runRenderer } from "./renderer.js";

/** Effects move too fast to need more pixels than this. */
const MOST_PIXELS = 2_000_000;

/** @typedef {ReturnType<typeof createOverlay>} Overlay */

export function createOverlay() {
  const canvas = Object.assign(document.createElement("canvas"), { id: "flair", ariaHidden: "true" });
  /** The worker is null where the browser, or the host's policy, allows none. @type {Worker | null | undefined} */
  let renderer;

  function startRenderer() {
    try {
      const offscreen = canvas.transferControlToOffscreen();
      const worker = new Worker(URL.createObjectURL(new Blob([`(${runRenderer})()`], { type: "text/javascript" })));
      worker.postMessage({ canvas: offscreen, width: 1, height: 1, scale: 1 }, [offscreen]);
      document.body.append(canvas);
      return worker;
    } catch {
      return null;
    }
  }

  // Starting the worker takes longer than a frame, so it is not left to the first drop.
  if (document.documentElement.dataset.effects !== "off") renderer = startRenderer();

  return {
    /** @type {(sprites: import("./renderer.js").Sprite[], isBehindPage?: boolean) => void} */
    add(sprites, isBehindPage = false) {
      if (sprites.length === 0) return;
      if (renderer === undefined) renderer = startRenderer();
      canvas.toggleAttribute("data-behind", isBehindPage);
      const { clientWidth, clientHeight } = canvas;
      const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
      const [width, height] = [clientWidth, clientHeight].map((length) => Math.max(1, Math.round(length * scale)));
      renderer?.postMessage({ sprites, width, height, scale });
    },

    /** Ends every effect, and frees the canvas's memory by shrinking it. */
    wipe() {
      renderer?.postMessage({ width: 1, height: 1, scale: 1 });
    },
  };
}
