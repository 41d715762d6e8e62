import { answerSchemas, inputSchemas } from "../../domains/hdf5/answer";
import { withOnlyPaths } from "../../domains/hdf5/privacy";
import { RULES, SUPERSEDED_RULES } from "../../domains/hdf5/rules";
import { answerSection, describeInput } from "../../domains/hdf5/tables";
import type { Tasks } from "../../domains/hdf5/tasks";
import { timingParams } from "../../engine/params";
import type { Parsed } from "../../report/levels";
import { z } from "../../report/zod";
import { defineStudy } from "../study";
import { summary } from "./summary";

const params = z.object({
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

const schemas = { params, input: inputSchemas, answer: answerSchemas };

export type Parts = Parsed<typeof schemas> & { tasks: Tasks };

export const study = defineStudy<Parts>({
  id: "hdf5",
  scope:
    "whyslow read this file's metadata and timed reads of its own. It did not run your program.",
  ...schemas,
  linkHolds: "sizes, shapes and counts, and the paths that findings name",
  forLink(report, rediagnose) {
    const cited = report.findings.map(({ path }) => path);
    return rediagnose(withOnlyPaths(report, cited));
  },
  hideable: {
    label: "Hide the paths of groups and datasets",
    hide: (report) => withOnlyPaths(report, []),
  },
  summary,
  rules: RULES,
  supersedes: SUPERSEDED_RULES,
  describeInput,
  present: answerSection,
});
