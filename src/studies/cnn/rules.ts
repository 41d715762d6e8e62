import { formatSpeedUp, gainOver } from "../../analysis/variants";
import { bestOf, type Answer } from "../../domains/training/answer";
import { findVariant, TRAINING_RULES } from "../../domains/training/rules";
import { formatAccuracy } from "../../domains/training/tables";
import { COMPILED, TUNED } from "../../domains/training/variants";
import { fix, snippet } from "../../findings/fix";
import type { Rule } from "../../findings/rule";
import { formatPercent, formatRatio, formatSeconds } from "../../report/format";
import type { Input, Params } from "./schemas";
import bucketByLength from "./snippets/bucket_by_length.py?raw";
import stopEarly from "./snippets/stop_early.py?raw";

/** As in stop_early.py. */
const PATIENCE = 3;

const padding: Rule<{ input: Input }> = (report) => {
  const { meanLength, longest } = report.input;
  const gain = gainOver(findVariant(report, COMPILED.id), findVariant(report, TUNED.id));
  if (!gain) return [];
  const share = 1 - meanLength / longest;
  if (share < 0.3 || gain.low <= 1 || gain.value < 1.2) return [];
  return [
    {
      rule: "padding",
      severity: "medium",
      title: `${formatPercent(share)} of a padded batch is padding; batching by length gains ${formatRatio(gain.value)}`,
      evidence: `The mean sentence has ${meanLength} words and the longest ${longest}. Padded to the longest, as is usual, the filters run over all of it. With each batch only as wide as its own sentences, the loss is the same and the speed-up is ${formatSpeedUp(gain)}.`,
      fix: fix(
        "Batch sentences of like length together, and give the model an input of shape (None,):",
        snippet("python", bucketByLength),
      ),
      variant: COMPILED.id,
      view: "variants",
    },
  ];
};

const needlessEpochs: Rule<{ answer: Answer; params: Params }> = (report) => {
  const { heldOut, steps, plannedSteps, seconds } = report.answer;
  if (!seconds || steps !== plannedSteps) return [];
  const { epochs } = report.params;
  const [best, last] = [bestOf(heldOut), heldOut[heldOut.length - 1]];
  const epoch = Math.round((best.step / steps) * epochs);
  const gain = epochs / (epoch + PATIENCE);
  if (epoch === 0 || gain < 1.5) return [];
  return [
    {
      rule: "needless-epochs",
      severity: "medium",
      title: `Dev accuracy peaked in epoch ${epoch} of ${epochs}; the rest took ${formatPercent(1 - best.seconds / seconds)} of the time`,
      evidence: `It was ${formatAccuracy(best.accuracy)} after ${formatSeconds(best.seconds)}, and ${formatAccuracy(last.accuracy)} after ${formatSeconds(seconds)}. Stopping ${PATIENCE} epochs past the peak is predicted to gain ${formatRatio(gain)}. Your own model may peak elsewhere, and a peak chosen on the dev set flatters its accuracy a little.`,
      fix: fix(
        "Stop when the dev set stops improving, and keep the best weights:",
        snippet("python", stopEarly),
      ),
      view: "answer",
    },
  ];
};

export const RULES = [...TRAINING_RULES, padding, needlessEpochs];
