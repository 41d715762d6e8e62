import { FORMATS, formatChange } from "../../../document/tables/comparison";
import type { Differential } from "../../../session/comparison/differential";

/** What a row of the differential flame graph took on each side, and its change. */
export function wordsOfStack(
  { before, after, unit }: Differential,
  row: number,
): Record<"before" | "after" | "change", string> {
  const [was, is] = [before[row], after[row]];
  const format = (cost: number | null): string =>
    cost === null ? "unknown" : cost === 0 ? "–" : FORMATS[unit](cost);
  return {
    before: format(was),
    after: format(is),
    change: was === null || is === null ? "unknown" : formatChange(is - was, unit),
  };
}
