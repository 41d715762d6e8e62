/** Whose thing each part of a Report is about, and the verdict that follows from that. */
import {
  agreementFigure,
  speedUpFigures,
  verdictOf as verdictOfFindings,
  type Figure,
  type Verdict,
  type Wording,
} from "../analysis/verdict";
import { GENERAL_RULES } from "../findings/general";
import { coresToRequest } from "../findings/rules/cores-to-request";
import type { About, Finding, Results, StudyParts } from "../report/schema";

/** What a study declares. With nothing declared, it is a demonstration: a benchmark of our variants. */
export interface Summary<Parts extends StudyParts = StudyParts> {
  /** What is the user's, unless the run is of a sample. */
  yours?:
    | "all"
    | {
        /** Ids of scaling curves, and roots of the call tree. */
        timed?: string[];
        /** Ids of the study's own rules. */
        rules?: string[];
        /** Ids of general rules whose advice must not rest on the demonstration. */
        onlyOnYours?: string[];
      };
  /** The study's own result, which leads in place of the worst finding. */
  lead?(results: Results<Parts>): Wording | undefined;
  /** The first four that are known are shown. */
  figures?(results: Results<Parts>): (Figure | false | null | undefined)[];
}

const MOST_FIGURES = 4;

/** It was made before findings said whose they are, and before Reports said that of a sample. */
function isUnmarked({ findings }: Results): boolean {
  return findings.some(({ about }) => !about);
}

/** Whether the input is known to be the user's own. */
export function isOwnInput(results: Results): boolean {
  return !results.sample && !isUnmarked(results);
}

function aboutIf(isYours: boolean | undefined, { sample }: Results): About {
  return isYours && !sample ? "yours" : "demonstration";
}

export function aboutVariant({ yours }: Summary, name: string, results: Results): About {
  return aboutIf(yours === "all" || yours?.timed?.includes(name), results);
}

export function aboutOf(summary: Summary, finding: Finding, results: Results): About {
  const { yours } = summary;
  if (finding.about) return finding.about;
  if (finding.variant) return aboutVariant(summary, finding.variant, results);
  return aboutIf(yours === "all" || yours?.rules?.includes(finding.rule), results);
}

function generalFindingsOn(results: Results): Finding[] {
  return GENERAL_RULES.flatMap((rule) => rule(results));
}

/**
 * The user's curves are judged apart, so that no finding mixes them with the demonstration's. They
 * give only advice on cores: why our reader scales as it does is nothing that the user can fix.
 * An old short link gets its text back from the findings as they were, so there all stay together.
 */
export function generalFindings({ yours }: Summary, results: Results): Finding[] {
  if (!yours || yours === "all" || !isOwnInput(results)) return generalFindingsOn(results);
  const { timed = [], onlyOnYours = [] } = yours;
  const own = results.scaling.filter(({ variant }) => timed.includes(variant));
  const others = results.scaling.filter((point) => !own.includes(point));
  return [
    ...coresToRequest({ ...results, scaling: own }).map((finding): Finding => ({
      ...finding,
      about: "yours",
    })),
    ...generalFindingsOn({ ...results, scaling: others }).filter(
      ({ rule }) => !onlyOnYours.includes(rule),
    ),
  ];
}

export function verdictOf<Parts extends StudyParts>(
  summary: Summary<Parts>,
  results: Results<Parts>,
): Verdict {
  const offered = summary.figures?.(results) ?? [
    ...speedUpFigures(results),
    agreementFigure(results),
  ];
  const figures = offered.flatMap((figure) => figure || []).slice(0, MOST_FIGURES);
  const own = summary.lead?.(results);
  if (own) return { ...own, about: aboutIf(true, results), figures };

  const { headline, support } = verdictOfFindings(results);
  const about = aboutIf(summary.yours === "all", results);
  // Over the user's own data, a bare headline would pass for a diagnosis of their code.
  const whose = about === "demonstration" && isOwnInput(results) ? "In whyslow's own code: " : "";
  return { headline: whose + headline, support, about, figures };
}

export function scopeOf(scope: string, { sample, variants }: Results): string {
  const usedGpu = variants.some(({ backend }) => backend === "webgpu");
  return [
    sample && "This is a demonstration, on none of your files.",
    scope,
    usedGpu && "The GPU variants ran through WebGPU.",
  ]
    .filter(Boolean)
    .join(" ");
}
