import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bgzf } from "../../../scripts/samples/bgzf.mjs";
import { simulateGenotypes } from "../../../scripts/samples/genotypes.mjs";
import { seededRandom } from "../../../scripts/samples/random.mjs";
import { differences } from "../../../test/support/close";
import { HEADER } from "../../../test/support/encodings";
import { stats } from "../../../test/support/genotypes";
import { referenceAnswer } from "../../../test/support/reference-statistics";

const NAMES = ["P1", "P2", "P3", "Outgroup", "Other"];
const PHASED = ["0|0", "0|1", "1|0", "1|1"];
const POOLS = [
  PHASED,
  PHASED,
  ["0", "1"],
  ["0|1|1", "1|0|0"],
  [...PHASED, "0/1", "./.", ".", "./1", "0", "0/0/1/1"],
];
const KINDS = [
  ...Array.from({ length: 12 }, () => "A\tG\t.\tPASS\t.\tGT"),
  "c\tt\t30\t.\tDP=4;X\tGT:DP",
  "A\tG\t.\tq10\t.\tGT",
  "A\t.\t.\t.\t.\tGT",
  "A\tG,T\t.\t.\t.\tGT",
  "AT\tA\t.\t.\t.\tGT",
  "A\t*\t.\t.\t.\tGT",
  "A\tG\t.\t.\t.\tGQ",
];

function randomFile(seed: number, samples: number, sites: number) {
  const random = seededRandom(seed);
  const pick = <T>(options: T[]) => options[Math.floor(random() * options.length)];
  const populations = Array.from({ length: samples }, (_, i) =>
    i < 4 ? i : pick([0, 1, 2, 3, 4]),
  );
  const pools = NAMES.map(() => pick(POOLS));
  const records = Array.from({ length: sites }, (_, site) => {
    const kind = pick(KINDS);
    const cells = populations.map(
      (p) => pick(pools[p]) + (kind.endsWith(":DP") ? pick(["", ":12"]) : ""),
    );
    return `chr1\t${site + 1}\t.\t${kind}\t${cells.join("\t")}`;
  });
  const header = [HEADER, ...populations.map((_, i) => `s${i}`)].join("\t");
  return {
    populations,
    records,
    vcf: `##fileformat=VCFv4.3\n${header}\n${records.join("\n")}\n`,
    map: populations.map((p, i) => `s${i}\t${NAMES[p]}\n`).join(""),
  };
}

test("any mix of ploidy, phase and missing calls gives what the formulas give", async () => {
  const sizes = fc.tuple(
    fc.nat(),
    fc.integer({ min: 4, max: 150 }),
    fc.integer({ min: 1, max: 70 }),
  );
  await fc.assert(
    fc.asyncProperty(sizes, fc.boolean(), async (size, byOutgroup) => {
      const { vcf, map, records, populations } = randomFile(...size);
      const expected = referenceAnswer(records, populations, byOutgroup);
      fc.pre(expected !== null);
      const actual = await stats(vcf, map, {
        workers: 2,
        settings: { trio: "P1,P2,P3", derived: byOutgroup ? "outgroup" : "as-given" },
      });
      expect(differences(actual, expected)).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

describe("a file of many pieces", () => {
  const { vcf, map } = simulateGenotypes({ sites: 9000, perPopulation: 4, seed: 2 });

  test("gives what the formulas give", async () => {
    const records = vcf.trim().split("\n").slice(4);
    const populations = Array.from({ length: 16 }, (_, sample) => Math.floor(sample / 4));
    expect(differences(await stats(vcf, map), referenceAnswer(records, populations, true))).toEqual(
      [],
    );
  });

  test("gives the same bits whatever the container and the number of workers", async () => {
    const expected = await stats(vcf, map, { window: 100_000 });
    const halves = [vcf.slice(0, 70_001), vcf.slice(70_001)].map((half) => gzipSync(half));
    for (const bytes of [
      vcf,
      bgzf(vcf),
      bgzf(vcf, 100),
      gzipSync(vcf, { level: 1 }),
      Buffer.concat(halves),
    ]) {
      for (const workers of [1, 3])
        expect(await stats(bytes, map, { workers, window: 100_000 })).toEqual(expected);
    }
  });

  test("skips RNDmin above the stated number of pairs, and says why", async () => {
    const { trios, notes } = await stats(vcf, map, { settings: { maxPairs: "63" } });
    expect(trios[0].statistics.RNDmin.P2_P3).toBeNull();
    expect(notes.join()).toMatch(/64 pairs of haplotypes, and .*maxPairs. is 63/);
  });

  test("has no RNDmin once a single call in a late piece is missing", async () => {
    const { counts } = await stats(vcf.replace(/GT\t\d\|\d(?=[^G]*$)/, "GT\t.|0"), map, {
      workers: 3,
    });
    expect(counts).toMatchObject({
      min_pairwise_differences: { P1_P2: null, P1_P3: null, P2_P3: expect.any(Number) },
    });
  });
});

describe("by hand", () => {
  const map = "a P1\nb P2\nc P3\nd Outgroup\n";
  const file = (patterns: string[]) =>
    [
      `${HEADER}\ta\tb\tc\td`,
      ...patterns.map((calls, i) => `1\t${i + 1}\t.\tA\tC\t.\t.\t.\tGT\t${[...calls].join("\t")}`),
      "",
    ].join("\n");

  test("15 ABBA and 5 BABA sites give D = 1/2 with the binomial's standard error", async () => {
    const [trio] = (await stats(file([...Array(15).fill("0110"), ...Array(5).fill("1010")]), map))
      .trios;
    expect(trio.statistics.D).toBe(0.5);
    expect(trio.jackknife_D?.SE).toBeCloseTo(Math.sqrt((4 * 0.75 * 0.25) / 19), 12);
  });

  test("a statistic with nothing to divide by is null", async () => {
    const [trio] = (await stats(file(["0000", "1100"]), map)).trios;
    expect(trio).toMatchObject({
      statistics: { D: null, fd: null, dXY: { P1_P2: null } },
      Z: null,
      p: null,
    });
  });

  test("a trio that the user names keeps its order", async () => {
    const [trio] = (await stats(file(["0110"]), map, { settings: { trio: "P2, P1, P3" } })).trios;
    expect(trio).toMatchObject({ P1: "P2", P2: "P1", statistics: { D: -1 } });
  });

  test("populations that differ only in spelling need a decision", async () => {
    const vcf = file(["01100"]).replace("\td", "\td\te");
    const run = (spellings: string) => stats(vcf, `${map}e p1.\n`, { settings: { spellings } });
    await expect(run("")).rejects.toThrow('"P1", "p1." differ only in spelling');
    expect((await run("merge")).populations?.[0]).toEqual({ name: "P1", samples: 2 });
    expect((await run("keep-apart")).trios_tested).toBe(4);
  });

  test("no usable site is an error that gives the reasons", async () => {
    await expect(stats(file(["011.", ".110"]), map)).rejects.toThrow(
      /no site can be used.*no called allele: 2/,
    );
    await expect(stats(file([]), map)).rejects.toThrow(/has no records/);
  });
});
