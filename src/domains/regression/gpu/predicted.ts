/** The steps that placements.ts would count on a GPU whose buffers hold all the rows. */
import type { Step } from "../../../analysis/placement";
import type { Data } from "../model";
import { DOUBLE_FRAME, VARIANTS } from "../variants";
import type { Placement } from "./placements";
import { groupsFor, KERNEL_NAMES } from "./shader";

export function predictPlacements(
  { rows, predictors }: Pick<Data, "rows" | "predictors">,
  evaluations: number,
): { variant: Placement; label: string; steps: Step[] }[] {
  const once = (place: Step["place"], name: string, floats = 0): Step => ({
    name,
    place,
    calls: 1,
    bytes: 4 * floats,
  });
  const eachTime = (step: Step): Step => ({
    ...step,
    calls: evaluations,
    bytes: evaluations * step.bytes,
  });
  const [x, y] = [once("upload", "X", rows * predictors), once("upload", "y", rows)];
  const doubling = once("host", DOUBLE_FRAME);
  const doubled = { ...x, name: DOUBLE_FRAME };
  const sums = (kernel: string, parameters: number): Step[] =>
    [
      once("upload", "parameters", parameters),
      once("device", kernel),
      once("download", "partial sums", groupsFor(rows) * (predictors + 2)),
    ].map(eachTime);
  const linear = sums(KERNEL_NAMES.doubled, predictors);
  const steps: Record<Placement, Step[]> = {
    "host-fallback": [x, y, eachTime(doubling), eachTime(once("host", KERNEL_NAMES.doubled))],
    "gpu-upload": [y, eachTime(doubling), eachTime(doubled), ...linear],
    "gpu-resident": [doubling, doubled, y, ...linear],
    "gpu-coefficients": [x, y, eachTime(once("host", "2 * beta")), ...linear],
    "gpu-fused": [x, y, ...sums(KERNEL_NAMES.saturating, predictors + 1)],
  };
  return (Object.keys(steps) as Placement[]).map((variant) => ({
    variant,
    label: VARIANTS[variant].label,
    steps: steps[variant],
  }));
}
