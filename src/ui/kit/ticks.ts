/** Axes tick at round values, in the unit that their labels use. */

const CLOCK_STEPS = [30, 60, 120, 300, 600, 1200, 1800, 3600];
const UNITS: [seconds: number, name: string][] = [
  [1, "s"],
  [1e-3, "ms"],
  [1e-6, "µs"],
  [1e-9, "ns"],
];

/** The first of 1, 2 and 5 times a power of ten that is at least `rough`. */
export function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
}

/** Round numbers from 0 to `most` or just beyond, in six steps at most. */
export function ticksUpTo(most: number): number[] {
  const step = roundStep(most / 6);
  const length = Math.ceil(most / step - 1e-9) + 1;
  return Array.from({ length }, (_, index) => Number((index * step).toPrecision(3)));
}

/** Beyond half a minute, the round steps are those of a clock. */
export function timeStep(rough: number): number {
  if (rough <= 20) return roundStep(rough);
  return CLOCK_STEPS.find((step) => step >= rough) ?? 3600 * roundStep(rough / 3600);
}

export function formatTick(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 6 });
}

/** A tick's time with no trailing zeros. With the axis's `step`, it may be in minutes or hours. */
export function formatTimeTick(seconds: number, step = 0): string {
  if (seconds === 0) return "0";
  if (step >= 3600) return `${formatTick(seconds / 3600)} h`;
  if (step >= 60) return `${formatTick(seconds / 60)} min`;
  const [unit, name] = UNITS.find(([each]) => seconds >= each * 0.9999) ?? UNITS[3];
  return `${formatTick(seconds / unit)} ${name}`;
}
