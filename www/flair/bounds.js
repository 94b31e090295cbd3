// How far sprites can reach in their lives.

/** @typedef {import("./renderer.js").Sprite} Sprite */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** Returns the left, top, right and bottom of all that a sprite can cover. @param {Sprite} sprite */
function reachOf(sprite) {
  const { shape, x, y, dx = 0, dy = 0, fall = 0, growX = 1, growY = growX, angle = 0, turn = 0, line = 2 } = sprite;
  const across = (sprite.width * Math.max(1, growX)) / 2 + line;
  const height = (sprite.height ?? sprite.width) * Math.max(1, growY);
  const [above, below] = shape === "beam" ? [height + line, line] : [height / 2 + line, height / 2 + line];
  const radius = Math.hypot(across, above);
  const [side, up, down] = angle || turn ? [radius, radius, radius] : [across, above, below];
  return [
    x + Math.min(0, dx) - side,
    y + Math.min(0, dy) + Math.min(0, fall) - up,
    x + Math.max(0, dx) + side,
    y + Math.max(0, dy) + Math.max(0, fall) + down,
  ];
}

/**
 * Returns a box of whole pixels that holds all that the sprites show within a window of this size.
 * @type {(sprites: Sprite[], width: number, height: number) => Box}
 */
export function boundsOf(sprites, width, height) {
  const reaches = sprites.map(reachOf);
  const edges = (/** @type {number} */ side) => reaches.map((reach) => reach[side]);
  const [left, top] = [0, 1].map((side) => Math.max(0, Math.floor(Math.min(...edges(side)))));
  const [right, bottom] = [width, height].map((most, axis) => Math.min(most, Math.ceil(Math.max(...edges(axis + 2)))));
  return { left, top, width: right - left, height: bottom - top };
}
