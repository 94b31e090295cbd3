// Plays the music while a game runs, and keeps its place in between.
import { gainOf } from "./audio.js";
import { notesAt, QUAVER_SECONDS } from "./tune.js";

/** Notes are handed to the browser this far ahead, and topped up twice as often. */
const AHEAD_SECONDS = 1.2;
const PREVIEW_MS = 2600;
const FADE_SECONDS = 0.06;

/**
 * Adds an echo that darkens as it dies away, for the sense of a room.
 * @type {(context: AudioContext, output: AudioNode) => AudioNode}
 */
function addRoom(context, output) {
  const input = new GainNode(context);
  const echo = new DelayNode(context, { delayTime: 0.75 * QUAVER_SECONDS });
  const dark = new BiquadFilterNode(context, { frequency: 1600, Q: -3 });
  input
    .connect(echo)
    .connect(dark)
    .connect(new GainNode(context, { gain: 0.28 }))
    .connect(input)
    .connect(output);
  return input;
}

/** @param {import("./audio.js").Audio} audio */
export function createMusic(audio) {
  /** The music's volume in percent, which is unknown at first. @type {number | undefined} */
  let volume;
  let isInGame = false;
  let previewTimer = 0;
  /** The next quaver to schedule. */
  let quaver = 0;
  /** @type {{fader: GainNode, stop(): void} | undefined} */
  let playing;

  /** @param {AudioContext} context */
  function play(context) {
    const fader = new GainNode(context, { gain: gainOf(volume ?? 0) });
    const room = addRoom(context, fader);
    fader.connect(context.destination);
    let time = 0;
    function topUp() {
      // Notes that a stall has made late are postponed, rather than played all at once.
      time = Math.max(time, context.currentTime + 0.05);
      for (; time < context.currentTime + AHEAD_SECONDS; time += QUAVER_SECONDS) {
        for (const { voice, step, level } of notesAt(quaver++)) audio.note(room, voice, step, time, level);
      }
    }
    const timer = setInterval(topUp, AHEAD_SECONDS * 500);
    topUp();
    return {
      fader,
      stop() {
        clearInterval(timer);
        // The music will resume from the start of the bar that is being heard.
        const heard = Math.max(0, quaver - Math.ceil((time - context.currentTime) / QUAVER_SECONDS));
        quaver = heard - (heard % 8);
        fader.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS);
        setTimeout(() => [fader, room].map((node) => node.disconnect()), FADE_SECONDS * 6000);
      },
    };
  }

  function update() {
    const context = volume && (isInGame || previewTimer) && !document.hidden ? audio.running() : undefined;
    if (context) {
      playing ??= play(context);
      playing.fader.gain.setTargetAtTime(gainOf(volume ?? 0), context.currentTime, FADE_SECONDS);
    } else {
      playing?.stop();
      playing = undefined;
    }
  }
  audio.onchange = update;
  document.addEventListener("visibilitychange", update);

  function endPreview() {
    clearTimeout(previewTimer);
    previewTimer = 0;
    update();
  }

  return {
    /** @type {(percent: number, playsMusic: boolean) => void} */
    set(percent, playsMusic) {
      // A change that was made in another tab is previewed there.
      if (volume !== undefined && percent !== volume && document.hasFocus()) {
        clearTimeout(previewTimer);
        previewTimer = window.setTimeout(endPreview, PREVIEW_MS);
      }
      [volume, isInGame] = [percent, playsMusic];
      update();
    },
  };
}
