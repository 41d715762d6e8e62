import { sum } from "../../../analysis/statistics";

/** Where consecutive sites are. */
export interface Loci {
  /** Runs of sites on one contig. In an unsorted file a contig may have many. */
  contigs: { name: string; sites: number }[];
  positions: Float64Array<ArrayBuffer>;
}

/** Each run of a contig, as the sites `from` up to `to`. */
export function* contigRuns({
  contigs,
}: Loci): Generator<{ name: string; from: number; to: number }> {
  let to = 0;
  for (const { name, sites } of contigs) yield { name, from: to, to: (to += sites) };
}

export function addRun(contigs: Loci["contigs"], name: string, sites: number): void {
  const last = contigs.at(-1);
  if (last?.name === name) last.sites += sites;
  else contigs.push({ name, sites });
}

export function joinLoci(parts: readonly Loci[]): Loci {
  const contigs: Loci["contigs"] = [];
  const positions = new Float64Array(sum(parts.map((part) => part.positions.length)));
  let at = 0;
  for (const part of parts) {
    positions.set(part.positions, at);
    at += part.positions.length;
    for (const { name, sites } of part.contigs) addRun(contigs, name, sites);
  }
  return { contigs, positions };
}

/**
 * The order that puts each contig's sites together, by position, and the loci in that order.
 * Contigs stay in the order in which they first appear. Null if the sites are in order already.
 */
export function sortLoci(loci: Loci): { order: Uint32Array; loci: Loci } | null {
  const { positions } = loci;
  const totals = new Map<string, { rank: number; sites: number }>();
  let sorted = true;
  for (const { name, from, to } of contigRuns(loci)) {
    sorted &&= !totals.has(name);
    const total = totals.get(name) ?? { rank: totals.size, sites: 0 };
    totals.set(name, total);
    total.sites += to - from;
    for (let at = from + 1; sorted && at < to; at++) sorted = positions[at - 1] <= positions[at];
  }
  if (sorted) return null;

  const ranks = new Uint32Array(positions.length);
  for (const { name, from, to } of contigRuns(loci))
    ranks.fill(totals.get(name)?.rank ?? 0, from, to);
  const order = Uint32Array.from(positions.keys()).sort(
    (a, b) => ranks[a] - ranks[b] || positions[a] - positions[b] || a - b,
  );
  const contigs = Array.from(totals, ([name, { sites }]) => ({ name, sites }));
  return { order, loci: { contigs, positions: Float64Array.from(order, (at) => positions[at]) } };
}

export function filterLoci(loci: Loci, keeps: (site: number) => boolean): Loci {
  const contigs: Loci["contigs"] = [];
  for (const { name, from, to } of contigRuns(loci)) {
    for (let site = from; site < to; site++) if (keeps(site)) addRun(contigs, name, 1);
  }
  return { contigs, positions: loci.positions.filter((_, site) => keeps(site)) };
}

export function sliceLoci(loci: Loci, from: number, to: number): Loci {
  const contigs: Loci["contigs"] = [];
  for (const run of contigRuns(loci)) {
    const sites = Math.min(to, run.to) - Math.max(from, run.from);
    if (sites > 0) contigs.push({ name: run.name, sites });
  }
  return { contigs, positions: loci.positions.subarray(from, to) };
}
