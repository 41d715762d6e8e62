/** Sizes, names, and numbers under a heading that says nothing. */
import { EVEN_SHARES } from "../../results";
import { distinct } from "../column";
import { withoutCounts } from "../counts-in-text";
import { allowsForSize, isPerWorker, meaningOf, PROGRAMS, wordsOf } from "../headings";
import { doubt, isSteady, open, PLAIN_CHANGE, product, trend, withRole } from "./reading";
import type { Reading } from "./reading";

/** Whether two values meet at one count, and whether each value then recurs at another. */
function crossing(
  values: readonly unknown[],
  counts: readonly number[],
): "crossed" | "unique" | "none" {
  const rows = [...counts.keys()].filter((row) => counts[row] > 0);
  const kinds = (keyOf: (row: number) => unknown): number => distinct(rows.map(keyOf));
  const pairs = kinds((row) => `${counts[row]} ${String(values[row])}`);
  const places = kinds((row) => counts[row]);
  if (pairs === places) return "none";
  return pairs > kinds((row) => values[row]) || places === 1 ? "crossed" : "unique";
}

/** A size that grows with the cores is weak scaling only if the work is in proportion to it. */
export function settleSizes(readings: readonly Reading[], counts: readonly number[]): void {
  const [measure] = withRole(readings, "wall-time", "rate");
  for (const reading of open(readings, "size")) {
    const { heading, values } = reading;
    const sizes = isPerWorker(heading) ? product(values, counts) : values;
    if (withRole(readings, "size")[0] !== reading)
      reading.role = crossing(values, counts) === "crossed" ? "name" : "ignored";
    else if (!counts.some(Boolean) || crossing(values, counts) !== "none") continue;
    else if (isSteady(sizes, 1.05) || allowsForSize(measure?.heading ?? ""))
      reading.role = "ignored";
    else if (/batch/i.test(heading)) {
      // A larger batch is more work in a step, but not in an epoch.
      if (/epoch/i.test(measure?.heading ?? "")) reading.role = "ignored";
      else if (!/step|iter/i.test(measure?.heading ?? "")) doubt(reading, "ignored", "size");
    } else if (!isSteady(product(sizes, counts, -1), EVEN_SHARES))
      doubt(reading, "size", "ignored");
  }
}

export function settleUnknown(readings: readonly Reading[], counts: readonly number[]): void {
  const [times] = withRole(readings, "wall-time");
  const seconds =
    times?.values ??
    withRole(readings, "rate")
      .at(0)
      ?.values.map((rate) => 1 / rate);
  for (const reading of open(readings, undefined)) {
    const { heading, values } = reading;
    const change = trend(values, counts);
    const perCore = product(values, counts);
    // A speed-up, a rate, an efficiency, a core's share, or the row's number.
    const isDerived =
      [product(values, seconds ?? []), product(perCore, seconds ?? []), perCore].some((each) =>
        isSteady(each, 1.05),
      ) ||
      (heading === "" && values.every((value, row) => value === values[0] + row));
    reading.role = "ignored";
    if (isSteady(values) || !seconds) continue;
    if (values.every(Number.isInteger) && crossing(values, counts) === "crossed")
      reading.role = "name";
    else if (isDerived) continue;
    else if (change > PLAIN_CHANGE) doubt(reading, "size", "cpu-time", "ignored");
    else if (change < 1 / PLAIN_CHANGE) doubt(reading, "ignored", "wall-time");
  }
}

/** Names that never recur may be programs, or mere tags of repeated runs. */
export function settleNames(readings: readonly Reading[], counts: readonly number[]): void {
  // In a scan by hyperfine, one command may differ only by its parameters.
  const scanned = readings.filter(({ heading }) => heading.startsWith("parameter_"));
  for (const reading of open(readings, "name")) {
    const words = wordsOf(reading.heading);
    const texts = reading.cells.map(({ text }) => text);
    const crossed = crossing(withoutCounts(texts, counts), counts);
    // Such as a mesh that goes from "coarse" to "fine" as the cores grow.
    const isGrowing = crossed === "none" && distinct(texts) > 1 && counts.some(Boolean);
    if (isGrowing && meaningOf(reading.heading) === "size") doubt(reading, "size", "ignored");
    const isScanned =
      scanned.length > 0 &&
      distinct(texts) ===
        distinct(texts.map((_, row) => scanned.map(({ cells }) => cells[row].text).join()));
    if (isScanned && words === "command") reading.role = "ignored";
    if (crossed !== "unique" || PROGRAMS.test(words)) continue;
    const areTags = distinct(texts.map((text) => text.replace(/\d+/g, ""))) === 1;
    if (areTags || /host|node/.test(words)) reading.role = "ignored";
    else doubt(reading, "name", "ignored");
  }
}
