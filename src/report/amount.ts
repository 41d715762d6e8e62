import { formatCount, formatSeconds, plural, roundToDigits } from "./format";

/** A width in a call tree, which for an imported profile need not be a time. */
export function formatAmount(amount: number, unit: "s" | "samples" | "none" = "s"): string {
  if (unit === "s") return formatSeconds(amount);
  const isWhole = Number.isInteger(amount) || amount >= 100;
  if (unit === "samples" && isWhole) return plural(amount, "sample");
  const number = isWhole ? formatCount(amount) : String(roundToDigits(amount, 3));
  return unit === "samples" ? `${number} samples` : number;
}
