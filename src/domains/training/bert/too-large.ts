/** Names a model that is too large for this machine, and offers a smaller one. */
import type { Question } from "../../../engine/events";
import { formatBytes, formatCount, formatSeconds } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import { countWeights } from "../model/model";
import { bertParameter, type BertParams } from "../params";
import { bertWeights, type Dimensions } from "./plan";
import { describeShape, estimateBytes, MAX_BYTES, scaledDown, stepFlops } from "./size";

export interface SmallerModel {
  shape: string;
  /** The given model is only slow, so the user may choose it anyway. */
  givenFitsMemory: boolean;
}

const MAX_SECONDS = 1800;

function describe(dimensions: Dimensions): string {
  const weights = countWeights(bertWeights(dimensions));
  return `${describeShape(dimensions.architecture)}, ${formatCount(weights)} weights`;
}

/** `flopsPerSecond` measures this machine, and is called only if the answer depends on it. */
export async function sizeQuestion(
  file: string,
  given: Dimensions,
  { steps, size }: Pick<BertParams, "steps" | "size">,
  flopsPerSecond: () => Promise<number>,
): Promise<Question<SmallerModel> | null> {
  const small = { ...given, architecture: scaledDown(given.architecture) };
  const needs = (dimensions: Dimensions): string =>
    `about ${formatBytes(estimateBytes(dimensions))} of memory, and a worker has ${formatBytes(MAX_BYTES)}`;
  if (estimateBytes(small) > MAX_BYTES) {
    throw new InputError(
      `Batches of ${given.batch} sequences of ${given.length} tokens need ${needs(small)}. Lower ${bertParameter("batch")} or ${bertParameter("length")}.`,
    );
  }
  const fitsMemory = estimateBytes(given) <= MAX_BYTES;
  let cause = `Training it needs ${needs(given)}.`;
  if (fitsMemory) {
    if (size || stepFlops(given) === stepFlops(small)) return null;
    const seconds = (steps * stepFlops(given)) / (await flopsPerSecond());
    if (seconds <= MAX_SECONDS) return null;
    cause = `The matrix products of ${formatCount(steps)} steps alone are predicted to take ${formatSeconds(seconds)} on this processor.`;
  }
  const detail = { shape: describeShape(small.architecture), givenFitsMemory: fitsMemory };
  const anyway = fitsMemory ? `, or ${bertParameter("size", "as-given")} to train it anyway` : "";
  return {
    message: `${file}: this model (${describe(given)}) is too large for this machine. ${cause} Set ${bertParameter("size", "scaled-down")} for a smaller one (${describe(small)})${anyway}.`,
    detail,
  };
}
