import { describe, expect, test } from "vitest";
import { differences } from "./support/close";
import { whyslow, whyslowJson } from "./support/command";
import { expectedAnswer, publicCounts, QUARTETS } from "./support/expected-genotypes";
import { hasShared, shared } from "./support/fixtures";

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
          ["stats", shared(file), "--populations", shared(map)],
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

  test("other people's files give their counts", () => {
    const files = publicCounts();
    expect(files).toHaveLength(7);
    for (const [name, counts] of files) {
      expect(whyslowJson(["stats", shared(`genotypes/public/${name}`)]).counts).toEqual(counts);
    }
  });

  test("a file whose records all fail FILTER says so", () => {
    const { stdout } = whyslow(["stats", shared("genotypes/public/test32.vcf")]);
    expect(stdout).toMatch(/No site can be used.*FILTER is not PASS: 11/);
  });
});
