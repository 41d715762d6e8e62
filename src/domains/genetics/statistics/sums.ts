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

type Term = (typeof TERMS)[number];
export type Sums = Record<Term, number>;

const ZERO = Object.fromEntries(TERMS.map((term) => [term, 0])) as Sums;

export function sumsFrom(value: (term: Term, index: number) => number): Sums {
  const sums = { ...ZERO };
  for (let index = 0; index < TERMS.length; index++)
    sums[TERMS[index]] = value(TERMS[index], index);
  return sums;
}

export function totalOf(parts: readonly Sums[]): Sums {
  return sumsFrom((term) => parts.reduce((total, part) => total + part[term], 0));
}
