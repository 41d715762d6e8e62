import { roundToDigits } from "../report/format";

/** The smallest step of `performance.now()`, in seconds. Browsers coarsen it on purpose. */
export function timerResolution(): number {
  let smallest = Infinity;
  for (let trial = 0; trial < 5; trial++) {
    const start = performance.now();
    let next = start;
    while (next === start) next = performance.now();
    smallest = Math.min(smallest, next - start);
  }
  return roundToDigits(smallest / 1000, 1);
}
