import type { ResultsProps } from "./props";

/** Whether none of the variants is the user's own. */
export function timesOurCode({ results, source: { study } }: ResultsProps): boolean {
  const { variants } = results;
  return (
    variants.length > 0 && variants.every(({ id }) => study.aboutVariant(id, results) !== "yours")
  );
}
