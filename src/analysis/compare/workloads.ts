/** Workloads by sides, where a side is a Report, a build or a machine. The first is the baseline. */
import { stretchBy } from "../load";
import { median } from "../statistics";
import { judge, type Judgement } from "./judge";

export interface Timing {
  /** Equal on two sides for the same work. */
  key: string;
  name: string;
  /** Seconds, unless `unit` says otherwise. */
  values: number[];
  unit?: "samples" | "count";
  workers?: number;
  /** How much of the input the times cover. */
  size?: number;
  /** Cores' worth that other programs took. */
  taken?: number;
  /** Why its time says nothing. */
  flaw?: "wrong answer" | "software GPU" | "slow waits";
}

export interface Side {
  name: string;
  timings: Timing[];
}

export interface Cell {
  median: number;
  runs: number;
  flaw?: Timing["flaw"];
  /** Null for the baseline, and where there is nothing sound to compare. */
  against: Judgement | null;
}

export interface Workload {
  name: string;
  unit: "s" | "samples" | "count";
  /** By side; null where that side did not run it. */
  cells: (Cell | null)[];
}

export interface TimingComparison {
  sides: string[];
  workloads: Workload[];
  notes: string[];
}

type Row = (Timing | undefined)[];

function rowsOf(sides: readonly Side[]): Row[] {
  const rows = new Map<string, Row>();
  for (const [index, { timings }] of sides.entries()) {
    for (const timing of timings) {
      const row = rows.get(timing.key) ?? sides.map(() => undefined);
      row[index] = timing;
      rows.set(timing.key, row);
    }
  }
  return [...rows.values()];
}

function areComparable(base?: Timing, other?: Timing): boolean {
  return Boolean(base && other && !base.flaw && !other.flaw);
}

/** A slice of another length is scaled to the baseline's. */
function valuesLike(base: Timing | undefined, { values, size }: Timing): number[] {
  const factor = base?.size && size ? base.size / size : 1;
  return values.map((value) => value * factor);
}

function notesOn(rows: readonly Row[]): string[] {
  const namesWhere = (field: "size" | "workers"): string =>
    rows
      .flatMap(([base, ...others]) =>
        base?.[field] && others.some((other) => other && other[field] !== base[field])
          ? [`“${base.name}”`]
          : [],
      )
      .join(", ");
  const [sized, spread] = [namesWhere("size"), namesWhere("workers")];
  return [
    sized && `Timed on slices of different lengths, and scaled to the baseline's: ${sized}.`,
    spread && `Run on different numbers of workers: ${spread}.`,
    rows.some(([base, ...others]) =>
      others.some((other) => areComparable(base, other) && (base?.taken || other?.taken)),
    ) &&
      "Other programs took some of the cores, so the intervals are widened by what that may have cost.",
  ].flatMap((note) => note || []);
}

export function compareTimings(sides: readonly Side[]): TimingComparison {
  const rows = rowsOf(sides);
  const comparisons = rows.flatMap(([base, ...others]) =>
    others.filter((other) => areComparable(base, other)),
  ).length;

  function cellOf(timing: Timing, base: Timing | undefined): Cell {
    const values = valuesLike(base, timing);
    const isJudged = base && base !== timing && areComparable(base, timing);
    const stretch = { before: stretchBy(base?.taken), after: stretchBy(timing.taken) };
    return {
      median: median(values),
      runs: values.length,
      flaw: timing.flaw,
      against: isJudged ? judge(base.values, values, comparisons, stretch) : null,
    };
  }

  const workloads = rows.map((row): Workload => {
    const { name, unit } = row.find((timing) => timing !== undefined) as Timing;
    const cells = row.map((timing) => (timing ? cellOf(timing, row[0]) : null));
    return { name, unit: unit ?? "s", cells };
  });
  return { sides: sides.map(({ name }) => name), workloads, notes: notesOn(rows) };
}

export function judgementsOf({ workloads }: TimingComparison): Judgement[] {
  return workloads.flatMap(({ cells }) => cells.flatMap((cell) => cell?.against ?? []));
}

/** Some side is slower than the baseline at something, or has lost an answer that it had right. */
export function hasRegression({ workloads }: TimingComparison): boolean {
  return workloads.some(({ cells: [base, ...others] }) =>
    others.some(
      (cell) =>
        cell?.against?.verdict === "slower" ||
        (cell?.flaw === "wrong answer" && base?.flaw !== "wrong answer"),
    ),
  );
}
