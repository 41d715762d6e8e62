import { formatSpeedUp, gainOver } from "../../analysis/variants";
import { fix, snippet } from "../../findings/fix";
import type { Rule } from "../../findings/rule";
import whoseMatmul from "../../findings/snippets/whose_matmul.py?raw";
import { WORTHWHILE_EFFICIENCY } from "../../findings/worthwhile-cores";
import { formatBytes, formatPercent, formatRatio, formatSeconds } from "../../report/format";
import type { Measurements, Variant } from "../../report/schema";
import { bestOf, type Answer, type CnnInput } from "./answer";
import bucketByLength from "./cnn/snippets/bucket_by_length.py?raw";
import stopEarly from "./cnn/snippets/stop_early.py?raw";
import type { CnnParams } from "./params";
import type { PhaseSeconds } from "./step/phases";
import { formatAccuracy } from "./tables";
import { COMPILED, PARALLEL_ID, TUNED } from "./variants";

function findVariant({ variants }: Measurements, id: string): Variant | undefined {
  return variants.find((variant) => variant.id === id && variant.agrees !== false);
}

/** Amdahl's law. */
export function gainFromFaster(share: number, factor: number): number {
  return 1 / (1 - share + share / factor);
}

const matrixShare: Rule<{ answer: Answer }> = (report) => {
  const { matrix } = report.answer;
  if (matrix.matrixSeconds === 0) return [];
  const share = Math.min(0.99, matrix.matrixSeconds / matrix.seconds);
  const rate = (matrix.flops / matrix.matrixSeconds / 1e9).toPrecision(3);
  return [
    {
      rule: "matrix-share",
      severity: "medium",
      title: `Matrix products are ${formatPercent(share)} of a training step, so a faster matrix library gains at most ${formatRatio(gainFromFaster(share, Infinity))}`,
      evidence: `They take ${formatSeconds(matrix.matrixSeconds)} of a tuned step's ${formatSeconds(matrix.seconds)} on one core, at ${rate} GFLOP/s. The rest is look-ups, work on single elements, the optimiser and the framework itself. A library twice as fast is predicted to gain ${formatRatio(gainFromFaster(share, 2))}, and only if the framework calls it. By default TensorFlow does not call NumPy's BLAS: it multiplies with its own Eigen or oneDNN code, or on the GPU. Changing from OpenBLAS to MKL then gains nothing.`,
      fix: fix(
        "Run this under each build. If NumPy's time changes and TensorFlow's does not, the library never reaches your training, and only a different build of TensorFlow itself can:",
        snippet("python", whoseMatmul),
      ),
      variant: TUNED.id,
      view: "phases",
    },
  ];
};

function passes({ input, forward, backward }: PhaseSeconds): number {
  return input + forward + backward;
}

/** Why sharing a batch out gains less than the number of workers. */
const gradientExchange: Rule<{ answer: Answer }> = (report) => {
  const { compared, weights } = report.answer;
  const shared = findVariant(report, PARALLEL_ID);
  const gain = gainOver(findVariant(report, TUNED.id), shared);
  const [one, many] = [TUNED.id, PARALLEL_ID].map(
    (id) => compared.find(({ variant }) => variant === id)?.phases,
  );
  if (!shared || !gain || !one || !many || shared.workers > report.machine.cores) return [];
  const { workers } = shared;
  if (gain.value / workers >= WORTHWHILE_EFFICIENCY || gain.high / workers >= 0.9) return [];
  const unshared = many.exchange + many.optimiser;
  const share = formatPercent(unshared / (unshared + passes(many)));
  const passesLoseMore = passes(many) - passes(one) / workers > unshared;
  const cause = passesLoseMore
    ? "a part of the batch costs more than its share"
    : `${share} of their step is gradient exchange and the optimiser`;
  return [
    {
      rule: "serial-fraction",
      severity: "medium",
      title: `${workers} workers train at ${formatRatio(gain.value)} the speed of one: ${cause}`,
      evidence: `The speed-up is ${formatSpeedUp(gain)}. Sharing out the batch takes the forward and backward passes from ${formatSeconds(passes(one))} to ${formatSeconds(passes(many))}. But every worker then sends and receives ${formatBytes(4 * weights)} of gradients (${formatSeconds(many.exchange)}, with waiting) and runs the whole optimiser (${formatSeconds(many.optimiser)}).${passesLoseMore ? " The passes themselves lose more than that: either each part of the batch is too small to cover their fixed cost, or other programs share the cores." : ""}`,
      fix: "Exchange and the optimiser cost the same for any batch, so give each worker more examples a step; the learning rate may then need tuning again. Run this study with a larger batch to measure the gain. For a search over settings, train one model on each core: that needs no exchange.",
      variant: PARALLEL_ID,
      // The share includes waiting, which the table of phases shows and no span does.
      view: "phases",
    },
  ];
};

/** As in stop_early.py. */
const PATIENCE = 3;

const padding: Rule<{ input: CnnInput }> = (report) => {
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

const needlessEpochs: Rule<{ answer: Answer; params: CnnParams }> = (report) => {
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

export const TRAINING_RULES = [matrixShare, gradientExchange];
export const CNN_RULES = [...TRAINING_RULES, padding, needlessEpochs];

/** The general rules would take the optimiser, which every worker repeats, for contention. */
export const SUPERSEDED_RULES = ["serial-fraction", "load-imbalance", "oversubscribed"];
