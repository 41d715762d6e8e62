import { sum, twoSidedP } from "../../../analysis/statistics";
import type { Jackknife } from "../answer";
import { ratio } from "./statistics";
import { TERMS, type Sums } from "./sums";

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

/** Each block's terms, one block after another. */
export type Blocks = Float64Array;

/** Each term, over all blocks. */
export function totalsOf(blocks: Blocks): number[] {
  return TERMS.map((_, term) => {
    let total = 0;
    for (let at = term; at < blocks.length; at += TERMS.length) total += blocks[at];
    return total;
  });
}

/** One term, in each block. */
export function termOf(blocks: Blocks, term: keyof Sums): number[] {
  const values: number[] = [];
  for (let at = TERMS.indexOf(term); at < blocks.length; at += TERMS.length)
    values.push(blocks[at]);
  return values;
}

/** Of D and of Patterson's D. `inBlocks` gives a term's value in each block. */
export function jackknives(
  inBlocks: (term: keyof Sums) => number[],
  sites: number,
): [Jackknife | null, Jackknife | null] {
  const [ABBA, BABA] = [inBlocks("ABBA"), inBlocks("BABA")];
  const excess = ABBA.map((value, block) => value - BABA[block]);
  const both = ABBA.map((value, block) => value + BABA[block]);
  return [
    jackknife(excess, both, sites),
    jackknife(inBlocks("f4_num"), inBlocks("patterson_den"), sites),
  ];
}
