import { formatSpeedUp, gainOver } from "../../analysis/variants";
import { fix, snippet } from "../../findings/fix";
import { gpuVariantsRule } from "../../findings/gpu-variants";
import type { Rule } from "../../findings/rule";
import { formatCount, formatRatio } from "../../report/format";
import { launchesAsWritten } from "../../domains/series/variants";
import type { Shapes } from "./schemas";
import emaPerStep from "./snippets/ema_per_step.py?raw";
import emaScan from "./snippets/ema_scan.py?raw";

/** The tuned kernel works on this many paths at once. */
const SEVERAL_PATHS = 4;

const WHOLE_ROWS = fix(
  "Paths run in parallel only inside one operation. Drop the loop over paths, and update a whole row at a time:",
  snippet("python", emaPerStep),
);

function loopFix({ gaps }: Shapes["input"]): string {
  return fix(
    WHOLE_ROWS,
    "For few long series, a scan removes the loop over time too. A million steps take 20 rounds:",
    snippet("python", emaScan),
    gaps > 0 && "Both would carry a gap on as NaN. Fill the gaps first, or stay with pandas' ewm.",
  );
}

const onTheGpu: Rule<Pick<Shapes, "input">> = (report) => {
  const { input } = report;
  const variant = input.paths < SEVERAL_PATHS ? "gpu-scan" : "gpu-per-path";
  return gpuVariantsRule({
    "launch-overhead": { variant, fix: loopFix(input) },
    "sync-stall": { variant },
  })(report);
};

const onePathAtATime: Rule<Pick<Shapes, "input" | "params">> = (report) => {
  const { variants, machine, params, input } = report;
  const [written, tuned] = ["as-written", "tuned"].map((id) =>
    variants.find((each) => each.id === id && each.agrees),
  );
  const gain = gainOver(written, tuned);
  if (!gain || gain.low < 2 || input.paths < SEVERAL_PATHS) return [];
  const strided =
    params.layout === "time-by-paths"
      ? ", and in a time × paths array it also lies a whole row away in memory"
      : "";
  const predicted = machine.gpu
    ? ""
    : ` No GPU was measured. On one, PyTorch would turn these loops into ${formatCount(launchesAsWritten(input))} launches of one element each.`;
  return [
    {
      rule: "element-loop",
      severity: "medium",
      title: `The loops take one element at a time; on the CPU, several at once gain ${formatRatio(gain.value)}`,
      evidence: `Each step waits for the one before it${strided}. Paths do not depend on each other, so working on several at once has a speed-up of ${formatSpeedUp(gain)} on one core.${predicted}`,
      fix: machine.gpu ? WHOLE_ROWS : loopFix(input),
      variant: "as-written",
      view: "variants",
    },
  ];
};

export const RULES = [onTheGpu, onePathAtATime];
