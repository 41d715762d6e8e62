import fc from "fast-check";
import { expect, test } from "vitest";
import { assorted, indexOf, sourceOf, written } from "../../../../test/support/hdf5";
import { isInputError } from "../../../report/input-error";
import { MetadataFile } from "./file";
import { loadSubtree, summaryOf, type Summarise } from "./load";
import { Reader } from "./reader";
import { Skimmer } from "./skim";
import { walk } from "./walk";

const summarise: Summarise = (path, shape, { dtype }) =>
  `${path} ${JSON.stringify(shape)} ${dtype};`;

const bytes = await written((file) => assorted(file, 10));
const file = new MetadataFile(sourceOf(bytes));
const addresses = new Map<string, number>();
const visit = walk(file, {
  object: ({ path }, name, { address }) => addresses.set(`${path}/${name}`, address),
});
while (!(await visit.next()).done);

function readerOf(content: Uint8Array) {
  return new Reader(file.superblock, sourceOf(content), [{ offset: 0, bytes: content }]);
}

function refusedOr<Result>(read: () => Result) {
  try {
    return read();
  } catch (error) {
    if (isInputError(error)) return "refused";
    throw error;
  }
}

test("it takes attributes, chunks, filters and several nodes of members, but no links", () => {
  const skim = (path: string) => new Skimmer(summarise).skim(readerOf(bytes), addresses.get(path)!);
  expect(skim("/wide")).toMatch(/^\/m0\/eeg \[1\] <f4;\/m1\/eeg .*\/m9\/eeg \[\d\] <f4;$/);
  expect(skim("/chunked")).toContain("/tree-gzip [12,10] <f4;");
  expect(skim("/types")).toMatch(/\/fixed \[2\] \|S7;\/scalar \[\] <f8;\/text \[2\] \|O;$/);
  expect(skim("/links")).toBeUndefined();
});

test("whatever it makes of a damaged file, the full reader makes too", () => {
  const used = [...bytes.keys()].filter((at) => bytes[at] !== 0 || bytes[at - 1] !== 0);
  const place = fc.noBias(fc.nat(used.length - 1)).map((index) => used[index]);
  let compared = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 6 }), (edits) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of edits) copy[at] = value;
      const [reader, skimmer] = [readerOf(copy), new Skimmer(summarise)];
      for (const path of ["/wide", "/chunked", "/types", "/wide/m3"]) {
        const skimmed = refusedOr(() => skimmer.skim(reader, addresses.get(path)!));
        const full = refusedOr(() => loadSubtree(reader, addresses.get(path)!));
        if (skimmed === undefined || (full !== "refused" && !full.isWhole)) continue;
        expect(skimmed).toBe(full === "refused" ? full : summaryOf(full.loaded, summarise));
        compared++;
      }
    }),
    { numRuns: 600 },
  );
  expect(compared).toBeGreaterThan(1500);
});

test("any name survives a wide group, in CSV and in JSON", async () => {
  const odd = ["a,b", 'a"b', "a\\b", "a\nb", "a\x7fb", "é", "\ufeffa", "\u{1f600}"];
  const names = [...odd, ...Array.from({ length: 70 }, (_, at) => `m${at}`)];
  const inner = (at: number) => odd[at % 9] ?? "plain";
  const source = sourceOf(
    await written((root) => {
      names.forEach((name, at) =>
        root.create_group(name).create_dataset({ name: inner(at + 8), data: [1] }),
      );
      root.create_soft_link("/m1", "/soft");
    }),
  );
  const paths = names
    .map((name, at) => `/${name}/${inner(at + 8)}`)
    .toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  expect(await indexOf(source)).toEqual(paths.map((path) => ({ path, shape: [1], dtype: "<i4" })));
  const cells = paths.map((path) =>
    /[",\n]/.test(path) ? `"${path.replaceAll('"', '""')}"` : path,
  );
  expect(await indexOf(source, "csv")).toBe(
    `path,shape,dtype\n${cells.map((cell) => `${cell},"[1]",<i4\n`).join("")}`,
  );
});
