// "Ink and Paper": the game's music, for zither, flute and bell.
//
// It is in numbered notation, eight quavers to a bar. 1 2 3 5 6 are C D E G A; ' is an octave up and , an octave
// down; - holds. `roots` has the bass note of each bar.

const THEME = {
  roots: "1 6, 2 5, 1 6, 5, 1",
  tune: `5 - - 3 2 3 5 -  | 6 - 3 - - - 2 1 | 2 - - 6, 1 2 6 - | 5 - - - - - - -
       | 5 - - 3 2 3 1' - | 6 - 3 - - 5 6 - | 2 - 5 - 3 2 6, - | 1 - - - - - - -`,
};
const THEME_ADORNED = {
  roots: THEME.roots,
  tune: `5 - 6 3 2 3 5 1'  | 6 5 3 - - 5 2 1   | 2 - 1 6, 1 2 6 3 | 5 - - - 2 3 5 6
       | 5 - - 3 2 3 1' 2' | 3' - 6 - - 5 6 1' | 2' - 5 6 3 2 5 - | 1' - - - - - - -`,
};
const ANSWER = {
  roots: "6, 3 2 6, 2 3 2 5,",
  tune: `6 - 1' - 3' - 2' 1' | 5 - - 6 3 - - -  | 2' - - 1' 6 - 2' - | 6 - - - - - 3 5
       | 6 - 2' - 1' 6 5 -   | 3 - 1' - 5 - 3 - | 2 - 3 6 - 5 3 -    | 2 - - - 5, - - -`,
};
const STREAM = {
  roots: "6, 6, 1 1 2 2 5, 5,",
  tune: `3 6 - 3 5 - 6 -  | 1' 6 - 5 3 - - - | 3 5 - 1 2 - 3 -   | 5 3 - 2 1 - - -
       | 2 6 - 2 3 - 6 -  | 2' 1' - 6 3 - 2 - | 5 - 2' - 6 - 3' - | 2' - - - - - - -`,
};
const STILLNESS = {
  roots: "6, 1 2 6, 6, 1 2 5,",
  tune: `- - - - 3' - - - | - - 5 - - - - - | - - - - 6 - 2' - | 1' - - - - - - -
       | - - - - 6 - - -  | - - 3' - - - 1' - | 2' - - - - - 6 - | 5 - - - - - - -`,
};

/** The sections in order. Each has its lead, and the accompaniment's steps above the root, one a quaver. */
const FORM = /** @type {const} */ ([
  [THEME, "zither", "0 - - - 3 - - -"],
  [THEME_ADORNED, "zither", "0 - 3 - 5 - 3 -"],
  [ANSWER, "flute", "0 3 5 - 6 - 5 -"],
  [THEME, "flute", "0 - 3 5 - 3 5 -"],
  [STILLNESS, "bell", "0 - - - - - 3 -"],
  [STREAM, "zither", "0 - - 3 - - 5 -"],
  [ANSWER, "zither", "0 - 3 - 5 - 3 -"],
  [THEME_ADORNED, "flute", "0 3 5 3 6 - 5 -"],
  [STILLNESS, "bell", "0 - - - - - - -"],
]);
/** Every other time round, the leads change places. */
const SWAPPED = /** @type {const} */ ({ zither: "flute", flute: "zither", bell: "bell" });
const SECTION_QUAVERS = 64;

export const QUAVER_SECONDS = 0.36;

/** @type {(notes: string, index: number) => string} */
const symbolAt = (notes, index) => notes.split(/[\s|]+/)[index];

/** Returns a note's pitch, in steps of the scale above the note 1. @param {string} note */
const stepOf = (note) => "12356".indexOf(note[0]) + (note[1] === "'" ? 5 : note[1] === "," ? -5 : 0);

/**
 * Returns the notes that begin at a quaver, counted from the start. The music has no end.
 * @type {(quaver: number) => {voice: import("./voices.js").Voice, step: number, level: number}[]}
 */
export function notesAt(quaver) {
  const [section, place] = [Math.floor(quaver / SECTION_QUAVERS), quaver % SECTION_QUAVERS];
  const [{ roots, tune }, lead, figure] = FORM[section % FORM.length];
  const [sung, plucked] = [symbolAt(tune, place), symbolAt(figure, place % 8)];
  const stress = place % 8 === 0 ? 1 : place % 2 === 0 ? 0.85 : 0.7;
  const notes = [];
  if (sung !== "-") {
    const voice = Math.floor(section / FORM.length) % 2 ? SWAPPED[lead] : lead;
    notes.push({ voice, step: 5 + stepOf(sung), level: 0.5 * stress });
  }
  if (plucked !== "-") {
    const step = stepOf(symbolAt(roots, Math.floor(place / 8))) + Number(plucked);
    notes.push({ voice: /** @type {const} */ ("zither"), step, level: (plucked === "0" ? 0.34 : 0.2) * stress });
  }
  return notes;
}
