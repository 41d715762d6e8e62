import type { Window } from "../answer";
import type { Locus } from "../rows";
import { statisticsOf } from "./statistics";
import { totalOf, type Sums } from "./sums";

/** Consecutive used sites in one window. In an unsorted file a window may have many runs. */
export interface WindowRun {
  chrom: string;
  window: number;
  sites: number;
}

export function appendRun(runs: WindowRun[], run: WindowRun): void {
  const last = runs.at(-1);
  if (last?.chrom === run.chrom && last.window === run.window) last.sites += run.sites;
  else runs.push(run);
}

export function extendRuns(runs: WindowRun[], loci: readonly Locus[], width: number): void {
  for (const { chrom, position } of loci) {
    appendRun(runs, { chrom, window: Math.floor((position - 1) / width), sites: 1 });
  }
}

/** Chromosomes in the file's order, and each one's windows by position. */
export function windowsOf(
  runs: readonly WindowRun[],
  width: number,
  contigLengths: ReadonlyMap<string, number>,
  sumsOf: (from: number, to: number) => Sums,
): Window[] {
  const chroms = new Map<string, Map<number, { sites: number; sums: Sums }>>();
  let from = 0;
  for (const { chrom, window, sites } of runs) {
    const windows = chroms.get(chrom) ?? new Map();
    chroms.set(chrom, windows);
    const sums = sumsOf(from, (from += sites));
    const earlier = windows.get(window);
    windows.set(
      window,
      earlier
        ? { sites: earlier.sites + sites, sums: totalOf([earlier.sums, sums]) }
        : { sites, sums },
    );
  }

  return [...chroms].flatMap(([chrom, windows]) =>
    [...windows]
      .toSorted(([a], [b]) => a - b)
      .map(([window, { sites, sums }]) => {
        const start = window * width + 1;
        const length = contigLengths.get(chrom) ?? Infinity;
        // A header that understates a contig must not give a window a negative width.
        const end = Math.min(start + width - 1, length >= start ? length : Infinity);
        const { D, fd, fdM, df, dXY } = statisticsOf(sums, end - start + 1);
        return {
          chrom,
          start,
          end,
          sites,
          D,
          fd,
          fdM,
          df,
          dXY_P1_P3: dXY.P1_P3,
          dXY_P2_P3: dXY.P2_P3,
        };
      }),
  );
}
