/** Reports on their way out, into a link, and on their way in, from a link or a file. */
import { fileError } from "../report/input-error";
import { decodeReport } from "../report/link";
import { parseReport } from "../report/parse-report";
import type { Finding, Report } from "../report/schema";
import { encodeForAddressBar, encodeShort } from "../report/shrink";
import { firstIssue } from "../report/zod";
import { findingsOf } from "./diagnose";
import { loadStudy } from "./registry";
import type { Levels, Study } from "./study";

function keepOnly(
  level: keyof Levels<object>,
  report: Report,
  study: Study,
  source: string,
): Report {
  const schemas = { input: study.input[level], params: study.params, answer: study.answer[level] };
  const parts = Object.entries(schemas).map(([part, schema]) => {
    const parsed = schema.safeParse(report[part as keyof typeof schemas]);
    if (parsed.success) return [part, parsed.data];
    throw fileError(source, null, `the Report is damaged (${part}.${firstIssue(parsed.error)}).`);
  });
  return { ...report, ...Object.fromEntries(parts) };
}

/** All that a link to `report` may reveal. */
export function shareable(report: Report, study: Study, length: "full" | "short" = "full"): Report {
  const level = length === "full" ? "shared" : "brief";
  return keepOnly(level, study.forLink?.(report) ?? report, study, "This run");
}

/** The `report=…` part of a permalink. */
export function linkFragment(
  report: Report,
  study: Study,
  length: "full" | "short",
): Promise<string> {
  return (length === "full" ? encodeForAddressBar : encodeShort)(shareable(report, study, length));
}

/** A short link carries its findings' titles alone; the rules write the rest again. */
function withFindingsRestored(report: Report, study: Study): Report {
  const rewritten = findingsOf(report, study);
  const restore = (finding: Finding): Finding => {
    const same = rewritten.find(
      ({ rule, title }) => rule === finding.rule && title === finding.title,
    );
    return same ? { ...finding, evidence: same.evidence, fix: same.fix } : finding;
  };
  return { ...report, findings: report.findings.map(restore) };
}

async function checked(report: Report, source: string): Promise<Report> {
  const study = await loadStudy(report.study);
  const whole = keepOnly("whole", report, study, source);
  return whole.pruned.shortLink ? withFindingsRestored(whole, study) : whole;
}

export async function openLink(link: string): Promise<Report> {
  return checked(await decodeReport(link), "This link");
}

export function openSavedReport(json: string, name: string): Promise<Report> {
  return checked(parseReport(json, name), name);
}
