import { countsOf } from "../../analysis/placement";
import { formatSpeedUp, gainOver } from "../../analysis/variants";
import { fix, snippet } from "../../findings/fix";
import { MANY_LAUNCHES } from "../../findings/gpu-activity";
import { gpuVariantsRule } from "../../findings/gpu-variants";
import type { Rule } from "../../findings/rule";
import { formatCount, formatRatio, plural } from "../../report/format";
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

function loopFix({ paths, gaps }: Shapes["input"]): string {
  return fix(
    paths > 1 && WHOLE_ROWS,
    "For few long series, a scan removes the loop over time. A million steps take 20 rounds:",
    snippet("python", emaScan),
    gaps > 0 && "This would carry a gap on as NaN. Fill the gaps first, or stay with pandas' ewm.",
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

/** Where the GPU counted no launches: the loops alone say how many there would be. */
const predictedLaunches: Rule<Pick<Shapes, "input">> = ({ variants, input }) => {
  if (variants.some((each) => each.id === "gpu-as-written" && countsOf(each))) return [];
  const { paths, steps } = input;
  const launches = launchesAsWritten(input);
  const byRows = paths > 1 ? `A row at a time would take ${formatCount(steps)}, and a` : "A";
  return [
    {
      rule: "launch-overhead",
      severity: launches < MANY_LAUNCHES ? "info" : "high",
      title: `On a GPU, these loops would make ${plural(launches, "launch", "launches")} of one element each`,
      evidence: `This is a prediction from the loops, and no GPU was measured. PyTorch launches a kernel for each of a step's four operations, here over ${plural(paths, "path")} of ${plural(steps, "step")}. A launch costs the host far more than the one element costs the CPU, and launches run in the order given, so the GPU loses. ${byRows} scan would take ${plural(Math.ceil(Math.log2(steps)), "round")}.`,
      fix: loopFix(input),
      variant: "as-written",
      view: "variants",
    },
  ];
};

const onePathAtATime: Rule<Pick<Shapes, "input" | "params">> = (report) => {
  const { variants, params, input } = report;
  const [written, tuned] = ["as-written", "tuned"].map((id) =>
    variants.find((each) => each.id === id && each.agrees),
  );
  const gain = gainOver(written, tuned);
  if (!gain || gain.low < 2 || input.paths < SEVERAL_PATHS) return [];
  const strided =
    params.layout === "time-by-paths"
      ? ", and in a time × paths array it also lies a whole row away in memory"
      : "";
  return [
    {
      rule: "element-loop",
      severity: "medium",
      title: `The loops take one element at a time; on the CPU, several at once gain ${formatRatio(gain.value)}`,
      evidence: `Each step waits for the one before it${strided}. Paths do not depend on each other, so working on several at once has a speed-up of ${formatSpeedUp(gain)} on one core.`,
      fix: WHOLE_ROWS,
      variant: "as-written",
      view: "variants",
    },
  ];
};

export const RULES = [onTheGpu, predictedLaunches, onePathAtATime];
