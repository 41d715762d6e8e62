import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sample } from "../../../../test/support/fixtures";
import {
  callgrindProfile,
  firefoxProfile,
  juliaProfile,
  perfProfile,
  pprofProfile,
  rprofProfile,
  sampledTrace,
} from "../../../../test/support/profilers";
import {
  binaryProfile,
  call,
  foldedProfile,
  printedProfile,
  spansOf,
  stacksOf,
  statsOf,
  traceOf,
  type Call,
} from "../../../../test/support/programs";
import { readProfile } from "../../../../test/support/read-profile";
import { busyTime } from "../../../analysis/timeline";
import { isInputError } from "../../../report/input-error";
import { linkFragment } from "../../../session/links/share";
import { openLink, openSavedReport } from "../../../session/open-report";
import type { Answer } from "../answer";
import { EXPORTS } from "../export";

/** Few names, so that there is recursion and sharing. Times are whole milliseconds, as printed. */
function calls(depth: number): fc.Arbitrary<Call> {
  const callees = depth === 0 ? fc.constant([]) : fc.array(calls(depth - 1), { maxLength: 3 });
  return fc
    .tuple(fc.constantFrom("f", "g", "h", "é"), fc.integer({ min: 1, max: 3 }), fc.nat(8), callees)
    .map(([name, times, self, inside]) =>
      call(`a.py:${name}`, times, 1000 + 1000 * self, ...inside),
    );
}
const programs = calls(3).map((inside) => call("a.py:main", 1, 1000, inside));

function speedscopeProfile(root: Call): string {
  const names = statsOf(root).map(({ name }) => name);
  const stacks = stacksOf(root);
  const samples = stacks.map(({ stack }) => stack.map(({ name }) => names.indexOf(name)));
  const weights = stacks.map(({ self }) => self);
  return JSON.stringify({
    shared: { frames: names.map((name) => ({ name })) },
    profiles: [{ type: "sampled", unit: "microseconds", samples, weights }],
  });
}

function v8Profile(root: Call): string {
  const stacks = stacksOf(root);
  const idOf = (node?: Call) => 1 + stacks.findIndex(({ stack }) => stack.at(-1) === node);
  const nodes = stacks.map(({ stack }, at) => ({
    id: at + 1,
    parent: idOf(stack.at(-2)),
    callFrame: { functionName: stack.at(-1)?.name, url: "a.js", lineNumber: 0 },
  }));
  return JSON.stringify({
    nodes: [{ id: 0, callFrame: { functionName: "(root)" } }, ...nodes],
    startTime: 0,
    endTime: 1,
    samples: [...nodes.map(({ id }) => id), 1],
    timeDeltas: [5, ...stacks.map(({ self }) => self)],
  });
}

function pairedTrace(root: Call): string {
  const events = spansOf(root).flatMap(({ dur, ...span }) => [
    { ...span, ph: "B" },
    { ph: "E", pid: 1, tid: 1, ts: span.ts + dur },
  ]);
  return traceOf(events.sort((a, b) => a.ts - b.ts || b.ph.localeCompare(a.ph)));
}

const WRITERS = {
  cProfile: binaryProfile,
  "a printed table": printedProfile,
  "folded stacks": foldedProfile,
  speedscope: speedscopeProfile,
  V8: v8Profile,
  "a trace in reverse": (root: Call) => traceOf(spansOf(root).reverse()),
  "a trace of B and E": pairedTrace,
  "a trace of samples": sampledTrace,
  Rprof: rprofProfile,
  Julia: juliaProfile,
  perf: perfProfile,
  pprof: (root: Call) => pprofProfile(root),
  samply: (root: Call) => firefoxProfile(root),
  Firefox: (root: Call) => firefoxProfile(root, true),
  Callgrind: callgrindProfile,
};

function microseconds({ functions, unit }: Answer, perSample = 1) {
  const scale = unit === "s" ? 1e6 : perSample;
  return Object.fromEntries(
    functions.map(({ name, self, total }) => [
      name,
      [self, total].map((x) => Math.round(x * scale)),
    ]),
  );
}

const expectedOf = (root: Call) =>
  Object.fromEntries(statsOf(root).map(({ name, self, total }) => [name, [self, total]]));

test.each(Object.entries(WRITERS))("%s gives each function's times and calls", (_, write) =>
  fc.assert(
    fc.asyncProperty(programs, fc.boolean(), async (root, zipped) => {
      const { answer, tree } = await readProfile(zipped ? gzipSync(write(root)) : write(root));
      expect(microseconds(answer, write === juliaProfile ? 1000 : 1)).toEqual(expectedOf(root));
      const counts = new Map(statsOf(root).map((stats) => [stats.name, stats.calls]));
      for (const row of answer.functions) expect([null, counts.get(row.name)]).toContain(row.calls);
      expect(busyTime(tree)).toBeCloseTo(write === printedProfile ? 0 : Number(answer.total), 6);
    }),
    { numRuns: 10 },
  ),
);

test.each(Object.entries(EXPORTS))("an export as %s reads back the same", (_, { write }) =>
  fc.assert(
    fc.asyncProperty(programs, fc.constantFrom(pairedTrace, v8Profile), async (root, original) => {
      const exported = [...write(await readProfile(original(root)))].join("");
      expect(microseconds((await readProfile(exported)).answer)).toEqual(expectedOf(root));
    }),
    { numRuns: 20 },
  ),
);

const SUM = "<method 'sum' of 'numpy.ndarray' objects>";
const PROGRAM = call(
  "/home/ada/a.py:main",
  1,
  2000,
  call("/home/ada/a.py:__init__", 3, 7000, call(SUM, 2, 4000)),
  call("/home/ada/a.py:<genexpr>", 2, 1000, call("/home/ada/a.py:<genexpr>", 1, 1000)),
);

describe("cProfile", () => {
  test("a file by Python itself, with back-references, has the calls of its script", async () => {
    const { answer, estimated } = await readProfile(readFileSync(sample("cluster_scores.prof")));
    expect(answer.functions[0]).toMatchObject({ name: "distances", line: 14, calls: 30 * 8 });
    expect(estimated).toBe(true);
  });

  test("modules that exec runs for an import do not squeeze the script", async () => {
    const exec = (module: Call) => call("<built-in method builtins.exec>", 1, 0, module);
    const importing = call("<frozen importlib>:load", 1, 0, exec(call("b.py:<module>", 1, 4e5)));
    const script = call("a.py:<module>", 1, 0, importing, call("a.py:work", 1, 6e5));
    const { tree, frames } = await readProfile(binaryProfile(exec(script)));
    const row = tree.frame.findIndex((frame) => frames[frame].name === "work");
    expect(tree.duration[row]).toBeCloseTo(0.6);
  });

  const clean = printedProfile(PROGRAM);
  test.each(
    Object.entries({
      "quoted in a reply": clean.replace(/^/gm, "> "),
      "on one line": clean.replace(/\s+/g, " "),
      "as HTML": clean.replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("\n", "<br>\n"),
      "through Markdown": clean.replaceAll("__init__", "**init**").replaceAll("'", "’"),
      "in a post": `Why is this slow?\r\n\`\`\`\r\n${clean.replaceAll("\n", "\r\n")}\r\n\`\`\`\r\nThanks`,
      "with tabs and hard spaces": clean.replace(/ {4}/g, "\t").replaceAll("  ", "\u00a0"),
      "from PowerShell": Buffer.from(`\ufeff${clean}`, "utf16le"),
      "printed twice": `${clean}\n\n${clean}`,
    }),
  )("a table %s reads as the clean one", async (_, text) => {
    expect((await readProfile(text)).answer).toEqual((await readProfile(clean)).answer);
  });

  test("a table without its total says so", async () => {
    const { answer, caveats } = await readProfile(clean.slice(clean.indexOf("ncalls")));
    expect([answer.total, answer.functions.length]).toEqual([null, 4]);
    expect(caveats.join()).toContain("total is missing");
  });

  test("of two runs in a paste the longer is read, unless the other is asked for", async () => {
    const both = `${clean}\nAnd on the large file:\n${printedProfile(call("a.py:main", 1, 9e6))}`;
    expect((await readProfile(both)).answer.total).toBe(9);
    expect((await readProfile(both, { table: "1" })).answer.total).toBe(0.051);
    await expect(readProfile(both, { table: "3" })).rejects.toThrow("no table 3");
  });
});

describe("a Chrome trace", () => {
  const span = (name: string, ts: number, dur: number, more = {}) => ({
    ph: "X",
    pid: 1,
    tid: 1,
    name,
    ts,
    dur,
    ...more,
  });
  const kernel = (ts: number, tid: number) =>
    span("gemm", ts, 30, { cat: "kernel", pid: 0, tid, args: { stream: tid } });

  test("an overlapping span is clipped and reported", async () => {
    const { answer, caveats } = await readProfile(traceOf([span("a", 0, 10), span("b", 6, 10)]));
    expect(microseconds(answer)).toEqual({ a: [6, 10], b: [4, 4] });
    expect(caveats.join()).toMatch(/^1 span overlapped/);
  });

  test("streams that overlap count once, and each has a lane", async () => {
    const launches = [1, 2].map((ts) => span("cudaLaunchKernel", ts, 1, { cat: "cuda_runtime" }));
    const events = [span("step", 0, 100), ...launches, kernel(10, 7), kernel(20, 8)];
    const { answer } = await readProfile(traceOf(events));
    expect(answer.gpu).toMatchObject({ busyShare: 0.4, kernelTime: 6e-5, launchCalls: 2 });
    expect(answer.lanes?.map(({ name, launches: count }) => `${name}: ${count}`)).toEqual([
      "GPU 0 stream 7: 1",
      "GPU 0 stream 8: 1",
      "Thread 1: 2",
    ]);
  });

  test("text that looks like the end of an event does not cut a long file there", async () => {
    const name = 'a"},{"ph":"X"}]\\';
    const events = Array.from({ length: 4000 }, (_, at) =>
      span(name, 2 * at, 1, { args: { list: [{}, {}] } }),
    );
    const { answer } = await readProfile(traceOf(events));
    expect(answer.functions).toMatchObject([{ name, calls: 4000 }]);
  });

  test("a file that is cut short gives what it has, and says so", async () => {
    const { answer, caveats } = await readProfile(
      traceOf([span("a", 0, 1), span("b", 2, 1)]).slice(0, -9),
    );
    expect(microseconds(answer)).toEqual({ a: [1, 1] });
    expect(caveats[0]).toContain("cut short after 1 event");
  });

  test("PyTorch's numbered steps are one frame of the merged tree", async () => {
    const steps = [0, 1].map((step) => span(`ProfilerStep#${step}`, 10 * step, 10));
    const { tree, frames } = await readProfile(traceOf(steps));
    expect([frames[tree.frame[0]].name, tree.calls]).toEqual(["ProfilerStep", [2]]);
  });

  test("50,000 nested calls need no stack", async () => {
    const events = Array.from({ length: 50_000 }, (_, at) => span(`f${at % 3}`, at, 1e5 - 2 * at));
    expect((await readProfile(traceOf(events))).answer.total).toBeCloseTo(0.1);
  });
});

const STAN = `name,thread_id,total_time,forward_time,reverse_time,chain_stack,no_chain_stack,autodiff_calls,no_autodiff_calls
design,1,0.75,0.5,0.25,3000,1000,2,1
design,2,0.75,0.5,0.25,3000,1000,2,1
priors,1,1e-3,0.001,0,8,0,4,1
`;

test.each([
  STAN,
  `\ufeffMy model\n\n${STAN.toUpperCase().replaceAll("DESIGN", "design").replaceAll("\n", "\r\n")}`,
  STAN.replaceAll(",", ";").replaceAll(".", ",").replaceAll("3000", "3.000"),
  STAN.replaceAll(",", "\t").replaceAll("3000", "3,000"),
  STAN.replaceAll(",", "   "),
  `${STAN.replaceAll("_", " ")}Total,,1.501,1.001,0.5,6008,2000,8,3\n`,
])("Stan's threads add up, however the table was saved (%#)", async (text) => {
  const { blocks = [] } = (await readProfile(text)).answer;
  expect(blocks[0]).toMatchObject({ name: "design", time: 1.5, calls: 6, stackPerGradient: 2000 });
});

const SACCT = `JobID|State|Elapsed|TotalCPU|AllocCPUS|MaxRSS
71|CANCELLED by 1000|1-00:00:00|12:00:00|4|
71.batch|CANCELLED|1-00:00:00|12:00:00|4|2G
`;
const ALIGNED = `$ sacct -j 71
       JobID      State    Elapsed   TotalCPU  AllocCPUS     MaxRSS
------------ ---------- ---------- ---------- ---------- ----------
71           CANCELLED+ 1-00:00:00   12:00:00          4
71.batch      CANCELLED 1-00:00:00   12:00:00          4   2097152K
`;

test.each([
  SACCT,
  SACCT.replaceAll("|", ","),
  SACCT.replace(/[^|\n]+/g, '"$&"'),
  `${SACCT}Total||||8|\n`,
  ALIGNED,
  ALIGNED.replace(/ +/g, " "),
])("a job has its own times and its step's memory, however sacct listed it (%#)", async (text) => {
  const job = { id: "71", elapsed: 86_400, cpuEfficiency: 0.125, maxRssBytes: 2 ** 31 };
  expect((await readProfile(text)).answer.jobs).toMatchObject([job]);
});

test.each([
  [binaryProfile(PROGRAM).slice(0, 90), /^run, byte \d+: the profile is cut short/],
  ["a;b 1\na;c 2\na;d 3\na;e x", /^run, line 4: a stack must end in a space and its count/],
  [traceOf([{ ph: "X", ts: "soon" }]), /^run, event 1: its "ts" is not a time/],
  [traceOf([]), /^run: the profile holds no calls/],
  [
    v8Profile(PROGRAM).replace('"parent":0', '"parent":2'),
    /^run, sample 1: its nodes form a cycle/,
  ],
  [
    speedscopeProfile(PROGRAM).replace("[[0]", "[[9]"),
    /^run, profile 1, sample 1: it names a frame/,
  ],
  [STAN.replace("0.75", "slow"), /^run, line 2: total_time must be a number, not "slow"/],
  [SACCT.replace("12:00:00", "noon"), /^run, line 2: totalcpu cannot be "noon"/],
])("a damaged file is refused with its place and cause (%#)", (content, message) =>
  expect(readProfile(content)).rejects.toThrow(message),
);

test("a link holds no home folder", async () => {
  const report = await readProfile(binaryProfile(PROGRAM));
  const opened = await openLink(await linkFragment(report, "full"));
  expect(opened.frames).toContainEqual({ name: "main", file: "~/a.py", line: 1 });
  expect(JSON.stringify(opened)).not.toContain("ada");
});

const edits = fc.array(
  fc.tuple(
    fc.noBias(fc.nat(9999)),
    fc.nat(6),
    fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      fc
        .constantFrom(...'- 0 9e99 1e999 0.5 null [] {} " , ; | \n'.split(" "))
        .map((text) => Buffer.from(text)),
    ),
  ),
  { minLength: 1, maxLength: 3 },
);

const SEEDS = {
  ...Object.fromEntries(Object.entries(WRITERS).map(([name, write]) => [name, write(PROGRAM)])),
  Stan: STAN,
  sacct: ALIGNED,
};

test.each(Object.entries(SEEDS))(
  "%s, damaged at random, gives a sound Report or a refusal",
  (_, seed) =>
    fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        let bytes = Buffer.from(seed);
        for (const [place, removed, added] of changes) {
          const at = place % bytes.length;
          bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
        }
        const report = await readProfile(bytes).catch((error) => {
          if (!isInputError(error)) throw error;
        });
        if (!report) return;
        const { findings } = await openSavedReport(JSON.stringify(report), "saved");
        expect(JSON.stringify(findings)).not.toMatch(/NaN|undefined|Infinity/);
      }),
      { numRuns: 30 },
    ),
);
