/** The first and last position of the records on each contig, skipped ones included. */
export type Coverage = Map<string, [first: number, last: number]>;

export function cover(coverage: Coverage, contig: string, first: number, last = first): void {
  const known = coverage.get(contig);
  if (!known) return void coverage.set(contig, [first, last]);
  known[0] = Math.min(known[0], first);
  known[1] = Math.max(known[1], last);
}
