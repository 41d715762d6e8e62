import { answerSchemas, inputSchemas } from "../../domains/hdf5/answer";
import { datasetNamed } from "../../domains/hdf5/chosen";
import { isHidden, withOnlyPaths } from "../../domains/hdf5/privacy";
import { RULES, SUPERSEDED_RULES } from "../../domains/hdf5/rules";
import { answerSection, describeInput, describeWorkload } from "../../domains/hdf5/tables";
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
    keepsView: true,
  },
  omissions(answer, view) {
    const { path = "" } = datasetNamed(answer, view.dataset) ?? {};
    return [
      isHidden(path) &&
        `The chosen dataset has its figures, but not its path: it is called ${path}.`,
      !answer.map && "The map of the file is left out.",
    ].filter((omission) => omission !== false);
  },
  flameFor({ variant: fixed, path, frame }, { answer, variants }) {
    // A finding that cites a frame quotes the read that was measured, and not the trial.
    const read = answer?.workloads.find(
      (each) => each.path === path && ["whole", "selection"].includes(each.kind),
    );
    if (frame && read) return { variant: describeWorkload(read) };
    const trial = answer?.trials.find(({ after }) => after === fixed);
    return { before: variants.find(({ id }) => id === trial?.before)?.label ?? "" };
  },
  summary,
  rules: RULES,
  supersedes: SUPERSEDED_RULES,
  describeInput,
  present: answerSection,
});
