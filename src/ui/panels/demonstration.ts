import type { ResultsProps } from "./props";

/** Whether the variants are whyslow's own code. That is known before the first has run. */
export function timesOurCode({ results, source: { study } }: ResultsProps): boolean {
  return study.aboutVariant(results.variants[0]?.id ?? "", results) !== "yours";
}
