export const DEFAULT_KEYS = {
  left: "ArrowLeft",
  right: "ArrowRight",
  softDrop: "ArrowDown",
  hardDrop: " ",
  rotateCw: "KeyX",
  rotateCcw: "KeyZ",
  rotate180: "KeyA",
  hold: "KeyC",
};

/** `"left*2 hardDrop"` is `["left", "left", "hardDrop"]`. */
export function expand(words) {
  return words.split(" ").flatMap((word) => {
    const [name, count = 1] = word.split("*");
    return Array(Number(count)).fill(name);
  });
}

/** The leftmost column of the piece in play. */
export const column = (state) => state.piece.cells[0][0];

/** The lowest row of the piece in play. */
export const row = (state) => Math.min(...state.piece.cells.map(([, y]) => y));

/** With five O pieces on ten columns, these clear two lines and leave the board empty. */
export const FIVE_SQUARES = "left*4 hardDrop left*2 hardDrop hardDrop right*2 hardDrop right*4 hardDrop";
