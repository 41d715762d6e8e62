import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bgzf } from "../../../../scripts/samples/bgzf.mjs";
import * as write from "../../../../test/support/encodings";
import { differences } from "../../../../test/support/close";
import { randomGenotypes, type Genotypes } from "../../../../test/support/encodings";
import { statsOf } from "../../../../test/support/genotypes";
import { npy } from "../../../../test/support/npy";
import { referenceAnswer } from "../../../../test/support/reference-statistics";

type Files = Record<string, string | Uint8Array>;
type Encode = (data: Genotypes) => Files;

const bySample =
  (encode: (data: Genotypes) => Files[string]): Encode =>
  (data) => ({ data: encode(data), map: write.mapOf(data) });
const byHaplotype =
  (encode: (rows: number[][], data: Genotypes) => Files[string]): Encode =>
  (data) => ({ data: encode(write.matrixOf(data), data), map: write.haplotypeMapOf(data) });
const shapeOf = (rows: number[][]) => [rows.length, rows[0].length];
const IUPAC: Record<string, string> = { AA: "A", AG: "R", GA: "R", GG: "G", NN: "N" };

/** The genotypes come first. `phased` formats give RNDmin, and ms has no missing calls. */
const FORMATS: [name: string, encode: Encode, phased: boolean][] = [
  ["BCF", bySample((data) => bgzf(write.bcfOf(data), 700)), true],
  ["plain BCF of 16 bits", bySample((data) => write.bcfOf(data, true)), true],
  ["PLINK", write.plinkOf, false],
  ["EIGENSTRAT", write.eigenstratOf, false],
  ["packed EIGENSTRAT", (data) => write.eigenstratOf(data, true), false],
  [".geno", bySample(write.genoOf), true],
  [
    ".geno in IUPAC codes",
    bySample((data) => write.genoOf(data, (pair) => IUPAC[pair.join("")])),
    false,
  ],
  ["ms", byHaplotype((_, data) => write.msOf(data)), true],
  ["CSV", byHaplotype((rows) => write.lines(rows, ",")), true],
  ["transposed CSV", byHaplotype((rows) => write.lines(write.transposed(rows), ",")), true],
  [".npy", byHaplotype((rows) => npy(Int8Array.from(rows.flat()), shapeOf(rows), "|i1")), true],
  [
    ".npy of floats in Fortran order",
    byHaplotype((rows) =>
      npy(Float64Array.from(write.transposed(rows).flat()), shapeOf(rows), "<f8", true),
    ),
    true,
  ],
];

function expectedOf(data: Genotypes, phased: boolean) {
  const populations = data.samples.map((_, index) => index % 4);
  const { counts, trios } = referenceAnswer(write.recordsOf(data), populations, true)!;
  const { min_pairwise_differences: _, ...unphased } = counts;
  return { counts: phased ? counts : unphased, trios };
}

const answerOf = (files: Files, workers = 1) =>
  statsOf(files, { workers, settings: { derived: "outgroup" } });

const outcomeOf = (files: Files) =>
  answerOf(files).then(
    () => "read",
    (error: Error) => (error.name === "InputError" ? error.name : error.stack),
  );

describe.each(FORMATS)("%s", (name, encode, phased) => {
  const someMissing = name === "ms" ? 0 : 0.2;

  test("gives what the formulas give, at any size", async () => {
    // An odd number of sites never equals the number of haplotypes, which would be ambiguous.
    const sites = fc.integer({ min: 3, max: 40 }).map((half) => 2 * half + 1);
    const shape = fc.record({
      samples: fc.integer({ min: 4, max: 70 }),
      sites,
      missing: fc.constantFrom(0, someMissing),
    });
    await fc.assert(
      fc.asyncProperty(fc.nat(), shape, async (seed, sizes) => {
        const data = randomGenotypes(seed, sizes);
        expect(differences(await answerOf(encode(data)), expectedOf(data, phased))).toEqual([]);
      }),
      { numRuns: 6 },
    );
  });

  const small = encode(randomGenotypes(1, { samples: 9, sites: 25, missing: someMissing }));
  const [main] = Object.keys(small);
  const bytes = Buffer.from(small[main]);

  test("cut in the middle of a site is refused, or noted", async () => {
    for (const lost of [2, 5, 8]) {
      const outcome = await answerOf({ ...small, [main]: bytes.subarray(0, -lost) }).then(
        ({ notes }) => notes.join(),
        (error: Error) => `${error.name}: ${error.message}`,
      );
      expect(outcome).toMatch(
        /^InputError: data.*(truncated|segsites says)|If the file was cut there/,
      );
    }
  });

  test("with random damage is refused or read, and never crashes", async () => {
    const names = Object.keys(small).filter((each) => each !== "map");
    const edit = fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(0, 9, 10, 32, 50, 255)));
    const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(main, ...names), edits, async (file, changes) => {
        const damaged = Buffer.from(small[file]);
        for (const [at, byte] of changes) damaged[at % damaged.length] = byte;
        expect(await outcomeOf({ ...small, [file]: damaged })).toMatch(/^(read|InputError)$/);
      }),
      { numRuns: 20 },
    );
  });
});

describe("in many pieces", () => {
  const data = randomGenotypes(2, { samples: 20, sites: 4500 });
  const expected = answerOf({ data: write.vcfOf(data), map: write.mapOf(data) });

  test.each(FORMATS)("%s on three workers gives the very numbers of its VCF", async (_, encode) => {
    const { trios } = await answerOf(encode(data), 3);
    const [{ sums, Z }] = (await expected).trios;
    expect(trios[0]).toMatchObject({ sums, Z });
  });
});

const data = randomGenotypes(3, { samples: 8, sites: 41, missing: 0.05 });
const rows = write.matrixOf(data);
const clean = expectedOf(data, false);
const map = write.haplotypeMapOf(data);
const indexes = [...rows[0].keys()];
const spelled = (missing: string, alleles = ["0", "1"]) =>
  rows.map((row) => row.map((allele) => alleles[allele] ?? missing));

test.each<[string, Files[string]]>([
  ["semicolons and decimal commas", write.lines(spelled("", ["0,0", "1,0"]), ";")],
  [
    "numpy.savetxt's format",
    write.lines(
      spelled(
        "nan",
        [0, 1].map((x) => `${x}.000000e+00`),
      ),
      " ",
    ),
  ],
  [
    "pandas' index and headings",
    write.lines([["", ...indexes], ...rows.map((row, at) => [at, ...row])], ","),
  ],
  ["R's quotes and NA", write.lines([indexes.map((at) => `"V${at}"`), ...spelled("NA")], ",")],
  [
    "a title, blank lines and CRLF",
    `My matrix\n\n${write.lines(rows, ",")},,,\n`.replaceAll("\n", "\r\n"),
  ],
  ["UTF-16", Buffer.from(`\ufeff${write.lines(rows)}`, "utf16le")],
  ["gzip", gzipSync(write.lines(rows, ","))],
])("a matrix with %s reads as the clean one", async (_, text) => {
  expect(differences(await answerOf({ text, map }), clean)).toEqual([]);
});

test("a matrix whose headings fill the first 64 kB is read", async () => {
  const wide = randomGenotypes(4, { samples: 4, sites: 7000 });
  const headings = wide.sites.map((_, site) => `site_${site}`);
  const text = write.lines([headings, ...write.transposed(write.matrixOf(wide))], ",");
  const answer = await answerOf({ text, map: write.haplotypeMapOf(wide) });
  expect(answer.counts).toMatchObject({ records: 7000, samples: 8 });
});

test("a square matrix is read only once its orientation is given", async () => {
  const square = { ...data, sites: data.sites.slice(0, 16) };
  const files = { text: write.lines(write.transposed(write.matrixOf(square)), ","), map };
  await expect(statsOf(files)).rejects.toThrow(/16 by 16.*--set orientation/);
  const settings = { orientation: "haplotypes-by-sites", derived: "outgroup" };
  expect(differences(await statsOf(files, { settings }), expectedOf(square, false))).toEqual([]);
});

const plink = write.plinkOf(data);
const counts = rows.map((row) => row.map((allele, at) => (at === 5 ? 2 : allele)));

test.each<[string, Files, RegExp]>([
  ["a .bed alone", { "data.bed": plink["data.bed"] }, /without data.bim, .* and data.fam/],
  [
    "a .geno with no .ind",
    (({ "data.ind": _, ...rest }) => rest)(write.eigenstratOf(data)),
    /without data.ind, which lists its samples/,
  ],
  [
    "a .bed cut between two sites",
    { ...plink, "data.bed": plink["data.bed"].slice(0, -2) },
    /it has 40 sites, and data.bim lists 41/,
  ],
  [
    "a .geno cut after an allele",
    { data: write.genoOf(data).slice(0, -3), map: write.mapOf(data) },
    /line 42: its last genotype is not whole/,
  ],
  ["counts as text", { text: write.lines(counts, ","), map }, /line 1: .*Counts of 0, 1 and 2/],
  [
    "counts above rows of alleles",
    { text: write.lines([counts[0], ...rows], ","), map },
    /line 1: it has 2/,
  ],
  [
    "counts as .npy",
    { data: npy(Int8Array.from(counts.flat()), shapeOf(counts), "|i1"), map },
    /site 1: it has 2/,
  ],
  [
    "a map that counts haplotypes from 1",
    { text: write.lines(rows, ","), map: map.replace(/^\d+/gm, (at) => String(Number(at) + 1)) },
    /the map numbers them from 1/,
  ],
])("%s is refused, by cause", async (_, files, message) => {
  await expect(answerOf(files)).rejects.toThrow(message);
});

describe("several files", () => {
  const part = (chrom: string) => ({
    ...data,
    sites: data.sites.filter((site) => site.chrom === chrom),
  });
  const [second, tenth] = [part("2"), part("10")];
  const names = write.mapOf(data);

  test("are one data set, whatever their order and that of their samples", async () => {
    const reversed = {
      samples: tenth.samples.toReversed(),
      sites: tenth.sites.map((site) => ({ ...site, alleles: site.alleles.toReversed() })),
    };
    const { trios } = await statsOf(plink, { window: 100 });
    const files = { ...write.plinkOf(reversed, "chr10"), ...write.plinkOf(second, "chr2") };
    expect((await statsOf(files, { window: 100, workers: 2 })).trios).toEqual(trios);
  });

  test.each<[string, Files[string], RegExp]>([
    ["one inside the other", write.vcfOf(tenth), /b: it holds sites that a has too \(from "10"/],
    ["other samples", write.vcfOf(tenth).replace("\ts3\t", "\tx\t"), /b: .*lacks "s3"/],
    ["another format", write.bcfOf(tenth), /b: this is BCF, and a is VCF/],
  ])("with %s are refused", async (_, b, message) => {
    await expect(statsOf({ a: write.vcfOf(data), b, names })).rejects.toThrow(message);
  });

  test("may be replicates on one contig", async () => {
    const other = randomGenotypes(9, { samples: 8, sites: 41 });
    const answer = await statsOf({ a: write.vcfOf(data), b: write.vcfOf(other), names });
    expect(answer.counts.records).toBe(82);
  });
});
