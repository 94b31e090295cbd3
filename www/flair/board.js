// A painted board as effects see it: where it is in the window, its colours, and how it recoils.
import { readLook } from "../tiles.js";

/** @typedef {(canvas: HTMLCanvasElement) => import("../painter.js").Surface} SurfaceOf */
/** @typedef {ReturnType<typeof measure>} Board */

/**
 * The effects' colours, cached by a surface's look, which a new theme replaces.
 * @type {WeakMap<object, Record<string, string>>}
 */
const inks = new WeakMap();

/** @type {(low: number, high: number) => number} */
export const between = (low, high) => low + Math.random() * (high - low);

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
export const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {import("../painter.js").Surface} surface */
export function measure(surface) {
  const { canvas, columns } = surface;
  const look = surface.look ?? readLook(surface.context);
  if (!inks.has(look)) {
    const style = getComputedStyle(canvas);
    const read = (/** @type {string} */ name) => [name, style.getPropertyValue(`--${name}`).trim()];
    inks.set(look, Object.fromEntries(["gold", "glint", "accent", "good", "soft", "sky"].map(read)));
  }
  const { sky, ...ink } = inks.get(look) ?? {};
  const box = canvas.getBoundingClientRect();
  // The board may be in the middle of a recoil, which is subtracted to find where it rests.
  const push = new DOMMatrix(getComputedStyle(canvas.parentElement ?? canvas).transform);
  const [cell, rows] = [surface.size / devicePixelRatio, surface.cells.length / columns];
  const [width, height] = [columns * cell, (rows - Number(sky)) * cell];
  const [middle, bottom] = [box.left + box.width / 2 - push.e, box.top + (box.height + rows * cell) / 2 - push.f];

  return {
    cell,
    columns,
    rows,
    width,
    height,
    middle,
    bottom,
    ink,
    isInView: box.width > 0 && cell > 0,
    /** `x` and `y` give the middle of a column, and of a row counted up from the floor. */
    x: (/** @type {number} */ column) => middle - width / 2 + (column + 0.5) * cell,
    y: (/** @type {number} */ row) => bottom - (row + 0.5) * cell,
    colorOf: (/** @type {number} */ letter) => look.colors[letter - 1] ?? look.ink,

    /**
     * Returns the letter of a cell of the stack, or 0, as it is painted now or as it was before the latest paint.
     * @type {(column: number, row: number, picture?: "cells" | "before") => number}
     */
    stackAt(column, row, picture = "cells") {
      const byte = surface[picture]?.[(rows - 1 - row) * columns + column] ?? 0;
      // Style 0 is a locked cell, and style 4 is a cell that has just locked.
      return byte >> 5 === 0 || byte >> 5 === 4 ? byte & 31 : 0;
    },

    /**
     * Pushes the board by so many cells, and lets it spring back.
     * @type {(push: {right?: number, down?: number, degrees?: number}, duration: number, delay?: number) => void}
     */
    give({ right = 0, down = 0, degrees = 0 }, duration, delay = 0) {
      const at = (/** @type {number} */ share) =>
        `translate(${right * cell * share}px, ${down * cell * share}px) rotate(${degrees * share}deg)`;
      const [transform, offset] = [[0.3, 1, -0.25, 0].map(at), [0, 0.15, 0.6, 1]];
      canvas.parentElement?.animate({ transform, offset, easing: "ease-in-out" }, { duration, delay });
    },

    /**
     * A push that comes with every drop. It moves by whole pixels and in few steps, since a board that stands between
     * pixels must be resampled in every frame.
     * @type {(down: number, duration: number) => void}
     */
    nudge(down, duration) {
      const transform = [0.6, 1, 0.5, 0, 0].map((share) => `translateY(${Math.round(down * cell * share)}px)`);
      canvas.parentElement?.animate({ transform, easing: "step-end" }, duration);
    },
  };
}
