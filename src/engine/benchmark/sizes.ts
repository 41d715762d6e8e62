import type { Report } from "../../report/schema";
import type { Run } from "../run";
import type { Routine } from "../sampling";

/** A size sweep has many points, and only its trend is read. */
const ROUNDS = 3;
const DIVISORS = [512, 64, 8];

export interface SizeSweep<Id extends string> {
  unit: string;
  ids: readonly Id[];
  sizes: readonly number[];
  /** The size that a variant is timed on in place of `size`, if that would take it too long. */
  fit?(id: Id, size: number): number;
  prepare(id: Id, size: number): Promise<Routine>;
  /** Frees what was prepared for one size. */
  release?(): Promise<void>;
}

/** Sizes below `whole`, smallest first. */
export function smallerSizes(whole: number, least: number): number[] {
  const sizes = DIVISORS.map((part) => Math.ceil(whole / part));
  return [...new Set(sizes)].filter((size) => size >= least && size < whole);
}

const areAlike = (a: number, b: number): boolean => Math.max(a, b) < 1.5 * Math.min(a, b);

/** Times the variants at each size, and publishes those points with the ones already timed. */
export async function sweepSizes<Id extends string>(
  run: Run,
  { unit, ids, sizes, fit = (_, size) => size, prepare, release }: SizeSweep<Id>,
): Promise<void> {
  const known = run.results.variants.flatMap(({ id, slice, seconds }) =>
    slice && ids.includes(id as Id) ? [{ variant: id, size: slice.size, seconds }] : [],
  );
  const points: NonNullable<Report["sizes"]>["points"] = [...known];
  for (const [index, size] of sizes.entries()) {
    const untimed = ids.filter((id) =>
      points.every((point) => point.variant !== id || !areAlike(point.size, fit(id, size))),
    );
    const routines: Routine[] = [];
    for (const id of untimed) routines.push(await prepare(id, size));
    const stage = `Timing size ${index + 1} of ${sizes.length}`;
    for (const [row, { seconds }] of (await run.sample(stage, routines, ROUNDS)).entries())
      points.push({ variant: untimed[row], size: fit(untimed[row], size), seconds });
    await release?.();
  }
  if (points.length > known.length) run.emit({ type: "sizes", sizes: { unit, points } });
}
