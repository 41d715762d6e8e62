/**
 * Holm's adjustment, which bounds the chance of any false positive however the tests depend on each
 * other, as trios that share populations do. An undefined p is no test.
 */
export function holm(values: readonly (number | null)[]): (number | null)[] {
  const pOf = (index: number): number => values[index] ?? NaN;
  const tests = [...values.keys()].filter((index) => values[index] !== null);
  tests.sort((a, b) => pOf(a) - pOf(b));
  const adjusted = [...values];
  let highest = 0;
  for (const [rank, index] of tests.entries()) {
    highest = Math.max(highest, Math.min(1, (tests.length - rank) * pOf(index)));
    adjusted[index] = highest;
  }
  return adjusted;
}
