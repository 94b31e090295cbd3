// A simple player of the modern rules, who turns, shifts and drops.
import { Game, tap } from "./module.mjs";

const SHIFTS = [0, 1, 2, 3, 4, 5].flatMap((count) => [`left*${count}`, `right*${count}`]);
const MOVES = ["rotateCw*0", "rotateCw", "rotateCcw", "rotate180"].flatMap((turn) =>
  SHIFTS.map((shift) => `${turn} ${shift} hardDrop`),
);

/** Each different stack that a piece can leave, and the taps for it. */
function outcomes(board, queue) {
  const after = (move) => ({ move, ...tap(new Game({ mode: "practice", board, queue }), move).state() });
  const all = MOVES.map(after);
  return all.filter(({ rows }, index) => all.findIndex((other) => `${other.rows}` === `${rows}`) === index);
}

function untidiness({ rows }) {
  let cost = 0;
  for (let x = 0; x < 10; x++) {
    const fromTop = rows.map((row) => row[x]).join("");
    const stack = fromTop.replace(/^\.+/, "");
    cost += stack.length ** 2 + 40 * stack.replace(/[^.]/g, "").length;
  }
  return cost;
}

/** The taps that keep the stack lowest and free of holes. */
export function tidyMove({ rows, piece }) {
  return outcomes(rows, piece.kind).sort((one, other) => untidiness(one) - untidiness(other))[0].move;
}

/** Plays tidy moves until the game in a tab is over, and waits for its result. */
export async function playToTheEnd(tab) {
  for (let state = await tab.state(); state.phase === "playing"; state = await tab.state()) {
    await tab.press(tidyMove(state));
  }
  await tab.find("#result");
}

/** The taps that empty a board of at most `height` rows, with no hold, if there are any. */
export function perfectClear(board, [kind, ...later], height = 4) {
  for (const { move, rows, lines } of kind ? outcomes(board, kind) : []) {
    if (rows.length === 0) return move;
    const rest = rows.length <= height - lines && perfectClear(rows, later, height - lines);
    if (rest) return `${move} ${rest}`;
  }
}

/** The O goes where it belongs; then the I, which would clear the whole board, is laid across its well. */
export const BLUNDER = {
  config: { mode: "marathon", seed: 1, queue: "OI", board: ["..XXXXXXX.", "..XXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX."] },
  played: "left*4 hardDrop right*3 hardDrop",
  solution: "rotateCw right*4 hardDrop",
};
