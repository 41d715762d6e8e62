import { roundToDigits } from "../../../report/format";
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

/** `s` has the largest first. The rank is counted as numpy.linalg.matrix_rank counts it. */
export function spectrumOf({ rows, columns }: Doubles, s: Float64Array): Spectrum {
  const noise = s[0] * (Math.max(rows, columns) * Number.EPSILON);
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
