/** Files of other profilers, and faulty traces, against the figures that come with them. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasShared, shared } from "./support/fixtures";
import { runStudy } from "./support/in-process";

const answerOf = async (path: string) =>
  JSON.parse(JSON.stringify((await runStudy({ run: readFileSync(shared(path)) })).answer));

/** Functions' totals, to within half a percent. */
const TOTALS: Record<string, Record<string, number>> = {
  "with-stack.json": { load_batch: 0.0837, forward: 0.0789 },
  "name-quotes.json": { "aten::mm": 0.6 },
  "name-control.json": { "aten::mm": 0.6 },
  "name-backslash.json": { "aten::mm": 0.6 },
  "trace-samples.json": { integrate: 0.4, write_frame: 0.1 },
  "perf-script.txt": { relax: 0.404 },
  "callgrind.out": { relax: 62_399_490, residual: 10_200_039 },
  "cpu.pprof": { "main.integrate": 0.78, "main.norm": 0.17 },
  "firefox.json": { kmers: 1.19, gc_share: 0.28 },
  "Rprof.out": { resample: 1.89, spread: 0.11 },
  "julia-profile.txt": { "smooth!": 303, energy: 152 },
  "scalene.json": { walk: 0.83 * 3.07, spread: 0.17 * 3.07 },
  "sampled.pstats": { walk: 1.309, spread: 0.386 },
  "line-profiler.txt": { walk: 0.838, spread: 0.271 },
  "gprof.txt": { relax: 1.18, residual: 0.47 },
  "torch-table.txt": { "aten::mm": 0.197, "aten::tanh": 0.053 },
};

const busy = (share: number) => ({
  wall: expect.closeTo(0.6),
  gpu: { busyShare: expect.closeTo(share) },
});

describe.skipIf(!hasShared)("the right figures", () => {
  test.each(Object.entries(TOTALS))("of %s", async (file, totals) => {
    const { functions } = await answerOf(`faults/profiles/${file}`);
    for (const [name, total] of Object.entries(totals))
      expect(functions.find((row) => row.name === name).total / total).toBeCloseTo(1, 2);
  });

  test.each([
    ["faults/profiles/kernel-ts-zero.json", busy(0.9)],
    ["faults/profiles/kernel-absurd-duration.json", busy(0.9)],
    ["faults/profiles/xpu.json", busy(0.98)],
    [
      "faults/profiles/rocm-copies.json",
      { gpu: { copies: { count: 10, bytesUp: 4e9, time: 0.4 } } },
    ],
    ["profiles/public/gpu/hta_rocm_minitoy.json.gz", { gpu: { copies: { bytesUp: 2 * 2560 } } }],
  ])("of %s", async (path, figures) => {
    expect(await answerOf(path)).toMatchObject(figures);
  });
});
