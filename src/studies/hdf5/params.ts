import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  selection: z.string().optional().meta({
    title: "Selection",
    description: "what your code reads, as in h5py: /model/sst[t, :, :]",
  }),
  scan: z.enum(["sample", "full"]).default("sample").meta({
    title: "Scan",
    description: "whether the wide groups of a large file are sampled or read in full",
  }),
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
