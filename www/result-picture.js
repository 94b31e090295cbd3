// Draws the result that is in view as a square picture, in the page's colours and the player's tiles.
import { drawTile, readLook } from "./tiles.js";

/**
 * `Card`, in `crates/tetris-app/src/context/effect.rs`.
 * @typedef {{title: string, ending: string, headline: string, medal?: string, figures: string[][]}} Card
 * @typedef {import("./painter.js").Surface} Surface
 */

const [SIZE, MARGIN, BOARD_WIDTH] = [1080, 72, 440];
const LEFT = 2 * MARGIN + BOARD_WIDTH - 16;
const SANS = "system-ui, sans-serif";

/** @type {(context: CanvasRenderingContext2D, board: Surface, line: string) => void} */
function drawBoard(context, board, line) {
  const { cells, columns, look = readLook(board.context) } = board;
  const rows = cells.length / columns;
  const size = Math.floor(Math.min(BOARD_WIDTH / columns, (SIZE - 2 * MARGIN) / rows));
  const [width, height] = [columns * size, rows * size];
  const [x, y] = [MARGIN + Math.round((BOARD_WIDTH - width) / 2), Math.round((SIZE - height) / 2)];
  // A tile clears its own square first, so the well is filled in behind the tiles afterwards.
  for (const [index, cell] of cells.entries())
    drawTile(context, look, cell, x + (index % columns) * size, y + Math.floor(index / columns) * size, size);
  Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "destination-over", fillStyle: look.paper });
  context.fillRect(x, y, width, height);
  context.fillStyle = line;
  context.fillRect(x - 3, y - 3, width + 6, height + 10);
}

/** @type {(card: Card, surfaceOf: (canvas: HTMLCanvasElement) => Surface) => HTMLCanvasElement} */
export function drawResult(card, surfaceOf) {
  const result = /** @type {HTMLElement} */ (document.getElementById("result"));
  const style = getComputedStyle(result);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  const serif = read("serif");
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {(text: string, color: string, font: string, y: number, x?: number) => void} */
  function write(text, color, font, y, x = LEFT) {
    Object.assign(context, { fillStyle: read(color), font });
    context.fillText(text, x, y, SIZE - MARGIN - x);
  }

  write(card.title, "soft", `34px ${SANS}`, 120);
  write(card.ending, "ink", `600 56px ${serif}`, 196);
  write(card.headline, "ink", `700 112px ${SANS}`, 320);
  if (card.medal) {
    context.fillStyle = read("metal");
    context.arc(LEFT + 56, 430, 56, 0, 2 * Math.PI);
    context.fill();
    write(JSON.parse(read("character")), "on-metal", `700 64px ${serif}`, 453, LEFT + 24);
    write(card.medal, "ink", `600 56px ${serif}`, 450, LEFT + 136);
  }
  for (const [index, [title, value]] of card.figures.entries()) {
    const y = (card.medal ? 570 : 430) + index * 96;
    write(title, "soft", `26px ${SANS}`, y);
    write(value, "ink", `600 40px ${SANS}`, y + 44);
  }
  write("Fangkuai 方块", "accent", `600 44px ${serif}`, SIZE - MARGIN);

  drawBoard(
    context,
    surfaceOf(/** @type {HTMLCanvasElement} */ (result.querySelector(".well > canvas"))),
    read("line"),
  );
  context.fillStyle = read("paper");
  context.fillRect(0, 0, SIZE, SIZE);
  return canvas;
}
