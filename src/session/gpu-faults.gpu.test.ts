import { describe, expect, it } from "vitest";
import { pricesCsv } from "../../test/support/gpu-cases";
import { runStudy } from "../../test/support/in-process";
import { standInGpu } from "../../test/support/stand-in-gpu";
import { reportWith } from "../../test/support/timed-reports";
import { GpuAccess } from "../engine/gpu/access";
import { Counters } from "../engine/gpu/counters";
import { Gpu } from "../engine/gpu/gpu";
import { Tracer } from "../engine/tracer";

const QUICK = { samples: "3", workers: "1" };

const onGpu = ({ variants }) =>
  variants.filter(({ backend }) => backend === "webgpu").map(({ id }) => id);

/** True from the `nth` time that it is asked about `wanted`. */
const from = (nth: number, wanted: string) => (name: string) => name === wanted && --nth <= 0;

/** A module whose GPU variant doubles its input. */
function runModule(quirks, { machine = {}, factor = "2" } = {}) {
  const code = `
    export const size = 128;
    export const setup = (n) => Float32Array.from({ length: n }, (_, i) => i);
    export const variants = {
      cpu: (x) => x.map((value) => 2 * value),
      gpu: {
        wgsl: \`@group(0) @binding(0) var<storage, read_write> x: array<f32>;
          @compute @workgroup_size(1)
          fn main(@builtin(global_invocation_id) id: vec3u) { x[id.x] *= ${factor}; }\`,
        async run(x, { gpu }) {
          const [buffer, out] = [gpu.upload(x), new Float32Array(x.length)];
          gpu.launch(x.length, [buffer]);
          return gpu.download(buffer, out);
        },
      },
    };`;
  return runStudy({ "mine.js": code }, QUICK, "kernel", { navigator: standInGpu(quirks), machine });
}

describe("a genotype Report", () => {
  const sites = Array.from({ length: 200 }, (_, site) => {
    const calls = [3, 5, 7].map((step) => `${(site % step) & 1}|${(site % (step + 6)) & 1}`);
    return ["1", site + 1, ".", "A", "C", ".", ".", ".", "GT", ...calls, "0|0"].join("\t");
  });
  const header = "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT a b c d".replaceAll(" ", "\t");
  const files = {
    "calls.vcf": ["##fileformat=VCFv4.2", header, ...sites, ""].join("\n"),
    "map.txt": "a\tP1\nb\tP2\nc\tP3\nd\tOutgroup\n",
  };
  const run = (navigator: object, settings = {}) =>
    runStudy(files, { ...QUICK, ...settings }, "introgression", { navigator });
  const untouched = {
    get gpu(): never {
      throw new Error("It was asked for.");
    },
  };
  let withNone;

  it("does not touch a GPU that is turned off", async () => {
    withNone = await run(untouched, { gpu: "false" });
    expect(withNone.caveats).toContain(
      "The GPU variants were skipped: the GPU is turned off in the settings.",
    );
  });

  it.each([
    ["at the check", { isFullAt: from(1, "alleles") }, "ran out of memory", []],
    ["after a round of timing", { isLostAt: from(7, "alleles") }, "was lost", []],
    ["in RNDmin", { isFullAt: from(1, "packed haplotypes") }, "ran out of memory", ["gpu"]],
  ])("loses only the GPU's variants to a fault %s", async (_, quirks, cause, kept) => {
    const report = await run(standInGpu(quirks));
    expect(report.answer).toEqual(withNone.answer);
    expect(onGpu(report)).toEqual(kept);
    expect(report.variants.length).toBe(withNone.variants.length + kept.length);
    expect(report.variants.every(({ seconds }) => seconds.length >= 3)).toBe(true);
    expect(report.caveats.filter((each) => each.includes(cause)).length).toBe(1);
  });
});

it("blames a module for its WGSL, and not for a lost device", async () => {
  await expect(runModule({}, { factor: "oops" })).rejects.toThrow(
    'mine.js: the variant "gpu" failed: The WGSL of gpu has an error on line 3',
  );
  const report = await runModule({ isLostAt: from(1, "buffer 1") });
  expect(report.variants.map(({ id }) => id)).toEqual(["cpu"]);
  expect(report.caveats.join()).toContain("The GPU was lost");
});

it("falls back on the host's clock where timestamps are zero, and says so", async () => {
  const { variants, caveats, frames } = await runModule({ stamp: () => 0n });
  expect(variants[1]).toMatchObject({ agrees: true, counters: { dispatches: 1 } });
  expect(variants[1].counters).not.toHaveProperty("deviceSeconds");
  expect(caveats.join()).toMatch(/timestamps were zero.*host's clock/);
  expect(frames).toContainEqual({ name: "queued or running" });
});

describe("a browser that is slow to answer", () => {
  it("is given few waits, is named as the cause, and decides nothing against the GPU", async () => {
    const navigator = standInGpu({ waitMs: 12 });
    const report = await runStudy({ "p.csv": pricesCsv(30) }, QUICK, "ema", { navigator });
    const readBack = report.variants.find(({ id }) => id === "gpu-read-back");
    expect(readBack).toMatchObject({ agrees: true, counters: { waits: 21 } });
    expect(report.caveats.join()).toMatch(/The browser takes \S+ ms to answer each wait/);
    const rules = report.findings.map(({ rule }) => rule);
    expect([rules.includes("sync-stall"), rules.includes("gpu-break-even")]).toEqual([true, false]);
  });

  it("costs a variant that would wait for minutes, and not the device", async () => {
    const slow = { name: "A stand-in", software: false, waitSeconds: 2 };
    const gpu = await Gpu.open(new Tracer(0), new Counters(), slow);
    const caveats: string[] = [];
    const access = new GpuAccess({
      ...reportWith({}),
      results: { params: {} },
      emit() {},
      caveat: (text) => caveats.push(text),
    });
    await access.find(async () => ({ gpu: slow }));
    const tryWaits = (id: string, times: number) => {
      const run = gpu.bounded(async () => {
        while (times-- > 0) await gpu.wait();
      });
      return access.attempt(() => access.watch({ id, label: id }, run));
    };
    await tryWaits("many", 100);
    await tryWaits("few", 2);
    expect([access.allows("many"), access.allows("few")]).toEqual([false, true]);
    expect(caveats[1]).toContain("“many” was left out: one run waits more than 2 times");
  });
});

it("stops a run that outlasts its time, whatever the cause", async () => {
  let now = 0;
  const gpu = await Gpu.open(Object.assign(new Tracer(0), { seconds: () => now }), new Counters());
  const run = gpu.bounded(async () => {
    for (; now < 600; now += 6) await gpu.wait();
  });
  await expect(run).rejects.toThrow("had not ended after 20 s and 4 waits");
});

it.runIf(process.platform === "linux")(
  "counts an unnamed adapter as software if it is as slow as that",
  async () => {
    const { machine, caveats } = await runModule({ info: { isFallbackAdapter: false } });
    expect(machine.gpu).toMatchObject({ name: "an unnamed adapter", software: true });
    expect(caveats.join()).toContain("The GPU has no name");
  },
);

it("says that Chrome on Windows may not give the fastest GPU", async () => {
  const { caveats } = await runModule(
    {},
    { machine: { runtime: "Chrome 140", system: "Windows" } },
  );
  expect(caveats.join()).toContain("ignores a request for the fastest GPU, and gave A stand-in");
});
