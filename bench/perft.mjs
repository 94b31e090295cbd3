// Times `fangkuai perft` beside other move generators.
//
//   node bench/perft.mjs PEER…
//
// A peer is a program that takes a queue and prints `Nodes: N`, as the `bench` programs of
// Kixenon/cobra-movegen and ImpleLee/fast-reachability (branch avx512-perft) do.

import { build, cpuTimed, race } from "./support/compare.mjs";

const QUEUES = ["IOLJSZT", "TIOLJSZ", "OLJSZTI"];
const ROUNDS = 3;

const peers = process.argv.slice(2);
if (peers.length === 0) {
  console.error("usage: node bench/perft.mjs PEER…");
  process.exit(2);
}
const fangkuai = build(["-p", "tetris-cli"]);

for (const queue of QUEUES) {
  const others = Object.fromEntries(peers.map((peer) => [peer, () => cpuTimed(peer, [queue], /Nodes: (\d+)/)]));
  const ours = () => cpuTimed(fangkuai, ["perft", queue], /(\d+) nodes/);
  const { answer, seconds } = race({ fangkuai: ours, ...others }, ROUNDS);
  console.log(`${queue}: ${answer} nodes`);
  for (const [name, time] of Object.entries(seconds)) {
    const ratio = name === "fangkuai" ? "" : `; fangkuai is ${(time / Number(seconds.fangkuai)).toFixed(2)} ×`;
    console.log(`  ${name}: ${(Number(answer) / time / 1e6).toFixed(0)} M nodes/s${ratio}`);
  }
}
