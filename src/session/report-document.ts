/** A Report in words and tables, for a terminal or a forum. */
import { scalingCurves } from "../analysis/scaling";
import { compareVariants } from "../analysis/variants";
import type { Verdict } from "../analysis/verdict";
import {
  blocksOf,
  code,
  heading,
  notes,
  paragraph,
  table,
  title,
  type Block,
} from "../document/blocks";
import { toMarkdown } from "../document/markdown";
import { countsTable, sizesTable } from "../document/tables/gpu";
import { comparisonTable, describeMachine, scalingTable } from "../document/tables/timings";
import { partsOfFix } from "../findings/fix";
import type { About, Finding, Report, Results } from "../report/schema";
import type { Study } from "../studies/study";
import { STUDIES, studyId } from "../studies/table";
import { evidenceOf } from "./links/finding-text";

/** The study's title, and the label that the user gave. */
export function namesOf({ study, label }: Results): string[] {
  return [STUDIES[studyId(study)].title, ...(label ? [label] : [])];
}

/** What was studied, and on which machine. */
export function factsOf({ input, machine }: Results, study: Study): string[] {
  return [
    input ? study.describeInput(input) : "",
    study.recordedElsewhere ? "" : describeMachine(machine),
  ].filter(Boolean);
}

function explanationOf(finding: Finding, { answer }: Report, study: Study): Block {
  const { before = [], after = [] } = study.aroundFinding?.(finding, answer) ?? {};
  const fix = partsOfFix(finding.fix).map((part) =>
    part.kind === "code" ? code(part.text, part.language) : paragraph(part.text),
  );
  return {
    kind: "indented",
    blocks: [...before, paragraph(evidenceOf(finding)), ...fix, ...after],
  };
}

const GROUPS: [About, string][] = [
  ["yours", "About your own work"],
  ["demonstration", "Demonstrations, which diagnose nothing of yours"],
];

function findingsOf(report: Report, study: Study, nameOf: (finding: Finding) => string): Block[] {
  return GROUPS.flatMap(([about, name]) => {
    const blocks = report.findings
      .filter((finding) => study.aboutOf(finding, report) === about)
      .flatMap((finding) => [heading(nameOf(finding)), explanationOf(finding, report, study)]);
    return blocks.length > 0 ? [title(name), ...blocks] : [];
  });
}

function supportOf({ support, about, figures }: Verdict): Block[] {
  return [
    paragraph(support),
    notes(figures.map(({ value, label }) => `${label}: ${value}`)),
    paragraph(
      about === "yours" ? "" : "This verdict is a demonstration, and no diagnosis of your program.",
    ),
  ];
}

function measurementsOf(report: Report, study: Study): Block[] {
  const curves = scalingCurves(report);
  const tables = [
    ...compareVariants(report.variants).map(comparisonTable),
    ...(curves.some(({ points }) => points.length > 1) ? [scalingTable(curves)] : []),
    countsTable(report),
    sizesTable(report),
  ];
  return [
    ...tables.map(table),
    ...blocksOf(study.present(report.answer)),
    notes(report.caveats),
    ...(study.afterMeasurements?.(report.answer) ?? []),
  ];
}

/** The verdict comes last, where a terminal leaves it in view. */
export function reportForTerminal(report: Report, study: Study): Block[] {
  const verdict = study.verdictOf(report);
  return [
    title(namesOf(report).join(": ")),
    notes([...factsOf(report, study), study.scopeOf(report)]),
    ...findingsOf(report, study, (each) => `[${each.severity}] ${each.title} (${each.rule})`),
    title("Measurements"),
    ...measurementsOf(report, study),
    title(`Verdict: ${verdict.headline}.`),
    ...supportOf(verdict),
  ];
}

/** It holds all that it is given, so pass it what `shareable` returns. */
export function reportAsMarkdown(report: Report, study: Study): string {
  const verdict = study.verdictOf(report);
  return toMarkdown([
    title(verdict.headline),
    ...supportOf(verdict),
    paragraph(study.scopeOf(report)),
    paragraph([...namesOf(report), ...factsOf(report, study)].join(" · ")),
    ...findingsOf(report, study, (each) => `${each.title} (${each.severity})`),
    title("Measurements"),
    ...measurementsOf(report, study),
  ]);
}
