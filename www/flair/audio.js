// The audio context, which starts only in a gesture, and the playing of one note.
import { pitchOf, renderVoices, VOICE_PITCH } from "./voices.js";

/** @typedef {ReturnType<typeof createAudio>} Audio */
/** @typedef {import("./voices.js").Voice} Voice */

/** Starting audio takes a while, so it is done on a release, where it cannot delay the response to a press. */
const GESTURES = ["keyup", "pointerup", "click"];

/** Converts a volume to a gain. The ear hears a square law as even steps. @param {number} percent */
export const gainOf = (percent) => (percent / 100) ** 2;

export function createAudio() {
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Map<Voice, AudioBuffer> | undefined} */
  let voices;
  let isWanted = false;

  const audio = {
    /** The volume of the sounds, in percent. */
    volume: 0,
    /** This is called when sound becomes possible, or ceases to be. */
    onchange() {},

    /** @type {(volume: number, musicVolume: number) => void} */
    setVolumes(volume, musicVolume) {
      audio.volume = volume;
      isWanted = volume + musicVolume > 0;
    },

    unlock,

    /** Notes are played now or not at all, so that they never pile up while the browser holds sound back. */
    running: () => (voices && context?.state === "running" ? context : undefined),

    /** @type {(output: AudioNode, voice: Voice, step: number, time: number, level: number) => void} */
    note(output, voice, step, time, level) {
      const source = output.context.createBufferSource();
      const gain = output.context.createGain();
      source.buffer = voices?.get(voice) ?? null;
      source.playbackRate.value = pitchOf(step) / VOICE_PITCH;
      gain.gain.value = level;
      source.connect(gain).connect(output);
      source.start(time);
    },
  };

  function start() {
    renderVoices().then((rendered) => {
      voices = rendered;
      audio.onchange();
    });
    return Object.assign(new AudioContext(), { onstatechange: () => audio.onchange() });
  }

  function unlock() {
    if (!isWanted || audio.running() || !globalThis.AudioContext) return;
    context ??= start();
    context.resume().catch(() => {});
  }
  for (const type of GESTURES) addEventListener(type, unlock, true);

  return audio;
}
