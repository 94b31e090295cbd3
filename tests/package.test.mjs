import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, scratchFolder } from "./support/files.mjs";

const TYPED_PROGRAM = `
import { type Config, Game } from "fangkuai";

/** True if \`any\` is anywhere inside: in a field, an item, a parameter or a result. */
type HasAny<T> = 0 extends 1 & T ? true
  : T extends Uint8Array ? false
  : T extends (...given: infer Given) => infer Result ? HasAny<Given[number]> | HasAny<Result>
  : T extends readonly (infer Item)[] ? HasAny<Item>
  : T extends object ? { [Key in keyof T]-?: HasAny<T[Key]> }[keyof T]
  : false;
type Api = [Game, ConstructorParameters<typeof Game>, typeof Game.fromReplay];
export const isTyped: true extends HasAny<Api[0]> | HasAny<Api[1]> | HasAny<Api[2]> ? never : true = true;
export const wouldBeSeen: true extends HasAny<{ state(): { rows: any[] } }> ? true : never = true;

const config: Config = { mode: "sprint", handling: { das: 100 } };
export const rows: string[] = new Game(config).state().rows;
// @ts-expect-error
new Game({ mode: "chess" });
// @ts-expect-error
new Game(config).key("jump", true, 0);
`;

test("pkg/, packed and installed in another folder, runs its README's example and has types with no any", (t) => {
  const cwd = scratchFolder(t);
  const run = (program, ...words) => {
    const { status, stdout, stderr } = spawnSync(program, words, { cwd, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
  };
  const files = { "package.json": '{"type": "module"}', "typed.ts": TYPED_PROGRAM };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);

  const archive = run("npm", "pack", "--offline", "--silent", join(ROOT, "pkg"));
  run("npm", "install", "--offline", "--no-audit", `./${archive}`);
  const [, example] = readFileSync(join(cwd, "node_modules/fangkuai/README.md"), "utf8").match(/```js\n(.*?)```/s);
  writeFileSync(join(cwd, "play.mjs"), example);
  assert.equal(run(process.execPath, "play.mjs"), "[ '...IIII...' ]\ntrue");
  run(join(ROOT, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts");
});
