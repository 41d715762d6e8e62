import { compareVariants, formatSpeedUp } from "../../analysis/variants";
import type { Section } from "../../document/model";
import { accuracyTable, withPlacement } from "../../document/tables/placement";
import type { Tasks } from "../../domains/kernel-module/tasks";
import { gpuVariantsRule } from "../../findings/gpu-variants";
import type { Rule } from "../../findings/rule";
import {
  formatBytes,
  formatCount,
  formatFacts,
  formatRatio,
  formatSeconds,
  plural,
} from "../../report/format";
import { defineStudy } from "../study";
import type { Script } from "../../domains/kernel-module/module";
import { summary } from "./summary";
import { schemas, type Shapes } from "./schemas";

export function answerSection({ values, checks }: Parts["answer"]): Section {
  return {
    lead: [],
    tables: [
      accuracyTable(`Difference from the first variant, in ${plural(values, "value")}`, checks),
    ],
    notes: [
      "The error is the largest difference, as a share of the first variant's largest value.",
    ],
  };
}

const fasterVariant: Rule = ({ variants, machine }) => {
  const [baseline, ...others] = compareVariants(variants)[0]?.rows ?? [];
  const [best] = others
    .filter(({ variant }) => !(machine.gpu?.software && variant.backend === "webgpu"))
    .filter(({ variant, speedUp }) => variant.agrees && speedUp && speedUp.low > 1.2)
    .toSorted((a, b) => a.seconds.value - b.seconds.value);
  if (!best?.speedUp) return [];
  return [
    {
      rule: "faster-variant",
      severity: "medium",
      title: `“${baseline.variant.label}” takes ${formatRatio(best.speedUp.value)} as long as it needs to`,
      evidence: `It takes ${formatSeconds(baseline.seconds.value)}, and “${best.variant.label}” takes ${formatSeconds(best.seconds.value)} for the same answer, a speed-up of ${formatSpeedUp(best.speedUp)}.`,
      fix: `Use “${best.variant.label}”.`,
      variant: baseline.variant.id,
      view: "variants",
    },
  ];
};

const gpuRule = gpuVariantsRule({
  "launch-overhead": {
    fix: "Give each launch many elements: move the loop over them into the WGSL, as threads.",
  },
  "transfer-bound": {
    fix: "Upload each array once, before the loop, and transform it in the WGSL.",
  },
  "sync-stall": { fix: "Keep the results in a buffer, and download them once after the loop." },
});

export interface Parts extends Shapes {
  tasks: Tasks;
  /** The page shows the module, and runs it only once the user agrees. */
  question: { script: Script; params: Parts["params"] };
}

export const study = defineStudy<Parts>({
  id: "kernel",
  scope:
    "whyslow ran the module's own code. For the scaling, it shared whole runs out among the workers.",
  ...schemas,
  linkHolds: "the names of the variants, spans and buffers, and never the code or its results",
  summary,
  rules: [gpuRule, fasterVariant],
  // The workers get even shares of whole runs, so neither can be why they gain little.
  supersedes: ["serial-fraction", "load-imbalance"],
  describeInput: ({ file, bytes, size }) =>
    formatFacts(file, formatBytes(bytes), size && `size ${formatCount(size)}`),
  present: (answer) => withPlacement(answerSection(answer), answer),
});
