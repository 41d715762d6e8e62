/** Traces as profilers really write them: with impossible times, bad strings and other makers' GPUs. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { traceOf } from "../../../../test/support/programs";
import { readProfile } from "../../../../test/support/read-profile";
import { busyTime, foldLanes, treeBetween } from "../../../analysis/timeline";
import { compareReports } from "../../../analysis/compare/compare";
import { functionChanges } from "../../../analysis/compare/functions";

const span = (name: string, ts: number, dur: number, more = {}) => ({
  ph: "X",
  name,
  pid: 1,
  tid: 1,
  ts,
  dur,
  ...more,
});
const onGpu = (args: object = { stream: 7 }, cat = "kernel") => ({ cat, pid: 0, tid: 7, args });

/** Ten milliseconds, in each of which the GPU works for half. */
const steps = (origin: number) =>
  Array.from({ length: 10 }, (_, step) => [
    span("step", origin + 1000 * step, 1000),
    span("gemm", origin + 1000 * step, 500, onGpu()),
  ]).flat();

describe.each([1.7e15, 9e8])("on a clock at %d µs", (origin) => {
  test.each([
    ["a kernel at time zero", span("lost", 0, 40, onGpu())],
    ["a call at time zero", span("lost", 0, 40)],
    ["a kernel of 2³² µs", span("lost", origin, 2 ** 32, onGpu())],
    ["a call of 2⁶⁴ µs", span("lost", origin, 2 ** 64)],
    ["a call in nanoseconds", span("lost", 1000 * origin, 40)],
  ])("%s is left out and named", async (_, impossible) => {
    const { answer, caveats } = await readProfile(traceOf([impossible, ...steps(origin)]));
    expect(answer).toMatchObject({ wall: 0.01, total: 0.01, gpu: { busyShare: 0.5, kernels: 10 } });
    expect(caveats).toEqual([expect.stringContaining('did not count: "lost" (event 1).')]);
  });
});

test.each([
  ["a call of ten hours", span("main", 0, 3.6e10)],
  ["a call an hour after the rest", span("save", 3.6e9, 5)],
  ["a kernel that outlasts the host by minutes", span("big", 9000, 3e8, onGpu())],
])("%s is possible", async (_, long) => {
  const { answer, caveats } = await readProfile(traceOf([...steps(0), long]));
  expect([answer.wall, caveats]).toEqual([(long.ts + long.dur) / 1e6, []]);
});

test("a name that was not escaped costs no other event", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('"', "\\", "\n", "\u0001", "{", "}", "]", ": ", "a", "\\u")),
      fc.constantFrom(0, 700, 1099),
      fc.constantFrom(0, 2),
      async (parts, at, indent) => {
        const events = Array.from({ length: 1100 }, (_, step) =>
          span(step === at ? "BAD" : "mm", 10 * step, 10),
        );
        const text = JSON.stringify({ traceEvents: events, traceName: "t" }, null, indent);
        const { answer } = await readProfile(text.replace("BAD", () => `f${parts.join("")}()`));
        expect(answer).toMatchObject({
          total: 0.011,
          functions: [{ name: "mm", calls: 1099 }, {}],
        });
      },
    ),
    { numRuns: 25 },
  ));

test("a mended event is reported", async () => {
  const { answer, caveats } = await readProfile(
    traceOf([span("a", 0, 1), span("?", 1, 2)]).replace("?", 'C:\\x "y'),
  );
  expect(answer.functions[0].name).toBe('C:\\x "y');
  expect(caveats).toEqual([expect.stringMatching(/^Mended: 1 event .* event 2/)]);
});

test("an annotation that begins in __enter__ and ends in __exit__ keeps its length", async () => {
  const python = { cat: "python_function" };
  const { answer, caveats } = await readProfile(
    traceOf([
      span("main", 0, 2000, python),
      span("__enter__", 10, 20, python),
      span("enter_new", 12, 10, python),
      span("load", 15, 1000, { cat: "user_annotation" }),
      span("read", 40, 900, python),
      span("__exit__", 1000, 30, python),
    ]),
  );
  expect(answer.functions.find(({ name }) => name === "load")).toMatchObject({
    total: 0.001,
    self: 85e-6,
  });
  expect([answer.total, caveats]).toEqual([0.002, []]);
});

test.each([
  ["ROCm", "cuda_runtime", "hipLaunchKernel", "hipMemcpy", "CopyDeviceToHost", "kernel", {}],
  [
    "ROCm",
    "cuda_runtime",
    "hipLaunchKernel",
    "hipMemcpy",
    "Memcpy DtoH (Device -> Host)",
    "gpu_memcpy",
    { stream: 0 },
  ],
  [
    "XPU",
    "xpu_runtime",
    "urEnqueueKernelLaunch",
    "urEnqueueUSMMemcpy",
    "Memcpy D2M (DEVICE -> MEMORY)",
    "gpu_memcpy",
    { "sycl queue": 1, bytes: 640 },
  ],
])(
  "a GPU by %s has its kernels and copies (%#)",
  async (_, cat, launch, asking, copy, copyCat, args) => {
    const { answer } = await readProfile(
      traceOf([
        span(launch, 0, 5, { cat }),
        span("gemm", 5, 25, onGpu({ ...args, correlation: 1 })),
        span(copy, 50, 40, onGpu({ ...args, correlation: 2 }, copyCat)),
        span(asking, 40, 60, { cat, args: { correlation: 2, size: "640" } }),
      ]),
    );
    const copies = { count: 1, bytesUp: 0, bytesDown: 640, time: 4e-5 };
    expect(answer).toMatchObject({
      total: 65e-6,
      gpu: { kernels: 1, launchCalls: 1, busyShare: 0.25, copies },
    });
  },
);

test("a range holds a thread that is named after the GPU, and none of the GPU's own work", async () => {
  const named = { ph: "M", name: "thread_name", pid: 1, tid: 1, args: { name: "GPU feeder" } };
  const { lanes } = await readProfile(traceOf([named, ...steps(0)]));
  for (const each of [lanes, foldLanes(lanes, 2, 0).lanes])
    expect(busyTime(treeBetween(each, 0, 1))).toBe(0.01);
});

describe("two profiles", () => {
  const verdictsOf = async (...contents: string[]) => {
    const { workloads } = compareReports(
      await Promise.all(contents.map((each) => readProfile(each))),
    );
    return workloads.map(({ name, cells }) => [name, cells[1]?.against?.speedUp]);
  };

  test("with wall times compare by those", async () => {
    const threads = [1, 2, 3].map((tid) => span("work", 0, 4e5, { tid }));
    expect(await verdictsOf(traceOf([span("work", 0, 8e5)]), traceOf(threads))).toEqual([
      ["Wall time", 2],
    ]);
  });

  test("without get no verdict that rests on the number of threads", async () => {
    const sampled = (...seconds: number[]) =>
      JSON.stringify({
        shared: { frames: [{ name: "work" }] },
        profiles: seconds.map((time) => ({
          type: "sampled",
          unit: "seconds",
          samples: [[0]],
          weights: [time],
        })),
      });
    expect(await verdictsOf(sampled(8), sampled(4, 4, 4))).toEqual([]);
    expect(await verdictsOf(sampled(8, 8), sampled(4, 4))).toEqual([["Profiled time", 2]]);
  });

  test("of instructions compare by their counts", async () => {
    const counted = (count: number) => `events: Ir\nfn=main\n1 ${count}\n`;
    expect(await verdictsOf(counted(900), counted(300))).toEqual([["Instructions", 3]]);
  });

  test("know a method by its name, wherever its object was", async () => {
    const [before, after] = await Promise.all(
      ["7f01", "55e2"].map((address) =>
        readProfile(
          traceOf(
            [0, 1].map((at) =>
              span(`<built-in method sum of Tensor object at 0x${address}${at}>`, 5 * at, 5),
            ),
          ),
        ),
      ),
    );
    expect(functionChanges(before, after)?.functions).toMatchObject([
      { change: 0, after: { calls: 2 } },
    ]);
  });
});
