import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  dataFile,
  interleaved,
  peakMegabytes,
  python,
  report,
  run,
  WHYSLOW,
} from "./support/measure.mjs";

/** `gaps` is as many_populations.py takes it. */
function stats({ sites, populations, gaps }, workers = 2) {
  const stem = `pops-${populations}-${sites}-${gaps}`;
  const make = () => python("bench/many_populations.py", dataFile(stem), sites, populations, gaps);
  return [...WHYSLOW, "stats", dataFile(`${stem}.bed`, make), "--workers", String(workers)];
}

console.log("  1,140 trios of 20 populations, 500,000 sites, PLINK");
const twenty = (gaps, workers) => stats({ sites: 500_000, populations: 20, gaps }, workers);
const { none, one, all } = await interleaved(
  { none: twenty("0"), one: twenty("0.5,0"), all: twenty("0.1") },
  3,
);
report("one population uncalled at half of the sites, over none", one / none, "×", { atMost: 1.3 });
report("each uncalled at a tenth of the sites, over none", all / none, "×", { atMost: 1.3 });

console.log("  The same with 50 windows for each trio");
const csv = (workers) => dataFile(`windows-${workers}.csv`);
const windows = (workers) => [
  ...twenty("0", workers),
  "--window",
  "1000000",
  "--windows-out",
  csv(workers),
];
const [alone, both] = [1, 2].map((workers) => run(windows(workers)).seconds);
console.log(`    one worker: ${alone.toPrecision(3)} s, two: ${both.toPrecision(3)} s`);
assert(readFileSync(csv(1)).equals(readFileSync(csv(2))), "the windows depend on the workers");
report("two workers over one", alone / both, "×", { atLeast: 1.7 });

console.log(
  "  156,849 trios of 100 populations, the outgroup among them, 20,000 sites, written as TSV",
);
const hundred = stats({ sites: 20_000, populations: 99, gaps: "0.02" });
const peak = peakMegabytes([...hundred, "--trios-out", dataFile("trios.tsv")]);
report("peak memory", peak, " MB", { atMost: 400 });
