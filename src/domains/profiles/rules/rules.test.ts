/** Each program has the shape that the real profiler records of such code, with round numbers. */
import { describe, expect, test } from "vitest";
import { changedVerdicts } from "../../../../test/support/perturbed";
import {
  binaryProfile,
  call,
  foldedProfile,
  printedProfile,
  spansOf,
  traceOf,
  type Call,
} from "../../../../test/support/programs";
import { readProfile } from "../../../../test/support/read-profile";

const own = (name: string, ...rest: [number, number, ...Call[]]) =>
  call(`/job/a.py:${name}`, ...rest);
const library = (path: string, ...rest: [number, number, ...Call[]]) =>
  call(`/env/lib/python3.12/site-packages/${path}`, ...rest);
const standard = (path: string, ...rest: [number, number, ...Call[]]) =>
  call(`/env/lib/python3.12/${path}`, ...rest);
const main = (...callees: Call[]) => own("main", 1, 100, ...callees);

const REDUCE = "<method 'reduce' of 'numpy.ufunc' objects>";
const checks = (times: number) => library("pandas/core/generic.py:validate", times, 2);
const importing = (time: number) => call("<frozen importlib._bootstrap>:_find_and_load", 1, time);
const spectrum = (times: number) => own("spectrum", times, 2000);
const read = (times: number, each: number) =>
  library("h5py/_hl/dataset.py:__getitem__", times, each);
const h5File = library(
  "h5py/_hl/files.py:__init__",
  1,
  500,
  library("h5py/_hl/group.py:__init__", 1, 9),
);
const threads = (work: Call) =>
  standard("threading.py:join", 4, 0, standard("threading.py:_bootstrap_inner", 1, 0, work));
const applying = (model: Call) =>
  own("fit", 1, 0, library("pandas/core/apply.py:apply_series_generator", 1, 900, model));

/** What the worst finding must be, and whom it must name. Any other may only be a remark. */
const PROGRAMS: Record<string, [Call, verdict: string, names: string]> = {
  "three statistics that each compute a spectrum twice": [
    main(
      own(
        "analyse",
        50,
        9,
        ...["peak", "energy", "slope"].map((name) => own(name, 1, 50, spectrum(2))),
      ),
    ),
    "high repeated-work",
    "spectrum likely repeats its work: it is called 6 times in each of 50 rounds",
  ],
  "both items of every pair": [
    main(own("distance", (40 * 39) / 2, 20, spectrum(2))),
    "info repeated-work",
    "both items of every pair",
  ],
  "three parts of a simulation that each compute the distances in every step": [
    main(
      own(
        "step",
        500,
        9,
        ...["forces", "energy", "pressure"].map((name) => own(name, 1, 50, spectrum(1))),
      ),
    ),
    "medium repeated-work",
    "3 times in each of 500 rounds",
  ],
  "the same with its loop at the top level": [
    main(...["forces", "energy", "pressure"].map((name) => own(name, 200, 50, spectrum(1)))),
    "medium repeated-work",
    "3 times in each of 200 rounds",
  ],
  "a solver that calls its right-hand side four times a step": [
    main(own("advance", 500, 9, own("slope", 4, 2000))),
    "info python-loop",
    "slope",
  ],
  "training and validating with one helper": [
    main(own("epoch", 40, 9, own("train", 1, 9, spectrum(8)), own("check", 1, 9, spectrum(2)))),
    "info repeated-work",
    "may repeat",
  ],
  "a loop, and one last use after it": [
    main(own("fit", 30, 9, own("assign", 10, 9, spectrum(1)), own("score", 1, 9, spectrum(1)))),
    "info repeated-work",
    "may repeat",
  ],
  "deep recursion": [
    main(own("fib", 1, 1, own("fib", 1e6, 1))),
    "info repeated-work",
    "calls itself",
  ],
  iterrows: [
    main(own("revenue", 1, 1e4, library("pandas/core/frame.py:iterrows", 2e4, 3, checks(20)))),
    "high tiny-calls",
    "revenue goes through a pandas table row by row",
  ],
  "apply of a short function": [
    main(applying(own("ratio", 2e4, 2, checks(20)))),
    "high tiny-calls",
    "fit goes",
  ],
  "apply of a long function": [
    main(applying(own("model", 2000, 900, checks(5)))),
    "info python-loop",
    "model",
  ],
  "cells of a table, after long imports": [
    main(
      importing(1.2e6),
      own("fill", 1, 1e4, library("pandas/core/indexing.py:__setitem__", 4000, 9, checks(70))),
    ),
    "medium tiny-calls",
    "fill goes through a pandas table row by row",
  ],
  "long columns of a table": [
    main(library("pandas/core/indexing.py:__getitem__", 400, 9, checks(70), call(REDUCE, 1, 2000))),
    "info hot-function",
    "main spends",
  ],
  "a SciPy test for each row": [
    main(
      own(
        "per_gene",
        1,
        1e4,
        library(
          "scipy/stats/_stats_py.py:ttest_ind",
          2500,
          20,
          library("scipy/stats/_stats_py.py:_var", 90, 4),
        ),
      ),
    ),
    "high tiny-calls",
    "per_gene calls ttest_ind 2,500 times",
  ],
  "a library's own inner loop": [
    main(
      own(
        "clean",
        1,
        900,
        library(
          "pandas/core/strings/accessor.py:split",
          1,
          3e4,
          library("pandas/core/strings/object_array.py:<lambda>", 3e5, 2),
        ),
      ),
    ),
    "info hot-function",
    "clean spends",
  ],
  "arithmetic in a loop": [
    main(own("walk", 1, 2e6, call("<built-in method math.cos>", 3e6, 0.1))),
    "medium python-loop",
    "walk",
  ],
  "text in a loop": [
    main(own("parse", 1, 2e6, call("<method 'split' of 'str' objects>", 3e6, 0.1))),
    "info python-loop",
    "hardly speeds up",
  ],
  "one function and nothing else": [
    main(own("smooth", 1, 2e6)),
    "info python-loop",
    "either a Python loop or large array",
  ],
  "a search through a list": [
    main(own("ranks", 1, 1e4, call("<method 'index' of 'list' objects>", 1e4, 100))),
    "medium hot-function",
    "searching a long list",
  ],
  "HDF5 look-ups": [
    main(h5File, own("survey", 1, 1e5, library("h5py/_hl/group.py:__getitem__", 2e4, 40))),
    "high hdf5-lookups",
    "survey",
  ],
  "HDF5 rows": [main(h5File, own("rows", 1, 1e5, read(1e5, 8))), "high hdf5-reads", "rows spends"],
  "HDF5 columns": [
    main(h5File, own("means", 1, 900, read(30, 5e4))),
    "medium hdf5-reads",
    "dataset.chunks",
  ],
  "HDF5 blocks that are used": [
    main(h5File, own("reduce", 1, 2e5, read(30, 5e4))),
    "info hdf5-reads",
    "reduce",
  ],
  "Numba compiling": [
    main(own("simulate", 1, 1e4, library("numba/core/dispatcher.py:_compile_for_args", 2, 1e6))),
    "high jit-compile",
    "simulate",
  ],
  "threads in a loop": [
    main(threads(own("walk", 1, 5e5, call("<built-in method math.cos>", 1e6, 0.1)))),
    "medium gil",
    "4 threads",
  ],
  "threads in something unseen": [main(threads(own("multiply", 1, 5e5))), "info gil", "do overlap"],
  sleep: [
    main(own("poll", 20, 5, call("<built-in method time.sleep>", 1, 5e4))),
    "info waiting",
    "poll",
  ],
  imports: [main(importing(1e6)), "info imports", "Importing"],
  "linear algebra": [
    main(library("numpy/linalg/_linalg.py:svd", 5, 3e5)),
    "info native-code",
    "svd",
  ],
  "a few milliseconds": [
    main(h5File, own("survey", 1, 100, library("h5py/_hl/group.py:__getitem__", 200, 40))),
    "info hdf5-lookups",
    "too short to be sure",
  ],
};

/** Its worst finding, and how many others are more than remarks. */
async function verdictOf(content: string | Uint8Array) {
  const [first, ...others] = (await readProfile(content)).findings;
  const warnings = others.filter(({ severity }) => severity !== "info").length;
  return [`${first?.severity} ${first?.rule}`, `${first?.title} ${first?.evidence}`, warnings];
}

const only = (verdict: string, names: string) => [verdict, expect.stringContaining(names), 0];

describe.each([binaryProfile, printedProfile])("from %O", (write) => {
  test.each(Object.entries(PROGRAMS))("%s", async (_, [program, verdict, names]) => {
    expect(await verdictOf(write(program))).toEqual(only(verdict, names));
  });
});

test("layers of unlike sizes that share a function are only a remark", async () => {
  const layers = [400, 3000, 900].map((each, at) => own(`part${at}`, 1, 9, own("dense", 1, each)));
  expect(await verdictOf(binaryProfile(main(own("predict", 300, 9, ...layers))))).toEqual(
    only("info repeated-work", "may repeat"),
  );
});

describe.each([binaryProfile, printedProfile])("perturbed, from %O", (write) => {
  test.each(Object.entries(PROGRAMS))("%s keeps its verdict", async (_, [program]) => {
    expect(await changedVerdicts(write(program))).toEqual([]);
  });
});

test("samples show iterrows, but cannot count repeats", async () => {
  expect(await verdictOf(foldedProfile(PROGRAMS.iterrows[0]))).toEqual(
    only("high tiny-calls", "revenue"),
  );
  const [repeating] = PROGRAMS["both items of every pair"];
  expect(await verdictOf(foldedProfile(repeating))).toEqual(
    only("info python-loop", "cProfile counts them"),
  );
});

test("the user's dataset.py is not h5py's", async () => {
  const script = call("dataset.py:load", 1, 2e6, library("numpy/_core/numeric.py:ones", 1, 9));
  expect(await verdictOf(binaryProfile(script))).toEqual(
    only("info python-loop", "load (dataset.py:1)"),
  );
});

test("an unknown library without its folders is not the user's", async () => {
  const users = ["ticks", "spines", "legend"].map((file) =>
    library(`plot/${file}.py:draw`, 1, 50, library("plot/text.py:measure", 2, 2000)),
  );
  const program = main(library("plot/figure.py:save", 50, 9, ...users));
  expect(await verdictOf(printedProfile(program))).toEqual(
    only("info hot-function", "main spends"),
  );
});

describe("a PyTorch trace", () => {
  const loop = (...operators: Call[]) => call("step", 1500, 1, ...operators);
  const indexing = loop(call("aten::select", 3, 2), call("aten::add", 1, 3));
  const withShapes = (shape: number[]) =>
    traceOf(spansOf(indexing).map((span) => ({ ...span, args: { "Input Dims": [shape, []] } })));
  const rulesOf = async (content: string) =>
    (await readProfile(content)).findings.flatMap(({ rule, severity }) =>
      severity === "info" ? [] : rule,
    );

  test("of a loop over elements has tiny operators, unless their shapes are large", async () => {
    expect(await verdictOf(traceOf(spansOf(indexing)))).toEqual(
      only("high tiny-ops", "6,000 tensor operators"),
    );
    expect(await verdictOf(withShapes([]))).toEqual(only("high tiny-ops", "operand has 1 element"));
    expect(await rulesOf(withShapes([40, 50]))).toEqual([]);
  });

  test("of a small network has none", async () => {
    const layers = loop(call("aten::linear", 2, 15), call("aten::relu", 2, 4));
    expect(await rulesOf(traceOf(spansOf(layers)))).toEqual([]);
  });

  /** 1,000 steps of a millisecond, in each of which the host and the GPU do one thing. */
  function steps(host: [string, number], device: [string, number], category = "kernel") {
    const cat = host[0].startsWith("cuda") ? "cuda_runtime" : "cpu_op";
    const events = Array.from({ length: 1000 }, (_, step) => {
      const common = { ph: "X", pid: 0, ts: 1000 * step, args: { stream: 7 } };
      return [
        { ...common, tid: 1, cat, name: host[0], dur: host[1] },
        { ...common, tid: 7, cat: category, name: device[0], dur: device[1] },
      ];
    });
    return traceOf(events.flat());
  }

  test.each([
    [steps(["forward", 900], ["gemm", 900]), []],
    [steps(["forward", 900], ["gemm", 100]), ["host-bound"]],
    [
      steps(["enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", 600], ["gemm", 350]),
      ["data-loading"],
    ],
    [steps(["forward", 900], ["ncclKernel_AllReduce", 800]), ["communication"]],
    [steps(["forward", 900], ["Memcpy HtoD", 800], "gpu_memcpy"), ["transfer-bound"]],
    [steps(["cudaStreamSynchronize", 400], ["gemm", 450]), ["sync-stall"]],
  ])("says why its GPU idles (%#)", async (trace, rules) => {
    expect(await rulesOf(trace)).toEqual(rules);
  });

  test("that is all initialising is not called launch overhead", async () => {
    const events = JSON.parse(steps(["forward", 900], ["gemm", 5])).traceEvents;
    const start = {
      ph: "X",
      pid: 0,
      tid: 1,
      cat: "cuda_runtime",
      name: "cudaFree",
      ts: -9e6,
      dur: 9e6,
    };
    expect(await rulesOf(traceOf([start, ...events]))).toEqual(["gpu-startup"]);
  });
});

test.each([
  ["8|04:00:00|04:00:00", ["high: Job 7 held 8 cores for 4.00 h and used 13% of that"]],
  ["8|04:00:00|1-06:00:00", []],
  ["8|00:00:20|00:01.000", []],
  ["8|04:00:00|00:00:00", []],
])("a job of cores, elapsed and CPU time %s", async (row, expected) => {
  const { findings } = await readProfile(`JobID|AllocCPUS|Elapsed|TotalCPU\n7|${row}\n`);
  expect(findings.map(({ severity, title }) => `${severity}: ${title}`)).toEqual(expected);
});

test.each([
  [4e7, ["stan-autodiff"]],
  [3000, []],
])("a Stan block with %d stack entries in 1,000 gradients", async (stack, rules) => {
  const header =
    "name,thread_id,total_time,forward_time,reverse_time,chain_stack,no_chain_stack,autodiff_calls,no_autodiff_calls";
  const { findings } = await readProfile(`${header}\ndesign,1,2,1,1,${stack},0,1000,1\n`);
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test("small arrays stacked in a loop get the advice to join them once", async () => {
  const stacking = library("numpy/_core/shape_base.py:vstack", 20_000, 20);
  const { findings } = await readProfile(binaryProfile(main(own("grow", 1, 1e4, stacking))));
  expect(findings[0]).toMatchObject({
    rule: "tiny-calls",
    fix: expect.stringContaining("join them once"),
  });
});
