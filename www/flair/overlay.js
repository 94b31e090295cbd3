// The canvases on which the worker in `renderer.js` draws effects. The browser blends all of a canvas into each frame,
// so each burst of sprites gets one that is no larger than it needs.
import { boundsOf } from "./bounds.js";
import { runRenderer } from "./renderer.js";

/** Effects move too fast to need more pixels than this. */
const MOST_PIXELS = 2_000_000;
/** A burst's canvas is kept for this long after its end, by when the worker has cleared it. */
const GRACE_MS = 100;

/** @typedef {ReturnType<typeof createOverlay>} Overlay */
/** @typedef {{index: number, canvas: HTMLCanvasElement, timer?: number}} Layer */

/** Returns null where the browser, or the host's policy, allows no worker. */
function startRenderer() {
  try {
    return new Worker(URL.createObjectURL(new Blob([`(${runRenderer})()`], { type: "text/javascript" })));
  } catch {
    return null;
  }
}

export function createOverlay() {
  const root = Object.assign(document.createElement("div"), { id: "flair", ariaHidden: "true" });
  /** @type {Layer[]} */
  const layers = [];
  // Starting the worker takes longer than a frame, so it is not left to the first drop.
  let renderer = document.documentElement.dataset.effects === "off" ? undefined : startRenderer();
  document.body.append(root);

  function addLayer() {
    const canvas = root.appendChild(document.createElement("canvas"));
    const [layer, offscreen] = [{ index: layers.length, canvas }, canvas.transferControlToOffscreen()];
    renderer?.postMessage({ layer: layer.index, canvas: offscreen }, [offscreen]);
    layers.push(layer);
    return /** @type {Layer} */ (layer);
  }

  /** @param {Layer} layer */
  function release(layer) {
    clearTimeout(layer.timer);
    layer.canvas.hidden = true;
  }

  return {
    /** @type {(sprites: import("./renderer.js").Sprite[], isBehindPage?: boolean) => void} */
    add(sprites, isBehindPage = false) {
      if (sprites.length === 0) return;
      if (renderer === undefined) renderer = startRenderer();
      const box = boundsOf(sprites, innerWidth, innerHeight);
      if (!renderer || box.width <= 0 || box.height <= 0) return;
      const layer = layers.find(({ canvas }) => canvas.hidden) ?? addLayer();
      const end = Math.max(...sprites.map(({ life, delay = 0 }) => delay + life));
      layer.timer = window.setTimeout(() => release(layer), end + GRACE_MS);
      layer.canvas.hidden = false;
      layer.canvas.style.cssText = `left:${box.left}px;top:${box.top}px;width:${box.width}px;height:${box.height}px`;
      root.toggleAttribute("data-behind", isBehindPage);
      const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
      renderer.postMessage({ layer: layer.index, burst: { box, scale }, sprites });
    },

    /** Ends every effect. */
    wipe() {
      for (const layer of layers.filter(({ canvas }) => !canvas.hidden)) {
        release(layer);
        renderer?.postMessage({ layer: layer.index, sprites: [] });
      }
    },
  };
}
