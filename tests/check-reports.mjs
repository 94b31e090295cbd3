// Checks `fangkuai report` against the totals that TETR.IO stored in the matches that are given as arguments.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support/files.mjs";

/** The results of each game of each round, in either layout. */
function storedResults(file) {
  const rounds = file.replay?.rounds.map((seats) => seats.map((seat) => seat.replay.results));
  return rounds ?? file.data.map((round) => round.replays.map(({ events }) => events.at(-1).data.export));
}

let games = 0;
for (const path of process.argv.slice(2)) {
  const output = execFileSync(join(ROOT, "target/release/fangkuai"), ["report", path, "--json"], { maxBuffer: 1e8 });
  const report = JSON.parse(output);
  for (const [round, results] of storedResults(JSON.parse(readFileSync(path, "utf8"))).entries()) {
    for (const [seat, { stats, aggregatestats, gameoverreason }] of results.entries()) {
      const [{ attack, sent, dug, vs }, where] = [report[round].seats[seat], `${path}, round ${round}, seat ${seat}`];
      assert.deepEqual([attack, sent, dug], [stats.garbage.attack, stats.garbage.sent, stats.garbage.cleared], where);
      assert.ok(Math.abs(vs - aggregatestats.vsscore) < 1e-6, `${where}: VS is ${vs}, not ${aggregatestats.vsscore}`);
      if (gameoverreason === "winner") assert.equal(report[round].winner, seat, where);
      games++;
    }
  }
}
assert.ok(games > 0, "no match was given");
console.log(`The reports of ${games} games agree with their files.`);
