import { gzipSync } from "node:zlib";
import type { File } from "h5wasm";
import { describe, expect, test } from "vitest";
import { subjects, withRootHeap } from "../scripts/samples/hdf5.mjs";
import type { Answer } from "../src/domains/hdf5/answer";
import { datasetNamed, namesOfDatasets } from "../src/domains/hdf5/chosen";
import { project } from "../src/domains/hdf5/projection";
import { loadHdf5 } from "../src/io/hdf5";
import type { Report } from "../src/report/schema";
import { linkFragment, withNamesHidden } from "../src/session/links/share";
import { omissionsOf } from "../src/session/links/omissions";
import { viewOfEvidence } from "../src/session/view/findings";
import { flameOf } from "../src/session/view/flame";
import { openLink } from "../src/session/open-report";
import { study } from "../src/studies/hdf5/study";
import { noise, written } from "./support/hdf5";
import { runStudy } from "./support/in-process";

const MiB = 2 ** 20;

async function diagnose(bytes: Uint8Array, settings = {}, name = "data.h5") {
  const report = await runStudy({ [name]: bytes }, { samples: "3", workers: "1", ...settings });
  return report as Report & { answer: Answer };
}

const faults = ({ findings }: Report) =>
  findings.filter(({ severity }) => severity !== "info").map(({ rule, path }) => `${rule} ${path}`);

function array(shape: number[], options: object) {
  const data = noise(shape.reduce((a, b) => a * b));
  return (file: File) =>
    file.create_group("g").create_dataset({ name: "d", data, shape, ...options });
}

function members(count: number, values: number | string) {
  return (file: File) => {
    const data = typeof values === "string" ? values : noise(values);
    const group = file.create_group("g");
    for (let member = 0; member < count; member++)
      group.create_dataset({ name: `d${member}`, data });
  };
}

function runs(values: number) {
  return (file: File) => {
    const [group, data] = [file.create_group("g"), noise(values)];
    for (let run = 0; run < 400; run++)
      group.create_group(`r${run}`).create_dataset({ name: "d", data });
  };
}

function attributes(count: number) {
  return (file: File) => {
    const group = file.create_group("g");
    for (let number = 0; number < count; number++) group.create_attribute(`a${number}`, number);
  };
}

function labels(dtype?: string) {
  const data = Array.from({ length: 12_000 }, (_, number) => `cell-${number}`);
  return (file: File) => file.create_group("g").create_dataset({ name: "d", data, dtype });
}

/** 600 by 500, with every other entry of each stored line. */
function sparse(format: "csr" | "csc") {
  const [lines, each] = format === "csr" ? [600, 250] : [500, 300];
  return (file: File) => {
    const group = file.create_group("g");
    group.create_attribute("encoding-type", `${format}_matrix`);
    group.create_attribute("shape", Int32Array.of(600, 500));
    const indices = Int32Array.from(
      { length: 150_000 },
      (_, at) => 2 * (at % each) + (Math.floor(at / each) % 2),
    );
    const indptr = BigInt64Array.from({ length: lines + 1 }, (_, line) => BigInt(line * each));
    for (const [name, data] of Object.entries({ data: noise(150_000), indices, indptr }))
      group.create_dataset({ name, data });
  };
}

const growing = (layout: object) => ({ ...layout, maxshape: [null, 8] });
const gzip = (chunks: number[]) => ({ chunks, compression: "gzip", compression_opts: 1 });
const plugin = (compression: number, ...compression_opts: number[]) => ({
  chunks: [100, 500],
  compression,
  compression_opts,
});

describe("each cause is found, and its twin is healthy", async () => {
  await loadHdf5();
  const movie = [200, 40, 50];
  // prettier-ignore
  test.for([
    ["chunk-access-mismatch /g/d", array(movie, gzip([1, 40, 50])), array(movie, gzip([200, 5, 5])), "g/d[:, y, x]"],
    ["chunk-access-mismatch /g/d", array([4000, 100], {}), array([4000, 100], gzip([4000, 1])), "g/d[:, j]"],
    ["chunk-access-mismatch /g/d", array([6000, 100], { chunks: [3000, 100] }), array([6000, 100], { chunks: [3000, 2] }), "g/d[:, j]"],
    ["chunk-beyond-cache /g/d", array([600, 500], gzip([600, 500])), array([2, 600, 500], gzip([1, 600, 500]))],
    ["chunk-access-mismatch /g/d", array([1000, 300], { chunks: [1000, 300] }), array([1000, 300], { chunks: [1000, 8] }), "[:, j]"],
    ["oversized-chunks /g/d", array([50, 8], growing(gzip([140_000, 8]))), array([50, 8], growing({ chunks: [140_000, 8] }))],
    ["sparse-access-mismatch /g", sparse("csr"), sparse("csc"), "[:, j]"],
    ["many-tiny-datasets /g", members(2000, "Zürich"), members(30, "Zürich")],
    ["tiny-chunks /g/d", array([3000, 4], { chunks: [1, 4] }), array([3000, 4], { chunks: [100, 4] })],
    ["slow-filter /g/d", array([600, 500], plugin(307, 9)), array([600, 500], plugin(32000))],
    ["vlen-strings /g/d", labels(), labels("S12")],
    ["many-attributes /g", attributes(1000), attributes(200)],
    ["many-tiny-datasets /g", members(2000, 8), members(300, 8)],
  ] as const)("%s", async ([fault, slow, healthy, selection = ""]) => {
    const report = await diagnose(await written(slow), { selection });
    expect(faults(report)).toEqual([fault]);
    expect(report.variants).toMatchObject([{ id: "as-written" }, { id: "tuned", agrees: true }]);
    expect(report.variants[0].description).toMatch(/^The control: /);
    expect(report.findings[0].evidence).toMatch(/Measured: .*Tried on a slice in memory/);
    expect(faults(await diagnose(await written(healthy), { selection }))).toEqual([]);
  });

  test("scattered-metadata", async () => {
    const report = await diagnose(await written(runs(17_000)));
    expect(faults(report)).toEqual(["scattered-metadata /g"]);
    expect(faults(await diagnose(await written(runs(500))))).toEqual([]);
  });
});

describe("the heap of names", async () => {
  const file = await subjects(50);
  const lookUps = ({ answer }: { answer: Answer }) =>
    answer.workloads.find(({ kind }) => kind === "look-ups")!;

  test("is read again by every look-up from 32 MiB, and only once below that", async () => {
    const [over, under] = [
      await diagnose(withRootHeap(file, 32 * MiB)),
      await diagnose(withRootHeap(file, 31 * MiB)),
    ];
    expect(faults(over)).toEqual(["heap-beyond-cache /"]);
    expect(lookUps(over).bytesRead / lookUps(over).calls).toBeGreaterThan(32 * MiB);
    expect(over.variants[1]).toMatchObject({ label: "New group format", agrees: true });
    expect(over.variants[0].description).toContain("50 of the datasets");
    expect(faults(under)).toEqual(["heap-near-cache /"]);
    expect(lookUps(under).calls).toBe(50);
    expect(lookUps(under).bytesRead).toBeLessThan(4 * 31 * MiB);
  });

  test("is measured on groups where there are no datasets", async () => {
    const empty = await written((made) => ["a", "b"].map((name) => made.create_group(name)));
    const report = await diagnose(withRootHeap(empty, 32 * MiB));
    expect(report.findings[0].evidence).toMatch(/one look-up took .* of \d+\.\d MB in all/);
  });

  test("is no concern two doublings away, also in a gzipped file of another name", async () => {
    const report = await diagnose(gzipSync(withRootHeap(file, 15 * MiB)), {}, "subjects");
    expect(report.answer.groups[0].heapBytes).toBe(15 * MiB);
    expect(faults(report)).toEqual([]);
  });
});

test.for([
  [[1, 64, 64], "is built to be read as [i, :, :]"],
  [[100, 8, 8], "is built to be read as [:, j, k]"],
  [[16, 16, 16], "favours no direction of reading"],
  [null, "is built to be read as [i, :, :]"],
] as const)("with no selection, an array in chunks of %j %s", async ([chunks, words]) => {
  const { findings } = await diagnose(await written(array([100, 64, 64], { chunks })));
  expect(findings).toMatchObject([{ rule: "read-direction", title: `/g/d ${words}` }]);
});

test("a selection's reads are counted, mapped, and repeated on more workers", async () => {
  const bytes = await written(array([50, 40, 50], { chunks: [1, 40, 50] }));
  const report = await diagnose(bytes, { selection: "/g/d[:, 3, 4]", workers: "2" });
  const [read] = report.answer.workloads;
  expect(read).toMatchObject({ kind: "selection", calls: 1, bytesWanted: 50 * 4 });
  expect(read.reads).toBeGreaterThanOrEqual(50);
  expect(read.bytesRead).toBeGreaterThanOrEqual(50 * 8000);
  expect(read.map!.reduce((a, b) => a + b) / read.bytesRead).toBeCloseTo(1, 1);
  expect(report.frames.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["look-up", "metadata", "reading"]),
  );
  expect(report.scaling.map(({ workers }) => workers)).toEqual([1, 2]);
  expect(faults(report)).toEqual([]);

  const slow = { name: "", milliseconds: 10, megabytesPerSecond: 2 };
  const cold = { seconds: 1, coldReads: 100, coldBytes: 6e6, calls: 2 };
  expect(project({ ...read, ...cold }, slow)).toBeCloseTo((1 + 1 + 3) / 2);
});

describe("values that cannot be read", async () => {
  await loadHdf5();

  test("for a missing filter are a finding, and an error when they are asked for", async () => {
    const bytes = await written(array([100, 500], plugin(32000)));
    bytes.writeUInt16LE(32_123, bytes.indexOf(Uint8Array.of(32_000 & 255, 32_000 >> 8)));
    const { findings, answer } = await diagnose(bytes);
    expect(findings).toMatchObject([{ rule: "missing-filter", path: "/g/d" }]);
    expect(answer.workloads.map(({ kind }) => kind)).toEqual(["look-ups"]);
    await expect(diagnose(bytes, { selection: "g/d[0]" })).rejects.toThrow(/filter.*32123/);
  });

  test("for a codec that Blosc lacks here are a finding too", async () => {
    const bytes = await written(array([100, 500], plugin(32001, 0, 0, 0, 0, 5, 2, 1)));
    bytes[bytes.indexOf(new Uint8Array(Uint32Array.of(5, 2, 1).buffer)) + 8] = 4;
    expect((await diagnose(bytes)).findings[0].title).toContain("needs Blosc with zlib");
  });

  test("for a damaged chunk are an error with its place", async () => {
    const bytes = await written(array([100, 500], gzip([100, 500])));
    bytes.fill(7, bytes.length - 9000, bytes.length - 8000);
    await expect(diagnose(bytes)).rejects.toThrow(/^data\.h5, "\/g\/d": .*corrupt.*near byte \d/);
  });

  test("for zeros in a heap of strings are an error, where the library would loop for ever", async () => {
    const bytes = await written((file) => file.create_dataset({ name: "s", data: ["a", "b"] }));
    const second = bytes.indexOf("GCOL") + 16 + 24;
    await expect(diagnose(bytes.fill(0, second, second + 24))).rejects.toThrow(
      `byte ${second.toLocaleString("en")}: the file is corrupt: a heap of variable-length values`,
    );
  });

  test("for a wrong name are an error that lists the right ones", async () => {
    await expect(diagnose(await written(array([4], {})), { selection: "g/D[0]" })).rejects.toThrow(
      '"D", which is not there. Its group has "d".',
    );
  });
});

describe("a link", async () => {
  const bytes = await written((file) => {
    const cited = { data: noise(3000), chunks: [1] };
    file.create_group("patient-cited").create_dataset({ name: "ecg", ...cited });
    file.create_group("patient-other").create_dataset({ name: "ecg", data: noise(50_000) });
    file.create_soft_link("/patient-gone", "/patient-link");
  });
  const report = await diagnose(bytes, {}, "patient-file.h5");
  const patientsIn = (opened: Report) => new Set(JSON.stringify(opened).match(/patient-\w+/g));

  test.for(["full", "short"] as const)(
    "that is %s holds only the paths of findings",
    async (length) => {
      const fragment = await linkFragment(report, length);
      const opened = await openLink(`#${fragment}`);
      expect(patientsIn(report).size).toBe(5);
      expect(patientsIn(opened)).toEqual(new Set(["patient-cited"]));
      expect(opened.findings[0].fix).toContain("/patient-cited/ecg:CHUNK=3000");
      expect(fragment.length).toBeLessThan(length === "short" ? 4000 : 200_000);
    },
  );

  test.for([false, true])(
    "keeps the chosen dataset apart from its twin (hidden: %s)",
    async (hide) => {
      const other = report.answer.datasets.find(({ path }) => path === "/patient-other/ecg")!;
      const browsed = { ...other, path: "/patient-browsed", storedBytes: 123 };
      const sent = { ...report, answer: { ...report.answer, browsed } };
      const view = { dataset: namesOfDatasets(sent.answer).at(-1) };
      const fragment = await linkFragment(
        hide ? withNamesHidden(sent, study) : sent,
        "short",
        view,
      );
      const results = (await openLink(`#${fragment}`)) as typeof report;

      const { path, storedBytes } = datasetNamed(results.answer, view.dataset)!;
      expect(storedBytes).toBe(123);
      expect(JSON.stringify([results, view])).not.toMatch(/patient-(other|browsed)/);
      expect(omissionsOf({ results, study }, view).join()).toContain(`it is called ${path}.`);
      const paths = [...results.answer.datasets, ...results.answer.groups].map((each) => each.path);
      expect(new Set([path, ...paths]).size).toBe(paths.length + 1);
    },
  );

  test("shows a fix that was tried as before and after", async () => {
    const results = await openLink(`#${await linkFragment(report, "full")}`);
    const source = { results, study };
    const { tracks, frames } = flameOf(source, viewOfEvidence(source, results.findings[0]));
    expect(tracks.map(({ frame }) => frames[frame[0]].name)).toEqual([
      "Chunks of 1",
      "Chunks of 3,000",
    ]);
  });

  test("holds none when the user hides them, not even that of the selection", async () => {
    const selected = await diagnose(bytes, { selection: "patient-other/ecg[i]" });
    const opened = await openLink(
      `#${await linkFragment(withNamesHidden(selected, study), "full")}`,
    );
    expect(patientsIn(opened).size).toBe(0);
    expect(faults(opened)).toEqual([expect.stringMatching(/^tiny-chunks \/hidden-\d$/)]);
  });
});
