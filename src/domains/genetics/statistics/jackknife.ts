import { sum, twoSidedP } from "../../../analysis/statistics";
import type { Jackknife } from "../answer";
import { ratio } from "./statistics";
import type { Sums } from "./sums";

export const BLOCKS = 20;

/** Site `i` of `sites` belongs to block floor(20 i / sites). */
export function blockStart(block: number, sites: number): number {
  return Math.ceil((block * sites) / BLOCKS);
}

export function blockRanges(sites: number): { from: number; to: number }[] {
  return Array.from({ length: BLOCKS }, (_, block) => ({
    from: blockStart(block, sites),
    to: blockStart(block + 1, sites),
  }));
}

/** The delete-one-block jackknife of a ratio of sums. */
function jackknife(numerators: number[], denominators: number[], sites: number): Jackknife | null {
  if (sites < BLOCKS || denominators.filter((value) => value !== 0).length < 2) return null;
  const top = sum(numerators);
  const bottom = sum(denominators);
  const leftOut = numerators.map((own, block) => (top - own) / (bottom - denominators[block]));
  const mean = sum(leftOut) / BLOCKS;
  const SE = Math.sqrt(((BLOCKS - 1) / BLOCKS) * sum(leftOut.map((value) => (value - mean) ** 2)));
  const Z = ratio(top / bottom, SE);
  return { blocks: BLOCKS, SE, Z, p: Z === null ? null : twoSidedP(Z) };
}

export function jackknives(
  blocks: readonly Sums[],
  sites: number,
): { jackknife_D: Jackknife | null; jackknife_D_patterson: Jackknife | null } {
  const over = (top: (sums: Sums) => number, bottom: (sums: Sums) => number): Jackknife | null =>
    jackknife(blocks.map(top), blocks.map(bottom), sites);
  return {
    jackknife_D: over(
      ({ ABBA, BABA }) => ABBA - BABA,
      ({ ABBA, BABA }) => ABBA + BABA,
    ),
    jackknife_D_patterson: over(
      (sums) => sums.f4_num,
      (sums) => sums.patterson_den,
    ),
  };
}
