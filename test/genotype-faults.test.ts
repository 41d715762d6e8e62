import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { differences } from "./support/close";
import { hasShared, shared, sharedJson } from "./support/fixtures";
import { statsOf } from "./support/genotypes";

function answerFor(names: string) {
  const read = (name: string) => [name, readFileSync(shared(`faults/genotypes/${name}`))];
  return statsOf(Object.fromEntries(names.split(" ").map(read)));
}

describe.skipIf(!hasShared)("genotypes as real tools write them", () => {
  test.each([
    ["plain", "plain.pgen plain.pvar plain.psam popmap.txt"],
    ["plain", "transposed.geno transposed.snp transposed.ind"],
    ["contigs", "one_chromosome.vcf.gz popmap.txt"],
    ["dp_zero", "dp_zero.vcf.gz popmap.txt"],
    ["split_alleles", "split_alleles.vcf.gz popmap.txt"],
    ["x_males", "x_males.bed x_males.bim x_males.fam"],
  ])("%s: %s", async (key, names) => {
    const { sites, Z, statistics } = sharedJson("faults/genotypes/expected.json")[key];
    expect(differences((await answerFor(names)).trios[0], { sites, Z, statistics })).toEqual([]);
  });

  test("all-sites data has pixy's dXY", async () => {
    const { pixy } = sharedJson("faults/genotypes/expected.json").all_sites;
    const [trio] = (await answerFor("all_sites.vcf.gz popmap.txt")).trios;
    expect(differences(trio.statistics.dXY, pixy)).toEqual([]);
  });
});
