import { gpuTimingParams } from "../../engine/params";
import { formatParameter } from "../../report/format";
import { z } from "../../report/zod";

const batch = z.int().min(2).max(512);
const BATCH = { title: "Batch", description: "examples in each step, over all workers" };
const seed = z
  .int()
  .min(0)
  .max(2 ** 31 - 1)
  .default(1)
  .meta({ title: "Seed", description: "of the first weights and the order of examples" });

export const cnnParams = z.object({
  epochs: z
    .int()
    .positive()
    .max(200)
    .default(20)
    .meta({ title: "Epochs", description: "passes over the training set" }),
  batch: batch.default(32).meta(BATCH),
  seed,
  ...gpuTimingParams,
});

export const bertParams = z.object({
  steps: z
    .int()
    .positive()
    .max(1e6)
    .default(200)
    .meta({ title: "Steps", description: "batches to train on" }),
  length: z
    .int()
    .min(8)
    .max(512)
    .default(32)
    .meta({ title: "Length", description: "tokens in a sequence" }),
  size: z.enum(["as-given", "scaled-down"]).optional().meta({
    title: "Size",
    description: "the config's model, or at most 2 layers of width 64; asked if it is too large",
  }),
  batch: batch.default(16).meta(BATCH),
  seed,
  ...gpuTimingParams,
});

export type CnnParams = z.infer<typeof cnnParams>;
export type BertParams = z.infer<typeof bertParams>;

/** A parameter as a message names it. */
export function bertParameter(name: keyof BertParams, value?: string): string {
  return formatParameter(bertParams.shape[name].meta()?.title ?? name, name, value);
}
