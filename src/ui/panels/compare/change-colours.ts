import { LEAST_EFFECT } from "../../../analysis/compare/judge";

/** Blue and orange, which most colour-blind people can tell apart; all light enough for dark text. */
export const UNCHANGED = "#d9dde3";
export const UNKNOWN = "#ddd3ee";
export const LESS = ["#c3dcf0", "#97c6ea", "#62aae0"];
export const MORE = ["#f8d6bd", "#f5b183", "#ef8a4c"];

export function colourOfChange(before: number | null, after: number | null): string {
  if (before === null || after === null) return UNKNOWN;
  const ratio = Math.max(before, after) / Math.min(before, after);
  if (!(ratio >= 1 + LEAST_EFFECT)) return UNCHANGED;
  return (after > before ? MORE : LESS)[ratio < 1.3 ? 0 : ratio < 2 ? 1 : 2];
}
