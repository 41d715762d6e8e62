import { jackknives } from "../statistics/jackknife";
import { statisticsOf } from "../statistics/statistics";
import { totalOf, type Sums } from "../statistics/sums";

/** What the tuned kernels give for each value that `runScript` returns. NaN where undefined. */
export function checkedValues(blocks: readonly Sums[], sites: number): number[] {
  const statistics = statisticsOf(totalOf(blocks), 1);
  const { D, fd, df, D3, Dplus, fdM, df_unsmoothed, D_patterson, f4_ratio, dXY } = statistics;
  const errors = jackknives((term) => blocks.map((sums) => sums[term]), sites).map(
    (jackknife) => jackknife?.SE ?? null,
  );
  const values = [D, fd, df, D3, Dplus, fdM, df_unsmoothed, D_patterson, f4_ratio, ...errors];
  return [...values, ...Object.values(dXY)].map((value) => value ?? NaN);
}

function close(a: number, b: number): boolean {
  const undefinedInBoth = Number.isNaN(a) && Number.isNaN(b);
  return undefinedInBoth || Math.abs(a - b) <= 1e-9 * Math.abs(a) + 1e-12;
}

/**
 * Whether each answer matches the first, which is the reference. The reference itself passes when
 * some other answer bears it out.
 */
export function agreement([reference, ...others]: readonly number[][]): boolean[] {
  const matches = others.map(
    (values) =>
      values.length === reference.length &&
      reference.every((value, index) => close(value, values[index])),
  );
  return [matches.includes(true), ...matches];
}
