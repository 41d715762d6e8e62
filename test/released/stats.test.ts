import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { bcfOf, eigenstratOf, genoOf, haplotypeMapOf, lines, mapOf } from "../support/encodings";
import { matrixOf, msOf, plinkOf, transposed, vcfOf } from "../support/encodings";
import { npy } from "../support/npy";
import { FIVE_POPULATIONS, QUARTET } from "./inputs/genotypes";
import { slow } from "./support/slow";
import { columnsOf } from "./support/tables";
import { masked } from "./support/views";
import { workspace } from "./support/workspace";

const VCF = vcfOf(FIVE_POPULATIONS).replace("PASS", "LowQual");
const here = workspace({
  "five.vcf": VCF,
  "five.txt": mapOf(FIVE_POPULATIONS),
  "data.vcf.gz": gzipSync(vcfOf(QUARTET)),
  "data.bcf": bcfOf(QUARTET),
  "calls.geno": genoOf(QUARTET),
  "data.ms": msOf(QUARTET),
  "alleles.csv": lines(transposed(matrixOf(QUARTET)), ","),
  "alleles.npy": npy(Int8Array.from(matrixOf(QUARTET).flat()), [120, 16], "|i1"),
  ...plinkOf(QUARTET),
  ...eigenstratOf(QUARTET),
  "map.txt": mapOf(QUARTET),
  "haplotypes.txt": haplotypeMapOf(QUARTET),
});
const stats = (line: string, input?: string) =>
  masked(here.json(`stats --json ${line}`, { input }));

describe("stats", () => {
  test("of the sample", () => {
    const line = "samples/simulated.vcf.bgz --populations samples/simulated.populations.txt";
    expect(stats(`${line} --workers 2 --window 500000`)).toMatchPin("stats/sample");
  });

  test("of every trio, written as tables", () => {
    const outputs = "--trios-out trios.tsv --windows-out=windows.csv";
    here.output(`stats five.vcf --populations five.txt --window 800 --step 400 ${outputs}`);
    expect(columnsOf(here.read("trios.tsv"), "\t")).toMatchPin("stats/trios-tsv");
    expect(columnsOf(here.read("windows.csv"))).toMatchPin("stats/windows-csv");
  });

  test("of standard input, with flags that win over --set wherever they stand", () => {
    const flags =
      "--trio Åland,Málaga,Outgroup --outgroup=Nîmes --length 10,000 --derived AS_GIVEN";
    const sets = "--set length=5 --set filter=ignore --set=windowUnit=sites --set minSites=60";
    const line = `${flags} --window 70 ${sets} - --populations five.txt --workers 1`;
    expect(stats(line, VCF)).toMatchPin("stats/every-flag");
  });

  test("counts the records when there is no map", () => {
    expect(stats("five.vcf --workers 1")).toMatchPin("stats/no-map");
  });
});

slow("stats", () => {
  test.each([
    ["all-trios", "five.vcf five.txt"],
    ["vcf", "data.vcf.gz map.txt"],
    ["vcf", "data.bcf map.txt"],
    ["geno", "calls.geno map.txt --set phased=false"],
    ["plink", "data.bed"],
    ["plink", "data.geno"],
    ["ms", "data.ms haplotypes.txt --set maxPairs=1"],
    ["matrix", "alleles.csv haplotypes.txt --set orientation=haplotypes-by-sites"],
    ["matrix", "alleles.npy haplotypes.txt"],
  ])("%s: %s", (name, line) => {
    expect(stats(line)).toMatchPin(`stats/${name}`);
  });
});
