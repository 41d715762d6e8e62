// A replicate of the first case on one core, beside msprime with the statistics as written in NumPy.
import { statSync } from "node:fs";
import { dataFile, interleaved, median, python, report, run, WHYSLOW } from "./support/measure.mjs";

const peer = (...args) => JSON.parse(python("bench/power_replicates.py", ...args).stdout);

/** The time under the frame "Replicates", which includes RNDmin. The peer leaves that out. */
function whyslow(...args) {
  const { frames, tree, answer } = JSON.parse(
    run([...WHYSLOW, "run", "--json", "--workers=1", ...args]).stdout,
  );
  const row = tree.frame.findIndex((frame) => frames[frame].name === "Replicates");
  return { seconds: tree.duration[row], answer };
}

for (const [timeUnit, ours, theirs, target] of [
  [1e5, 40, 6, { atLeast: 5 }],
  [1e6, 6, 2, {}],
]) {
  console.log(`  N = ${timeUnit.toExponential()}, null and alternative in equal numbers`);
  // A second shard is half of the replicates, without the timing of variants.
  const settings = [`timeUnit=${timeUnit}`, `replicates=${ours}`, "shard=2/2"];
  const peers = [];
  let sites;
  const seconds = await interleaved(
    {
      whyslow() {
        const { seconds: all, answer } = whyslow("power", ...settings.map((s) => `--set=${s}`));
        sites = answer.descriptors.segregating_sites.null.mean;
        return all / ours;
      },
      "msprime and NumPy"() {
        peers.push(peer("simulate", timeUnit, theirs));
        return peers.at(-1).msprime + peers.at(-1).numpy;
      },
    },
    3,
  );
  if (Math.abs(sites / peers[0].sites - 1) > 0.03) throw new Error("The two models differ.");
  report(
    "faster than msprime and NumPy",
    seconds["msprime and NumPy"] / seconds.whyslow,
    "×",
    target,
  );
  report(
    "faster than msprime alone",
    median(peers.map(({ msprime }) => msprime)) / seconds.whyslow,
    "×",
  );
}

console.log("  20 replicates of N = 1e5, read from ms text");
const file = dataFile("replicates.ms", (path) => peer("write", path, 20));
const reading = await interleaved(
  { whyslow: () => whyslow(file, "--set=samples=3").seconds, NumPy: () => peer("read", file) },
  3,
);
report("faster than NumPy", reading.NumPy / reading.whyslow, "×");
report("reading and scoring", statSync(file).size / 1e6 / reading.whyslow, " MB/s");
