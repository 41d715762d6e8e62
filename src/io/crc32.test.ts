import { crc32 as zlibCrc32 } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../scripts/samples/random.mjs";
import { crc32 } from "./crc32";

test("matches zlib at any length, whole or continued", () => {
  const length = fc.oneof(fc.nat(150_000), fc.integer({ min: 9580, max: 9640 }), fc.nat(40));
  fc.assert(
    fc.property(fc.nat(), length, fc.nat(), (seed, size, cut) => {
      const random = seededRandom(seed);
      const bytes = new Uint8Array(size).map(() => 256 * random());
      const at = cut % (size + 1);
      expect(crc32(bytes)).toBe(zlibCrc32(bytes));
      expect(crc32(bytes.subarray(at), crc32(bytes.subarray(0, at)))).toBe(zlibCrc32(bytes));
    }),
  );
});
