import { fileError } from "./input-error";
import { FORMAT, reportSchema, type Report } from "./schema";
import { firstIssue } from "./zod";

/** The most JSON that a saved Report or an inflated link may hold. */
export const MAX_REPORT_BYTES = 32 * 2 ** 20;

export function tooNew(format: number): string {
  return `it was made by a newer whyslow (format ${format}; this one reads up to ${FORMAT}). Update whyslow to open it.`;
}

/** Checks the parts that all Reports share. `source` names the file or link in messages. */
export function parseReport(text: string, source: string): Report {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw fileError(source, null, "not a whole Report: its JSON is cut short or damaged.");
  }
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format !== "number") {
    throw fileError(source, null, 'not a whyslow Report: this JSON has no "format" number.');
  }
  if (format > FORMAT) throw fileError(source, null, tooNew(format));
  const parsed = reportSchema.safeParse(json);
  if (!parsed.success) {
    throw fileError(source, null, `the Report is damaged (${firstIssue(parsed.error)}).`);
  }
  return parsed.data;
}
