import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { MetadataFile } from "../src/domains/hdf5/format/file";
import type { Dataset } from "../src/domains/hdf5/format/objects";
import { readStorage } from "../src/domains/hdf5/format/storage";
import { walk } from "../src/domains/hdf5/format/walk";
import { Library } from "../src/domains/hdf5/measure/library";
import { whyslow, whyslowJson } from "./support/command";
import { hasShared, scratch, shared, sharedJson } from "./support/fixtures";
import { indexOf, noise, sourceOf, written } from "./support/hdf5";
import { runStudy } from "./support/in-process";

interface Described {
  cause: string | null;
  dataset_count: number;
  group_count: number;
  datasets: Record<string, { shape: number[] | null; dtype: string }>;
}

const files = scratch(afterAll);

describe("whyslow index", async () => {
  const bytes = await written((file) => {
    file.create_group("b").create_dataset({ name: "eeg", data: noise(6), shape: [2, 3] });
    file.create_dataset({ name: 'a,"x"', data: 1.5 });
  });

  test("prints CSV or JSON", () => {
    const path = files.write("no-extension", bytes);
    expect(whyslow(["index", path]).stdout).toBe(
      'path,shape,dtype\n"/a,""x""","[]",<f8\n/b/eeg,"[2,3]",<f4\n',
    );
    expect(whyslowJson(["index", path])).toEqual([
      { path: '/a,"x"', shape: [], dtype: "<f8" },
      { path: "/b/eeg", shape: [2, 3], dtype: "<f4" },
    ]);
  });

  test.for([
    ["cut.h5", bytes.subarray(0, 2000), "byte 2,000: the file is truncated"],
    ["text.h5", "a,b\n1,2\n", "byte 0: this is not an HDF5 file"],
  ] as const)("refuses %s with one message", ([name, content, cause]) => {
    const { status, stdout, stderr } = whyslow(["index", files.write(name, content)]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(new RegExp(`^whyslow: .*${name}, ${cause}.*\n$`));
  });
});

test("the sample's verdict is announced early, and its fix is tried", () => {
  const { stdout, stderr } = whyslow(["run", "hdf5", "--json", "--set=samples=3", "--workers=1"]);
  expect(stderr).toContain("Found so far: Every look-up in the root group reads 46.1 MB");
  expect(JSON.parse(stdout).findings[0]).toMatchObject({
    rule: "heap-beyond-cache",
    variant: "tuned",
  });
});

describe.skipIf(!hasShared)("files that h5py has described", () => {
  const described = (folder: string) =>
    Object.entries<Described>(hasShared ? sharedJson(`hdf5/${folder}/expected.json`) : {});
  function bytesOf(path: string) {
    const bytes = readFileSync(shared(`hdf5/${path}`));
    return path.endsWith(".gz") ? gunzipSync(bytes) : bytes;
  }

  test.for(described("public"))("%s has h5py's datasets", async ([name, expected]) => {
    const source = sourceOf(bytesOf(`public/${name}`));
    const index = await indexOf(source);
    expect(index).toHaveLength(expected.dataset_count);
    const listed = Object.entries(expected.datasets);
    expect(index.slice(0, listed.length)).toEqual(
      listed.map(([path, { shape, dtype }]) => ({ path, shape, dtype })),
    );

    const file = new MetadataFile(source);
    const found = new Map<string, unknown>();
    const visit = walk(file, {
      object: (parent, member, object) => found.set(`${parent.path}/${member}`, object),
    });
    while (!(await visit.next()).done);
    for (const [path, facts] of listed) {
      const dataset = found.get(path) as Dataset;
      const { chunks, bytes } = await file.run(readStorage(file.superblock, dataset, Infinity));
      expect(facts).toMatchObject({
        layout: dataset.layout.kind,
        filters: dataset.filters.map(({ id }) => id),
        attributes: dataset.attributes,
        stored_chunks: chunks,
        storage_bytes: bytes,
      });
    }
  });

  const cases = described("cases").filter(([name]) => name !== "filters.h5");
  test.for(cases)("%s has its cause only if it is slow", async ([name, expected]) => {
    const rule = name.split(".")[0].replaceAll("_", "-");
    const selection = rule === "chunk-access-mismatch" ? "/movie[:, y, x]" : "";
    const { findings, answer } = await runStudy(
      { [name]: bytesOf(`cases/${name}`) },
      { selection, samples: "3", workers: "1" },
    );
    // Both files with long names also hold many tiny datasets.
    const besides = rule === "heap-beyond-cache" ? ["many-tiny-datasets"] : [];
    expect(findings.filter(({ severity }) => severity !== "info").map((each) => each.rule)).toEqual(
      [...(expected.cause ? [rule] : []), ...besides],
    );
    expect(answer).toMatchObject({
      census: { datasets: expected.dataset_count, groups: expected.group_count },
    });
  });

  test("every filter decodes to the values that were written", async () => {
    const digest = (bytes: Uint8Array) => createHash("md5").update(bytes).digest("hex");
    const values = Int32Array.from({ length: 80_000 }, (_, at) => at >> 3);
    const paths = Object.keys(sharedJson("hdf5/cases/expected.json")["filters.h5"].datasets);
    const library = await Library.open(sourceOf(bytesOf("cases/filters.h5")));
    const digests: string[] = [];
    library.perform(
      paths.map((path) => ({ op: "read", path, box: null, filtered: true })),
      (bytes) => digests.push(digest(bytes)),
    );
    expect(digests).toEqual(Array(13).fill(digest(new Uint8Array(values.buffer))));
  });
});
