// Paints cell buffers on canvases: whole device pixels to a cell, and only the cells that changed.
import { drawTile, readLook } from "./tiles.js";

/**
 * @typedef {object} Surface
 * @property {HTMLCanvasElement} canvas
 * @property {CanvasRenderingContext2D} context
 * @property {Uint8Array} cells What is on the canvas.
 * @property {Uint8Array} [before] What was on the canvas until the latest paint, for effects to break up.
 * @property {number} columns
 * @property {number} boxRows For previews, the rows of each box in which a piece is centred; otherwise 0.
 * @property {number} size A cell's side, in device pixels.
 * @property {{width: number, height: number}} room What the canvas may fill, in CSS pixels.
 * @property {import("./tiles.js").Look} [look]
 */

/** @param {Surface} surface */
function fit(surface) {
  const { canvas, columns, room } = surface;
  const rows = surface.cells.length / columns;
  const size = Math.floor(Math.min(room.width / columns, room.height / rows) * devicePixelRatio + 0.01);
  Object.assign(canvas, { width: size * columns, height: size * rows });
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  surface.size = size;
  repaint(surface);
}

/** @type {(surface: Surface, index: number, dx?: number, dy?: number) => void} */
function paintCell(surface, index, dx = 0, dy = 0) {
  const { context, columns, size } = surface;
  if (size === 0) return;
  surface.look ??= readLook(context);
  const [x, y] = [(index % columns) + dx, Math.floor(index / columns) + dy];
  drawTile(context, surface.look, surface.cells[index], Math.floor(x * size), Math.floor(y * size), size);
}

/** @type {(surface: Surface, start: number) => void} */
function paintBox(surface, start) {
  const { cells, columns, boxRows } = surface;
  const filled = [...cells.subarray(start, start + columns * boxRows).keys()].filter((index) => cells[start + index]);
  const right = Math.max(...filled.map((index) => index % columns));
  const bottom = Math.floor(Math.max(...filled) / columns);
  for (const index of filled) paintCell(surface, start + index, (columns - 1 - right) / 2, (boxRows - 1 - bottom) / 2);
}

/** @param {Surface} surface */
function repaint(surface) {
  const { canvas, cells, columns, boxRows } = surface;
  surface.context.clearRect(0, 0, canvas.width, canvas.height);
  for (let index = 0; index < cells.length; index += columns * boxRows || 1) {
    if (boxRows) paintBox(surface, index);
    else paintCell(surface, index);
  }
}

export function createPainter() {
  /**
   * The surfaces, keyed by the `.slot` around each canvas, which the style sheet sizes.
   * @type {WeakMap<Element, Surface>}
   */
  const surfaces = new WeakMap();
  const everySurface = () => [...document.querySelectorAll(".slot")].flatMap((slot) => surfaces.get(slot) ?? []);

  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const surface = surfaces.get(target);
      if (surface) fit(Object.assign(surface, { room: contentRect }));
      if (!target.isConnected) observer.unobserve(target);
    }
  });

  function watchDensity() {
    for (const surface of everySurface()) fit(surface);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, { once: true });
  }
  watchDensity();

  /** @param {HTMLCanvasElement} canvas */
  function surfaceOf(canvas) {
    const slot = canvas.closest(".slot") ?? canvas;
    let surface = surfaces.get(slot);
    if (!surface) {
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      surface = { canvas, context, cells: new Uint8Array(), columns: 1, boxRows: 0, size: 0, room: new DOMRect() };
      surfaces.set(slot, surface);
      observer.observe(slot);
      // A context that the browser lost comes back blank.
      canvas.addEventListener("contextrestored", repaint.bind(null, surface));
    }
    return surface;
  }

  return {
    surfaceOf,

    /**
     * `cells` is a view of wasm memory, good for this call only.
     * @type {(canvas: HTMLCanvasElement, cells: Uint8Array, columns: number, boxRows: number) => void}
     */
    paint(canvas, cells, columns, boxRows) {
      const surface = surfaceOf(canvas);
      if (surface.cells.length !== cells.length || surface.columns !== columns || surface.boxRows !== boxRows) {
        return fit(Object.assign(surface, { cells: cells.slice(), columns, boxRows }));
      }
      surface.before = surface.cells.slice();
      let hasChanged = false;
      for (let index = 0; index < cells.length; index++) {
        if (surface.cells[index] === cells[index]) continue;
        surface.cells[index] = cells[index];
        hasChanged = true;
        if (!boxRows) paintCell(surface, index);
      }
      if (hasChanged && boxRows) repaint(surface);
    },

    restyle() {
      for (const surface of everySurface()) repaint(Object.assign(surface, { look: undefined }));
    },
  };
}
