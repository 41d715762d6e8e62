import { fileError } from "./input-error";
import { reportSchema, type Report } from "./schema";
import { upgrade } from "./upgrade";
import { firstIssue, z } from "./zod";

/** The most JSON that a saved Report or an inflated link may hold. */
export const MAX_REPORT_BYTES = 32 * 2 ** 20;

const anyFormat = z.looseObject({ format: z.number() });

/** Upgrades a Report, and checks the parts that all studies share. `source` names it in messages. */
export function parseReport(text: string, source: string): Report {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw fileError(source, null, "not a whole Report: its JSON is cut short or damaged.");
  }
  const stored = anyFormat.safeParse(json);
  if (!stored.success) {
    throw fileError(source, null, 'not a whyslow Report: this JSON has no "format" number.');
  }
  const parsed = reportSchema.safeParse(upgrade(stored.data, source));
  if (!parsed.success) {
    throw fileError(source, null, `the Report is damaged (${firstIssue(parsed.error)}).`);
  }
  return parsed.data;
}
