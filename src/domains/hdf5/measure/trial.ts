/** A fix tried for real, beside a control. */
import { cornerPair, type CornerTrial } from "./trials/corner";
import { heapPair, type HeapTrial } from "./trials/heap";
import type { Original, Pair } from "./trials/pair";
import { readsPair, type ReadsTrial } from "./trials/reads";
import { sparsePair, type SparseTrial } from "./trials/sparse";
import { tablePair, type TableTrial } from "./trials/table";

/** How to make the two sides. */
export type Recipe = HeapTrial | CornerTrial | TableTrial | ReadsTrial | SparseTrial;

/** Null if there is nothing to copy, or too much. */
export async function pairOf(original: Original, recipe: Recipe): Promise<Pair | null> {
  switch (recipe.fix) {
    case "new-format":
      return heapPair(original, recipe);
    case "rechunk":
    case "filter":
      return cornerPair(original, recipe);
    case "unstrided":
    case "one-by-one":
      return readsPair(original, recipe);
    case "transpose":
      return sparsePair(original, recipe);
    default:
      return tablePair(original, recipe);
  }
}
