import { formatRatio, formatSeconds } from "../report/format";
import type { About, Results } from "../report/schema";
import { settled } from "./settled";
import { exceedsNoise } from "./statistics";
import { compareVariants, type Comparison } from "./variants";

/** Such as "0.40" over "Patterson's D, Z = 8.3". */
export interface Figure {
  value: string;
  label: string;
}

export interface Wording {
  /** The user's own result, or else the worst finding. */
  headline: string;
  /** What that cost, or what the best variant of the main job gained. It may be empty. */
  support: string;
}

export interface Verdict extends Wording {
  /** Whose thing the headline is about. */
  about: About;
  /** Up to four. */
  figures: Figure[];
}

type Row = Comparison["rows"][number];

/** The main job's baseline, and those of its rivals whose time can be trusted, fastest first. */
function raceOf(results: Results): { baseline?: Row; rivals: Row[] } {
  const [baseline, ...others] = compareVariants(settled(results).variants)[0]?.rows ?? [];
  const software = results.machine.gpu?.software;
  const rivals = others
    .filter(({ variant, scaled }) => !scaled && !(software && variant.backend === "webgpu"))
    .filter(({ speedUp }) => speedUp)
    .toSorted((a, b) => a.seconds.value - b.seconds.value);
  return { baseline, rivals };
}

export function bestGain(results: Results): string {
  const { baseline, rivals } = raceOf(results);
  const best = rivals.find(({ speedUp }) => speedUp && speedUp.value > 1 && exceedsNoise(speedUp));
  if (!baseline || !best?.speedUp) return "";
  const before =
    (baseline.scaled ? "an extrapolated " : "") + formatSeconds(baseline.seconds.value);
  const times = `${formatSeconds(best.seconds.value)} instead of ${before}`;
  const claim = best.variant.agrees === null ? "is" : "gives the same answer";
  return `“${best.variant.label}” ${claim} ${formatRatio(best.speedUp.value)} faster: ${times}.`;
}

/** The baseline's time, its fastest rival's, and their ratio: as many as were measured. */
export function speedUpFigures(results: Results): Figure[] {
  const { baseline, rivals } = raceOf(results);
  if (!baseline) return [];
  const timeOf = ({ variant, seconds, scaled }: Row): Figure => ({
    value: formatSeconds(seconds.value),
    label: variant.label + (scaled ? ", extrapolated" : ""),
  });
  const [best] = rivals;
  if (!best?.speedUp) return [timeOf(baseline)];
  const doubt = baseline.scaled
    ? ", extrapolated"
    : exceedsNoise(best.speedUp)
      ? ""
      : ", within noise";
  const gain = { value: formatRatio(best.speedUp.value), label: `speed-up${doubt}` };
  return [timeOf(baseline), timeOf(best), gain];
}

export function agreementFigure({ variants }: Results): Figure | false {
  const checked = variants.filter(({ agrees }) => agrees !== null);
  const right = checked.filter(({ agrees }) => agrees).length;
  return checked.length > 0 && { value: `${right} of ${checked.length}`, label: "answers agree" };
}

/** What the findings alone say. A study's own `verdictOf` also knows whose they are. */
export function verdictOf(report: Results): Wording {
  const worst = report.findings.find(({ severity }) => severity !== "info");
  // A profile often shows where the time goes without proving a fault.
  const lead = report.variants.length === 0 && report.findings.find(({ frame }) => frame);
  if (!worst && lead) return { headline: "No fault is proven", support: `${lead.title}.` };
  // The user who times their own program has asked a question, and good news answers it too.
  const isAsked = report.variants.some(({ backend }) => backend === "external");
  // A job that could not be judged has not been found healthy.
  const unjudged = report.findings.find(({ rule }) => rule === "cpu-time-unknown");
  const leading = worst ?? (isAsked ? report.findings[0] : unjudged);
  return { headline: leading?.title ?? "Nothing stands out as slow", support: bestGain(report) };
}
