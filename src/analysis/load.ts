/** What other programs took of a run's cores, counted in cores. */
import { roundToDigits } from "../report/format";

const NOTABLE_SHARE = 0.15;
/** Workers that wait for each other all suffer when one of them has lost this much. */
const NOTABLE_CORES = 0.5;
const MOST_LOST = 0.9;
/** The load is only sampled, so allow for somewhat more. */
const MARGIN = 1.25;

/** As a Report holds it: absent unless it is enough to spoil the times. */
export function notableLoad(taken: number, workers: number): number | undefined {
  const isNotable = taken > Math.min(NOTABLE_CORES, NOTABLE_SHARE * workers);
  return isNotable ? roundToDigits(Math.min(taken, workers), 2) : undefined;
}

/** How many times too long a time may be, if all that was taken fell on the worker that the others wait for. */
export function stretchBy(taken = 0): number {
  return 1 / (1 - Math.min(MOST_LOST, MARGIN * taken));
}
