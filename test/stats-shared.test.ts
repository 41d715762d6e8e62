import { describe, expect, test } from "vitest";
import { differences } from "./support/close";
import { whyslow, whyslowJson } from "./support/command";
import { expectedAnswer, publicCounts, QUARTETS } from "./support/expected-genotypes";
import { hasShared, shared, sharedJson } from "./support/fixtures";

/** The expected files count the few calls with DP=0 that messy.vcf and the Ag1000G file have. */
const AS_CALLED = ["--set", "zeroDepth=called"];

describe.skipIf(!hasShared)("whyslow stats on real files", () => {
  const cases = [
    ...QUARTETS,
    [
      "genotypes/messy/messy.vcf",
      "genotypes/messy/popmap.txt",
      "genotypes/messy/expected.filter-ignored.json",
    ],
  ];
  describe.each(cases)("%s with %s gives %s", (file, map, expected) => {
    test.each(["outgroup", "as_given"] as const)("derived %s", (derived) => {
      const { answer, windows, parameters } = expectedAnswer(expected, derived);
      const actual = whyslowJson(
        [
          ["stats", shared(file), "--populations", shared(map), ...AS_CALLED],
          derived === "as_given" ? ["--derived", "as-given"] : [],
          /h5$|ag1000/.test(file)
            ? ["--length", parameters.sequence_length.toLocaleString("en-US")]
            : [],
          windows ? ["--window", String(parameters.window_bp)] : [],
          expected.includes("filter-ignored") ? ["--set", "filter=ignore"] : [],
        ].flat(),
      );
      expect(differences(actual, answer)).toEqual([]);
      expect(differences(actual.trios[0].windows, windows)).toEqual([]);
    });
  });

  const quartet = (name: string) => shared(`genotypes/quartet/${name}`);
  const [bySample, byHaplotype] = ["popmap.txt", "popmap.haplotypes.txt"].map((map) => [
    "--populations",
    quartet(map),
  ]);
  const length = ["--length", "5000000"];
  test.each([
    ["bcf", bySample, "outgroup", ""],
    ["bcf", [...bySample, "--derived", "as-given"], "as_given", ""],
    ["bed", length, "outgroup", "unphased"],
    ["bed", [...length, ...bySample, "--derived", "as-given"], "as_given", "unphased"],
    ["geno", length, "outgroup", "unphased renamed"],
    ["geno", [...length, "--derived", "as-given"], "as_given", "unphased renamed"],
    ["geno.gz", [...length, ...bySample], "outgroup", "no-ref"],
    ["ms", [], "as_given", "haploid renamed"],
    ["ms", [...byHaplotype, "--derived", "outgroup"], "outgroup", "haploid renamed"],
    ["csv", [...length, ...byHaplotype], "as_given", "haploid no-positions"],
    [
      "npy",
      [...length, ...byHaplotype, "--derived", "outgroup"],
      "outgroup",
      "haploid no-positions",
    ],
    ["npy", [quartet("quartet.bim"), ...length, ...byHaplotype], "as_given", "haploid"],
  ] as const)(
    "quartet.%s gives the expected values: case %#",
    (ending, options, derived, traits) => {
      const { answer, windows } = expectedAnswer("genotypes/quartet/expected.json", derived);
      const { counts, trios } = answer;
      if (traits.includes("unphased")) {
        trios[0].statistics.RNDmin = counts.min_pairwise_differences = {
          P1_P2: null,
          P1_P3: null,
          P2_P3: null,
        };
      }
      if (traits.includes("haploid")) {
        counts.samples *= 2;
        for (const role in counts.samples_per_population) counts.samples_per_population[role] *= 2;
      }
      if (traits.includes("no-ref"))
        for (const key of ["alt_alleles", "sites_flipped_by_outgroup"]) delete counts[key];
      if (traits.includes("renamed")) for (const window of windows) window.chrom = "1";

      const actual = whyslowJson([
        "stats",
        quartet(`quartet.${ending}`),
        ...options,
        "--window",
        "500000",
      ]);
      expect(differences(actual, answer)).toEqual([]);
      expect(
        differences(actual.trios[0].windows, traits.includes("no-positions") ? undefined : windows),
      ).toEqual([]);
    },
  );

  test("six populations give their ten trios, in the order and with the patterns of Dsuite", () => {
    const six = (name: string) => shared(`genotypes/six/${name}`);
    const expected = sharedJson("genotypes/six/expected.json");
    const { trios } = whyslowJson(["stats", six("six.vcf.gz"), "--populations", six("popmap.txt")]);
    const flat = trios.map((trio) => ({
      ...trio,
      ...trio.statistics,
      ...trio.jackknife_D_patterson,
      sites_used: trio.sites,
      Dstatistic: trio.statistics.D_patterson,
    }));
    expect(
      differences(
        flat,
        expected.trios.map(({ Z_block_mean, ...trio }) => trio),
      ),
    ).toEqual([]);
    const printed = expected.dsuite_Dtrios.map(({ P1, P2, P3, Dstatistic, BBAA, ABBA, BABA }) => ({
      P1,
      P2,
      P3,
      Dstatistic,
      BBAA,
      ABBA,
      BABA,
    }));
    expect(differences(flat, printed, 1e-5)).toEqual([]);
  });

  test("other people's files give their counts", () => {
    const files = publicCounts();
    expect(files).toHaveLength(8);
    for (const [name, counts] of files) {
      expect(
        whyslowJson(["stats", shared(`genotypes/public/${name}`), ...AS_CALLED]).counts,
      ).toMatchObject(counts);
    }
  });

  test("a file whose records all fail FILTER says so", () => {
    const { stdout } = whyslow(["stats", shared("genotypes/public/test32.vcf")]);
    expect(stdout).toMatch(/No site can be used.*FILTER is not PASS: 11/);
  });
});
