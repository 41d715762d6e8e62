import { superlinearStep, type Curve, type CurvePoint } from "../analysis/scaling";

/** Below this, a core costs more than it gives. */
export const WORTHWHILE_EFFICIENCY = 0.7;
/** A speed-up under this is none. */
const LEAST_GAIN = 1.1;

/** The points that had a core for each worker. */
export function realPoints({ points, cores }: Curve): CurvePoint[] {
  return points.filter(({ workers }) => workers <= cores);
}

export function usesOneCore(curve: Curve, point: CurvePoint): boolean {
  // A program can gain with little CPU time of its own, as when it hands work to a server.
  if (point.busy) return point.busy.workers <= 1 && !(curve.external && point.speedUp.low > 1.25);
  const isFlat = ({ speedUp }: CurvePoint): boolean =>
    speedUp.value < LEAST_GAIN && speedUp.value > 0.8;
  return curve.points[0].workers === 1 && realPoints(curve).every(isFlat);
}

/** The most cores that still pay. Null unless two or more counts were run on real cores. */
export function worthwhileCores(curve: Curve): CurvePoint | null {
  const real = realPoints(curve);
  if (real.length < 2 || curve.isWeak || superlinearStep(curve)) return null;
  const pays = (point: CurvePoint): boolean =>
    !usesOneCore(curve, point) &&
    point.efficiency.value >= WORTHWHILE_EFFICIENCY &&
    point.speedUp.value >= LEAST_GAIN;
  return real.findLast(pays) ?? real[0];
}
