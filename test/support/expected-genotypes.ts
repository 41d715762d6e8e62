import { sharedJson } from "./fixtures";

/** Genotypes, map and expected values, under genotypes/ in the shared folder. */
export const QUARTETS = [
  ["quartet/quartet.vcf", "quartet/popmap.txt", "quartet/expected.json"],
  ["quartet/quartet.vcf.gz", "quartet/popmap.txt", "quartet/expected.json"],
  ["quartet/quartet.plain-gzip.vcf.gz", "quartet/popmap.txt", "quartet/expected.json"],
  ["quartet/quartet.h5", "quartet/popmap.txt", "quartet/expected.json"],
  ["messy/messy.vcf", "messy/popmap.txt", "messy/expected.json"],
  [
    "public/ag1000_pixy_invariant_test.vcf.gz",
    "public/ag1000.four-groups.popmap.txt",
    "public/ag1000.four-groups.expected.json",
  ],
].map((paths) => paths.map((path) => `genotypes/${path}`));

/** An expected file, in the shape of our answer. */
export function expectedAnswer(path: string, derived: "outgroup" | "as_given") {
  const expected = sharedJson(path);
  const {
    jackknife_D: ofD,
    jackknife_D_patterson: ofPatterson,
    windows,
    ...rest
  } = expected[derived];
  const trio = {
    ...rest,
    sites: expected.counts.sites_used,
    jackknife_D: ofD,
    jackknife_D_patterson: ofPatterson,
    Z: ofD.Z,
    p: ofD.p,
    Z_patterson: ofPatterson.Z,
    p_patterson: ofPatterson.p,
  };
  const names = expected.popmap_notes && { popmap_notes: expected.popmap_notes };
  return {
    answer: { counts: expected.counts, trios: [trio], ...names },
    windows,
    parameters: expected.parameters,
  };
}

export function publicCounts() {
  return Object.entries<Record<string, number>>(sharedJson("genotypes/public/expected.json"));
}
