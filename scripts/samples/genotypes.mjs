// Unlinked sites on the tree (((P1, P2), P3), Outgroup), with 15% of P2 drawn from P3.
import { seededRandom } from "./random.mjs";

const POPULATIONS = ["P1", "P2", "P3", "Outgroup"];
const GENE_FLOW = 0.15;
const SPACING = 200;

/** Each branch lists the populations below it. The deep ones leave shared variation behind. */
const BRANCHES = [[0], [1], [2], [2], [3], [3], [0, 1], [0, 1, 2], [0, 1, 2], [0, 1, 2, 3]];

function frequencies(random) {
  const below = BRANCHES[Math.floor(random() * BRANCHES.length)];
  const start = 0.02 ** random();
  const drifted = () =>
    Math.min(1, Math.max(0, start + (random() - 0.5) * 2 * Math.sqrt(start * (1 - start))));
  const [p1, p2, p3, outgroup] = POPULATIONS.map((_, index) =>
    below.includes(index) ? drifted() : 0,
  );
  return [p1, (1 - GENE_FLOW) * p2 + GENE_FLOW * p3, p3, outgroup];
}

export function simulateGenotypes({ sites, perPopulation, seed }) {
  const random = seededRandom(seed);
  const samples = POPULATIONS.flatMap((population, index) =>
    Array.from({ length: perPopulation }, (_, i) => ({
      name: `${population}_${String(i + 1).padStart(2, "0")}`,
      population,
      index,
    })),
  );
  const lines = [
    "##fileformat=VCFv4.2",
    `##contig=<ID=chr1,length=${sites * SPACING}>`,
    '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
    [
      "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT",
      ...samples.map(({ name }) => name),
    ].join("\t"),
  ];
  for (let site = 0; site < sites; site++) {
    const derived = frequencies(random);
    const allele = (index) => Number(random() < derived[index]);
    const calls = samples.map(({ index }) => `${allele(index)}|${allele(index)}`);
    const bases = ["A\tG", "G\tA", "C\tT", "T\tC"][Math.floor(random() * 4)];
    const position = site * SPACING + 1 + Math.floor(random() * SPACING);
    lines.push(`chr1\t${position}\t.\t${bases}\t.\tPASS\t.\tGT\t${calls.join("\t")}`);
  }
  return {
    vcf: `${lines.join("\n")}\n`,
    map: samples.map(({ name, population }) => `${name}\t${population}\n`).join(""),
  };
}
