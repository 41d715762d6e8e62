// A VCF as GATK writes it. The first run makes the file, of 420 MB, in half a minute.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dataFile, interleaved, peakMegabytes, report, run, WHYSLOW } from "./support/measure.mjs";
import { assertClose, richVcf } from "./support/genotypes.mjs";

const { path, map } = richVcf();
const expected = JSON.parse(readFileSync(dataFile("rich.expected.json"), "utf8")).outgroup;
const stats = (file, workers) => [
  ...WHYSLOW,
  "stats",
  file,
  "--populations",
  map,
  "--workers",
  workers,
  "--json",
];
const check = (answer) => assertClose(JSON.parse(answer).trios[0].Z, expected.jackknife_D.Z);

console.log("  300,000 sites by 200 samples, GT:AD:DP:GQ:PL, BGZF; calls with DP=0 are looked for");
const answers = new Set();
const times = await interleaved({
  whyslow() {
    const { stdout, seconds } = run(stats(path, "2"));
    answers.add(stdout);
    return seconds;
  },
  plink2: ["plink2", "--vcf", path, "--freq", "--threads", "2", "--out", dataFile("plink")],
  // With one thread each, since bgzip's own threads pass every block through queues.
  "bgzip, two at once": ["sh", "-c", 'bgzip -t "$0" & bgzip -t "$0"; wait', path],
});
assert.equal(answers.size, 1, "the answer varies");
check([...answers][0]);
const floor = times["bgzip, two at once"] / 2;
report("whyslow stats over plink2 --freq", times.whyslow / times.plink2, "×", { atMost: 0.6 });
report("the floor, native inflating on two cores, over plink2", floor / times.plink2, "×");
report("whyslow over that floor", times.whyslow / floor, "×");

console.log("  The same through a pipe, as 1.6 GB of text");
const out = dataFile("piped.json");
const pipe = ['in=$1 out=$2; shift 2; bgzip -dc "$in" | "$@" > "$out"', "sh", path, out];
const peak = peakMegabytes(["sh", "-c", ...pipe, ...stats("-", "2")]);
check(readFileSync(out, "utf8"));
report("peak memory", peak, " MB", { atMost: 300 });
