import type { Differences, Trio } from "../answer";
import { NO_DIFFERENCES } from "../haplotypes/nearest";
import { jackknives, termOf, totalsOf, type Blocks } from "./jackknife";
import { patternsOf, rndMinOf, statisticsOf } from "./statistics";
import { sumsFrom } from "./sums";

/** A trio's statistics, from the sums over its jackknife blocks. */
export function trioFrom(
  [P1, P2, P3, outgroup]: readonly string[],
  { blocks, sites }: { blocks: Blocks; sites: number },
  length: number | null,
  differences: Differences = NO_DIFFERENCES,
): Trio {
  const totals = totalsOf(blocks);
  const sums = sumsFrom((_, index) => totals[index]);
  const [ofD, ofPatterson] = jackknives((term) => termOf(blocks, term), sites);
  return {
    P1,
    P2,
    P3,
    outgroup,
    sites,
    statistics: { ...statisticsOf(sums, length), RNDmin: rndMinOf(sums, differences) },
    sums,
    ...patternsOf(sums),
    jackknife_D: ofD,
    jackknife_D_patterson: ofPatterson,
    Z: ofD?.Z ?? null,
    p: ofD?.p ?? null,
    Z_patterson: ofPatterson?.Z ?? null,
    p_patterson: ofPatterson?.p ?? null,
  };
}
