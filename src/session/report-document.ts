import { scalingCurves } from "../analysis/scaling";
import { compareVariants } from "../analysis/variants";
import { verdictOf } from "../analysis/verdict";
import { markdownCode, markdownTable, markdownText } from "../document/markdown";
import { gpuTables } from "../document/tables/gpu";
import { comparisonTable, scalingTable } from "../document/tables/timings";
import { partsOfFix } from "../findings/fix";
import type { Finding, Report } from "../report/schema";
import type { Study } from "../studies/study";
import { STUDIES, studyId } from "../studies/table";
import { factsOf } from "./facts";
import { evidenceOf } from "./links/finding-text";

function describeFinding(finding: Finding): string[] {
  const { severity, title, fix } = finding;
  const parts = partsOfFix(fix).map((part) =>
    part.kind === "code" ? markdownCode(part.text, part.language) : markdownText(part.text),
  );
  return [`### ${markdownText(title)} (${severity})`, markdownText(evidenceOf(finding)), ...parts];
}

/** A Report as a forum post. It holds all that it is given: filter first. */
export function toMarkdown(report: Report, study: Study): string {
  const { headline, support } = verdictOf(report);
  const curves = scalingCurves(report);
  const { lead, tables, notes } = study.present(report.answer);
  const facts = [STUDIES[studyId(report.study)].title, report.label, ...factsOf(report, study)];
  const parts = [
    `## ${markdownText(headline)}`,
    ...[support, study.scope, facts.filter(Boolean).join(" · ")].map(markdownText),
    ...report.findings.flatMap(describeFinding),
    "### Measurements",
    ...compareVariants(report.variants).map(comparisonTable).map(markdownTable),
    curves.length > 0 && markdownTable(scalingTable(curves)),
    ...gpuTables(report).map(markdownTable),
    ...lead.map(markdownText),
    ...tables.map(markdownTable),
    [...notes, ...report.caveats].map((note) => `- ${markdownText(note)}`).join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
