import type { Run } from "../../engine/run";
import { InputError } from "../../report/input-error";
import type { Params } from "../../studies/introgression/params";
import type { GenotypeTasks } from "./tasks";
import type { StudyFile } from "../../studies/runner";
import type { Answer } from "./answer";
import { countsAlone } from "./pipeline/counts";
import type { DataSet } from "./readers/data-set";
import { Scan } from "./scan/scan";
import { planScan, settleSubject } from "./pipeline/setup";
import { summarise } from "./pipeline/summarise";
import { windowingOf } from "./windows/windowing";

export async function countRecords(
  run: Run<GenotypeTasks>,
  data: DataSet,
  params: Params,
): Promise<Answer> {
  const scan = new Scan(run, planScan(data, null, params, false));
  await scan.finish();
  return countsAlone(data, scan.totals);
}

/** The answer alone, with nothing timed. With no populations, the counts. */
export async function computeStats(
  run: Run<GenotypeTasks>,
  files: readonly StudyFile[],
  params: Params,
): Promise<Answer> {
  const windowing = windowingOf(params);
  const subject = await settleSubject(run, files, params);
  if ("message" in subject) {
    const { data, message } = subject;
    const hasMap = files.some(({ role }) => role === "population map");
    if (!data || hasMap || params.trio || params.outgroup || windowing)
      throw new InputError(message);
    const counted = await countRecords(run, data, params);
    if (!data.files[0].populations) return counted;
    const why =
      "Its own populations make no trio with an outgroup. For the statistics, name an outgroup or give a population map.";
    return { ...counted, notes: [...counted.notes, why] };
  }
  const scan = new Scan(run, planScan(subject.data, subject, params, windowing !== null));
  const distances = await scan.finish();
  return summarise(run, subject, { totals: scan.totals, distances }, params, false);
}
