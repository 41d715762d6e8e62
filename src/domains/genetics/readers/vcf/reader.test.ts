import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bgzf, bgzfBlocks } from "../../../../../scripts/samples/bgzf.mjs";
import { simulateGenotypes } from "../../../../../scripts/samples/genotypes.mjs";
import { seededRandom } from "../../../../../scripts/samples/random.mjs";
import { HEADER } from "../../../../../test/support/encodings";
import { stats } from "../../../../../test/support/genotypes";

const { vcf, map } = simulateGenotypes({ sites: 3000, perPopulation: 5, seed: 3 });
const lines = vcf.trimEnd().split("\n");
const withLine = (number: number, change: (line: string) => string) =>
  `${lines.with(number - 1, change(lines[number - 1])).join("\n")}\n`;
const clean = await stats(vcf, map);

test.each<[string, string]>([
  ["CRLF", vcf.replaceAll("\n", "\r\n")],
  ["a byte-order mark", `\ufeff${vcf}`],
  ["blank lines", vcf.replaceAll("\nchr1\t1", "\n\n \nchr1\t1")],
  ["trailing tabs", vcf.replaceAll("\n", "\t\n")],
  ["no last line ending", vcf.trimEnd()],
  [
    "its header repeated, as by cat",
    withLine(2000, (line) => `${lines.slice(0, 4).join("\n")}\n${line}`),
  ],
  [
    "a line longer than several pieces",
    withLine(900, (line) => line.replace("PASS\t.", `PASS\t${"x".repeat(300_000)}`)),
  ],
])("a file with %s reads as the clean one", async (_, text) => {
  const { counts, trios } = await stats(text, map, { workers: 2 });
  expect({ counts, trios }).toEqual({ counts: clean.counts, trios: clean.trios });
});

test.each<[string, string | Uint8Array, RegExp]>([
  [
    "a lost column",
    withLine(2500, (line) => line.slice(0, -4)),
    /line 2,500: this record has 28 columns, and the header has 29/,
  ],
  ["an extra column", withLine(7, (line) => `${line}\t0|0`), /line 7: this record has 30 columns/],
  [
    "a lost column in a skipped record",
    withLine(9, (line) => line.replace("PASS", "q10").slice(0, -4)),
    /line 9: this record has 28/,
  ],
  [
    "a lost column among several fields",
    withLine(9, (line) => line.slice(0, -4).replace(/\t(GT|.\|.)(?=\t|$)/g, "$&:DP")),
    /line 9: this record has 28/,
  ],
  [
    "an allele that ALT lacks",
    withLine(1800, (line) => `${line.slice(0, -3)}0|2`),
    /line 1,800: sample "Outgroup_05" has the genotype "0\|2"/,
  ],
  ["a date for a genotype", withLine(8, (line) => `${line.slice(0, -3)}1-Jan`), /line 8:.*"1-Jan"/],
  [
    "a position in scientific notation",
    withLine(6, (line) => line.replace(/\t\d+/, "\t1e+05")),
    /line 6: POS.*"1e\+05"/,
  ],
  [
    "absurd ploidy",
    withLine(6, (line) => line + "|1".repeat(100)),
    /line 6:.*more than 64 alleles/,
  ],
  [
    "a second header with other samples",
    withLine(50, () => lines[3].replace("P1_01", "X")),
    /line 50: a second #CHROM/,
  ],
  ["a repeated sample", vcf.replace("P1_02", "P1_01"), /line 4: two samples are named "P1_01"/],
  ["no samples", withLine(4, (line) => line.split("\tFORMAT")[0]), /line 4:.*no sample columns/],
  ["no #CHROM line", withLine(4, () => ""), /line 5: expected the header's #CHROM line/],
  ["spaces for tabs", vcf.replaceAll("\t", " "), /line 4:.*separated by tabs/],
  ["UTF-16", Buffer.from(`\ufeff${vcf}`, "utf16le"), /line 1:.*UTF-16/],
  ["carriage returns alone", vcf.replaceAll("\n", "\r"), /line 1:.*carriage return/],
  ["a cut in its last line", vcf.slice(0, -20), /line 3,004: the file is truncated/],
  ["a cut in its last genotype", vcf.slice(0, -3), /line 3,004: the file is truncated/],
  ["nothing in it", "", /calls.vcf: the file is empty/],
])("a file with %s is refused, by place", async (_, text, message) => {
  await expect(stats(text, map, { workers: 3 })).rejects.toThrow(message);
});

test("the fields after GT change nothing but a call whose DP is 0", async () => {
  const calls = ["0/0", "0/1", "1|0", "1/1", "./.", "./1", "."];
  const fields = ["0", "0", "07", ".", "12", "0,0", "", "1234,0,".repeat(12)];
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.nat(4), fc.nat(600), async (seed, depthAt, more) => {
      const random = seededRandom(seed);
      const pick = <T>(from: T[]): T => from[Math.floor(random() * from.length)];
      const names = Array.from({ length: 40 + more }, (_, sample) => `s${sample}`);
      const format = ["GT", "A", "B", "C", "D"].map((key, at) =>
        at && at === depthAt ? "DP" : key,
      );
      const sites = Array.from({ length: 6 }, () =>
        names.map(() => [
          random() < 0.001 ? "1" : pick(calls),
          ...Array.from({ length: pick([0, 2, 4, 4]) }, () => pick(fields)),
        ]),
      );
      const answerFor = async (keys: string, cell: (values: string[]) => string) => {
        const records = sites.map((cells, site) =>
          [`1\t${site + 1}\t.\tA\tG\t.\t.\t.`, keys, ...cells.map(cell)].join("\t"),
        );
        const text = [lines[0], [HEADER, ...names].join("\t"), ...records, ""].join("\n");
        const groups = names.map((name, at) => `${name} ${["P1", "P2", "P3", "Outgroup"][at % 4]}`);
        const { counts, trios } = await stats(text, groups.join("\n"));
        return { counts, trios };
      };
      expect(await answerFor(format.join(":"), (values) => values.join(":"))).toEqual(
        await answerFor("GT", (values) => (values[depthAt] === "0" ? "." : values[0])),
      );
    }),
    { numRuns: 15 },
  );
});

const short = `${lines.slice(0, 900).join("\n")}\n`;
const cleanShort = await stats(short, map);

describe.each([
  ["BGZF", bgzf(short, 150)],
  ["gzip", gzipSync(short)],
])("%s", (_, bytes) => {
  const place = fc.integer({ min: 20, max: bytes.length - 1 });

  test("cut anywhere is an error that names a byte", async () => {
    await fc.assert(
      fc.asyncProperty(place, async (end) => {
        await expect(stats(bytes.subarray(0, end), map)).rejects.toThrow(
          /byte [\d,]+: the file is truncated/,
        );
      }),
      { numRuns: 25 },
    );
  });

  test("with any bit flipped is an error, or the same answer", async () => {
    await fc.assert(
      fc.asyncProperty(place, fc.nat(7), async (at, bit) => {
        const damaged = Buffer.from(bytes);
        damaged[at] ^= 1 << bit;
        const outcome = await stats(damaged, map, { workers: 2 }).catch(
          (error: Error) => error.message,
        );
        expect([
          cleanShort,
          expect.stringMatching(/^calls.vcf, byte [\d,]+: the file is (corrupt|truncated)/),
        ]).toContainEqual(outcome);
      }),
      { numRuns: 40 },
    );
  });
});

test("BGZF cut between two blocks is not a smaller file", async () => {
  await expect(stats(Buffer.concat(bgzfBlocks(vcf).slice(0, 2)), map)).rejects.toThrow(
    /without BGZF's end-of-file marker/,
  );
});

test("a wrong CRC is caught, though the block inflates", async () => {
  const blocks = bgzfBlocks(vcf);
  blocks[3][blocks[3].length - 8] ^= 1;
  const offset = Buffer.concat(blocks.slice(0, 3)).length.toLocaleString("en-US");
  await expect(stats(Buffer.concat(blocks), map)).rejects.toThrow(
    `byte ${offset}: the file is corrupt: this BGZF block fails its CRC`,
  );
});

test("random damage to the text is refused or read, and never crashes", async () => {
  const small = Buffer.from(`${lines.slice(0, 12).join("\n")}\n`);
  const edits = fc.array(
    fc.tuple(fc.nat(small.length - 1), fc.constantFrom(0, 9, 10, 13, 35, 46, 47, 50, 58, 124, 255)),
    { minLength: 1 },
  );
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const damaged = Buffer.from(small);
      for (const [at, byte] of changes) damaged[at] = byte;
      const outcome = await stats(damaged, map).then(
        () => "read",
        (error: Error) => error.name,
      );
      expect(["read", "InputError"]).toContain(outcome);
    }),
  );
});
