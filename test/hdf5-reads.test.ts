import { mkdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import {
  answerSchemas,
  type Answer,
  type DatasetFacts,
  type Workload,
} from "../src/domains/hdf5/answer";
import { parseSelection } from "../src/domains/hdf5/selection";
import { Tasks } from "../src/domains/hdf5/tasks";
import { pairOf } from "../src/domains/hdf5/measure/trial";
import { Library } from "../src/domains/hdf5/measure/library";
import { partsOfFix } from "../src/findings/fix";
import { study } from "../src/studies/hdf5/study";
import { scratch } from "./support/fixtures";
import { noise, sourceOf, written } from "./support/hdf5";
import { storedReport } from "./support/stored";

const files = scratch(afterAll);
const virtual = (format: string) =>
  gunzipSync(readFileSync(new URL(`virtual/${format}.h5.gz`, import.meta.url)));

describe.each(["earliest", "latest"])("a virtual dataset in the %s format", async (format) => {
  const part = await written((file) =>
    file.create_dataset({
      name: "trace",
      data: noise(80_000),
      shape: [2, 40_000],
      chunks: [1, 400],
    }),
  );

  // prettier-ignore
  test.for([
    ["stacked", [1, 64, 96], { count: 2, judged: true, readable: true, interleaved: false }],
    ["beside", [1, 1, 64, 96], { judged: true, readable: true, interleaved: true }],
    ["in turn", [1, 64, 96], { judged: true, readable: true, interleaved: true }],
    ["mixed", null, { judged: false, readable: true }],
    ["circle", null, { judged: false, readable: false }],
    ["outside", [1, 400], { count: 1, elsewhere: 1, judged: true, readable: false }],
    ["above", null, { elsewhere: 1, judged: false, readable: false }],
  ] as const)("%s", async ([name, chunks, sources]) => {
    mkdirSync(files.path("below"), { recursive: true });
    for (const path of ["part.h5", "below/part.h5"]) files.write(path, part);
    const bytes = virtual(format);
    const tasks = new Tasks();
    tasks.open({ name: "v.h5", size: bytes.length, path: files.write("below/v.h5", bytes) });
    const found = await tasks.findSelected(parseSelection("[0]"), `/virtual/${name}`);
    expect(found).toMatchObject({ dataset: { chunks, sources } });
  });
});

test("a damaged list of sources is read, or the dataset is left unjudged", async () => {
  const bytes = virtual("latest");
  const first = bytes.indexOf("GCOL");
  const damage = fc.record({ at: fc.nat(600), byte: fc.nat(255) });
  const found = fc.asyncProperty(damage, async ({ at, byte }) => {
    const tasks = new Tasks();
    tasks.open({
      name: "v.h5",
      size: bytes.length,
      bytes: Uint8Array.from(bytes).with(first + at, byte),
    });
    const selected = await tasks.findSelected(parseSelection("[0]"), "/virtual/stacked");
    expect(
      answerSchemas.whole.shape.browsed.parse("dataset" in selected && selected.dataset),
    ).toHaveProperty("sources");
  });
  await fc.assert(found, { numRuns: 150 });
});

test.for([
  ["unstrided", { start: [1, 2, 0], count: [3, 5, 7], step: [2, 3, 4] }, 1],
  ["one-by-one", { start: [1, 2, 0], count: [1, 5, 7], step: [1, 3, 1] }, 5],
] as const)("a read %s gives the same values", async ([fix, box, calls]) => {
  const data = Float32Array.from({ length: 6000 }, (_, at) => at);
  const source = sourceOf(
    await written((file) => file.create_dataset({ name: "d", data, shape: [10, 20, 30] })),
  );
  const read = { op: "read", path: "/d", box: structuredClone(box), filtered: false };
  const pair = await pairOf({ source, library: await Library.open(source) }, {
    fix,
    read,
  } as never);
  expect(pair).toMatchObject({ agrees: true, fixed: { calls: { length: calls } } });
});

describe("findings on given figures", () => {
  const stored = JSON.parse(readFileSync(storedReport("hdf5"), "utf8"));
  const dataset = (facts: Partial<DatasetFacts>): DatasetFacts => ({
    path: "/d",
    shape: [4000, 1000],
    dtype: "<f4",
    itemBytes: 4,
    layout: "chunked",
    chunks: [100, 100],
    filters: [],
    storedChunks: 400,
    storedBytes: 16e6,
    estimated: false,
    ...facts,
  });
  const timed = (
    kind: Workload["kind"],
    pattern: string,
    seconds: number,
    plainSeconds = 0.001,
  ) => ({
    ...stored.answer.workloads[0],
    kind,
    pattern,
    path: "/d",
    seconds,
    calls: 1,
    bytesWanted: 1e6,
    partial: false,
    yardstick: { seconds, plainSeconds, copySeconds: 0.001 },
  });
  function judged(facts: Partial<DatasetFacts>, parts: Partial<Answer> = {}) {
    const answer = { ...stored.answer, groups: [], trials: [], workloads: [], ...parts };
    const input = { file: "my.h5", bytes: 16e6, gzipped: false };
    const results = { ...stored, input, variants: [], scaling: [] };
    results.answer = { ...answer, datasets: [dataset(facts)] };
    results.findings = study.diagnose(results);
    const faults = results.findings.filter(({ severity }) => severity !== "info");
    const code = faults.flatMap(({ fix }) => partsOfFix(fix).filter(({ kind }) => kind === "code"));
    return {
      rules: faults.map(({ rule }) => rule),
      code: code.map(({ text }) => text),
      ...study.verdictOf(results),
    };
  }
  const column = [
    { start: 0, count: 4000, step: 1 },
    { start: null, count: 1, step: 1 },
  ];

  test.for([
    ["a slow whole read", {}, timed("whole", "[:, :]", 0.2), ["slow-read"]],
    ["one that is all decoding", {}, timed("whole", "[:, :]", 0.2, 0.1), []],
    ["one that is a few copies' worth", {}, timed("whole", "[:, :]", 0.03), []],
    ["a slow direction", {}, timed("axis", "[:, j]", 0.2), []],
    [
      "a slow selection",
      { chunks: [4, 25], selection: column },
      timed("selection", "[:, j]", 0.2),
      ["slow-read"],
    ],
    [
      "a whole read beside a selection",
      { chunks: [4000, 4], selection: column },
      timed("whole", "[:, :]", 0.2),
      [],
    ],
  ] as const)("%s", ([, facts, workload, rules]) => {
    expect(judged(facts as Partial<DatasetFacts>, { workloads: [workload] }).rules).toEqual(rules);
  });

  test("a quiet verdict says what was tried, or that it depends on the direction", () => {
    expect(
      judged({ shape: [4e6], chunks: [1e4] }, { workloads: [timed("whole", "[:]", 0.002)] }),
    ).toMatchObject({
      headline: "Nothing stands out as slow",
      support: expect.stringContaining("timed whole reads of 1 dataset"),
    });
    expect(judged({ chunks: [10, 1000] })).toMatchObject({
      headline: "Whether /d is slow depends on the direction of reading",
      support: expect.stringContaining("[:, j] touches 16.0 MB for 16.0 kB"),
    });
    const sources = { count: 4, elsewhere: 4, judged: false, readable: false, interleaved: false };
    expect(judged({ layout: "virtual", chunks: null, sources }).support).toContain(
      "Not judged: the sources of /d",
    );
  });

  test("a chunk cache is never smaller than HDF5 2's own", () => {
    const small = { shape: [300, 1000], chunks: [300, 1000], filters: [1], storedChunks: 1 };
    expect(judged(small).code[0]).toContain("megabytes = 8\n");
    expect(judged({ ...small, shape: [6000, 1000], storedChunks: 20 }).code[0]).toContain(
      "megabytes = 32\n",
    );
  });

  test("each rewrite has its own target, and imports only what its filters need", () => {
    const tiny = { chunks: [1, 10], storedChunks: 400_000 };
    const attributes = { path: "/d", count: 5000 };
    const targets = judged(tiny, { attributes }).code.map(
      (text) => /^target ?= ?(.*)/m.exec(text)?.[1],
    );
    expect(targets).toEqual(['"my.fixed.h5"', "my.fixed-2.h5", '"my.fixed-3.h5"']);

    const census = { ...stored.answer.census, nestedReferences: true };
    expect(judged(tiny, { census }).code.join()).not.toContain("h5repack");

    const [lzf, zstd, rounding] = [32000, 32015, 6].map(
      (id) => judged({ ...tiny, filters: [id] }).code,
    );
    expect(lzf.join().match(/^(?:import|from) (?:hdf5plugin|replace|edited_copy)/gm)).toBeNull();
    expect(zstd[0]).toContain("import hdf5plugin");
    expect(rounding).toEqual([expect.stringContaining("gzip_instead = True")]);
  });
});
