/** From what size on the GPU, copies included, beats the best that the CPU can do. */
import { formatCount, formatRatio, roundToDigits } from "../report/format";
import type { Measurements, Variant } from "../report/schema";
import { median, speedUp, type Estimate } from "./statistics";

export type BreakEven =
  | { kind: "software" }
  | { kind: "slow waits" }
  | { kind: "always" | "never"; size: number; gain: number }
  /** `size` is interpolated between two sizes that were measured. */
  | { kind: "from"; size: number; between: [number, number]; gain: number };

/** The best GPU variant against the best CPU variant of the first job, at each size that has both. */
function gains({ sizes, variants }: Measurements): { size: number; gain: Estimate }[] {
  const points = sizes?.points ?? [];
  const fair = variants.filter(({ job, agrees }) => job === variants[0].job && agrees !== false);
  const best = (size: number, side: (variant: Variant) => boolean): number[] | undefined =>
    points
      .filter(
        (point) =>
          point.size === size && fair.some((each) => each.id === point.variant && side(each)),
      )
      .map(({ seconds }) => seconds)
      .toSorted((a, b) => median(a) - median(b))[0];
  return [...new Set(points.map(({ size }) => size))]
    .toSorted((a, b) => a - b)
    .flatMap((size) => {
      const cpu = best(size, ({ backend }) => backend !== "webgpu");
      const gpu = best(size, ({ backend }) => backend === "webgpu");
      return cpu && gpu && size > 0 ? [{ size, gain: speedUp(cpu, gpu) }] : [];
    });
}

/** On a real GPU, null unless both sides were timed at two sizes or more. */
export function breakEven(report: Measurements): BreakEven | null {
  const all = gains(report);
  if (report.sizes && report.machine.gpu?.software) return { kind: "software" };
  if (report.sizes && report.machine.gpu?.waitSeconds) return { kind: "slow waits" };
  if (all.length < 2 || !report.machine.gpu) return null;
  const last = all[all.length - 1];
  const gain = last.gain.value;
  if (last.gain.low <= 1) return { kind: "never", size: last.size, gain };
  const lost = all.findLastIndex((each) => each.gain.value <= 1);
  if (lost < 0) return { kind: "always", size: all[0].size, gain };
  const [below, above] = [all[lost], all[lost + 1]];
  const share = Math.log(below.gain.value) / Math.log(below.gain.value / above.gain.value);
  const size = roundToDigits(below.size * (above.size / below.size) ** share, 2);
  return { kind: "from", size, between: [below.size, above.size], gain };
}

export function describeBreakEven(
  found: BreakEven,
  unit: string,
): { title: string; evidence: string } {
  if (!("size" in found)) {
    return {
      title: "No break-even point is given",
      evidence:
        found.kind === "software"
          ? "The times of a software adapter say nothing of a real GPU."
          : "The browser is so slow to answer each wait that it hides the GPU's own time.",
    };
  }
  const size = `${formatCount(found.size)} ${unit}`;
  const evidence = `At the largest size, the best GPU variant runs at ${formatRatio(found.gain)} the speed of the best CPU variant, copies included.`;
  if (found.kind === "from") {
    const [below, above] = found.between.map(formatCount);
    return {
      title: `The GPU pays from about ${size}`,
      evidence: `${evidence} The crossing is interpolated between ${below} and ${above}.`,
    };
  }
  const title =
    found.kind === "always"
      ? `The GPU pays at every size tried, from ${size} up`
      : `The GPU does not pay, up to ${size}`;
  return { title, evidence };
}
