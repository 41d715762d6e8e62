import type { Answer } from "../../domains/power/answer";
import { labelOf } from "../../domains/power/quantities";
import { formatRate, mostPowerful, powerSentence } from "../../domains/power/tables";
import { formatCount, formatPercent, plural } from "../../report/format";
import type { StudyParts } from "../../report/schema";
import type { Summary } from "../summary";

/** The root of the replicates in the flame graph. */
export const REPLICATES_LABEL = "Replicates";
/** The id of the scaling curve of reading the user's replicates. */
export const READING = "reading";

function bestOf(
  answer: Answer,
): { name: string; value: number; low: number; high: number } | undefined {
  const best = mostPowerful(answer);
  const power = best && answer.statistics[best].power;
  return best && power ? { name: labelOf(best), ...power } : undefined;
}

export const summary: Summary<StudyParts & { answer: Answer }> = {
  yours: { timed: [READING, REPLICATES_LABEL], rules: ["overstated-power", "undefined-statistic"] },
  lead({ answer }) {
    if (!answer) return { headline: "Scoring the replicates", support: "" };
    const best = bestOf(answer);
    if (!best) return { headline: "The power cannot be estimated", support: powerSentence(answer) };
    const { replicates, falsePositiveRate } = answer;
    return {
      headline: `${best.name} has the most power to detect this gene flow: ${formatPercent(best.value)}`,
      support: `At a false-positive rate of ${formatRate(falsePositiveRate)}, from ${formatCount(replicates.null)} null and ${plural(replicates.alternative, "alternative replicate")}.`,
    };
  },
  figures({ answer }) {
    if (!answer) return [];
    const best = bestOf(answer);
    return [
      best && { value: formatPercent(best.value), label: `power of ${best.name}` },
      best && {
        value: `${formatPercent(best.low).slice(0, -1)}–${formatPercent(best.high)}`,
        label: "95% interval",
      },
      { value: formatRate(answer.falsePositiveRate), label: "false-positive rate" },
      { value: formatCount(answer.replicates.null), label: "null replicates" },
      { value: formatCount(answer.replicates.alternative), label: "with gene flow" },
    ];
  },
};
