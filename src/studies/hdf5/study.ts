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
import type { Report } from "../../report/schema";
import { findingsOf } from "../diagnose";
import type { Study } from "../study";
import { paramsSchema } from "./params";
import { withOnlyPaths } from "./privacy";
import { accessPattern, chunkBeyondCache, tinyChunks } from "./rules/chunks";
import { GENERAL_SCALING_RULES, readScaling } from "./rules/cores";
import { heaps, links, manyAttributes, manyTinyDatasets, scatteredMetadata } from "./rules/groups";
import { missingFilter, slowFilter, vlenStrings } from "./rules/values";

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

function keeping(report: Report, paths: (string | undefined)[]): Report {
  const cleared = withOnlyPaths(report, new Set(paths));
  return { ...cleared, findings: findingsOf(cleared, study) };
}

export const study: Study<Input, Answer> = {
  scope:
    "whyslow read this file's metadata and timed reads of its own. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "sizes, shapes and counts, and the paths that findings name",
  forLink: (report) =>
    keeping(
      report,
      report.findings.map(({ path }) => path),
    ),
  hideable: {
    label: "Hide the paths of groups and datasets",
    hide: (report) => keeping(report, []),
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
};
