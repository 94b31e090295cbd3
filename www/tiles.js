// How one cell looks: a square of pigment with a line carved in it, like a seal.

/** A cell's style is the top three bits of its byte; see `crates/tetris-play/src/cells.rs`. */
const [FALLING, GHOST, BRIGHT, SUGGESTED, CROSSED] = [1, 2, 4, 5, 6];
const OPACITY = [1, 1, 0.16, 0.3, 1, 0.55, 0.15, 0.55];
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const GREY = LETTERS.indexOf("X") + 1;

/** For each letter, a mark on a 3 × 3 grid, one octal digit a row, that tells it apart without colour. */
// biome-ignore format: one row of letters reads better
const MARKS = [
  0o272, 0o505, 0o707, 0o555, 0o525, 0o747, 0o717, 0o575, 0o070, 0o117, 0o252, 0o447, 0o775,
  0o577, 0o757, 0o660, 0o033, 0o202, 0o124, 0o722, 0o557, 0o552, 0o227, 0o000, 0o522, 0o421,
];

/**
 * @typedef {object} Look
 * @property {string[]} colors Each letter's colour, from A.
 * @property {number} grid The opacity of the ink that draws the grid. It is low, so callouts show through the grid.
 * @property {string} ink
 * @property {string} accent
 * @property {string} paper
 * @property {boolean} isFlat Whether cells are plain squares, as in Pivot.
 * @property {TileStyle} [style] With none, a cell is a seal.
 * @property {boolean} hasPatterns
 * @property {boolean} isBold In the light and high-contrast themes, a ghost needs a heavier line.
 */

/**
 * @typedef {object} Tile A square of a piece's colour, which has been drawn. Lengths are in device pixels.
 * @property {CanvasRenderingContext2D} context
 * @property {(color: string, alpha: number) => void} use
 * @property {(inset: number) => void} square
 * @property {string} color
 * @property {string} paper
 * @property {number} x
 * @property {number} y
 * @property {number} side
 * @property {number} line
 *
 * @typedef {(tile: Tile) => void} TileStyle
 */

/** Those of `tile-styles.js` are added as the app loads, since a first visitor has none. @type {Record<string, TileStyle>} */
export const tileStyles = {};

/** Approximates WCAG's relative luminance plus 0.05, so the ratio of two is their contrast. @param {number[]} rgb */
const brightness = (rgb) => [0.21, 0.72, 0.07].reduce((sum, share, at) => sum + share * (rgb[at] / 255) ** 2.2, 0.05);

/** @type {(context: CanvasRenderingContext2D, color: string) => number[]} */
function toRgb(context, color) {
  // A context gives any opaque colour back as #rrggbb.
  context.fillStyle = color;
  return [1, 3, 5].map((at) => Number.parseInt(String(context.fillStyle).slice(at, at + 2), 16));
}

/**
 * A player may choose any colour. It is lightened, or darkened, just enough to show on its background.
 * @type {(context: CanvasRenderingContext2D, color: string, background: string) => string}
 */
function standOut(context, color, background) {
  let rgb = toRgb(context, color);
  const ground = brightness(toRgb(context, background));
  while (ground < 0.3 ? brightness(rgb) < 3 * ground : brightness(rgb) > ground / 1.8) {
    rgb = rgb.map((value) => (ground < 0.3 ? value + 4 : value * 0.97));
  }
  return `rgb(${rgb})`;
}

/** @type {(context: CanvasRenderingContext2D) => Look} */
export function readLook(context) {
  const { canvas } = context;
  const style = getComputedStyle(canvas);
  const read = (/** @type {string} */ name) => style.getPropertyValue(name).trim();
  const colors = [...LETTERS].map((letter, index) => read(`--piece-${letter}`) || `hsl(${index * 137.5} 55% 58%)`);
  const isFlat = canvas.closest("[data-flat]") !== null;
  const isOwn = isFlat || canvas.closest("[data-palette=own]");
  const background = read(canvas.closest(".box") ? "--paper" : "--well");
  const [well, grid, ink] = ["--well", "--grid", "--ink"].map((name) => toRgb(context, read(name))[1]);
  return {
    colors: isOwn ? colors.map((color) => standOut(context, color, background)) : colors,
    grid: canvas.closest("[data-grid]") ? (grid - well) / (ink - well) : 0,
    ink: read("--ink"),
    accent: read("--accent"),
    paper: background,
    isFlat,
    style: tileStyles[read("--tiles")],
    hasPatterns: canvas.closest("[data-patterns]") !== null,
    isBold: !canvas.closest("[data-theme=dark]"),
  };
}

/** @type {(context: CanvasRenderingContext2D, look: Look, cell: number, x: number, y: number, size: number) => void} */
export function drawTile(context, look, cell, x, y, size) {
  const [letter, style] = [cell & 31, cell >> 5];
  const line = Math.max(1, Math.round(size / 24));
  const gap = look.isFlat ? Math.round(devicePixelRatio) : Math.floor(size / 32);

  /** @type {(color: string, alpha: number) => void} */
  const use = (color, alpha) => {
    context.fillStyle = color;
    context.globalAlpha = alpha;
  };
  /** @param {number} inset */
  const square = (inset) => context.fillRect(x + inset, y + inset, side - 2 * inset, side - 2 * inset);
  /** @type {(inset: number, width: number) => void} */
  const frame = (inset, width) => {
    const [left, top, length] = [x + inset, y + inset, side - 2 * inset];
    for (const offset of [0, length - width]) {
      context.fillRect(left, top + offset, length, width);
      context.fillRect(left + offset, top + width, width, length - 2 * width);
    }
  };
  /** @param {number} bits */
  const mark = (bits) => {
    const dot = Math.max(1, Math.round(size / 6));
    const start = Math.round((side - 3 * dot) / 2);
    for (let bit = 0; bit < 9; bit++) {
      if (bits & (256 >> bit))
        context.fillRect(x + start + (bit % 3) * dot, y + start + Math.floor(bit / 3) * dot, dot, dot);
    }
  };
  // The last row and column of pixels are the grid's, and the gap between tiles.
  const side = look.isFlat || size < 6 ? size : size - 1;
  const color = look.colors[letter - 1] ?? look.ink;

  context.clearRect(x, y, size, size);
  if (cell === 0 && look.grid && !look.isFlat) {
    use(look.ink, look.grid);
    context.fillRect(x + side, y, 1, size);
    context.fillRect(x, y + side, side, 1);
  }
  if (cell === 0 || cell === BRIGHT << 5) return;

  const isOutline = style === GHOST || style >= SUGGESTED;
  use(color, OPACITY[letter ? style : GHOST]);
  square(gap);
  if (style === BRIGHT) {
    use("#fff", 0.4);
    square(gap);
  } else if (isOutline) {
    // Where a piece should go has a frame, and where it should not have gone a stamp, so one cell can show both.
    use(style === GHOST ? color : look.ink, 1);
    if (style !== CROSSED) frame(gap, style === GHOST && !look.isBold ? line : 2 * line);
    if (style >= CROSSED) {
      use(look.accent, 1);
      square(Math.round(size / 5));
      use(look.paper, 1);
      const inset = Math.round(size / 3.2);
      for (let step = inset; step < side - inset; step++) {
        for (const left of [step, side - 1 - step]) context.fillRect(x + left - line, y + step, 2 * line + 1, 1);
      }
    }
  } else if (look.hasPatterns) {
    use("#000", 0.65);
    mark(MARKS[letter - 1]);
  } else if (!look.isFlat && size >= 10) {
    if (look.style) return look.style({ context, use, square, color, paper: look.paper, x, y, side, line });
    // Light falls on the tile's top edge, and its foot is in shade.
    use("#fff", 0.28);
    context.fillRect(x + gap, y + gap, side - 2 * gap, line);
    use("#000", 0.2);
    context.fillRect(x + gap, y + side - gap - 2 * line, side - 2 * gap, 2 * line);
    use(style === FALLING ? "#fff" : "#000", style === FALLING ? 0.5 : 0.2);
    if (letter !== GREY) frame(Math.round(size / 4), line);
  }
}
