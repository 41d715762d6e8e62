import { scalingCurves } from "../analysis/scaling";
import { compareVariants } from "../analysis/variants";
import { verdictOf } from "../analysis/verdict";
import { gpuTables } from "../document/tables/gpu";
import { comparisonTable, scalingTable } from "../document/tables/timings";
import { blocks, bold, json, paragraph, printable, section, table } from "../document/terminal";
import { partsOfFix } from "../findings/fix";
import type { Finding, Report } from "../report/schema";
import { factsOf } from "../session/facts";
import { evidenceOf } from "../session/links/finding-text";
import { loadStudy, STUDIES, studyId } from "../studies/table";

function describeFinding(finding: Finding): string {
  const { severity, rule, title, fix } = finding;
  const parts = partsOfFix(fix).map(({ kind, text }) =>
    kind === "prose"
      ? paragraph(text, "  ")
      : text
          .split("\n")
          .map((line) => `      ${printable(line)}`.trimEnd())
          .join("\n"),
  );
  return blocks([
    `${bold(paragraph(`[${severity}] ${title} (${rule})`))}\n${paragraph(evidenceOf(finding), "  ")}`,
    ...parts,
  ]);
}

/** The verdict comes last, where a terminal leaves it in view. */
export async function printReport(report: Report, asJson = false): Promise<void> {
  if (asJson) return console.log(json(report));
  const study = await loadStudy(report.study);
  const curves = scalingCurves(report);
  const { headline, support } = verdictOf(report);
  const heading = [...factsOf(report, study), study.scope];
  console.log(
    blocks([
      [
        bold(
          paragraph(
            [STUDIES[studyId(report.study)].title, report.label].filter(Boolean).join(": "),
          ),
        ),
        ...heading.map((line) => paragraph(line)),
      ].join("\n"),
      ...report.findings.map(describeFinding),
      ...compareVariants(report.variants).map((comparison) => table(comparisonTable(comparison))),
      curves.some(({ points }) => points.length > 1) ? table(scalingTable(curves)) : "",
      ...gpuTables(report).map((each) => table(each)),
      section(study.present(report.answer)),
      report.caveats.map((caveat) => paragraph(caveat)).join("\n"),
      [bold(paragraph(`Verdict: ${headline}.`)), paragraph(support)].join("\n").trimEnd(),
    ]),
  );
}
