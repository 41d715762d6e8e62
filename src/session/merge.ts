import { fileError } from "../report/input-error";
import type { Report } from "../report/schema";
import { RUNNERS } from "../studies/runners";
import { checkAlike, type ShardFile } from "../studies/shards";
import { STUDIES, studyId, type StudyId } from "../studies/table";
import { createReport } from "./create-report";
import { withStudyParts } from "./open-report";

async function mergeAs<Id extends StudyId>(
  id: Id,
  files: readonly ShardFile[],
  label?: string,
): Promise<Report> {
  const merger = await RUNNERS[id].merge?.();
  if (!merger) {
    const cause = `a Report of ${id} is not a shard. To set Reports side by side, use whyslow compare.`;
    throw fileError(files[0].name, null, cause);
  }
  const { study } = await STUDIES[id].load();
  const merged = merger.merge(
    files.map(({ name, report }) => ({
      name,
      report: withStudyParts(report, study, "whole", name),
    })),
  );
  return createReport(study, { ...merged, label: label ?? merged.label, created: undefined });
}

/** Joins the Reports of the jobs of one run. Takes at least one file. */
export async function mergeShards(files: readonly ShardFile[], label?: string): Promise<Report> {
  checkAlike(files, ({ study }) => ({ study }));
  return mergeAs(studyId(files[0].report.study), files, label);
}
