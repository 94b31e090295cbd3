// Chooses the effects for a piece that has locked.
import { attack } from "./attack.js";
import { measure, several } from "./board.js";
import { crumble, dust, flash, halo, levelUp, perfect, shards, surge, swirl, trail } from "./scenes.js";

/**
 * Written by `Landing::picture`, in `crates/tetris-play/src/game/events.rs`.
 * @typedef {object} Landing
 * @property {"full" | "gentle" | "plain"} manner Plain is for the older rules.
 * @property {number[]} cells The piece's cells, each as row × columns + column.
 * @property {number} letter
 * @property {number} rows Bit y is set if row y cleared.
 * @property {number} fell
 * @property {number} weight
 * @property {number} sent
 * @property {boolean} isSpin
 * @property {boolean} isPerfect
 * @property {boolean} isNewLevel
 * @property {boolean} hasRisen
 * @property {boolean} isWiped
 * @property {boolean} isLost
 */

/** From this weight on, a clear gets the big effects. */
const EVENT = 4;

/** @type {(board: import("./board.js").Board, landing: Landing) => import("./scenes.js").Piece} */
function placePiece(board, { cells, letter }) {
  const places = cells.map((cell) => ({ column: cell % board.columns, row: Math.floor(cell / board.columns) }));
  const mean = (/** @type {"column" | "row"} */ axis) =>
    places.reduce((sum, place) => sum + place[axis], 0) / places.length;
  return { places, letter, color: board.colorOf(letter), x: board.x(mean("column")), y: board.y(mean("row")) };
}

/** @type {(board: import("./board.js").Board, landing: Landing, side: number) => void} */
function give(board, { weight, fell, isSpin, hasRisen, isWiped, isLost }, side) {
  if (isLost || isWiped) board.give({ down: 0.4, degrees: 1.2 }, 500);
  else if (hasRisen) board.give({ down: -0.25 }, 260);
  else if (weight > 0) board.give({ down: 0.1 + weight * 0.045, degrees: isSpin ? side : 0 }, 220 + weight * 30);
  else if (fell > 0) board.nudge(0.05 + fell * 0.003, 130);
}

/** Keeps the callout above the stack. @type {(board: import("./board.js").Board, canvas: HTMLElement) => void} */
function liftWords(board, canvas) {
  const isFilled = (/** @type {number} */ row) => several(board.columns, (x) => board.stackAt(x, row)).some(Boolean);
  const words = /** @type {HTMLElement | null | undefined} */ (canvas.parentElement?.querySelector("#callout"));
  words?.style.setProperty("--stack", `${several(board.rows, isFilled).lastIndexOf(true) + 1}`);
}

/**
 * Finds the board that this one attacks: the next in the page that is still playing.
 * @param {HTMLCanvasElement} canvas
 */
function targetOf(canvas) {
  const boards = /** @type {HTMLCanvasElement[]} */ ([...document.querySelectorAll("#game .well > canvas")]);
  const own = boards.indexOf(canvas);
  return [...boards.slice(own + 1), ...boards.slice(0, own)].find(
    (one) => one.offsetParent && !one.closest("[data-out]"),
  );
}

/**
 * @param {import("./overlay.js").Overlay} overlay
 * @param {import("./board.js").SurfaceOf} surfaceOf
 * @param {HTMLCanvasElement} canvas
 * @param {Landing} landing
 */
export function showLanding(overlay, surfaceOf, canvas, landing) {
  const board = measure(surfaceOf(canvas));
  if (!board.isInView) return;
  const { manner, weight, fell, sent } = landing;
  const piece = placePiece(board, landing);
  const rows = several(board.rows, (row) => row).filter((row) => Math.floor(landing.rows / 2 ** row) % 2);
  const [isFull, isEvent] = [manner === "full", manner !== "plain" && weight >= EVENT];
  const color = landing.isSpin ? piece.color : board.ink.gold;
  const sprites = [];

  if (isFull && fell > 0) sprites.push(...trail(board, piece, fell), ...(rows.length ? [] : dust(board, piece)));
  if (isFull) sprites.push(...shards(board, piece, rows, weight));
  sprites.push(...flash(board, rows, isFull));
  if (isEvent) sprites.push(...(isFull ? surge(board, rows, weight, color) : halo(board, color)));
  if (isFull && landing.isSpin) sprites.push(...swirl(board, piece));
  if (isFull && landing.isPerfect) sprites.push(...perfect(board));
  if (landing.isNewLevel) sprites.push(...(isFull ? levelUp(board) : halo(board, board.ink.good)));
  if (isFull && (landing.isWiped || landing.isLost)) sprites.push(...crumble(board, "before"));

  const other = sent > 0 && targetOf(canvas);
  if (other) {
    const target = measure(surfaceOf(other));
    sprites.push(...(isFull ? attack(board, piece, target, sent) : halo(target, target.ink.accent)));
  }

  overlay.add(sprites);
  if (weight > 0) liftWords(board, canvas);
  if (isFull) give(board, landing, piece.x < board.middle ? -0.9 : 0.9);
}
