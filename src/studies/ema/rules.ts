import { fix, snippet } from "../../findings/fix";
import { gpuVariantsRule } from "../../findings/gpu-variants";
import type { Rule } from "../../findings/rule";
import readBackOnce from "../../findings/snippets/read_back_once.py?raw";
import { formatSpeedUp, gainOver } from "../../report/comparison";
import { formatRatio } from "../../report/format";
import emaPerStep from "./snippets/ema_per_step.py?raw";
import emaScan from "./snippets/ema_scan.py?raw";

const WHOLE_ROWS = fix(
  "Paths run in parallel only inside one launch. Drop the loop over paths, and update a whole row at a time:",
  snippet("python", emaPerStep),
);

const gpuRule = gpuVariantsRule({
  "launch-overhead": {
    variant: "gpu-per-path",
    fix: fix(
      WHOLE_ROWS,
      "For few long series, a scan removes the loop over time too. A million steps take 20 rounds:",
      snippet("python", emaScan),
    ),
  },
  "sync-stall": {
    variant: "gpu-per-path",
    fix: fix(
      "`.item()`, `.cpu()`, `print` and `if` on a tensor all wait. Read the results once, after the loop:",
      snippet("python", readBackOnce),
    ),
  },
});

const onePathAtATime: Rule = ({ variants }) => {
  const [written, tuned] = ["as-written", "tuned"].map((id) =>
    variants.find((each) => each.id === id && each.agrees),
  );
  const gain = gainOver(written, tuned);
  if (!gain || gain.low < 2) return [];
  return [
    {
      rule: "element-loop",
      severity: "medium",
      title: `On the CPU too, one path at a time is slow; several at once gain ${formatRatio(gain.value)}`,
      evidence: `Each step waits for the one before it, and in a time × paths array it also lies a whole row away in memory. Paths do not depend on each other, so working on several at once has a speed-up of ${formatSpeedUp(gain)} on one core.`,
      fix: WHOLE_ROWS,
      variant: "as-written",
      view: "variants",
    },
  ];
};

export const RULES: Rule[] = [gpuRule, onePathAtATime];
