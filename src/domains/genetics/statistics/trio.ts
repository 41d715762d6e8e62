import type { Differences, Trio } from "../answer";
import { NO_DIFFERENCES } from "../haplotypes/nearest";
import { jackknives } from "./jackknife";
import { patternsOf, rndMinOf, statisticsOf } from "./statistics";
import { totalOf, type Sums } from "./sums";

/** A trio's statistics, from the sums over its jackknife blocks. */
export function trioFrom(
  [P1, P2, P3, outgroup]: readonly string[],
  { blocks, sites }: { blocks: readonly Sums[]; sites: number },
  length: number | null,
  differences: Differences = NO_DIFFERENCES,
): Trio {
  const sums = totalOf(blocks);
  const errors = jackknives(blocks, sites);
  const { jackknife_D: ofD, jackknife_D_patterson: ofPatterson } = errors;
  return {
    P1,
    P2,
    P3,
    outgroup,
    sites,
    statistics: { ...statisticsOf(sums, length), RNDmin: rndMinOf(sums, differences) },
    sums,
    ...patternsOf(sums),
    ...errors,
    Z: ofD?.Z ?? null,
    p: ofD?.p ?? null,
    Z_patterson: ofPatterson?.Z ?? null,
    p_patterson: ofPatterson?.p ?? null,
  };
}
