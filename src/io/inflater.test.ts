import { constants, crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../scripts/samples/random.mjs";
import { Inflater, MAX_STREAM_BYTES } from "./inflater";

const inflater = new Inflater(MAX_STREAM_BYTES);

/** Some bytes and distances are far rarer than others, which gives them long codes. */
function textOf(seed: number, size: number): Buffer {
  const random = seededRandom(seed);
  const [variety, copies] = [100 ** random(), random() ** 3];
  const text = Buffer.alloc(size);
  for (let at = 0; at < size;) {
    text[at++] = -variety * Math.log(1 - random());
    if (random() > copies) continue;
    const distance = Math.ceil(at ** (random() ** 3));
    const end = Math.min(size, at + 400 ** (random() ** 2));
    for (; at < end; at++) text[at] = text[at - distance];
  }
  return text;
}

const { Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE } = constants;
const options = fc.record({
  level: fc.nat(9),
  memLevel: fc.constantFrom(1, 8, 9),
  strategy: fc.constantFrom(Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE),
});

test("gives back what zlib deflated, with zlib's CRC", () => {
  const sizes = fc.oneof(fc.nat(40), fc.integer({ min: 9580, max: 9640 }), fc.nat(65_536));
  fc.assert(
    fc.property(fc.nat(), sizes, options, (seed, size, how) => {
      const text = textOf(seed, size);
      expect(inflater.add(deflateRawSync(text, how), size)).toBe(crc32(text));
      expect(text.equals(inflater.text)).toBe(true);
      inflater.clear();
    }),
    { numRuns: 200 },
  );
});

test("a stream that is cut, or of another size, is refused", () => {
  fc.assert(
    fc.property(fc.nat(), options, (seed, how) => {
      const stream = deflateRawSync(textOf(seed, 2000), how);
      expect(inflater.add(stream.subarray(0, seed % stream.length), 2000)).toBeNull();
      expect([inflater.add(stream, 1999), inflater.add(stream, 2001)]).toEqual([null, null]);
    }),
  );
});

test("a damaged stream is refused, or read as zlib reads it", () => {
  fc.assert(
    fc.property(fc.nat(), options, fc.nat(), (seed, how, bit) => {
      const stream = deflateRawSync(textOf(seed, 600), how);
      stream[(bit >> 3) % stream.length] ^= 1 << (bit % 8);
      const crc = inflater.add(stream, 600);
      inflater.clear();
      let expected: number | null = crc;
      try {
        const text = inflateRawSync(stream);
        expected = text.length === 600 ? crc32(text) : null;
      } catch {
        // zlib also refuses codes with gaps that the stream never meets. The CRC judges those.
      }
      expect(crc).toBe(expected);
    }),
    { numRuns: 1000 },
  );
});
