/**
 * Holm's adjustment, which bounds the chance of any false positive however the tests depend on each
 * other, as trios that share populations do. An undefined p is no test.
 */
export function holm(values: readonly (number | null)[]): (number | null)[] {
  const tests = values
    .flatMap((p, index) => (p === null ? [] : [{ p, index }]))
    .toSorted((a, b) => a.p - b.p);
  const adjusted = [...values];
  let highest = 0;
  for (const [rank, { p, index }] of tests.entries()) {
    highest = Math.max(highest, Math.min(1, (tests.length - rank) * p));
    adjusted[index] = highest;
  }
  return adjusted;
}
