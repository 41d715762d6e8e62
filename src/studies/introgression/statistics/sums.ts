/** Every statistic is a ratio of these sums over sites. The order is the kernel's. */
export const TERMS = [
  "ABBA",
  "BABA",
  "BBAA",
  "BAAA",
  "ABAA",
  "fd_den",
  "fdM_den",
  "df_num",
  "df_den",
  "df_raw_num",
  "df_raw_den",
  "f4_num",
  "patterson_den",
  "f4_ratio_den",
  "diff_P1_P2",
  "diff_P1_P3",
  "diff_P1_O",
  "diff_P2_P3",
  "diff_P2_O",
  "diff_P3_O",
] as const;

export type Term = (typeof TERMS)[number];
export type Sums = Record<Term, number>;

export function sumsFrom(value: (term: Term, index: number) => number): Sums {
  return Object.fromEntries(TERMS.map((term, index) => [term, value(term, index)])) as Sums;
}

export function totalOf(parts: readonly Sums[]): Sums {
  return sumsFrom((term) => parts.reduce((total, part) => total + part[term], 0));
}
