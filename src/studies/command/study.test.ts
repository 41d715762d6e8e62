import { describe, expect, it } from "vitest";
import { runStudy } from "../../../test/support/in-process";
import { around, reportWith } from "../../../test/support/timed-reports";
import { verdictOf } from "../../analysis/verdict";
import type { Point } from "../../domains/timings/answer";
import { resultsOf } from "../../domains/timings/results";
import { linkFragment, withNamesHidden } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { study } from "./study";

const table = (text: string) => runStudy({ "pasted.txt": text });
const rulesOf = ({ findings }: { findings: { rule: string; severity: string }[] }) =>
  findings.map(({ severity, rule }) => `${severity} ${rule}`);

describe("a pasted table", () => {
  const TWO_SCRIPTS = `| Where | NumPy | Numba |
|---|---|---|
| Laptop | 78.05 s | 66.48 s |
| Cluster, 1 core | 6218 s | 6525 s |
| Cluster, 2 cores | 6295 s | 6584 s |`;

  it("shows that neither a second core nor a compiler helped", async () => {
    const report = await table(TWO_SCRIPTS);
    expect(rulesOf(report)).toEqual([
      "high single-threaded",
      "info side-by-side",
      "info cores-to-request",
    ]);
    expect(report.findings[1].title).toContain("too close to call");
    expect(report.answer).toMatchObject({
      programs: [{ coresToRequest: 1 }, { coresToRequest: 1 }],
    });
  });

  it.each([
    ["cores,time\n1,64\n8,8.5\n64,1.2", ["info scales-well", "info cores-to-request"]],
    ["1 64\n2 40\n4 28\n8 22", ["medium serial-fraction", "info cores-to-request"]],
    ["threads;seconds\n1;64\n8;10\n128;70", ["medium oversubscribed", "info cores-to-request"]],
    ["cores\ttime\n16\t64\n32\t63", ["medium serial-fraction", "info cores-to-request"]],
    ["Workload,A,B\nSVD,50 s,40 s\nCNN,55 s,55 s", ["info side-by-side"]],
  ])("is recognised and judged: %j", async (text, expected) => {
    expect(rulesOf(await table(text))).toEqual(expected);
  });

  it("keeps its verdict in a short link, even with four long curves", async () => {
    const rows = [1, 2, 4, 8, 16, 32, 64, 128].flatMap((cores) =>
      [1, 2, 3, 4, 5].map((run) =>
        [
          cores,
          ...[1, 2, 3, 4].map((n) =>
            ((n + 900 / cores) * (1 + Math.sin(cores * run * n) / 50)).toFixed(2),
          ),
        ].join(),
      ),
    );
    const report = await table(`cores,a,b,c,d\n${rows.join("\n")}`);
    const link = await linkFragment(report, "short");
    expect(link.length).toBeLessThan(3900);
    expect((await openLink(`#${link}`)).findings).toEqual(report.findings);
  });

  it("can hide its names from a link", async () => {
    const report = await table(TWO_SCRIPTS);
    const hidden = await openLink(`#${await linkFragment(withNamesHidden(report, study), "full")}`);
    expect(JSON.stringify(hidden)).not.toMatch(/Numba|Laptop|pasted/);
    expect(rulesOf(hidden)).toEqual(rulesOf(report));
  });
});

describe("a measured program that takes 8 s on one core", () => {
  function onFourCores(seconds: number, rest: Omit<Point, "cores" | "seconds">, cpuSeconds = 8) {
    const points = [
      { cores: 1, seconds: around(8), cpuSeconds, readyThreads: Math.round(cpuSeconds / 8) },
      { cores: 4, seconds: around(seconds), ...rest },
    ];
    const empty = reportWith({}, 4);
    const report = { ...empty, ...resultsOf([{ label: "x", points, timings: [] }], empty.machine) };
    return verdictOf({ ...report, findings: study.diagnose(report) }).headline;
  }

  it.each([
    ["“x” uses one core", 8, { cpuSeconds: 8, readyThreads: 1 }],
    // A BLAS that spins for a while as it loads.
    ["“x” uses one core", 8, { cpuSeconds: 10.5, readyThreads: 1 }],
    ["About 50% of “x” does not run in parallel", 5, { cpuSeconds: 8, readyThreads: 1 }],
    ["workers slow each other down", 5, { cpuSeconds: 20, readyThreads: 4 }],
    ["more threads than there are cores", 7, { cpuSeconds: 28, readyThreads: 16 }],
    // On a busy machine it gets one core's worth, though four threads are ready.
    ["the machine was too busy", 8, { cpuSeconds: 8, readyThreads: 4, othersSeconds: 24 }],
    ["“x” scales well to 4 cores", 2.2, { cpuSeconds: 8.5, readyThreads: 4 }],
  ])("%s", (headline, seconds, usage) => {
    expect(onFourCores(seconds, usage)).toContain(headline);
  });

  it("is told apart from one that waits, or that has its work done elsewhere", () => {
    expect(onFourCores(8, { cpuSeconds: 0.4, readyThreads: 0 }, 0.4)).toContain("mostly waits");
    expect(onFourCores(2, { cpuSeconds: 0.4, readyThreads: 0 }, 0.4)).toContain("scales well");
  });
});
