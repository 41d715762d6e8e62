/** Ranks and finds the trios of an answer. */
import type { Trio } from "../answer";

/** The strongest evidence of gene flow first. */
export function byEvidence(trios: readonly Trio[]): Trio[] {
  const strength = ({ Z_patterson: Z }: Trio): number => (Z === null ? -1 : Math.abs(Z));
  return trios.toSorted((a, b) => strength(b) - strength(a));
}

/** For each P2 and P3, the trio with the strongest evidence, over all choices of P1. */
export function bestOfEachPair(trios: readonly Trio[]): Trio[] {
  const seen = new Set<string>();
  return byEvidence(trios).filter(
    (trio) => seen.size < seen.add(JSON.stringify(sharingPair(trio).toSorted())).size,
  );
}

/** P3, after whichever of P1 and P2 shares more with it. */
export function sharingPair({ P1, P2, P3, statistics }: Trio): [string, string] {
  return [(statistics.D_patterson ?? 0) < 0 ? P1 : P2, P3];
}

export function isTrio({ P1, P2, P3 }: Trio, members: readonly string[]): boolean {
  return P1 === members[0] && P2 === members[1] && P3 === members[2];
}

export function findTrio(trios: readonly Trio[], members: readonly string[]): Trio | undefined {
  return trios.find((trio) => isTrio(trio, members));
}

export function membersOf({ P1, P2, P3 }: Trio): string[] {
  return [P1, P2, P3];
}
