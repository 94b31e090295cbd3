// Garbage on its way from one board to the other.
// biome-ignore-all format: a sprite reads best with its look, its motion and its timing on a line each
import { between, several } from "./board.js";
import { spark } from "./scenes.js";

const FLIGHT_MS = 380;
const GAP_MS = 45;
const MOST_SHOTS = 8;
const TAIL = 12;

/**
 * Draws a comet for each row, from the piece to the other board's meter.
 * @param {import("./board.js").Board} board
 * @param {{x: number, y: number}} from
 * @param {import("./board.js").Board} target
 * @param {number} rows
 * @returns {import("./renderer.js").Sprite[]}
 */
export function attack(board, from, target, rows) {
  // A rival's board may be tiny, so the comets take their size from the larger board.
  const cell = Math.max(board.cell, target.cell);
  const { accent, glint } = board.ink;
  target.give({ right: Math.sign(target.middle - board.middle) * (0.1 + 0.03 * Math.min(rows, 8)) }, 260, FLIGHT_MS);

  return several(Math.min(rows, MOST_SHOTS), (shot) => {
    const to = { x: target.x(-0.6), y: target.y(shot) };
    const fall = cell * (16 + shot * 3);
    const path = { x: from.x, y: from.y, dx: to.x - from.x, dy: to.y - from.y - fall, fall, ease: 1, life: FLIGHT_MS };
    const arrival = FLIGHT_MS + shot * GAP_MS;
    /** @type {import("./renderer.js").Sprite[]} */
    const sprites = several(TAIL, (back) => ({
      ...path, shape: "disc", color: accent, width: cell * 0.5 * (1 - back / TAIL), alpha: 1 - back / TAIL,
      hold: 0.99, delay: shot * GAP_MS + back * 6,
    }));
    sprites.push(
      { ...path, shape: "block", color: glint, width: cell * 0.34, turn: 9, hold: 0.99, delay: shot * GAP_MS },
      { ...to, shape: "ring", color: accent, width: cell * 0.5, growX: 5, line: cell * 0.14, life: 320, delay: arrival },
      ...several(4, () => ({ ...spark(to, between(-2, 2), cell * between(1, 2.5), cell, accent), delay: arrival })),
    );
    return sprites;
  }).flat();
}
