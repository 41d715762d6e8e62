import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { dirname } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { WHYSLOW, whyslow, whyslowJson } from "./support/command";
import { sample, scratch } from "./support/fixtures";

const VCF = sample("simulated.vcf.bgz");
const MAP = sample("simulated.populations.txt");
const STORED = "test/format-1/introgression.json";
const files = scratch(afterAll);

test("run keeps to Slurm's allotment, and saves what it prints", () => {
  const out = files.path("report.json");
  const env = { ...process.env, SLURM_JOB_ID: "1", SLURM_CPUS_PER_TASK: "1" };
  const report = whyslowJson(
    ["run", "introgression", "--set", "samples=3", "--label", "node 7", "--out", out],
    { env },
  );
  expect(report).toMatchObject({
    format: 1,
    study: "introgression",
    label: "node 7",
    machine: { cores: 1 },
  });
  expect(new Set(report.scaling.map(({ workers }: { workers: number }) => workers))).toEqual(
    new Set([1]),
  );
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(report);
  expect(readdirSync(dirname(out)).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("link and show are inverses, but for the names", () => {
  const original = JSON.parse(readFileSync(STORED, "utf8"));
  const shown = whyslowJson(["show", "-"], { input: whyslow(["link", STORED]).stdout });
  delete original.input.file;
  delete original.input.populations;
  delete original.answer.popmap_notes;
  const { windows } = original.answer.trios[0];
  original.answer.trios[0].windows = windows.map(({ start, sites }: Record<string, number>) =>
    expect.objectContaining({ chrom: "#1", start, sites }),
  );
  // A link also holds what its verdict needs of the parts that may be pruned.
  original.answer.tally = { pairs: 1, trios: 1 };
  original.input.inflating = expect.any(Number);
  expect(shown).toEqual(original);
});

test("show writes a page that can be read back, and a post", () => {
  for (const name of ["page.html", "post.md"])
    expect(whyslow(["show", STORED, "--out", files.path(name)]).stdout).toMatch(/Verdict: Allele/);
  expect(whyslowJson(["show", files.path("page.html")])).toEqual(
    JSON.parse(readFileSync(STORED, "utf8")),
  );
  expect(readFileSync(files.path("post.md"), "utf8")).toMatch(
    /^## Allele frequencies[^]*```python[^]*\| As written \|/,
  );
});

test("a name cannot drive the terminal", () => {
  const name = "\x1b[2J\x9bP3";
  const map = files.write("escape.txt", readFileSync(MAP, "utf8").replaceAll("\tP3", `\t${name}`));
  for (const flags of [[], ["--json"]]) {
    const { stdout } = whyslow([
      "stats",
      VCF,
      "--populations",
      map,
      "--trio",
      `P1,P2,${name}`,
      ...flags,
    ]);
    expect(stdout).toContain("\\u001b[2J\\u009bP3");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  }
});

test.each([
  [["stats", "absent.vcf"], /absent.vcf: there is no such file/],
  [["stats", VCF, "--populations", VCF], /needs a population map/],
  [["stats", VCF, "--populations", MAP, "--trio", "P1,P2"], /“Trio” .*three populations/],
  [["stats", VCF, "--populations", MAP, "--outgroup", "Z"], /no population "Z"/],
  [["stats", VCF, "--workers", "0"], /“Workers” \(--set workers\) cannot be "0"/],
  [["stats", VCF, "--frobnicate"], /unknown option '--frobnicate'/],
  [["run", VCF], /which samples are in which population/],
  [["run", VCF, "--set", "colour=red"], /no parameter named "colour"/],
  [["run", VCF, MAP, "--out", MAP], /would be overwritten/],
  [
    ["run", "introgression", "--out", "absent/report.json"],
    /absent\/report.json: there is no such/,
  ],
  [["run", STORED], /use whyslow show/],
  [["show", "http://127.0.0.1/#report=1.900.eJw"], /cut short/],
  [["link", "package.json"], /not a whyslow Report/],
  [["frobnicate"], /no command "frobnicate"/],
])("%j ends with status 2 and one line", (args, message) => {
  const { status, stdout, stderr } = whyslow(args);
  expect(stderr).toMatch(message);
  expect({ status, stdout, lines: stderr.trim().split("\n").length }).toEqual({
    status: 2,
    stdout: "",
    lines: 1,
  });
});

test("every command that the help lists has help of its own", () => {
  const names = Array.from(
    whyslow(["--help"]).stdout.matchAll(/^ {2}(?!help)(\w+) \[/gm),
    (match) => match[1],
  );
  expect(names).toEqual(expect.arrayContaining(["run", "stats", "link", "show"]));
  for (const name of names) expect(whyslow([name, "--help"]).stdout).toMatch(/^Usage: whyslow/);
});

describe("the server", () => {
  test("serves the site on loopback, and nothing else", async () => {
    const server = spawn(process.execPath, [WHYSLOW, "--port", "0"]);
    try {
      const port = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(
        String(await once(server.stdout, "data")),
      )?.[1];
      const statusOf = async (path: string, method = "GET") => {
        const [response] = await once(
          request({ host: "127.0.0.1", port, path, method, agent: false }).end(),
          "response",
        );
        return response.resume().statusCode;
      };
      const statuses = await Promise.all([
        statusOf("/"),
        statusOf("/../node/whyslow.js"),
        statusOf("/%2e%2e/node/whyslow.js"),
        statusOf("/", "POST"),
      ]);
      expect(statuses).toEqual([200, 404, 404, 405]);
    } finally {
      server.kill();
    }
  });
});
