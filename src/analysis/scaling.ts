import type { Measurements, ScalingPoint } from "../report/schema";
import { medianEstimate, speedUp, sum, type Estimate } from "./statistics";

export interface CurvePoint extends Pick<ScalingPoint, "taken" | "tooShort" | "differs"> {
  workers: number;
  seconds: Estimate;
  speedUp: Estimate;
  efficiency: Estimate;
  busy: ScalingPoint["busy"];
}

/** One variant's times against workers, relative to its smallest worker count. */
export interface Curve {
  variant: string;
  label: string;
  points: CurvePoint[];
  /** Of the machine that it ran on. */
  cores: number;
  /** Whether it is the user's own program, seen from outside, rather than one of our variants. */
  external: boolean;
  /** What its points count. */
  unit: "worker" | "core" | "node" | "GPU";
  /** The work grows with the workers, and speed-ups are of the work done in a second. */
  isWeak: boolean;
  atFaceValue?: true;
  /** Amdahl's serial share of the first point's time, or null when only one worker count was run on real cores. */
  serialFraction: number | null;
}

export function amdahlSpeedUp(serialFraction: number, workers: number): number {
  return 1 / (serialFraction + (1 - serialFraction) / workers);
}

/** Least squares on 1/speed-up, in which Amdahl's law is linear. */
function fitSerialFraction(points: readonly CurvePoint[]): number | null {
  if (points.length < 2) return null;
  const terms = points.map((point) => {
    const ideal = points[0].workers / point.workers;
    return { x: 1 - ideal, y: 1 / point.speedUp.value - ideal };
  });
  const slope = sum(terms.map(({ x, y }) => x * y)) / sum(terms.map(({ x }) => x * x));
  return Number.isFinite(slope) ? Math.min(1, Math.max(0, slope)) : null;
}

function curvePoint(point: ScalingPoint, base: ScalingPoint): CurvePoint {
  const before = base.seconds.map((seconds) => seconds * (point.work ?? 1));
  const gain = point === base ? { value: 1, low: 1, high: 1 } : speedUp(before, point.seconds);
  const ideal = point.workers / base.workers;
  return {
    workers: point.workers,
    seconds: medianEstimate(point.seconds),
    speedUp: gain,
    efficiency: { value: gain.value / ideal, low: gain.low / ideal, high: gain.high / ideal },
    busy: point.busy,
    taken: point.taken,
    tooShort: point.tooShort,
    differs: point.differs,
  };
}

export function scalingCurves(
  report: Pick<Measurements, "scaling" | "variants" | "machine" | "atFaceValue">,
): Curve[] {
  const ids = new Set(report.scaling.map((point) => point.variant));
  return [...ids].map((variant): Curve => {
    const measured = report.scaling
      .filter((point) => point.variant === variant)
      .toSorted((a, b) => a.workers - b.workers);
    const points = measured.map((point) => curvePoint(point, measured[0]));
    const described = report.variants.find(({ id }) => id === variant);
    const external = described?.backend === "external";
    const isWeak = measured[0].work !== undefined;
    // Workers beyond the cores say nothing about the code's serial share.
    const real = points.filter(({ workers }) => workers <= report.machine.cores);
    return {
      variant,
      label: measured[0].label ?? described?.label ?? variant,
      points,
      cores: report.machine.cores,
      external,
      unit: measured[0].unit ?? (external ? "core" : "worker"),
      isWeak,
      atFaceValue: report.atFaceValue,
      serialFraction:
        isWeak || real.some(({ differs }) => differs) ? null : fitSerialFraction(real),
    };
  });
}

/** Caches explain a step somewhat better than ideal, but seldom one this much better. */
const MOST_STEP_EFFICIENCY = 1.6;

/** The first step of the user's program that gains too much to be believed. */
export function superlinearStep({
  points,
  external,
  atFaceValue,
}: Curve): [CurvePoint, CurvePoint] | null {
  const at = points.findIndex(
    ({ efficiency }, index) =>
      index > 0 && efficiency.low > MOST_STEP_EFFICIENCY * points[index - 1].efficiency.high,
  );
  return external && !atFaceValue && at > 0 ? [points[at - 1], points[at]] : null;
}

/** The label of the user's program when they gave it none. */
export const UNNAMED_PROGRAM = "the program";

export function nameOfProgram(label: string): string {
  return label === UNNAMED_PROGRAM ? label : `“${label}”`;
}

/** Such as “A” and “B”, or “A” and 3 others. */
export function namesOfCurves(curves: readonly Curve[]): string {
  const [first, ...others] = curves.map(({ label }) => nameOfProgram(label));
  if (others.length === 0) return first;
  return `${first} and ${others.length === 1 ? others[0] : `${others.length} others`}`;
}
