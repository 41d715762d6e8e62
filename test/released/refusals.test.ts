/** Bad input ends with status 2, a message on standard error, and nothing on standard output. */
import { describe, expect, test } from "vitest";
import { storedLinks } from "../support/stored";
import { slow } from "./support/slow";
import { workspace } from "./support/workspace";

const here = workspace({
  times: "cores,time\n1,60\n2,31\n",
  "ragged.csv": `a,b\n${"1,2\n".repeat(15)}3\n4,5\n`,
  "quoted.csv": `"a\r\nb",c\r\n${"1,2\r\n".repeat(14)}3,x\r\n4,5\r\n`,
  "doubtful.csv": "cores;time\n1;1,234\n2;1,100\n",
  "cut.txt": storedLinks("svd").short.slice(0, -20),
  "book.xlsx": "PK\x03\x04\0\0",
  empty: "",
});

const REFUSED = { status: 2, stdout: "", stderr: expect.stringMatching(/\w/) };
// With a limit, since a line that was taken for `serve` would never end.
const run = (line: string) => here.run(line, { timeout: 60_000 });

describe("refused", () => {
  test.each([
    "frobnicate",
    "--frobnicate",
    "--json run times",
    "--port 65536",
    "show stored/svd.json --frobnicate",
    "show stored/svd.json --json=true",
    "show stored/svd.json --out",
    // Not a Report saved as "--json".
    "show stored/svd.json --out --json",
    "show stored/svd.json stored/svd.json",
    "show",
    "run",
    "run times --set unit",
    "scale --cores 1 sh -c true",
    "scale --cores 1 --samples 1 -- false",
    "compare stored/svd.json stored/svd.json --format csv --json",
    "export stored/svd.json --format trace",
    "slurm",
  ])("%s", (line) => expect(run(line)).toMatchObject(REFUSED));

  test.each([
    ["run absent --json", /absent/],
    ["run svd ragged.csv --json", /ragged\.csv.*\b17\b/],
    ["run svd quoted.csv", /quoted\.csv.*\b17\b/],
    ["run doubtful.csv", /doubtful\.csv.*1,234/],
  ])("%s, with the file and the place", (line, message) => {
    expect(run(line)).toMatchObject({ ...REFUSED, stderr: expect.stringMatching(message) });
  });
});

slow("refused", () => {
  test.each([
    "help frobnicate",
    "times",
    "-x",
    "serve extra",
    "--port",
    "--port=-1",
    "run command",
    "run times --js",
    "run times --no-json",
    "run times --set colour=red",
    "run times --set unit=years",
    "run times --workers 1",
    "run times --out times",
    "run times --out absent/report.json",
    "run times times",
    "run ema --workers -1",
    "run ema --set samples=2",
    "run ema --set seed=-1",
    "run empty",
    "run book.xlsx",
    "run stored/svd.json",
    "run samples/simulated.vcf.bgz",
    "run samples/reviews.corpus.txt",
    "stats",
    "stats times",
    "stats samples/simulated.vcf.bgz --windows-out windows.csv",
    "stats samples/simulated.vcf.bgz --derived other",
    "index",
    "index times",
    "scale",
    "scale --cores 0 -- true",
    "scale --samples=-1 -- true",
    "scale --names a,b -- true",
    "scale -- true --vs",
    "scale -- ./absent",
    "compare",
    "compare stored/svd.json",
    "compare stored/svd.json stored/svd.json --format html",
    "compare stored/svd.json stored/glm.json --fail-on-regression",
    "show cut.txt",
    "show times",
    "show stored/svd.json --label a",
    "link",
    "link stored/svd.json --base example.org",
    "export",
    "export stored/command.json",
    "slurm power extra",
    "slurm power --samples 3",
    "slurm power --shards 0",
    "slurm scale -- true",
    "slurm scale --cores 1 --set seed=1 -- true",
    "merge",
    "merge absent.json",
    "merge stored/svd.json",
  ])("%s", (line) => expect(run(line)).toMatchObject(REFUSED));
});
