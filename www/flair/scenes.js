// The effects at a board, each as a list of sprites. Whatever crosses the stack is small, thin or gone in a blink.
// biome-ignore-all format: a sprite reads best with its look, its motion and its timing on a line each
import { between, several } from "./board.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./renderer.js").Sprite} Sprite */
/** @typedef {{places: {column: number, row: number}[], letter: number, color: string, x: number, y: number}} Piece */

const SIDES = [-1, 1];

/**
 * Finds the top or the bottom cell in each of a piece's columns.
 * @type {(piece: Piece, up: 1 | -1) => Piece["places"]}
 */
const edge = ({ places }, up) =>
  places.filter(({ column, row }) => !places.some((other) => other.column === column && other.row === row + up));

/**
 * Makes a streak that flies off at an angle, clockwise from straight up.
 * @type {(from: {x: number, y: number}, angle: number, reach: number, cell: number, color: string) => Sprite}
 */
export const spark = ({ x, y }, angle, reach, cell, color) => ({
  shape: "block", color, x, y, angle, width: Math.max(1.5, cell * 0.09), height: cell * between(0.6, 1.3),
  dx: Math.sin(angle) * reach, dy: -Math.cos(angle) * reach, growY: 0.15, hold: 0.5, life: between(350, 600),
});

/** Makes the light that a hard drop leaves behind. @type {(board: Board, piece: Piece, fell: number) => Sprite[]} */
export function trail(board, piece, fell) {
  const { cell } = board;
  const { color } = piece;
  return edge(piece, 1).flatMap(({ column, row }) => {
    const [x, y, height] = [board.x(column), board.y(row + 0.5), Math.min(fell, 14) * cell];
    /** @type {() => Sprite} */
    const mote = () => ({
      shape: "block", color, x: x + between(-0.4, 0.4) * cell, y: y - between(0.05, 0.6) * height,
      width: cell * 0.09, height: cell * 0.5, growY: 0.2, dy: -cell * between(0.5, 1.5), life: between(250, 420),
    });
    return [{ shape: "beam", color, x, y, width: cell, height, growY: 0.5, ease: 2, alpha: 0.5, life: 230 }, mote(), mote()];
  });
}

/** Makes the dust that a hard drop knocks up. @type {(board: Board, piece: Piece) => Sprite[]} */
export function dust(board, piece) {
  const { cell } = board;
  return edge(piece, -1).flatMap(({ column, row }) =>
    SIDES.map((side) => ({
      shape: "block", color: board.ink.glint, x: board.x(column + side * 0.4), y: board.y(row - 0.5),
      width: cell * between(0.1, 0.18), dx: side * cell * between(0.2, 0.9), dy: -cell * between(0.4, 1),
      fall: cell * 0.5, turn: side * 3, growX: 0.4, hold: 0.3, life: between(220, 340),
    })),
  );
}

/**
 * Makes a closing bar of light for each cleared row.
 * @type {(board: Board, rows: number[], spreads: boolean) => Sprite[]}
 */
export const flash = (board, rows, spreads) =>
  rows.map((row) => ({
    shape: "block", color: board.ink.glint, x: board.middle, y: board.y(row), width: board.width,
    height: board.cell, growX: spreads ? 1.12 : 1, growY: 0.02, ease: 4, alpha: 0.9, hold: 0.4, life: 240,
  }));

/**
 * The cleared rows break, outward from the piece, and fall.
 * @type {(board: Board, piece: Piece, rows: number[], weight: number) => Sprite[]}
 */
export function shards(board, piece, rows, weight) {
  const { cell } = board;
  const force = cell * (0.8 + weight * 0.3);
  /** @type {(column: number, row: number, side: number) => Sprite} */
  const shard = (column, row, side) => {
    const x = board.x(column + side * 0.25);
    return {
      shape: "block", color: board.colorOf(board.stackAt(column, row, "before") || piece.letter), x,
      y: board.y(row + side * 0.2), width: cell * between(0.35, 0.55), height: cell * between(0.35, 0.55),
      dx: force * ((3 * (x - board.middle)) / board.width + between(-0.6, 0.6)),
      dy: -force * between(0.5, 2.4), fall: cell * between(3, 5) + force * 1.5, turn: between(-5, 5),
      growX: 0.45, ease: 2.5, hold: 0.65, life: between(480, 640) + weight * 30,
      delay: (Math.abs(x - piece.x) / cell) * 7, waitsInView: true,
    };
  };
  return rows.flatMap((row) => several(board.columns, (column) => SIDES.map((side) => shard(column, row, side))).flat());
}

/** Lights up the well's outline. @type {(board: Board, color: string) => Sprite[]} */
export function halo({ middle, bottom, width, height, cell }, color) {
  const line = Math.max(2, cell * 0.14);
  const [x, y] = [middle, bottom - height / 2];
  return [{ shape: "frame", color, x, y, width: width + line, height: height + line, line, hold: 0.3, life: 650 }];
}

/**
 * For a big clear, the well's outline ripples, light runs up its walls, and sparks fly from the ends of the rows.
 * @type {(board: Board, rows: number[], weight: number, color: string) => Sprite[]}
 */
export function surge(board, rows, weight, color) {
  const { cell, width, height, middle, bottom } = board;
  const [outline] = halo(board, color);
  const echoes = several(Math.floor(weight / 2), (index) => ({
    ...outline, growX: 1 + (2.4 * cell) / width, growY: 1 + (2.4 * cell) / height,
    line: cell * 0.1, hold: 0, alpha: 0.8, life: 520, delay: index * 110,
  }));
  const walls = SIDES.flatMap((side) => {
    const x = middle + (side * width) / 2;
    const ends = rows.map((row) => ({ x, y: board.y(row) }));
    /** @type {Sprite[]} */
    const beams = ends.map((end) => ({
      ...end, shape: "beam", color, angle: (side * Math.PI) / 2, width: cell * 0.9, height: cell * 2,
      growX: 0.05, growY: 1.5 + weight * 0.4, hold: 0.4, life: 420,
    }));
    const sparks = ends.flatMap((end) =>
      several(weight, () => spark(end, side * between(0.15, 1.5), cell * between(2, 4 + weight), cell, color)),
    );
    /** @type {Sprite} */
    const runner = {
      shape: "beam", color: board.ink.glint, x, y: bottom - cell * 5, angle: Math.PI, width: cell * 0.22,
      height: cell * 5, dy: cell * 5 - height, ease: 2, hold: 0.7, life: 450,
    };
    return [...beams, ...sparks, runner];
  });
  return [outline, ...echoes, ...walls];
}

/** Makes squares that twist out of a piece that has spun. @type {(board: Board, piece: Piece) => Sprite[]} */
export const swirl = ({ cell, ink }, { x, y, color }) =>
  several(3, (index) => ({
    shape: "frame", color: index === 1 ? ink.glint : color, x, y, width: cell * 1.5, growX: 4.4 - index,
    angle: index * 0.5, turn: Math.PI * 0.75, line: cell * 0.14, hold: 0.3, life: 520, delay: index * 60,
  }));

/**
 * Sends a wave of gold up the empty well, short of the new piece, and gold leaf after it.
 * @type {(board: Board) => Sprite[]}
 */
export function perfect(board) {
  const { cell, columns, ink } = board;
  /** @type {Sprite[]} */
  const wave = several(columns * Math.round(board.height / cell - 3), (index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    return {
      shape: "block", color: ink.gold, x: board.x(column), y: board.y(row), width: cell * 0.6, growX: 0,
      turn: Math.PI / 2, ease: 1.5, hold: 0.6, life: 300, delay: 80 + (row + Math.abs(column - 4.5)) * 26,
    };
  });
  /** @type {Sprite[]} */
  const leaves = several(60, (index) => ({
    shape: "block", color: index % 3 ? ink.gold : ink.accent, x: board.middle, y: board.y(11),
    width: cell * between(0.2, 0.36), dx: cell * between(-11, 11), dy: cell * between(-10, 3), ease: 5,
    fall: cell * 7, turn: between(-6, 6), flips: between(3, 7), hold: 0.7, life: between(1100, 1700), delay: 150,
  }));
  return [...wave, ...leaves];
}

/** Makes a line that climbs the well, with sparks rising beside it. @type {(board: Board) => Sprite[]} */
export function levelUp(board) {
  const { cell, width, height, middle, bottom } = board;
  const color = board.ink.good;
  const climb = { color, x: middle, y: bottom, width, dy: -height, ease: 2, hold: 0.7, life: 650, delay: 120 };
  const sparks = several(24, (index) => {
    const from = { x: middle + SIDES[index % 2] * (width / 2 + cell * between(0.2, 0.9)), y: board.y(index * 0.7) };
    return { ...spark(from, 0, cell * between(2, 4), cell, color), delay: 120 + index * 16 };
  });
  return [
    ...halo(board, color),
    { ...climb, shape: "block", height: Math.max(2, cell * 0.08) },
    { ...climb, shape: "beam", angle: Math.PI, height: cell * 0.3, growY: 9, growX: 1, alpha: 0.3 },
    ...sparks,
  ];
}

/** The whole stack falls apart, from its foot up. @type {(board: Board, picture: "cells" | "before") => Sprite[]} */
export function crumble(board, picture) {
  const { cell, columns, rows } = board;
  return several(columns * rows, (index) => [index % columns, Math.floor(index / columns)])
    .filter(([column, row]) => board.stackAt(column, row, picture))
    .map(([column, row]) => ({
      shape: "block", color: board.colorOf(board.stackAt(column, row, picture)), x: board.x(column),
      y: board.y(row), width: cell * 0.9, dx: (board.x(column) - board.middle) * between(0.2, 1.2),
      dy: -cell * between(0, 1.5), fall: cell * (row + 4), turn: between(-2.5, 2.5), growX: 0.35, ease: 2,
      hold: 0.6, life: 520 + row * 14, delay: row * 12 + between(0, 50), waitsInView: true,
    }));
}
