import { breakEven, describeBreakEven } from "../../analysis/break-even";
import type { Rule } from "../rule";

export const gpuBreakEven: Rule = (report) => {
  const found = breakEven(report);
  if (!found || found.kind === "software" || !report.sizes) return [];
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
