/** Reports on their way out, into a link, and on their way in, from a link or a file. */
import { reportJsonIn } from "../../report/html";
import { fileError } from "../../report/input-error";
import { decodeReport } from "../../report/link";
import { parseReport } from "../../report/parse";
import type { Finding, Report } from "../../report/schema";
import { firstIssue } from "../../report/zod";
import { findingsOf } from "../../studies/diagnose";
import type { Levels, Study } from "../../studies/study";
import { loadStudy } from "../../studies/table";
import { ADDRESS_BAR_CHARACTERS, encodeForAddressBar, encodeShort } from "./prune";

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
  const shared = shareable(report, study, length);
  return length === "full"
    ? encodeForAddressBar(shared)
    : encodeShort(shared, (brief) => findingsOf(brief, study));
}

/** One Report, or several to compare, as fully as the address bar has room for. */
export async function addressFragment(reports: readonly Report[]): Promise<string> {
  const joined = async (length: "full" | "short"): Promise<string> => {
    const parts = reports.map(async (report) =>
      linkFragment(report, await loadStudy(report.study), length),
    );
    return (await Promise.all(parts)).join("&");
  };
  const full = await joined("full");
  return full.length <= ADDRESS_BAR_CHARACTERS - 2000 ? full : joined("short");
}

/** A short link carries most findings' titles alone; the rules write the rest again. */
function withFindingsRestored(report: Report, study: Study): Report {
  const rewritten = findingsOf(report, study);
  const restore = (finding: Finding): Finding => {
    if (finding.evidence !== "") return finding;
    const alike = rewritten.filter(
      ({ rule, variant, path }) =>
        rule === finding.rule && variant === finding.variant && path === finding.path,
    );
    // A later whyslow may word the title differently.
    const same = rewritten.find(({ title }) => title === finding.title) ?? alike.at(0);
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

const MOST_LINKS = 32;

/** Every Report in a text that holds one link or several, or a link to a comparison. */
export async function openLinks(text: string): Promise<Report[]> {
  const payloads = text.split(/[#&]report=/).slice(1);
  if (payloads.length > MOST_LINKS)
    throw fileError("This link", null, `it holds more than ${MOST_LINKS} Reports, the limit.`);
  if (payloads.length === 0) return [await openLink(text)];
  const reports: Report[] = [];
  for (const payload of payloads) reports.push(await openLink(`#report=${payload}`));
  return reports;
}

export function openSavedReport(json: string, name: string): Promise<Report> {
  return checked(parseReport(reportJsonIn(json), name), name);
}
