import type { Section } from "../../document/model";
import { answerSchemas, inputSchemas, type Answer, type Input } from "../../domains/hdf5/answer";
import { projectionTable } from "../../domains/hdf5/projection";
import {
  arraysOf,
  axisTable,
  contentSection,
  WORKLOAD_NOTES,
  workloadTable,
} from "../../domains/hdf5/tables";
import { formatBytes } from "../../report/format";
import { defineStudy } from "../study";
import { paramsSchema, type Params } from "./params";
import { withOnlyPaths } from "./privacy";
import { accessPattern, chunkBeyondCache, tinyChunks } from "../../domains/hdf5/rules/chunks";
import { GENERAL_SCALING_RULES, readScaling } from "../../domains/hdf5/rules/cores";
import {
  heaps,
  links,
  manyAttributes,
  manyTinyDatasets,
  scatteredMetadata,
} from "../../domains/hdf5/rules/groups";
import { missingFilter, slowFilter, vlenStrings } from "../../domains/hdf5/rules/values";
import type { Tasks } from "../../domains/hdf5/tasks";

function present(answer: Answer): Section {
  const { lead, tables } = contentSection(answer);
  const isMeasured = answer.workloads.length > 0;
  const costs = arraysOf(answer).slice(0, 1).map(axisTable);
  const measured = isMeasured ? [workloadTable(answer), projectionTable(answer)] : [];
  return {
    lead,
    tables: [...tables, ...costs, ...measured],
    notes: isMeasured ? WORKLOAD_NOTES : [],
  };
}

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
  tasks: Tasks;
}

export const study = defineStudy<Parts>({
  id: "hdf5",
  scope:
    "whyslow read this file's metadata and timed reads of its own. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "sizes, shapes and counts, and the paths that findings name",
  forLink: (report, rediagnose) =>
    rediagnose(
      withOnlyPaths(
        report,
        report.findings.map(({ path }) => path),
      ),
    ),
  hideable: {
    label: "Hide the paths of groups and datasets",
    hide: (report) => withOnlyPaths(report, []),
  },
  rules: [
    heaps,
    accessPattern,
    chunkBeyondCache,
    tinyChunks,
    vlenStrings,
    manyAttributes,
    manyTinyDatasets,
    slowFilter,
    scatteredMetadata,
    missingFilter,
    links,
    readScaling,
  ],
  supersedes: GENERAL_SCALING_RULES,
  describeInput: ({ file, bytes, gzipped }) =>
    [file, "HDF5", `${formatBytes(bytes)}${gzipped ? " once inflated" : ""}`]
      .filter(Boolean)
      .join(" · "),
  present,
});
