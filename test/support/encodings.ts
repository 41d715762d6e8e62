/** Random diploid genotypes, and writers of them that follow each format's own description. */
import { seededRandom } from "../../scripts/samples/random.mjs";

export const HEADER = "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT";

export interface Genotypes {
  samples: { name: string; population: string }[];
  /** Two alleles for each sample: 0, 1, or −1 in both for a missing call. */
  sites: { chrom: string; position: number; alleles: number[] }[];
}

interface Shape {
  samples: number;
  sites: number;
  missing?: number;
  populations?: string[];
}

export function randomGenotypes(seed: number, shape: Shape): Genotypes {
  const { missing = 0, populations = ["P1", "P2", "P3", "Outgroup"] } = shape;
  const random = seededRandom(seed);
  const samples = Array.from({ length: shape.samples }, (_, index) => ({
    name: `s${index}`,
    population: populations[index % populations.length],
  }));
  let position = 0;
  const sites = Array.from({ length: shape.sites }, (_, site) => {
    const frequencies = populations.map(() => random() ** 2);
    const alleles = samples.flatMap((_sample, index) => {
      const draw = () => Number(random() < frequencies[index % populations.length]);
      return site > 0 && random() < missing ? [-1, -1] : [draw(), draw()];
    });
    // As in a format with no REF, allele 0 is the commoner. It decides ties in the outgroup.
    const swap =
      alleles.filter((each) => each === 1).length > alleles.filter((each) => each === 0).length;
    position += 1 + Math.floor(40 * random() ** 3);
    return {
      chrom: site < 0.6 * shape.sites ? "2" : "10",
      position,
      alleles: alleles.map((each) => (swap && each >= 0 ? 1 - each : each)),
    };
  });
  return { samples, sites };
}

export const lines = (rows: (string | number)[][], separator = "\t") =>
  rows.map((row) => `${row.join(separator)}\n`).join("");

const pairsOf = (alleles: number[]) =>
  Array.from({ length: alleles.length / 2 }, (_, at) => alleles.slice(2 * at, 2 * at + 2));

export const mapOf = ({ samples }: Genotypes) =>
  lines(samples.map(({ name, population }) => [name, population]));

export const haplotypeMapOf = ({ samples }: Genotypes) =>
  lines(samples.flatMap(({ population }, at) => [0, 1].map((slot) => [2 * at + slot, population])));

export function recordsOf({ sites }: Genotypes) {
  return sites.map(({ chrom, position, alleles }) => {
    const calls = pairsOf(alleles).map((pair) => (pair[0] < 0 ? ".|." : pair.join("|")));
    return [chrom, position, ".", "A", "G", ".", "PASS", ".", "GT", ...calls].join("\t");
  });
}

function headerOf({ samples }: Genotypes) {
  return `##fileformat=VCFv4.2
##contig=<ID=2>
##contig=<ID=10>
##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">
${[HEADER, ...samples.map(({ name }) => name)].join("\t")}\n`;
}

export const vcfOf = (data: Genotypes) => headerOf(data) + lines(recordsOf(data).map((r) => [r]));

const int32 = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);

/** Uncompressed, by section 6.3 of the VCF 4.3 specification. `wide` stores GT in 16 bits. */
export function bcfOf(data: Genotypes, wide = false) {
  const text = Buffer.from(`${headerOf(data)}\0`);
  const records = data.sites.flatMap(({ chrom, position, alleles }) => {
    const counts = [2 << 16, (1 << 24) | data.samples.length];
    const shared = Buffer.concat([
      int32(Number(chrom === "10"), position - 1, 1, 0x7f800001, ...counts),
      Buffer.from("\x07\x17A\x17G\x11\x00", "latin1"),
    ]);
    const calls = alleles.map((allele, at) => ((allele + 1) << 1) | (at % 2));
    const own = Buffer.concat([
      Buffer.of(0x11, 1, wide ? 0x22 : 0x21),
      Buffer.from((wide ? Int16Array : Int8Array).from(calls).buffer),
    ]);
    return [int32(shared.length, own.length), shared, own];
  });
  return Buffer.concat([Buffer.from("BCF\x02\x02"), int32(text.length), text, ...records]);
}

/** `codes` are for a missing call, then for 0, 1 and 2 copies of allele 1. */
function codesOf(alleles: number[], codes: number[]) {
  return pairsOf(alleles).map(([first, second]) => codes[first < 0 ? 0 : 1 + first + second]);
}

function twoBits(codes: number[], bytes: number, shifts: number[]) {
  const record = Buffer.alloc(bytes);
  for (const [at, code] of codes.entries()) record[at >> 2] |= code << shifts[at % 4];
  return record;
}

export function plinkOf({ samples, sites }: Genotypes, stem = "data") {
  const records = sites.map(({ alleles }) =>
    twoBits(codesOf(alleles, [1, 3, 2, 0]), Math.ceil(samples.length / 4), [0, 2, 4, 6]),
  );
  return {
    [`${stem}.bed`]: Buffer.concat([Buffer.of(0x6c, 0x1b, 1), ...records]),
    [`${stem}.bim`]: lines(sites.map(({ chrom, position }) => [chrom, ".", 0, position, "G", "A"])),
    [`${stem}.fam`]: lines(samples.map(({ name, population }) => [population, name, 0, 0, 0, -9])),
  };
}

export function eigenstratOf({ samples, sites }: Genotypes, packed = false) {
  const bytes = Math.max(48, Math.ceil(samples.length / 4));
  const header = Buffer.alloc(bytes);
  header.write(`GENO ${samples.length} ${sites.length} 1f 2e`);
  const records = sites.map(({ alleles }) =>
    twoBits(codesOf(alleles, [3, 2, 1, 0]), bytes, [6, 4, 2, 0]),
  );
  const digits = sites.map(({ alleles }) => codesOf(alleles, [9, 2, 1, 0]));
  const listed = sites.map(({ chrom, position }, at) => [
    `  rs${at}`,
    chrom,
    "0.0",
    position,
    "A G",
  ]);
  return {
    "data.geno": packed ? Buffer.concat([header, ...records]) : lines(digits, ""),
    "data.snp": lines(listed, "   "),
    "data.ind": lines(
      samples.map(({ name, population }) => [` ${name}`, "U", population]),
      " ",
    ),
  };
}

/** TGENO. ADMIXTOOLS does not pad the records. */
export function tgenoOf(data: Genotypes, leastBytes = 0) {
  const header = Buffer.alloc(48);
  header.write(`TGENO ${data.samples.length} ${data.sites.length} 1f 2e`);
  const bytes = Math.max(leastBytes, Math.ceil(data.sites.length / 4));
  const bySample = transposed(data.sites.map(({ alleles }) => codesOf(alleles, [3, 2, 1, 0])));
  const records = bySample.map((codes) => twoBits(codes, bytes, [6, 4, 2, 0]));
  return { ...eigenstratOf(data), "data.geno": Buffer.concat([header, ...records]) };
}

/** In the fixed-width mode. checks/genotype_format_fixes.py tries the others, as plink2 writes them. */
export function pgenOf({ samples, sites }: Genotypes) {
  const records = sites.map(({ alleles }) =>
    twoBits(codesOf(alleles, [3, 0, 1, 2]), Math.ceil(samples.length / 4), [0, 2, 4, 6]),
  );
  const header = [Buffer.of(0x6c, 0x1b, 2), int32(sites.length, samples.length), Buffer.of(0x40)];
  const listed = sites.map(({ chrom, position }) => [chrom, position, ".", "A", "G"]);
  return {
    "data.pgen": Buffer.concat([...header, ...records]),
    "data.pvar": lines([HEADER.split("\t").slice(0, 5), ...listed]),
    "data.psam": lines([["#IID", "Population"], ...samples.map((s) => [s.name, s.population])]),
  };
}

/** `spell` writes a pair of bases. */
export function genoOf({ samples, sites }: Genotypes, spell = (pair: string[]) => pair.join("|")) {
  const rows = sites.map(({ chrom, position, alleles }) => [
    chrom,
    position,
    ...pairsOf(alleles).map((pair) => spell(pair.map((allele) => "NAG"[allele + 1]))),
  ]);
  return lines([["#CHROM", "POS", ...samples.map(({ name }) => name)], ...rows]);
}

export const matrixOf = ({ sites }: Genotypes) => sites.map(({ alleles }) => alleles);

export const transposed = (rows: number[][]) => rows[0].map((_, at) => rows.map((row) => row[at]));

/** A replicate for each chromosome. It cannot hold missing calls. */
export function msOf({ samples, sites }: Genotypes) {
  const chroms = [...new Set(sites.map(({ chrom }) => chrom))];
  const replicates = chroms.map((chrom) => {
    const own = sites.filter((site) => site.chrom === chrom);
    const positions = own.map(({ position }) => ((position - 0.5) / 1e6).toFixed(8));
    const rows = lines(transposed(matrixOf({ samples, sites: own })), "");
    return `\n//\nsegsites: ${own.length}\npositions: ${positions.join(" ")}\n${rows}`;
  });
  return `ms ${2 * samples.length} ${chroms.length} -t 5 -r 1 1000000\n1 2 3\n${replicates.join("")}`;
}
