/// <reference lib="esnext.disposable" />

export type Mode =
  "original" | "pivot" | "marathon" | "sprint" | "ultra" | "dig" | "zen" | "practice" | "versus" | "classic";

export type Action = "left" | "right" | "softDrop" | "hardDrop" | "rotateCw" | "rotateCcw" | "rotate180" | "hold";

/** A cell as `[x, y]`, with x to the right and y up. */
export type Cell = [number, number];

/** What a held key does. Times are in milliseconds. */
export interface Handling {
  /** The time from a sideways press to its first repeat: 1 to 1000, default 167. */
  das?: number;
  /** The time between repeats: 0 (instant) to 500, default 33. */
  arr?: number;
  /** The time for one row of soft drop: 0 (instant) to 500, default 25. */
  softDrop?: number;
  /** How long repeats wait after a turn or a new piece: 0 to 500, default 0. */
  dcd?: number;
  /** Whether a direction must charge again once the opposite one is released. */
  dasCancel?: boolean;
  /** How long a hard drop is ignored after a piece locked by itself: 0 to 500, default 100. */
  dropGuard?: number;
}

export interface Shape {
  /** A letter from A to Z other than X. */
  kind: string;
  /** 1 to 8 cells joined edge to edge, within 2 of the pivot, `[0, 0]`, which comes first. */
  cells: Cell[];
  /** The colour, written `#rrggbb`. */
  color?: string;
  turns?: boolean;
}

/** A field that the mode has no use for is ignored. */
export interface Config {
  mode: Mode;
  /** The seed is from 0 to 2³² − 1, and is random if absent. */
  seed?: number;
  /** Up to 10,000 letters, dealt before the randomiser begins. */
  queue?: string;
  /** The starting stack, written like `State.rows`. */
  board?: string[];
  level?: number;
  goal?: number;
  kicks?: "srs" | "srs+";
  handling?: Handling;
  /** A direction that has been down for `ms` when the game begins. */
  held?: { action: "left" | "right"; ms: number };
  hold?: string | null;
  b2b?: boolean;
  combo?: number;
  /** Only Versus and Practice have a choice of scoring. The default is `standard`. */
  scoring?: "standard" | "league";
  /** The hard clears in a row before the first piece: 0 to 10,000. The standard scoring keeps only `b2b` of it. */
  streak?: number;
  /** In Dig, this makes the rows arrive as garbage, this many a minute: 1 to 600. */
  rate?: number;
  /** In Classic, the lines that count as cleared already: 0 to 100,000. */
  lines?: number;
  width?: number;
  height?: number;
  shapes?: Shape[];
}

export interface State {
  mode: Mode;
  seed: number;
  time: number;
  width: number;
  height: number;
  phase: "playing" | "over" | "done";
  /** The locked stack, top to bottom, without empty top rows. `.` is empty and `X` is grey. */
  rows: string[];
  piece: { kind: string; cells: Cell[] } | null;
  next: string[];
  hold: string | null;
  score: number;
  lines: number;
  level: number;
  pieces: number;
  /** Only Original and Classic count frames. */
  frame?: number;
  /** Only modern modes have this field and the ones after it. */
  combo?: number;
  b2b?: boolean;
  /** The hard clears in a row. `b2b` is whether it is above 0. */
  streak?: number;
  attack?: number;
  sent?: number;
  incoming?: number;
  faults?: number;
  last?: { lines: number; spin: "none" | "mini" | "full"; perfect: boolean; attack: number } | null;
}
