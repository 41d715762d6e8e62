import { formatRatio, formatSeconds } from "../report/format";
import type { About, Results } from "../report/schema";
import { exceedsNoise } from "./statistics";
import { compareVariants } from "./variants";

export interface Verdict {
  /** The worst finding. */
  headline: string;
  /** What the best variant of the main job gained. Empty where there is none. */
  support: string;
  /** Whose thing the headline is about. */
  about: About;
  /** Up to four, such as "0.40" over "D, Z = 8.3". */
  figures: { value: string; label: string }[];
}

function bestGain(report: Results): string {
  const [baseline, ...others] = compareVariants(report.variants)[0]?.rows ?? [];
  const software = report.machine.gpu?.software;
  const [best] = others
    .filter(({ variant, scaled }) => !scaled && !(software && variant.backend === "webgpu"))
    .filter(({ speedUp }) => speedUp && speedUp.value > 1 && exceedsNoise(speedUp))
    .toSorted((a, b) => a.seconds.value - b.seconds.value);
  if (!best?.speedUp) return "";
  const before =
    (baseline.scaled ? "an extrapolated " : "") + formatSeconds(baseline.seconds.value);
  const times = `${formatSeconds(best.seconds.value)} instead of ${before}`;
  return `“${best.variant.label}” gives the same answer ${formatRatio(best.speedUp.value)} faster: ${times}.`;
}

export function verdictOf(report: Results): Pick<Verdict, "headline" | "support"> {
  const worst = report.findings.find(({ severity }) => severity !== "info");
  // A profile often shows where the time goes without proving a fault.
  const lead = report.variants.length === 0 && report.findings.find(({ frame }) => frame);
  if (!worst && lead) return { headline: "No fault is proven", support: `${lead.title}.` };
  // The user who times their own program has asked a question, and good news answers it too.
  const isAsked = report.variants.some(({ backend }) => backend === "external");
  const leading = worst ?? (isAsked ? report.findings[0] : undefined);
  return { headline: leading?.title ?? "Nothing stands out as slow", support: bestGain(report) };
}
