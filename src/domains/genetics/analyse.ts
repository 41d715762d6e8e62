/**
 * Introgression statistics from genotype files, on a pool of workers that run `GenotypeTasks`.
 * `computeStats` does it all. To do other work in between, take its steps: `setUp`, the `Scan` that
 * `scanFor` gives, then `summarise`.
 */
import type { Run } from "../../engine/run";
import { InputError } from "../../report/input-error";
import type { Answer } from "./answer";
import type { Options } from "./params";
import { countsAlone } from "./pipeline/counts";
import { countingScan, scanFor } from "./pipeline/plan";
import { setUp, type DataFile } from "./pipeline/setup";
import { storeCounts, summarise } from "./pipeline/summarise";
import type { DataSet } from "./readers/data-set";
import { GenotypeTasks } from "./tasks";

export type { Query, StoredCounts } from "./pipeline/explorer";
export type { DataSet } from "./readers/data-set";
export type { MissingInput, MissingPopulations } from "./readers/missing-input";
export type { QuickerFormat } from "./scan/format-timing";
export type { Scan } from "./scan/scan";
export { scanFor, setUp, storeCounts, summarise };

const NO_TRIO =
  "Its own populations make no trio with an outgroup. For the statistics, name an outgroup or give a population map.";

export async function countRecords(
  run: Run<GenotypeTasks>,
  data: DataSet,
  options: Options,
): Promise<Answer> {
  const scan = countingScan(run, data, options);
  await scan.finish();
  return countsAlone(data, scan.totals);
}

/** Where there are no populations and none were asked for, it only counts. */
export async function computeStats(
  run: Run<GenotypeTasks>,
  files: readonly DataFile[],
  options: Options,
): Promise<Answer> {
  const setup = await setUp(run, files, options);
  if ("message" in setup) {
    const { data, message } = setup;
    const hasMap = files.some(({ role }) => role === "population map" || role === "tree");
    if (!data || hasMap || options.trio || options.outgroup || options.window)
      throw new InputError(message);
    const answer = await countRecords(run, data, options);
    return data.files[0].populations ? { ...answer, notes: [...answer.notes, NO_TRIO] } : answer;
  }
  const scan = scanFor(run, setup);
  await scan.finish();
  return summarise(run, setup, scan);
}
