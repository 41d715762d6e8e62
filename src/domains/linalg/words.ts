/** What the studies of linear algebra word alike. */
import { formatCount } from "../../report/format";
import type { Report } from "../../report/schema";

export function formatShape(...sides: number[]): string {
  return sides.map(formatCount).join(" × ");
}

export function formatError(error: number): string {
  return error === 0 ? "0" : error.toExponential(1);
}

/** A dataset's path may name a person or a project. */
export function withoutDataset(report: Report): Report {
  const { dataset: _, ...params } = report.params as { dataset?: unknown };
  return { ...report, params };
}
