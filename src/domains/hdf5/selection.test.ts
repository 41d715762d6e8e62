import fc from "fast-check";
import { expect, test } from "vitest";
import { isInputError } from "../../report/input-error";
import type { Range } from "./answer";
import { costOf } from "./cost";
import { formatRanges, parseSelection, rangesOf } from "./selection";

const SHAPE = [100, 20, 30];

function understood(typed: string) {
  const { path, terms } = parseSelection(typed);
  return path + formatRanges(rangesOf(terms, SHAPE), SHAPE);
}

test.for([
  ["/model/sst[t, :, :]", "/model/sst[i, :, :]"],
  [" model/sst [t] ", "/model/sst[i, :, :]"],
  ["f[\"model\"]['sst'][:, y, 3*x]", "/model/sst[:, j, k]"],
  ["f[“sst”][…, -1]", "/sst[:, :, 29]"],
  ["sst[t:t+10, ::2, -5:]", "/sst[i:i+10, ::2, 25:]"],
  ["sst[start:start+8]", "/sst[i:i+8, :, :]"],
  ["sst[8*i:8*(i+1)]", "/sst[i:i+8, :, :]"],
  ["sst[i*8:(i+1)*8, j+1]", "/sst[i:i+8, j, :]"],
  ["sst[10:1_000]", "/sst[10:, :, :]"],
  ["sst[()]", "/sst[:, :, :]"],
  [" [:, 5]", "null[:, 5, :]"],
  ['["sst"][5]', "/sst[5, :, :]"],
  ["/a b/sst", "/a b/sst[:, :, :]"],
])("%s is understood", ([typed, expected]) => {
  expect(understood(typed)).toBe(expected);
});

test.for([
  ["sst[100]", "selects nothing of axis 0, whose size is 100"],
  ["sst[1, 2, 3, 4]", "4 indices, and the dataset has 3 axes"],
  ["sst[::0]", "is not an index"],
  ["sst[i:i+batch]", "is not an index"],
  ["sst[..., 1, ...]", "only one ellipsis"],
  ["sst[1, 2", "should look like"],
  ["sst[[1, 5], :]", "lists of indices"],
  ["sst[:, [1, 5]]", "lists of indices"],
])("%s is refused", ([typed, cause]) => {
  expect(() => understood(typed)).toThrow(cause);
});

test("any text gives ranges inside the dataset, or a refusal", () => {
  const unit = fc.constantFrom(..."[]():,.-+*_0129 ti'/", "...");
  const read = fc.sample(fc.string({ unit }), 3000).flatMap((inside) => {
    try {
      return [rangesOf(parseSelection(`d[${inside}]`).terms, SHAPE)];
    } catch (error) {
      if (isInputError(error)) return [];
      throw error;
    }
  });
  const isOutside = ({ start, count, step }: Range, axis: number) =>
    !(count >= 1 && (start ?? 0) >= 0 && (start ?? 0) + (count - 1) * step < SHAPE[axis]);
  expect(read.length).toBeGreaterThan(300);
  expect(read.filter((ranges) => ranges.some(isOutside))).toEqual([]);
});

test("a slice touches the chunks that its elements lie in", () => {
  const side = fc.integer({ min: 1, max: 12 });
  const axis = fc.record({ start: fc.nat(30), count: side, step: side, chunk: side });
  fc.assert(
    fc.property(fc.array(axis, { minLength: 1, maxLength: 3 }), (axes) => {
      let [chunks, bytesEach] = [1, 4];
      for (const { start, count, step, chunk } of axes) {
        const hit = Array.from({ length: count }, (_, at) =>
          Math.floor((start + at * step) / chunk),
        );
        chunks *= new Set(hit).size;
        bytesEach *= chunk;
      }
      const grid = { shape: axes.map(() => 200), chunks: axes.map(({ chunk }) => chunk) };
      const cost = costOf({ ...grid, itemBytes: 4, filters: [1] }, axes);
      expect(cost).toMatchObject({ chunks, touched: chunks * bytesEach });
    }),
  );
});
