import { EPSILON } from "../../../analysis/rounding";
import { formatCount, roundToDigits } from "../../../report/format";
import type { Doubles } from "./decomposition";

export interface Spectrum {
  rank: number;
  /** Null for a matrix of less than full rank. */
  condition: number | null;
  /** Evenly spaced singular values, rounded, by their place from 1. */
  outline: [place: number, value: number][];
  singular_values: number[];
}

const OUTLINE_POINTS = 24;
const CLEAR_OF_ROUNDING = 100;

/** The most that storing the matrix in a type can move any singular value. */
function storageError(s: ArrayLike<number>, epsilon: number): number {
  return epsilon * Math.hypot(...Array.from(s));
}

/**
 * The tolerance of numpy.linalg.matrix_rank for the file's type. NumPy has none for float16, where
 * its formula would soon pass the largest value.
 */
function noiseOf({ rows, columns }: Doubles, s: ArrayLike<number>, dtype: string): number {
  if (dtype === "float16") return storageError(s, EPSILON.float16);
  return s[0] * (Math.max(rows, columns) * EPSILON[dtype === "float32" ? dtype : "float64"]);
}

/** NumPy's tolerance grows with the longer side, and in float32 can swallow real singular values. */
export function rankCaveats({ rank, singular_values: s }: Spectrum, dtype: string): string[] {
  if (dtype !== "float32") return [];
  const rounding = storageError(s, EPSILON.float32);
  const clear = s.filter((value) => value > CLEAR_OF_ROUNDING * rounding).length;
  if (clear <= rank) return [];
  return [
    `The rank is ${formatCount(rank)} by NumPy's tolerance for float32, which is wide for a matrix this long. Yet ${formatCount(clear)} singular values are far above what rounding the elements could cause.`,
  ];
}

/** `s` has the largest first. */
export function spectrumOf(matrix: Doubles, s: Float64Array, dtype = "float64"): Spectrum {
  const noise = noiseOf(matrix, s, dtype);
  const rank = s.filter((value) => value > noise).length;
  const places = Array.from({ length: OUTLINE_POINTS }, (_, point) =>
    Math.round((point * (s.length - 1)) / (OUTLINE_POINTS - 1)),
  );
  return {
    rank,
    condition: rank === s.length ? s[0] / s[rank - 1] : null,
    outline: [...new Set(places)].map((index) => [index + 1, roundToDigits(s[index], 4)]),
    singular_values: [...s],
  };
}
