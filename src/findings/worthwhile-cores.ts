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

function pays(curve: Curve, point: CurvePoint): boolean {
  return (
    !usesOneCore(curve, point) &&
    point.efficiency.value >= WORTHWHILE_EFFICIENCY &&
    point.speedUp.value >= LEAST_GAIN
  );
}

/** Why a curve's times cannot carry a conclusion, and the point that shows it. */
export interface Doubt {
  kind: "wrong answer" | "too short" | "busy" | "noise";
  point: CurvePoint;
}

/** Ratios of an interval's ends. Within the first, either verdict is about right. */
const NARROW = 1.3;
const WIDE = 2;
/** A wide interval shows a machine so unsteady that its ends are unsure too. */
const MARGIN_IF_WIDE = 0.2;

function isDecided({ efficiency: { low, high } }: CurvePoint): boolean {
  if (high <= NARROW * low) return true;
  const margin = high > WIDE * low ? MARGIN_IF_WIDE : 0;
  return low >= WORTHWHILE_EFFICIENCY + margin || high < WORTHWHILE_EFFICIENCY - margin;
}

/** On whether the cores of `point` pay. */
export function doubtOn(curve: Curve, point: CurvePoint): Doubt | null {
  const [base] = curve.points;
  if (curve.atFaceValue) return null;
  const wrong = curve.points.find(({ differs }) => differs);
  if (wrong) return { kind: "wrong answer", point: wrong };
  if (base.tooShort) return { kind: "too short", point: base };
  // That one worker did all the work was counted, not timed.
  const isCounted = point.busy?.workers === 1 && !(curve.external && point.taken);
  if (isCounted && usesOneCore(curve, point)) return null;
  // Cores that paid although some were taken would pay all the more.
  const spoilt = [base, ...(pays(curve, point) ? [] : [point])].find(({ taken }) => taken);
  if (spoilt) return { kind: "busy", point: spoilt };
  return isDecided(point) ? null : { kind: "noise", point };
}

/** By the medians alone. Null where the curve is not one to advise from. */
function mostThatPay(curve: Curve): CurvePoint | null {
  const real = realPoints(curve);
  if (real.length < 2 || curve.isWeak) return null;
  return real.findLast((point) => pays(curve, point)) ?? real[0];
}

/** The advice rests on the count that it names, and on every higher one. */
export function doubtOnCores(curve: Curve): Doubt | null {
  const best = mostThatPay(curve);
  const [, ...others] = realPoints(curve);
  const doubts = others
    .filter(({ workers }) => best && workers >= best.workers)
    .flatMap((point) => doubtOn(curve, point) ?? []);
  return doubts.find(({ kind }) => kind !== "noise") ?? doubts.at(0) ?? null;
}

/** The most cores that still pay. Null unless two or more counts were run on real cores, and can be believed. */
export function worthwhileCores(curve: Curve): CurvePoint | null {
  return doubtOnCores(curve) || superlinearStep(curve) ? null : mostThatPay(curve);
}
