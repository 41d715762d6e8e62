import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assorted, indexOf, noise, sourceOf, written } from "../../../../test/support/hdf5";
import { isInputError } from "../../../report/input-error";
import { answerSchemas } from "../answer";
import { survey } from "../survey/survey";
import { MetadataFile } from "./file";

async function readAll(bytes: Uint8Array) {
  await indexOf(sourceOf(bytes));
  const steps = survey(new MetadataFile(sourceOf(bytes)), { members: 16, indexNodes: 64 });
  for (;;) {
    const step = await steps.next();
    if (step.done) return answerSchemas.whole.parse(step.value.answer);
  }
}

describe.for(["earliest", "latest"])("a damaged file of the %s format", async (format) => {
  const bytes = await written((file) => assorted(file, 12), format);
  // Most bytes are padding, whose damage shows nothing.
  const used = [...bytes.keys()].filter((at) => bytes[at] !== 0 && bytes[at] !== 255);
  const place = fc.noBias(fc.nat(used.length - 1)).map((index) => used[index]);

  test("is read, or refused with an offset", async () => {
    const address = place.map((at) => [at & 255, (at >> 8) & 248, at >> 16, 0]);
    const damage = fc.oneof(
      fc.array(fc.nat(255), { maxLength: 8 }),
      fc.constant(Array(8).fill(255)),
      address,
    );
    let refusals = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(place, damage), { minLength: 1, maxLength: 4 }),
        async (edits) => {
          const copy = Buffer.from(bytes);
          for (const [at, values] of edits) Buffer.from(values).copy(copy, at);
          await readAll(copy).catch((error) => {
            if (!isInputError(error) || !/^test\.h5, byte [\d,]+: /.test(error.message))
              throw error;
            refusals++;
          });
        },
      ),
      { numRuns: 600 },
    );
    expect(refusals).toBeGreaterThan(150);
  });

  test("is recognised as cut short, wherever it is cut", async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 8, max: bytes.length - 1 }), async (size) => {
        await expect(readAll(bytes.subarray(0, size))).rejects.toThrow(
          `byte ${size.toLocaleString("en")}: the file is truncated`,
        );
      }),
    );
  });
});

describe("an old-format file", async () => {
  const bytes = await written((file) => {
    file.create_group("a").create_dataset({ name: "data", data: noise(12_345) });
  });
  const [rootTree, rootHeap] = [80, 88].map((at) => Number(bytes.readBigUInt64LE(at)));
  const size = bytes.indexOf(new Uint8Array(BigUint64Array.of(12_345n).buffer));
  const member = bytes.lastIndexOf("SNOD") + 16;
  const group = bytes.readBigUInt64LE(bytes.indexOf("SNOD") + 16);

  test.for([
    [
      "a heap larger than itself",
      [[rootHeap + 8, 2n ** 40n]],
      "heap of names is larger than the file",
    ],
    ["a dataset larger than itself", [[size, 2n ** 40n]], "dataset is larger than the file"],
    ["an absurd shape", [[size, 2n ** 63n]], "absurd size"],
    ["an address outside it", [[member, 2n ** 50n]], "points outside the file"],
    ["a group that hides a cycle", [[member, group]], "inside itself"],
    [
      "a tree that is its own child",
      [
        [rootTree + 4, 0x1_0300n],
        [rootTree + 32, BigInt(rootTree)],
      ],
      "out of place",
    ],
  ] as const)("with %s is refused", async ([, edits, cause]) => {
    const copy = Buffer.from(bytes);
    for (const [at, value] of edits) copy.writeBigUInt64LE(value, at);
    await expect(readAll(copy)).rejects.toThrow(cause);
  });
});

test("groups nested past the limit are refused", async () => {
  const bytes = await written((file) => {
    // Hard links make the chain, since the library is slow to create so deep a path.
    for (let depth = 0; depth <= 2000; depth++) {
      file.create_group(`g${depth}`);
      if (depth > 0) file.create_hard_link(`/g${depth}`, `/g${depth - 1}/next`);
    }
  });
  await expect(readAll(bytes)).rejects.toThrow("nested more than 2,000 deep");
});
