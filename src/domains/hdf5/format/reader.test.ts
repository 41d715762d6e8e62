import { inflateSync } from "node:zlib";
import fc from "fast-check";
import type { Dataset, Group } from "h5wasm";
import { describe, expect, test } from "vitest";
import {
  assorted,
  FORMATS,
  indexOf,
  noise,
  sourceOf,
  written,
} from "../../../../test/support/hdf5";
import { openHdf5 } from "../../../io/hdf5";
import { survey } from "../survey/survey";
import { FileTree } from "../survey/tree";
import { lookup3 } from "./checksum";
import { addressOrder, MetadataFile } from "./file";
import type { Dataset as Stored } from "./objects";
import { resolve } from "./resolve";
import { readStorage } from "./storage";
import { walk } from "./walk";

async function objectsOf(bytes: Uint8Array) {
  const objects: object[] = [];
  const visit = walk(new MetadataFile(sourceOf(bytes)), {
    object(parent, name, object) {
      const common = { path: `${parent.path}/${name}`, attributes: object.attributes };
      if (object.kind !== "dataset") return void objects.push(common);
      const { shape, layout, filters } = object;
      const chunks = layout.kind === "chunked" ? layout.chunks : null;
      objects.push({ ...common, shape, chunks, filters: filters.map(({ id }) => id) });
    },
  });
  while (!(await visit.next()).done);
  return objects;
}

function libraryObjects(group: Group): object[] {
  const names = group.keys().toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return names.flatMap((name) => {
    if (group.path === "/links" || name === "outside") return [];
    const member = group.get(name) as Group | Dataset;
    const common = { path: member.path, attributes: Object.keys(member.attrs).length };
    if ("keys" in member) return [common, ...libraryObjects(member)];
    const { shape, metadata, filters } = member;
    return { ...common, shape, chunks: metadata.chunks, filters: filters.map(({ id }) => id) };
  });
}

async function surveyOf(bytes: Uint8Array, members = Infinity) {
  const steps = survey(new MetadataFile(sourceOf(bytes)), { members, indexNodes: 4096 });
  for (;;) {
    const step = await steps.next();
    if (step.done) return step.value.answer;
  }
}

async function storageOf(bytes: Uint8Array, path: string, mostNodes = Infinity) {
  const file = new MetadataFile(sourceOf(bytes));
  const { found } = (await resolve(file, path)) as { found: Stored };
  const storage = await file.run(readStorage(file.superblock, found, mostNodes));
  return { ...storage, layout: found.layout };
}

describe.for(FORMATS)("the format %s", async (format) => {
  const bytes = await written((file) => assorted(file, 300), format);
  const index = await indexOf(sourceOf(bytes));
  const full = await surveyOf(bytes);

  test("has the objects that the library finds, in its order", async () => {
    const library = await openHdf5(sourceOf(bytes));
    expect(await objectsOf(bytes)).toEqual(libraryObjects(library));
    library.close();
  });

  test("has NumPy's names for types", () => {
    const types = index
      .filter(({ path }) => path.startsWith("/types/"))
      .map(({ path, dtype }) => `${path.slice(7)} ${dtype}`);
    // prettier-ignore
    expect(types).toEqual([
      "<B |u1", "<H <u2", "<I <u4", "<b |i1", "<d <f8", "<f <f4", "<h <i2", "<i <i4",
      "fixed |S7", "scalar <f8", "text |O",
    ]);
  });

  test("reads the same behind a user block, and from storage that answers out of order", async () => {
    const source = sourceOf(Buffer.concat([Buffer.alloc(1024, "#"), bytes]));
    async function readLater(offset: number, length: number) {
      for (let turn = offset % 7; turn > 0; turn--) await Promise.resolve();
      return source.read(offset, length);
    }
    expect(await indexOf({ ...source, quick: false, readLater })).toEqual(index);
  });

  test("finds every dataset by its path, and nothing by another", async () => {
    const file = new MetadataFile(sourceOf(bytes));
    for (const { path, shape } of index) {
      expect(await resolve(file, path)).toMatchObject({ found: { shape } });
    }
    for (const path of ["/wide/a", "/wide/m35x", "/wide/z", "/types/text/more"])
      expect(await resolve(file, path)).toMatchObject({ failure: "missing" });
  });

  test("shows a wide group in part, then whole, with the same groups open", async () => {
    const file = new MetadataFile(sourceOf(bytes));
    const [tree, eager] = [await FileTree.open(file, 100), await FileTree.open(file)];
    for (const name of ["m99", "m98", "m97", "m0", "none"]) {
      const path = `/wide/${name}/eeg`;
      const [row, expected] = [await tree.rowOf(path), await eager.rowOf(path)];
      expect(row < 0 ? null : tree.pathAt(row)).toBe(expected < 0 ? null : path);
    }
    expect([tree.isPartial, eager.isPartial]).toEqual([true, false]);
    expect(tree.length).toBeLessThan(eager.length);
    await tree.readRest();
    tree.takeRest();
    expect(tree.isPartial).toBe(false);
    expect(await tree.rows(0, 400)).toEqual(await eager.rows(0, 400));
  });

  test("reports the links that it does not follow", () => {
    expect(full.links).toEqual([
      { path: "/links/broken", target: "/nowhere", state: "broken" },
      { path: "/links/circle", target: "/links/circle", state: "cycle" },
      { path: "/odd/outside", target: "other.h5: /data", state: "external" },
    ]);
  });

  test("estimates its totals from a sample, and says so", async () => {
    const sampled = await surveyOf(bytes, 64);
    expect(full.census).toMatchObject({ sampled: false, datasets: 325, groups: 306 });
    expect(sampled.census.sampled).toBe(true);
    expect(sampled.census.seen).toBeLessThan(250);
    expect(Math.abs(sampled.census.datasets / 325 - 1)).toBeLessThan(0.15);
  });
});

test.for([
  ["earliest", "old B-tree", [6000, 2]],
  ["v110", "fixed array", [6000, 2]],
  ["v110", "extensible array", [null, 2]],
  ["v110", "new B-tree", [null, null]],
  ["latest", "fixed array", [6000, 2]],
  ["latest", "extensible array", [null, 2]],
  ["latest", "new B-tree", [null, null]],
] as const)("in %s, the %s leads to every chunk", async ([format, index, maxshape]) => {
  const data = Int32Array.from({ length: 12_000 }, (_, at) => at);
  const array = { data, shape: [6000, 2], chunks: [1, 2], maxshape: [...maxshape] };
  const bytes = await written((file) => {
    file.create_dataset({ name: "plain", ...array });
    file.create_dataset({ name: "packed", ...array, compression: "gzip" });
  }, format);
  for (const [path, decode] of [
    ["/plain", (chunk: Buffer) => chunk],
    ["/packed", inflateSync],
  ] as const) {
    const { places, ...storage } = await storageOf(bytes, path);
    expect(storage).toMatchObject({ chunks: 6000, sampled: false, layout: { index } });
    const rows = places.map(
      ({ address, length }) => decode(bytes.subarray(address, address + length)).readInt32LE() / 2,
    );
    expect(rows.toSorted((a, b) => a - b)).toEqual([...Array(6000).keys()]);
  }
});

test("an object with several names is listed once, and a cycle of groups ends", async () => {
  const bytes = await written((file) => {
    file.create_group("a").create_dataset({ name: "data", data: noise(2) });
    file.create_group("b");
    file.create_hard_link("/a/data", "/b/again");
    file.create_hard_link("/", "/b/up");
    file.create_hard_link("/a", "/a/self");
  });
  expect(await indexOf(sourceOf(bytes))).toEqual([{ path: "/a/data", shape: [2], dtype: "<f4" }]);
});

test("offsets past 4 GiB, and past a terabyte, are read", async () => {
  const bytes = await written(assorted);
  const expected = await indexOf(sourceOf(bytes));
  for (const far of [5e9, 2 ** 41]) {
    // The file twice, with the root's header and its heap of names taken from the second copy.
    const near = Buffer.from(bytes);
    const heap = Number(near.readBigUInt64LE(88));
    for (const field of [40, 64, heap + 24])
      near.writeBigUInt64LE(near.readBigUInt64LE(field) + BigInt(far), field);
    const offsets: number[] = [];
    function read(offset: number, length: number) {
      offsets.push(offset);
      const from = offset >= far ? offset - far : offset;
      return Buffer.concat([near.subarray(from, from + length)], length);
    }
    expect(await indexOf({ ...sourceOf(bytes), size: far + near.length, read })).toEqual(expected);
    expect(Math.max(...offsets)).toBeGreaterThan(far);
  }
});

test("headers that lie far apart are read alone, and many at once", async () => {
  const bytes = await written((file) => {
    for (let subject = 0; subject < 40; subject++)
      file.create_group(`s${subject}`).create_dataset({ name: "eeg", data: new Uint8Array(6e5) });
  });
  const source = sourceOf(bytes);
  let [total, waiting, most] = [0, 0, 0];
  async function readLater(offset: number, length: number) {
    total += length;
    most = Math.max(most, ++waiting);
    await Promise.resolve();
    waiting--;
    return source.read(offset, length);
  }
  expect(await indexOf({ ...source, quick: false, readLater })).toHaveLength(40);
  expect(total / bytes.length).toBeLessThan(0.02);
  expect(most).toBeGreaterThanOrEqual(16);
});

test("the tree opens and closes groups at any row", async () => {
  const tree = await FileTree.open(new MetadataFile(sourceOf(await written(assorted))));
  const paths = async (from: number) => (await tree.rows(from, 3)).map(({ path }) => path);
  await tree.toggle(4);
  await tree.toggle(6);
  await tree.toggle(1);
  expect(tree.length).toBe(5 + 40 + 1 + 3);
  expect(await paths(3)).toEqual(["/links/circle", "/links/soft", "/odd"]);
  expect(await paths(9)).toEqual(["/wide/m1", "/wide/m1/eeg", "/wide/m10"]);
  await tree.toggle(7);
  expect(await paths(6)).toEqual(["/types", "/wide"]);
});

test("addresses are put in order", () => {
  fc.assert(
    fc.property(
      fc.array(
        fc.nat(2 ** 31).map((n) => n * 4099),
        { maxLength: 600, size: "max" },
      ),
      (addresses) => {
        const order = Array.from(addressOrder(addresses, 2 ** 44), (index) => addresses[index]);
        expect(order).toEqual(addresses.toSorted((a, b) => a - b));
      },
    ),
  );
});

test("lookup3 gives its author's test values", () => {
  const text = Buffer.from("Four score and seven years ago");
  expect([lookup3(text, 0, 0), lookup3(text, 0, 30)]).toEqual([0xdeadbeef, 0x17770551]);
});
