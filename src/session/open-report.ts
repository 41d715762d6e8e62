/** Reports on their way in, from a link or a file. */
import type { RunParts } from "../engine/events";
import { reportJsonIn } from "../report/html";
import { fileError } from "../report/input-error";
import type { Levels } from "../report/levels";
import { decodeReport } from "../report/link";
import { parseReport } from "../report/parse";
import type { Report, StudyParts } from "../report/schema";
import { firstIssue, type z } from "../report/zod";
import type { Study } from "../studies/study";
import { loadStudy } from "../studies/table";
import { withTextRebuilt } from "./links/finding-text";

const MOST_LINKS = 32;

/** Checks the study's own parts of a Report, and keeps only what its schemas name at that level. */
export function withStudyParts<Parts extends RunParts>(
  report: Report,
  study: Study<Parts>,
  level: keyof Levels<object>,
  source: string,
): Report<Parts> {
  function parse<Part>(part: keyof StudyParts, schema: z.ZodType<Part>): Part {
    const parsed = schema.safeParse(report[part]);
    if (parsed.success) return parsed.data;
    throw fileError(source, null, `the Report is damaged (${part}.${firstIssue(parsed.error)}).`);
  }
  return {
    ...report,
    input: parse("input", study.input[level]),
    params: parse("params", study.params),
    answer: parse("answer", study.answer[level]),
  };
}

async function open(stored: Report, source: string): Promise<Report> {
  const study = await loadStudy(stored.study);
  const report = withStudyParts(stored, study, "whole", source);
  if (!report.pruned.shortLink) return report;
  // An older link may hold a finding that today's rules would not risk.
  const trusting = { ...report, atFaceValue: true };
  const rebuilt = [report, trusting].flatMap((each) => study.diagnose(each));
  return { ...report, findings: withTextRebuilt(report.findings, rebuilt) };
}

export async function openLink(link: string): Promise<Report> {
  return open(await decodeReport(link), "This link");
}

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

/** `text` is a Report's JSON, or an HTML file that holds it. */
export function openSavedReport(text: string, name: string): Promise<Report> {
  return open(parseReport(reportJsonIn(text), name), name);
}
