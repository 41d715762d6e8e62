import type { CurvePoint } from "../analysis/scaling";

/** Shares of all the workers' time, at one worker count, that bought nothing. */
export interface LostTime {
  /** Nobody was working: the time went to handing out work, collecting it, or a serial part. */
  serial: number;
  /** Some were waiting for the busiest. */
  imbalance: number;
  /** The same work took more busy time than on the fewest workers. */
  contention: number;
}

export function lostTime(base: CurvePoint, point: CurvePoint): LostTime | null {
  if (!base.busy || !point.busy) return null;
  const { total, most } = point.busy;
  const wall = point.seconds.value;
  const share = (seconds: number): number => Math.max(0, seconds / (wall * point.workers));
  return {
    serial: share((wall - most) * point.workers),
    imbalance: share(most * point.workers - total),
    contention: share(total - base.busy.total),
  };
}
