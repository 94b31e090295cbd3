// The instruments. Each is a sum of partials that die away, rendered once and then played at any pitch.

/** C3 D3 E3 G3 A3, in Hz: the one pentatonic scale of the sounds and the music, so that they never clash. */
const SCALE = [130.81, 146.83, 164.81, 196, 220];
/** The pitch at which a voice is rendered: C4. */
export const VOICE_PITCH = 261.63;
const RATE = 32_000;

/** Returns the pitch in Hz of a note `step` steps of the scale above C3. @param {number} step */
export const pitchOf = (step) => (SCALE.at(step % 5) ?? 0) * 2 ** Math.floor(step / 5);

/** Each partial has its multiple of the pitch, its strength, and the seconds in which it falls to a third. */
// biome-ignore format: one instrument a line
const VOICES = {
  zither: [[1, 0.5, 0.6], [2.002, 0.26, 0.36], [3.005, 0.14, 0.22], [4.01, 0.07, 0.13], [5.02, 0.05, 0.08], [7.04, 0.03, 0.04]],
  // Subtracting a fast-decaying partial makes a slow attack, and a slightly detuned one makes the note waver.
  flute: [[1, 0.75, 0.6], [1, -0.75, 0.06], [1.012, 0.07, 0.6], [2, 0.14, 0.45], [2, -0.14, 0.08], [3, 0.05, 0.3]],
  bell: [[1, 0.55, 0.5], [2.003, 0.16, 0.3], [3.01, 0.1, 0.16], [5.43, 0.08, 0.06]],
  gong: [[1, 0.4, 0.6], [1.02, 0.2, 0.55], [1.51, 0.18, 0.4], [2.03, 0.14, 0.35], [2.74, 0.1, 0.25], [4.1, 0.06, 0.15]],
  wood: [[1, 0.6, 0.022], [2.57, 0.3, 0.012], [4.9, 0.12, 0.006]],
  // The higher partials keep the drum audible on a phone's speaker.
  drum: [[1, 0.6, 0.075], [1.59, 0.3, 0.04], [2.3, 0.2, 0.028], [3.6, 0.16, 0.016], [6.1, 0.12, 0.009], [11, 0.07, 0.005]],
  china: [[7.1, 0.25, 0.03], [9.7, 0.2, 0.045], [12.9, 0.2, 0.025], [17.3, 0.15, 0.035], [22.1, 0.1, 0.015]],
};

/** @typedef {keyof typeof VOICES} Voice */

/** @param {Voice} voice */
function render(voice) {
  const partials = VOICES[voice];
  const seconds = 4 * Math.max(...partials.map(([, , decay]) => decay));
  const context = new OfflineAudioContext(1, Math.ceil(seconds * RATE), RATE);
  const ending = new GainNode(context);
  ending.gain.setValueAtTime(1, seconds * 0.875).linearRampToValueAtTime(0, seconds);
  ending.connect(context.destination);
  for (const [multiple, strength, decay] of partials) {
    const sine = new OscillatorNode(context, { frequency: VOICE_PITCH * multiple });
    const dying = new GainNode(context);
    dying.gain.setValueAtTime(strength, 0).setTargetAtTime(0, 0, decay);
    sine.connect(dying).connect(ending);
    sine.start();
  }
  return context.startRendering();
}

/** The browser renders the voices on a thread of its own, so this delays no key press. */
export async function renderVoices() {
  const names = /** @type {Voice[]} */ (Object.keys(VOICES));
  const buffers = await Promise.all(names.map(render));
  return new Map(names.map((name, index) => [name, buffers[index]]));
}
