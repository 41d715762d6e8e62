import { breakEven, describeBreakEven } from "../analysis/break-even";
import type { Rule } from "./rule";
import { coresToRequest } from "./rules/cores-to-request";
import { memoryBound } from "./rules/memory-bound";
import { poorScaling } from "./rules/scaling";

export const gpuBreakEven: Rule = (report) => {
  const found = breakEven(report);
  if (!found || !("size" in found) || !report.sizes) return [];
  return [
    {
      rule: "gpu-break-even",
      severity: "info",
      ...describeBreakEven(found, report.sizes.unit),
      fix: "Stay on the CPU for sizes at which the GPU loses. It pays sooner if the data is made on the device, or stays there for the next step.",
      view: "sizes",
    },
  ];
};

const wrongAnswer: Rule = ({ variants }) =>
  variants
    .filter(({ agrees }) => agrees === false)
    .map(({ id, label }) => ({
      rule: "wrong-answer",
      severity: "high",
      title: `“${label}” gives a different answer`,
      evidence:
        "Its result on this input does not match the other variants', so it is given no speed-up.",
      fix: "Do not rely on this variant. Near a zero denominator, rounding alone can cause this.",
      variant: id,
      view: "variants",
    }));

/** The rules that hold for any study. */
export const GENERAL_RULES: Rule[] = [
  coresToRequest,
  gpuBreakEven,
  memoryBound,
  poorScaling,
  wrongAnswer,
];
