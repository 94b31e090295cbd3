// Draws sprites, each as a pure function of its age. It runs in a worker, so that no effect can hold up a key.

/**
 * Lengths are in CSS pixels, times in ms and angles in radians.
 * @typedef {object} Sprite
 * @property {"block" | "frame" | "disc" | "ring" | "beam"} shape A beam stands on its place, and fades to its top.
 * @property {string} color
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} [height] By default, its width.
 * @property {number} life
 * @property {number} [delay]
 * @property {boolean} [waitsInView] It is drawn during its delay.
 * @property {number} [dx] How far it travels.
 * @property {number} [dy]
 * @property {number} [fall] How far gravity takes it besides.
 * @property {number} [ease] How sharply its travel and growth slow down; 1 is not at all.
 * @property {number} [growX] Its last size, as a multiple of its first.
 * @property {number} [growY] By default, as `growX`.
 * @property {number} [angle]
 * @property {number} [turn]
 * @property {number} [flips] How often it turns over, as a falling leaf does.
 * @property {number} [alpha]
 * @property {number} [hold] The share of its life before it begins to fade.
 * @property {number} [line] The width of an outline.
 */

/**
 * @typedef {{box: import("./bounds.js").Box, scale: number}} Burst Where a canvas is in the window, and its density.
 * @typedef {{layer: number, canvas?: OffscreenCanvas, burst?: Burst, sprites?: Sprite[]}} Order
 * @typedef {Burst & {sprites: Sprite[], began: number}} Playing
 */

/** This function's source text is the whole worker, so it must not refer to anything outside itself. */
export function runRenderer() {
  /** @type {OffscreenCanvasRenderingContext2D[]} */
  const layers = [];
  /** @type {Map<OffscreenCanvasRenderingContext2D, Playing>} */
  const playing = new Map();
  let request = 0;

  /** @type {(context: OffscreenCanvasRenderingContext2D, color: string, height: number) => CanvasGradient} */
  function fadeUp(context, color, height) {
    const gradient = context.createLinearGradient(0, 0, 0, -height);
    // A context gives any opaque colour back as #rrggbb. Plain "transparent" is black, and would grey the beam.
    const hex = /^#\w{6}$/.exec(String(context.fillStyle));
    gradient.addColorStop(0, color);
    gradient.addColorStop(1, hex ? `${hex}00` : "transparent");
    return gradient;
  }

  /** @type {(context: OffscreenCanvasRenderingContext2D, burst: Burst, sprite: Sprite, progress: number) => void} */
  function draw(context, { box, scale }, sprite, progress) {
    const { shape, color, dx = 0, dy = 0, fall = 0, ease = 3, growX = 1, growY = growX } = sprite;
    const { angle = 0, turn = 0, flips = 0, alpha = 1, hold = 0, line = 2 } = sprite;
    const eased = 1 - (1 - progress) ** ease;
    const width = sprite.width * (1 + (growX - 1) * eased);
    const flip = Math.abs(Math.cos(flips * progress * Math.PI));
    const height = (sprite.height ?? sprite.width) * (1 + (growY - 1) * eased) * flip;
    context.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
    context.translate(sprite.x + dx * eased, sprite.y + dy * eased + fall * progress ** 2);
    context.rotate(angle + turn * eased);
    context.globalAlpha = alpha * Math.min(1, (1 - progress) / (1 - hold));
    context.fillStyle = color;
    context.beginPath();
    if (shape === "disc" || shape === "ring") context.ellipse(0, 0, width / 2, height / 2, 0, 0, 2 * Math.PI);
    else context.rect(-width / 2, shape === "beam" ? -height : -height / 2, width, height);
    if (shape === "beam") context.fillStyle = fadeUp(context, color, height);
    if (shape !== "frame" && shape !== "ring") return context.fill();
    context.strokeStyle = color;
    context.lineWidth = line * (1 - 0.7 * progress);
    context.stroke();
  }

  function frame() {
    for (const [context, burst] of playing) {
      const age = performance.now() - burst.began;
      context.resetTransform();
      context.clearRect(0, 0, context.canvas.width, context.canvas.height);
      burst.sprites = burst.sprites.filter(({ delay = 0, life }) => age < delay + life);
      if (burst.sprites.length === 0) playing.delete(context);
      for (const sprite of burst.sprites) {
        const own = age - (sprite.delay ?? 0);
        if (own >= 0 || sprite.waitsInView) draw(context, burst, sprite, Math.max(0, own) / sprite.life);
      }
    }
    request = playing.size > 0 ? requestAnimationFrame(frame) : 0;
  }

  /** An order brings a layer's canvas, or a burst for it, or no sprites in place of its burst's. @param {MessageEvent<Order>} message */
  self.onmessage = ({ data: { layer, canvas, burst, sprites = [] } }) => {
    if (canvas) layers[layer] = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const context = layers[layer];
    const shown = burst ?? playing.get(context);
    if (!shown) return;
    const [width, height] = [shown.box.width, shown.box.height].map((length) => Math.ceil(length * shown.scale));
    Object.assign(context.canvas, { width, height });
    playing.set(context, { ...shown, sprites, began: performance.now() });
    if (!request) request = requestAnimationFrame(frame);
  };
}
