import type { InputFile } from "../io/sniff";
import type { Report } from "../report/schema";
import { JSON_OPTION } from "./command";
import { checkWritable, writeAtomically } from "./files";
import { printReport } from "./print-report";
import { clearProgress } from "./progress";

/** The options of every command that makes a Report. */
export const REPORT_OPTIONS = {
  label: { value: "TEXT", help: "a name for this run, which links show too" },
  out: { value: "FILE", help: "also save the Report as JSON" },
  json: JSON_OPTION,
} as const;

/** Call before the work, so that a bad --out fails early. Returns what prints and saves the Report. */
export function prepareOutput(
  { out, json }: { out?: string; json?: boolean },
  inputs: readonly InputFile[] = [],
): (report: Report) => Promise<void> {
  if (out !== undefined) checkWritable(out, inputs);
  return async (report) => {
    clearProgress();
    await printReport(report, json);
    if (out !== undefined) writeAtomically(out, `${JSON.stringify(report)}\n`);
  };
}
