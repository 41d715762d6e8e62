import type { Differences, Statistics } from "../answer";
import type { Sums } from "./sums";

/** Undefined, rather than zero or infinite, where there is nothing to divide by. */
export function ratio(numerator: number | null, denominator: number | null): number | null {
  return numerator !== null && denominator ? numerator / denominator : null;
}

/** `length` is the number of bases that the sums cover, variable or not. */
export function statisticsOf(sums: Sums, length: number | null): Omit<Statistics, "RNDmin"> {
  const { ABBA, BABA, BAAA, ABAA, diff_P1_P3: far, diff_P2_P3: near } = sums;
  const excess = ABBA - BABA;
  return {
    D: ratio(excess, ABBA + BABA),
    fd: ratio(excess, sums.fd_den),
    df: ratio(sums.df_num, sums.df_den),
    D3: ratio(near - far, near + far),
    Dplus: ratio(excess + BAAA - ABAA, ABBA + BABA + BAAA + ABAA),
    dXY: {
      P1_P2: ratio(sums.diff_P1_P2, length),
      P1_P3: ratio(far, length),
      P1_O: ratio(sums.diff_P1_O, length),
      P2_P3: ratio(near, length),
      P2_O: ratio(sums.diff_P2_O, length),
      P3_O: ratio(sums.diff_P3_O, length),
    },
    fdM: ratio(excess, sums.fdM_den),
    df_unsmoothed: ratio(sums.df_raw_num, sums.df_raw_den),
    D_patterson: ratio(sums.f4_num, sums.patterson_den),
    f4_ratio: ratio(sums.f4_num, sums.f4_ratio_den),
  };
}

export function rndMinOf(sums: Sums, nearest: Differences): Statistics["RNDmin"] {
  return {
    P1_P2: ratio(nearest.P1_P2, (sums.diff_P1_O + sums.diff_P2_O) / 2),
    P1_P3: ratio(nearest.P1_P3, (sums.diff_P1_O + sums.diff_P3_O) / 2),
    P2_P3: ratio(nearest.P2_P3, (sums.diff_P2_O + sums.diff_P3_O) / 2),
  };
}

/** The patterns as Dsuite counts them: each with its mirror image, so either allele may be derived. */
export function patternsOf(sums: Sums): Record<"BBAA" | "ABBA" | "BABA", number> {
  const ABBA = (sums.patterson_den + sums.f4_num) / 2;
  const excess = (sums.diff_P1_O + sums.diff_P2_P3 - sums.diff_P1_P2 - sums.diff_P3_O) / 2;
  // Rounding must not take a count of nothing below zero.
  return {
    BBAA: Math.max(0, ABBA + excess),
    ABBA: Math.max(0, ABBA),
    BABA: Math.max(0, ABBA - sums.f4_num),
  };
}
