import type { Overlay, ReportComparison } from "../../../analysis/compare/compare";
import type { FunctionChanges } from "../../../analysis/compare/functions";
import type { Report } from "../../../report/schema";
import type { Differential } from "../../../session/comparison/differential";

export interface ComparisonProps {
  /** In the order in which they were opened. */
  given: readonly Report[];
  /** The baseline first, as the sides of `comparison` are. */
  reports: readonly Report[];
  comparison: ReportComparison;
  overlays: readonly Overlay[];
  /** Short names: the baseline's, and that of the side which `changes` and `differential` set against it. */
  pair: [before: string, after: string];
  changes: FunctionChanges | null;
  differential: Differential | null;
}
