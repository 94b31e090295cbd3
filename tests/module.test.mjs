import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/files.mjs";
import { cli, Engine, Game, MODES, mash, memory, record, tap } from "./support/module.mjs";

const LAST_MS = 2 ** 31 - 1;

/** A panic would be a `WebAssembly.RuntimeError`, which is an `Error` too. */
function assertRefused(call, naming, label = call) {
  assert.throws(call, (error) => error.constructor === Error && naming.test(error.message), String(label));
}

function assertEachRefused(base, cases) {
  const bystander = new Game({ mode: "zen", seed: 1 });
  for (const [fields, naming] of cases) {
    assertRefused(() => new Game({ ...base, ...fields }), naming, JSON.stringify(fields));
  }
  assert.equal(tap(bystander, "hardDrop").state().pieces, 1);
}

test("a config whose getter throws is refused each time, and the module goes on", () => {
  const config = {
    get mode() {
      throw new TypeError("no");
    },
  };
  for (let attempt = 0; attempt < 1000; attempt++) assertRefused(() => new Game(config), /mode/);
  assert.equal(tap(new Game({ mode: "zen" }), "hardDrop").state().pieces, 1);
});

test("a bad config names its field and what it may be", () => {
  for (const config of [undefined, null, "sprint", 7, []]) assertRefused(() => new Game(config), /config/);
  assertEachRefused({ mode: "marathon" }, [
    [{ mode: "chess" }, /mode.*original.*classic/],
    [{ mode: undefined }, /mode/],
    ...[-1, 2 ** 32, 1.5, "7", Number.NaN].map((seed) => [{ seed }, /seed.*0 to 4294967295/]),
    ...[0, 21, "3"].map((level) => [{ level }, /level.*1 to 20/]),
    [{ mode: "classic", level: 99 }, /level/],
    [{ mode: "sprint", goal: 0 }, /goal.*1 to 10000/],
    [{ mode: "ultra", goal: 999 }, /goal.*1000 to 3600000/],
    ...["TQ", "T".repeat(10_001), ["T"]].map((queue) => [{ queue }, /queue/]),
    [{ mode: "original", queue: "O1" }, /queue/],
    ...[["XXXXXXXXXX"], ["X."], ["?........."], "X", [3]].map((board) => [{ board }, /board/]),
    [{ kicks: "ars" }, /kicks.*srs/],
    [{ handling: 5 }, /handling/],
    [{ handling: { das: 0 } }, /das.*1 to 1000/],
    [{ handling: { arr: 501 } }, /arr.*0 to 500/],
    [{ handling: { dasCancel: 1 } }, /dasCancel.*true or false/],
    [{ held: { action: "hold", ms: 1 } }, /held\.action.*left/],
    [{ held: { action: "left", ms: 10_001 } }, /held\.ms.*0 to 10000/],
    ...["Q", "TT"].map((hold) => [{ hold }, /hold/]),
    [{ b2b: "yes" }, /b2b/],
    [{ combo: -1 }, /combo/],
    [{ mode: "pivot", width: 5 }, /width.*6 to 32/],
    [{ mode: "pivot", height: 41 }, /height.*10 to 40/],
  ]);
});

test("a bad shape names its place and its fault", () => {
  const dot = { kind: "A", cells: [[0, 0]] };
  const second = (fields) => ({ shapes: [dot, { ...dot, kind: "B", ...fields }] });
  const cells = (json) => second({ cells: JSON.parse(json) });
  assertEachRefused({ mode: "pivot" }, [
    [{ shapes: [] }, /shapes.*1 to 25/],
    [{ shapes: Array(26).fill(dot) }, /shapes.*1 to 25/],
    ...["A", "X", "BB", 3].map((kind) => [second({ kind }), /shapes\[1\]\.kind/]),
    [cells("[]"), /shapes\[1\]\.cells/],
    [cells("[[1,0],[0,0]]"), /shapes\[1\]\.cells.*pivot/],
    [cells("[[0,0],[0,0]]"), /shapes\[1\]\.cells.*different/],
    [cells("[[0,0],[1,1]]"), /shapes\[1\]\.cells.*joined/],
    [cells("[[0,0],[3,0]]"), /shapes\[1\]\.cells.*-2 to 2/],
    [cells("[[0,0],[0.5,0]]"), /shapes\[1\]\.cells/],
    [second({ color: "red" }), /shapes\[1\]\.color.*#rrggbb/],
    [second({ turns: "no" }), /shapes\[1\]\.turns/],
  ]);
});

test("a field that the mode has no use for is ignored, and one that no mode knows is refused", () => {
  const state = (config) => new Game({ seed: 3, ...config }).state();
  assert.deepEqual(state({ mode: "sprint", width: 99, shapes: "none", level: -1 }), state({ mode: "sprint" }));
  assert.deepEqual(state({ mode: "original", kicks: 7, hold: "?", goal: "x" }), state({ mode: "original" }));
  assertEachRefused({ mode: "sprint" }, [
    [{ gravity: 2 }, /gravity/],
    [{ handling: { sdf: 2 } }, /sdf/],
  ]);
});

test("a bad action, time or garbage is named, and changes nothing", () => {
  const game = tap(new Game({ mode: "versus", seed: 1 }), "left hardDrop");
  const before = game.replay();
  for (const action of ["jump", undefined, 3]) assertRefused(() => game.key(action, true, 900), /action.*left/);
  assertRefused(() => game.key("left", "yes", 900), /pressed/);
  for (const ms of [-1, 2 ** 31, Number.NaN, Infinity, "5", undefined, 5n]) {
    assertRefused(() => game.tick(ms), /time.*0 to 2147483647/);
    assertRefused(() => game.key("left", true, ms), /time/);
    assertRefused(() => game.receive(1, 0, ms), /time/);
  }
  for (const lines of [0, 41, 1.5, "2"]) assertRefused(() => game.receive(lines, 0, 900), /lines.*1 to 40/);
  for (const hole of [-1, 10, null]) assertRefused(() => game.receive(1, hole, 900), /hole.*0 to 9/);
  assert.equal(game.replay(), before);
  game.receive(2, 3, 900.9);
  assert.deepEqual([game.state().incoming, game.state().time], [2, 900]);
});

test("a bad replay is refused with the reason", () => {
  const replay = mash({ mode: "zen", seed: 1 }).replay();
  const altered = replay.slice(0, 40) + (replay[40] === "A" ? "B" : "A") + replay.slice(41);
  assertRefused(() => Game.fromReplay(replay.slice(0, -9)), /replay.*cut short/);
  assertRefused(() => Game.fromReplay(altered), /replay.*altered/);
  assertRefused(() => Game.fromReplay(replay.padEnd(50e6, "A")), /replay.*too long/);
  for (const text of ["", "hello", 7, undefined]) assertRefused(() => Game.fromReplay(text), /replay/);
  assertRefused(() => Game.fromReplay(replay, -1), /time/);
  const pasted = ` https://example.org/play/?lang=zh#r=${replay.replace(/.{60}/g, "$&\r\n")}\n`;
  assert.equal(Game.fromReplay(pasted).replay(), replay);
});

test("the cell buffers lie in wasm memory, and agree with the state", () => {
  const [STACK, FALLING] = [0, 1];
  const letter = (byte) => String.fromCharCode(64 + (byte & 31));
  for (const mode of MODES) {
    const game = tap(new Game({ mode, seed: 5 }), "left*2 hardDrop rotateCw right hardDrop", 900);
    const { width, rows, piece, next } = game.state();
    const board = game.boardCells();
    assert.equal(board.buffer, memory.buffer);
    const at = (x, y) => board[board.length - (y + 1) * width + x];
    const stackRow = (y) =>
      Array.from({ length: width }, (_, x) => (at(x, y) && at(x, y) >> 5 === STACK ? letter(at(x, y)) : ".")).join("");
    assert.deepEqual(rows.map((_, y) => stackRow(y)).reverse(), rows, mode);
    for (const [x, y] of piece.cells) assert.deepEqual([at(x, y) >> 5, letter(at(x, y))], [FALLING, piece.kind], mode);
    const shown = [...game.previewCells()].filter((byte) => byte & 31).map(letter);
    assert.equal(shown.join(""), next.map((kind) => kind.repeat(4)).join(""), mode);
  }
});

test("a tick to the end of time returns in every mode, with keys held too", () => {
  const holds = [[], ["right", "left", "softDrop"]];
  for (const mode of MODES) {
    for (const actions of holds) {
      const game = new Game({ mode, seed: 2 });
      for (const action of actions) game.key(action, true, 0);
      game.tick(LAST_MS);
      const { phase, time } = game.state();
      assert.equal(phase === "playing", mode === "zen" || mode === "practice", `${mode} holding ${actions}`);
      assert.equal(time === LAST_MS, phase === "playing");
    }
  }
});

test("a replay gives its game back, at the end and before it, in wasm and natively", () => {
  const shapes = [{ kind: "A", cells: [[0, 0]], color: "#123456", turns: false }];
  for (const config of [...MODES.map((mode) => ({ mode, seed: 0 })), { mode: "pivot", seed: 9, width: 6, shapes }]) {
    const [early, game] = [mash(config, 30).state(), mash(config)];
    const replay = game.replay();
    assert.match(replay, /^[\w-]+$/);
    assert.deepEqual(Game.fromReplay(replay).state(), game.state());
    assert.deepEqual(Game.fromReplay(replay, early.time).state(), early);
    const { config: verified, warnings, ...state } = cli("verify", replay);
    assert.deepEqual([verified.mode, Array.isArray(warnings), state], [config.mode, true, game.state()]);
  }
});

for (const [config, file] of [
  [{ mode: "marathon" }, "crates/tetris-coach/data/openers.txt"],
  [{ mode: "classic" }, "crates/tetris-bot/src/classic/network.bin"],
]) {
  test(`the review of ${config.mode} gives the same losses in wasm and natively`, () => {
    const replay =
      config.mode === "classic"
        ? cli("play", "--mode", "classic", "--nodes", "1", "--stop", "12").replay
        : record(config, "left*3 hardDrop right*4 hardDrop hold hardDrop rotateCw hardDrop");
    const natively = cli("review", replay).moves.map(({ loss }) => loss);
    const engine = new Engine();
    engine.load(file, readFileSync(join(ROOT, file)));

    const requests = [{ StartReview: [replay, null] }, ...Array(natively.length - 1).fill({ ContinueReview: 0 })];
    const inWasm = requests.map(
      (request, id) => JSON.parse(engine.answer(JSON.stringify([id, request])))[1].Graded.loss,
    );
    assert.ok(inWasm.some((loss) => loss > 0));
    assert.deepEqual(inWasm, natively);
  });
}
