// The sounds of play, by the names that `Sound` in `crates/tetris-play/src/sound.rs` gives them.
import { gainOf } from "./audio.js";

/** A combo raises a clear's notes by a step for each piece, up to this many. */
const HIGHEST_RISE = 8;

/**
 * A voice, its steps of the scale, the ms between them, its loudness, and the ms before the first.
 * @typedef {[import("./voices.js").Voice, number[], number, number, number?]} Phrase
 * @type {Record<string, Phrase[]>}
 */
// biome-ignore format: one sound a line
const SOUNDS = {
  shift: [["wood", [13], 0, 0.1]],
  turn: [["wood", [16], 0, 0.14]],
  hold: [["wood", [11, 8], 45, 0.22]],
  lock: [["wood", [4], 0, 0.36]],
  drop: [["drum", [-3], 0, 0.5]],
  clear: [["zither", [8, 10], 55, 0.3], ["china", [5, 3], 40, 0.14]],
  quad: [["zither", [5, 8, 10, 12, 13], 42, 0.22], ["china", [4, 6, 2], 45, 0.16], ["gong", [0], 0, 0.24]],
  spin: [["bell", [12, 9, 14], 55, 0.26], ["china", [6, 4], 40, 0.12]],
  level: [["flute", [10, 13, 15], 120, 0.2, 200]],
  garbage: [["drum", [1, -1], 70, 0.42]],
  count: [["wood", [8], 0, 0.5]],
  go: [["wood", [13], 0, 0.4], ["bell", [13], 0, 0.2]],
  win: [["zither", [5, 7, 8, 10, 12, 13, 15], 60, 0.2], ["gong", [0], 0, 0.2]],
  loss: [["zither", [9, 7, 4], 150, 0.26], ["gong", [-1], 0, 0.26, 300]],
  stamp: [["drum", [0], 0, 0.4, 340]],
  best: [["drum", [0], 0, 0.4, 340], ["bell", [13, 15, 17, 15, 18, 20], 110, 0.16, 560]],
};

/** @type {(audio: import("./audio.js").Audio, name: string, combo: number) => void} */
export function playSound(audio, name, combo) {
  const context = audio.running();
  if (!context || audio.volume === 0) return;
  for (const [voice, steps, gap, loudness, delay = 0] of SOUNDS[name]) {
    const rise = voice === "gong" ? 0 : Math.min(Math.max(combo - 1, 0), HIGHEST_RISE);
    steps.forEach((step, index) => {
      const time = context.currentTime + (delay + index * gap) / 1000;
      audio.note(context.destination, voice, step + rise, time, loudness * gainOf(audio.volume));
    });
  }
}
