import { shareOfRoot } from "../../analysis/call-tree";
import { largest } from "../../analysis/statistics";
import { formatSpeedUp, gainOver } from "../../analysis/variants";
import { fix, snippet } from "../../findings/fix";
import type { Rule } from "../../findings/rule";
import fusedNumba from "../../findings/snippets/fused_numba.py?raw";
import replicatesInParallel from "../../findings/snippets/replicates_in_parallel.py?raw";
import { formatPercent, formatRatio } from "../../report/format";
import type { Answer } from "./answer";
import { labelOf, STATISTICS } from "./quantities";
import { SIMULATION_FRAME, STATISTICS_FRAME, VARIANTS } from "./simulation/variants";
import powerFromQuantiles from "./snippets/power_from_quantiles.py?raw";
import { formatRate, tooOftenUndefined, twoStandardErrorsLine, undefinedLine } from "./tables";

const slowStatistics: Rule = (report) => {
  const [written, tuned] = ["as-written", "tuned"].map((id) =>
    report.variants.find((variant) => variant.id === id && variant.agrees),
  );
  const gain = gainOver(written, tuned);
  const share = shareOfRoot(report, VARIANTS["as-written"].label, STATISTICS_FRAME);
  if (!gain || !share || gain.low < 1.2) return [];
  const most = 1 / Math.max(1e-3, 1 - share);
  // The share and the gain are measured apart, so noise can put the gain above its bound.
  const ceiling = `The simulation stays, so ${most > gain.value ? `faster statistics can gain at most about ${formatRatio(most)}` : "that is about all that faster statistics can gain"}.`;
  return [
    {
      rule: "slow-statistics",
      severity: gain.value >= 1.5 ? "medium" : "info",
      title: `As written, the statistics take ${formatPercent(share)} of a replicate`,
      evidence: `Each works out its own allele frequencies from a genotype matrix. One fused pass measured ${formatSpeedUp(gain)}. ${ceiling} Beside a slower simulator, their share and the gain are smaller.`,
      fix: fix(
        "Give Numba one loop over the sites that keeps only running sums:",
        snippet("python", fusedNumba),
      ),
      variant: "as-written",
      view: "flame",
      frame: STATISTICS_FRAME,
    },
  ];
};

const simulationBound: Rule = (report) => {
  const share = shareOfRoot(report, VARIANTS.tuned.label, SIMULATION_FRAME);
  if (!share || share < 0.6 || report.variants.length === 0) return [];
  return [
    {
      rule: "simulation-bound",
      severity: "info",
      title: `Once they are tuned, simulating takes ${formatPercent(share)}`,
      evidence: `Even free statistics would gain only ${formatRatio(1 / share)} more. Replicates do not depend on each other, so what is left to gain is in more cores.`,
      fix: fix(
        "Give each core whole replicates. For more than one machine, whyslow slurm writes a job array. In your own script:",
        snippet("python", replicatesInParallel),
      ),
      variant: "tuned",
      view: "flame",
      frame: SIMULATION_FRAME,
    },
  ];
};

const overstatedPower: Rule<{ answer: Answer }> = ({ answer }) => {
  const line = twoStandardErrorsLine(answer);
  if (!line) return [];
  const real = largest(
    STATISTICS.map((name) => answer.statistics[name].twoStandardErrors?.falsePositives ?? 0),
  );
  if (real < 2 * answer.falsePositiveRate) return [];
  return [
    {
      rule: "overstated-power",
      severity: "info",
      title: `A bar of two standard errors would pass up to ${formatPercent(real)} of null replicates`,
      evidence: `${line} The standard error is that of the null's mean, and a single replicate varies far more.`,
      fix: fix(
        `Take the cut-off for ${formatRate(answer.falsePositiveRate)} from the null's quantiles:`,
        snippet("python", powerFromQuantiles),
      ),
      view: "answer",
    },
  ];
};

const undefinedStatistic: Rule<{ answer: Answer }> = ({ answer }) => {
  const line = undefinedLine(answer);
  if (!line) return [];
  return [
    {
      rule: "undefined-statistic",
      severity: "info",
      title: `Too often undefined to be tested: ${tooOftenUndefined(answer).map(labelOf).join(", ")}`,
      evidence: `${line} A statistic is undefined when no site adds to its denominator. For D that is usual when the splits are so far apart that no ancestral variation survives them.`,
      fix: "More replicates do not help. Use one of the other statistics, or a longer sequence.",
      view: "answer",
    },
  ];
};

export const RULES = [slowStatistics, simulationBound, overstatedPower, undefinedStatistic];
