import type { Run } from "../../engine/run";
import type { StudyFile } from "../claims";
import { InputError } from "../../report/input-error";
import type { Answer } from "./answer";
import type { Params } from "./params";
import type { GenotypeFile } from "./readers/reader";
import { Scan } from "./scan/scan";
import { planScan, settleSubject } from "./subject";
import { countsAlone, summarise } from "./summarise";
import type { Tasks } from "./tasks";

export async function countRecords(
  run: Run<Tasks>,
  file: GenotypeFile,
  params: Params,
): Promise<Answer> {
  const scan = new Scan(run, planScan(file, null, params));
  await scan.finish();
  return countsAlone(file, scan.totals);
}

/** The answer alone, with nothing timed. With no population map, the counts. */
export async function computeStats(
  run: Run<Tasks>,
  files: readonly StudyFile[],
  params: Params,
  window?: number,
): Promise<Answer> {
  const subject = await settleSubject(run, files, params);
  if ("message" in subject) {
    if (!subject.file || files.length > 1) throw new InputError(subject.message);
    return countRecords(run, subject.file, params);
  }
  const scan = new Scan(run, { ...planScan(subject.file, subject, params), window });
  const distances = await scan.finish();
  return summarise(subject, { totals: scan.totals, distances }, params, { window });
}
