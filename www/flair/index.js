// The flair: how the game sounds, feels and celebrates. The app says what has happened; see `src/platform/host.rs`.
import { createAudio } from "./audio.js";
import { holdCeremony } from "./ceremony.js";
import { feel } from "./haptics.js";
import { showLanding } from "./landing.js";
import { createMusic } from "./music.js";
import { createOverlay } from "./overlay.js";
import { playSound } from "./sounds.js";

/**
 * @param {string} styles
 * @param {import("./board.js").SurfaceOf} surfaceOf
 */
export function start(styles, surfaceOf) {
  document.head.append(Object.assign(document.createElement("style"), { id: "flair-styles", textContent: styles }));
  const overlay = createOverlay();
  const audio = createAudio();
  const music = createMusic(audio);
  let hasHaptics = false;
  let concluded = -1;

  return {
    /** @type {(volume: number, musicVolume: number, playsMusic: boolean, isFelt: boolean) => void} */
    mix(volume, musicVolume, playsMusic, isFelt) {
      hasHaptics = isFelt;
      audio.setVolumes(volume, musicVolume);
      music.set(musicVolume, playsMusic);
    },

    /** @type {(name: string, combo: number) => void} */
    sound(name, combo) {
      // A gamepad's press raises no event, though some browsers count it as a gesture.
      if ("gamepad" in document.documentElement.dataset) audio.unlock();
      playSound(audio, name, combo);
      if (hasHaptics) feel(name);
    },

    /** @type {(canvas: HTMLCanvasElement, landing: import("./landing.js").Landing) => void} */
    land: (canvas, landing) => showLanding(overlay, surfaceOf, canvas, landing),

    /** @type {(game: number, isRestrained: boolean) => void} */
    conclude(game, isRestrained) {
      // The result is laid out again on a return from its replay or its review.
      if (game === concluded) return;
      concluded = game;
      // The result is in view by the next frame.
      requestAnimationFrame(() => holdCeremony(overlay, audio, surfaceOf, isRestrained));
    },

    wipe: overlay.wipe,
  };
}
