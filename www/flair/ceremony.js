// The effects that go with a result. The result itself is there from the first frame, and its buttons work.
// biome-ignore-all format: a sprite reads best with its look, its motion and its timing on a line each
import { between, measure, several } from "./board.js";
import { crumble, spark } from "./scenes.js";
import { playSound } from "./sounds.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./renderer.js").Sprite} Sprite */
/** @typedef {{x: number, y: number, size: number}} Seal */

/** The time at which the seal lands in the style sheet's animation. */
const STAMP_MS = 340;
/** The number of pieces of confetti for each `data-verdict` of the result. Any other verdict is a loss. */
const CONFETTI = new Map([
  ["best", 150],
  ["won", 110],
  ["done", 14],
]);
const PIECES = [..."IOTSZJL"].map((letter) => letter.charCodeAt(0) - 64);

/** @type {(seal: Seal, color: string) => Sprite[]} */
const splash = ({ x, y, size }, color) => [
  { shape: "frame", color, x, y, width: size, growX: 1.9, angle: -0.09, line: size * 0.06, life: 500, delay: STAMP_MS },
  ...several(14, (index) => {
    const [angle, reach] = [index * 0.45 + between(0, 0.4), size * between(0.75, 1.3)];
    const flight = { dx: Math.sin(angle) * reach, dy: Math.cos(angle) * reach, ease: 9, delay: STAMP_MS };
    return /** @type {Sprite} */ ({ shape: "disc", color, x, y, width: size * between(0.03, 0.11), ...flight, hold: 0.6, life: 1100 });
  }),
];

/** @type {(seal: Seal, color: string) => Sprite[]} */
const rays = ({ x, y, size }, color) =>
  several(16, (index) => (index * Math.PI) / 8).flatMap((angle, index) => [
    {
      shape: "beam", color, x, y, angle, turn: 0.5, width: size * 0.09, height: size * 0.6,
      growY: index % 2 ? 2.6 : 3.8, hold: 0.5, life: 1700, delay: STAMP_MS,
    },
    { ...spark({ x, y }, angle + 0.2, size * between(1.5, 3), size * 0.3, color), delay: STAMP_MS },
  ]);

/** Throws confetti from the window's two lower corners. @type {(board: Board, count: number) => Sprite[]} */
function confetti({ ink, colorOf }, count) {
  const unit = Math.max(9, Math.min(innerWidth, innerHeight) / 55);
  return several(count, (index) => ({
    shape: "block", color: index % 3 ? colorOf(PIECES[index % PIECES.length]) : ink.gold,
    x: (index % 2) * innerWidth, y: innerHeight, width: unit * between(0.7, 1.3), ease: 6,
    dx: (index % 2 ? -1 : 1) * innerWidth * between(0.03, 0.62), dy: -innerHeight * between(0.45, 1.15),
    fall: innerHeight * between(0.5, 0.8), turn: between(-9, 9), flips: between(4, 10), hold: 0.75,
    life: between(2000, 3000), delay: STAMP_MS + between(0, 260),
  }));
}

/** Makes the final stack fall apart, more slowly than in play. @param {Board} board */
const collapse = (board) =>
  crumble(board, "cells").map((block) => ({
    ...block, life: block.life * 1.5, delay: STAMP_MS + (block.delay ?? 0) * 2,
  }));

/**
 * @param {import("./overlay.js").Overlay} overlay
 * @param {import("./audio.js").Audio} audio
 * @param {import("./board.js").SurfaceOf} surfaceOf
 * @param {boolean} isRestrained
 */
export function holdCeremony(overlay, audio, surfaceOf, isRestrained) {
  const result = /** @type {HTMLElement | null} */ (document.querySelector("#result:not([hidden])"));
  const canvas = /** @type {HTMLCanvasElement | null | undefined} */ (result?.querySelector(".well > canvas"));
  const stamp = /** @type {HTMLElement | null | undefined} */ (result?.querySelector(".seal"));
  if (!result || !canvas || !stamp) return;
  const { verdict = "" } = result.dataset;
  const { effects } = document.documentElement.dataset;
  playSound(audio, verdict === "best" ? "best" : "stamp", 0);
  if (effects === "off") return;

  const { left, top, width, height } = stamp.getBoundingClientRect();
  const seal = { x: left + width / 2, y: top + height / 2, size: stamp.offsetWidth };
  // The painter fits a board that has just come into view later in this frame.
  setTimeout(() => {
    if (result.hidden) return;
    const board = measure(surfaceOf(canvas));
    const count = CONFETTI.get(verdict) ?? 0;
    const sprites = splash(seal, board.ink.accent);
    if (effects === "gentle" || isRestrained) return overlay.add([{ ...sprites[0], width: seal.size * 1.2, growX: 1, life: 1200 }]);
    if (count > 100) sprites.push(...rays(seal, board.ink.gold));
    overlay.add([...sprites, ...(count ? confetti(board, count) : collapse(board))], count > 0);
    const jolt = { translate: ["0 0", "0 4px", "0 -1px", "0 0"], offset: [0, 0.2, 0.6, 1] };
    stamp.parentElement?.animate(jolt, { duration: 240, delay: STAMP_MS });
  });
}
