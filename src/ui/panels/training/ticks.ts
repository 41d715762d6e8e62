import { roundToDigits } from "../../../report/format";

/** Round numbers from 0 to `most` or just beyond, in six steps at most. */
export function ticksUpTo(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(most / 6));
  const step = power * ([1, 2, 5].find((factor) => most / (power * factor) <= 6) ?? 10);
  const length = Math.ceil(most / step - 1e-9) + 1;
  return Array.from({ length }, (_, index) => roundToDigits(index * step, 3));
}
