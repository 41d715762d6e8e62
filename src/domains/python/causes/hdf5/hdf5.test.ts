import { expect, test } from "vitest";
import { array, INT, rewritten } from "../../../../../test/support/python";
import type { ProcessRecord, Value } from "../../recording";
import { detectHdf5Lookups } from "../hdf5-lookups/detect";
import { detectHdf5Reads } from "../hdf5-reads/detect";

const CALLS = {
  file: "main.py",
  count: 9000,
  seconds: 0.9,
  estimated: false,
  seen: 90,
  distinct: 1,
};
const FILE: Value = { kind: "other", type: "h5py.File" };

/** Rows of a dataset are read one by one, in the first line of `body`. */
function afterReads(
  body: string,
  read: Partial<ProcessRecord["hdf5Reads"][number]> = {},
): string | undefined {
  const { shape = [9000, 8] } = read;
  const source = `
    import h5py
    f = h5py.File(path)
    rows = f["rows"]
    for k in range(len(rows)):
        ${body}  # hot
  `;
  const axes = [
    { by: "index", count: 1, step: 1 },
    { by: "slice", count: 8, step: 1 },
  ] as const;
  const layout = {
    shape,
    itemBytes: 8,
    chunks: null,
    filters: [],
    cacheBytes: 2 ** 20,
    isWritable: false,
  };
  return rewritten(detectHdf5Reads, source, {
    values: {
      f: FILE,
      k: INT,
      out: array([9000]),
      rows: { kind: "dataset", type: "h5py.Dataset", shape },
    },
    process: {
      hdf5Reads: [
        { ...CALLS, ...layout, line: 5, axes: [...axes], values: 72_000, handles: 1, ...read },
      ],
    },
  })?.[0];
}

test("reads a dataset once, and copies a row that is then changed", () => {
  expect(afterReads("out[k] = rows[k].sum()")).toMatch(
    /rows = f\["rows"\]\[\(\)\]\n.*\n.*rows\[k\]\.sum/,
  );
  expect(afterReads("row = rows[k]; row -= 1")).toContain("row = rows[k].copy();");
});

test("reads in blocks what would not fit in memory", () => {
  expect(afterReads("out[k] = rows[k].sum()", { shape: [1e8, 8] })).toContain(
    "    if k % 2097152 == 0:\n        rows_block = rows[k : k + 2097152]\n    out[k] = rows_block[k % 2097152].sum()",
  );
});

test("reads ahead in a file that is open for writing only if the loop leaves it alone", () => {
  const isWritable = true;
  expect(afterReads("out[k] = rows[k].sum()", { isWritable })).toContain(
    "rows_values = rows[()]\nfor k",
  );
  expect(afterReads("rows[k] = rows[k - 1] + 1", { isWritable })).toMatch(
    /^The file is open for writing/,
  );
});

test("leaves a selection that names a field, which an array would not take", () => {
  expect(afterReads('out[k] = rows[k, "charge"]')).toMatch(/^NumPy takes no field/);
});

test("says nothing of a few reads", () => {
  expect(
    afterReads("out[k] = rows[k].sum()", { count: 50, seconds: 1e-3, values: 400 }),
  ).toBeUndefined();
});

function afterLookups(body: string): string[] | null {
  const source = `
    import h5py
    f = h5py.File(path)
    for k in range(9000):
        ${body}  # hot
  `;
  return rewritten(detectHdf5Lookups, source, {
    values: { f: FILE, k: INT },
    process: { hdf5Lookups: [{ ...CALLS, line: 4, of: "object" }] },
  });
}

test("hoists a lookup, but remembers one that may not be reached", () => {
  expect(afterLookups('print(f["run"]["eeg"][k])')).toEqual([
    expect.stringContaining('eeg = f["run"]["eeg"]\nfor k'),
  ]);
  expect(afterLookups('print(f["eeg"][k] if k else 0)')).toEqual([
    expect.stringContaining('look_up(f, "eeg")[k] if k'),
  ]);
});
