/** The rules of gpu-activity.ts, and `host-fallback`, applied to a Report's own variants. */
import { countsOf, timesHold, type GpuCounts } from "../analysis/placement";
import { formatSpeedUp, gainOver } from "../analysis/variants";
import { formatBytes, formatCount, plural } from "../report/format";
import type { Finding, Measurements, Variant } from "../report/schema";
import { diagnoseGpu, type GpuFinding, type GpuRule } from "./gpu-activity";
import type { Rule } from "./rule";

type VariantRule = GpuRule | "host-fallback";
type Cause = Omit<GpuFinding, "rule"> & { rule: VariantRule };

/** A study's own fix for a rule, the variant that shows it, and the card with the best evidence. */
type Remedies = Partial<Record<VariantRule, { fix?: string; variant?: string; view?: string }>>;

function hostFallback({ label }: Variant, { bytesUp }: GpuCounts): Cause {
  const unused = bytesUp > 0 ? `, though ${formatBytes(bytesUp)} had been copied to it` : "";
  return {
    rule: "host-fallback",
    severity: "high",
    title: "The work stays on the host, and the GPU is idle",
    evidence: `“${label}” was given the GPU and launched no kernel on it${unused}. The answer is the same, so nothing but the time shows it.`,
    fix: "Find the branch that chooses the host, and make it an error instead of a silent choice.",
  };
}

function causesOf(variant: Variant, isTimed: boolean): Cause[] {
  const { label, slice } = variant;
  const counts = countsOf(variant);
  if (!counts || variant.agrees === false) return [];
  if (counts.dispatches === 0) return [hostFallback(variant, counts)];
  const { wallSeconds: wall, deviceSeconds: kernels, copySeconds: copies } = counts;
  const seconds = isTimed && wall && kernels !== undefined ? { wall, kernels, copies } : undefined;
  const causes = diagnoseGpu({
    ...counts,
    actor: slice ? `On ${formatCount(slice.size)} ${slice.unit}, “${label}”` : `“${label}”`,
    launches: counts.dispatches,
    waitsNeeded: variant.counters.evaluations,
    seconds,
  });
  // A variant starts from data on the host, so copying it once is no fault.
  const copiedOnce = counts.bytesUp < 1.9 * counts.bytesResident;
  return causes.map((cause) =>
    cause.rule === "transfer-bound" && copiedOnce ? { ...cause, severity: "info" } : cause,
  );
}

function describeCure(report: Measurements, faulty: Variant, id?: string): string {
  const cured = report.variants.find((each) => each.id === id && each.agrees !== false);
  const counts = cured && countsOf(cured);
  if (!counts || cured === faulty) return "";
  const gain = timesHold(report.machine.gpu) ? gainOver(faulty, cured) : null;
  const { slice } = cured;
  const other = slice && slice.size !== faulty.slice?.size;
  const on = other ? ` on ${formatCount(slice.size)} ${slice.unit}` : "";
  const predicted = other ? ", extrapolated" : "";
  const faster = gain ? `, for a speed-up of ${formatSpeedUp(gain)}${predicted}` : "";
  return ` “${cured.label}” makes ${plural(counts.dispatches, "launch", "launches")} and ${plural(counts.waits, "wait")}${on}, and uploads ${formatBytes(counts.bytesUp)}${faster}.`;
}

/** Each rule is reported once, on the first variant that breaks it worst. */
export function gpuVariantsRule(remedies: Remedies = {}): Rule {
  return (report) => {
    const found = new Map<string, Finding>();
    for (const variant of report.variants) {
      for (const cause of causesOf(variant, timesHold(report.machine.gpu))) {
        const earlier = found.get(cause.rule);
        if (earlier && (earlier.severity !== "info" || cause.severity === "info")) continue;
        const remedy = cause.severity === "info" ? undefined : remedies[cause.rule];
        found.set(cause.rule, {
          ...cause,
          evidence: cause.evidence + describeCure(report, variant, remedy?.variant),
          fix: remedy?.fix ?? cause.fix,
          variant: variant.id,
          view: remedy?.view ?? "gpu",
        });
      }
    }
    return [...found.values()];
  };
}
