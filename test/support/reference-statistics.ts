/** The rules and formulas of docs/genotypes.md, written plainly and apart from the product's code. */

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const ratio = (top: number, bottom: number) => (Math.abs(bottom) < 1e-12 ? null : top / bottom);
const differ = (x: number, y: number) => x + y - 2 * x * y;
const allelesOf = (genotype: string) => genotype.split(/[/|]/);

function skipReason([, , , ref, alt, , filter, , format]: string[]) {
  if (!["PASS", "."].includes(filter)) return "filtered";
  if (alt === ".") return "no_alt";
  if (alt.includes(",")) return "multiallelic";
  if (!/^[ACGT]$/i.test(ref) || !/^[ACGT]$/i.test(alt)) return "not_snp";
  return format.split(":")[0] === "GT" ? null : "no_gt";
}

/** Each haplotype over the sites, or null unless all are whole and phased. */
function haplotypes(sites: string[][]) {
  const calledSlots = (genotype: string) =>
    allelesOf(genotype).flatMap((allele, slot) => (allele === "." ? [] : [slot]));
  const found = sites[0].map((first, sample) => {
    const own = sites.map((site) => site[sample]);
    const whole =
      calledSlots(first).length > 0 &&
      own.every((each) => String(calledSlots(each)) === String(calledSlots(first)));
    const phased = own.every(
      (each) => !(each.includes("/") && each.includes("0") && each.includes("1")),
    );
    return whole && phased
      ? calledSlots(first).map((slot) => own.map((each) => allelesOf(each)[slot]))
      : null;
  });
  return found.includes(null) ? null : (found.flat() as string[][]);
}

function fewestDifferences(xs: string[][] | null, ys: string[][] | null) {
  if (!xs || !ys) return null;
  return Math.min(
    ...xs.flatMap((x) => ys.map((y) => x.filter((allele, site) => allele !== y[site]).length)),
  );
}

/** `populations` gives each sample's place in (P1, P2, P3, outgroup), or anything else for none. */
export function referenceAnswer(records: string[], populations: number[], byOutgroup: boolean) {
  const skipped = {
    filtered: 0,
    no_alt: 0,
    multiallelic: 0,
    not_snp: 0,
    no_gt: 0,
    population_uncalled: 0,
  };
  const used: string[][][] = [];
  for (const record of records) {
    const columns = record.split("\t");
    const genotypes = columns.slice(9).map((cell) => cell.split(":")[0]);
    const groups = [0, 1, 2, 3].map((p) =>
      genotypes.filter((_, sample) => populations[sample] === p),
    );
    const reason =
      skipReason(columns) ??
      (groups.every((group) => /[01]/.test(group.join())) ? null : "population_uncalled");
    if (reason) skipped[reason]++;
    else used.push(groups);
  }
  if (used.length === 0) return null;

  const sites = used.map((groups) => {
    const n = groups.map((group) => group.join().replace(/[^01]/g, "").length);
    const ones = groups.map((group) => group.join().replace(/[^1]/g, "").length);
    const k = byOutgroup && 2 * ones[3] >= n[3] ? ones.map((count, p) => n[p] - count) : ones;
    const [a, b, c, o] = k.map((count, p) => count / n[p]);
    return { a, b, c, o, a1: (k[0] + 1) / (n[0] + 2), b1: (k[1] + 1) / (n[1] + 2) };
  });
  const total = (term: (site: (typeof sites)[0]) => number) => sum(sites.map(term));
  const ABBA = total(({ a, b, c, o }) => (1 - a) * b * c * (1 - o));
  const BABA = total(({ a, b, c, o }) => a * (1 - b) * c * (1 - o));
  const [p1, p2, p3] = [0, 1, 2].map((p) => haplotypes(used.map((groups) => groups[p])));
  const sums = {
    ABBA,
    BABA,
    BAAA: total(({ a, b, c, o }) => a * (1 - b) * (1 - c) * (1 - o)),
    ABAA: total(({ a, b, c, o }) => (1 - a) * b * (1 - c) * (1 - o)),
    fd_den: total(({ a, b, c, o }) => (Math.max(b, c) - a) * Math.max(b, c) * (1 - o)),
    df_num: total(({ a1, b1, c }) => b1 * differ(a1, c) - a1 * differ(b1, c)),
    f4_num: total(({ a, b, c, o }) => (b - a) * (c - o)),
    diff_P1_P3: total(({ a, c }) => differ(a, c)),
    diff_P2_O: total(({ b, o }) => differ(b, o)),
  };
  return {
    counts: {
      records: records.length,
      skipped,
      sites_used: used.length,
      min_pairwise_differences: {
        P1_P2: fewestDifferences(p1, p2),
        P1_P3: fewestDifferences(p1, p3),
        P2_P3: fewestDifferences(p2, p3),
      },
    },
    trios: [{ sums, statistics: { D: ratio(ABBA - BABA, ABBA + BABA) } }],
  };
}
