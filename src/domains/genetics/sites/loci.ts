import { sum } from "../../../analysis/statistics";
import { decodeText } from "../../../io/encoding";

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

function addRun(contigs: Loci["contigs"], name: string, sites: number): void {
  const last = contigs.at(-1);
  if (last?.name === name) last.sites += sites;
  else contigs.push({ name, sites });
}

export class LociBuilder {
  private contigs: Loci["contigs"] = [];
  private positions: number[] = [];
  private lastName: Uint8Array = new Uint8Array(0);

  add(name: string, position: number): void {
    addRun(this.contigs, name, 1);
    this.positions.push(position);
  }

  /** The same for a name in `text`, which is decoded only when it changes. */
  addFromText(text: Uint8Array, from: number, to: number, position: number): void {
    const { lastName, contigs } = this;
    let same = contigs.length > 0 && to - from === lastName.length;
    for (let at = from; same && at < to; at++) same = text[at] === lastName[at - from];
    if (!same) this.lastName = Uint8Array.from(text.subarray(from, to));
    this.add(same ? contigs[contigs.length - 1].name : decodeText(this.lastName), position);
  }

  /** Hands over what was added, and starts afresh. */
  take(): Loci {
    const loci = { contigs: this.contigs, positions: Float64Array.from(this.positions) };
    this.contigs = [];
    this.positions = [];
    return loci;
  }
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
