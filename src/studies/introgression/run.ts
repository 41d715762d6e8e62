import type { Answer, Input } from "../../domains/genetics/answer";
import type { DataSet } from "../../domains/genetics/data-set";
import type { Detail } from "../../domains/genetics/explorer";
import { isPlainGzip } from "../../domains/genetics/readers/reader";
import { Scan } from "../../domains/genetics/scan/scan";
import { countRecords } from "../../domains/genetics/stats";
import { planScan, settleSubject } from "../../domains/genetics/subject";
import { genomeOf, summarise } from "../../domains/genetics/summarise";
import { windowingOf } from "../../domains/genetics/windowing";
import type { Run, Series } from "../../engine/run";
import { formatPercent, roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import type { StudyFile } from "../../session/identify";
import type { Params } from "./params";
import { Race } from "./race";
import type { Tasks } from "./tasks";

const DRAFT = { trios: 200, windows: 2000 };

function describeInput(data: DataSet, files: readonly StudyFile[]): Input {
  return {
    file: data.name,
    populations: files.find(({ role }) => role === "population map")?.ref.name,
    format: data.description,
    bytes: data.bytes,
    samples: data.samples.length,
    splittable: data.files.length > 1 || data.files[0].splittable,
    gzipped: data.files.some(isPlainGzip),
  };
}

function outOf(sites: number, variants: readonly Variant[]): Variant[] {
  return variants.map((each) => ({ ...each, slice: each.slice && { ...each.slice, of: sites } }));
}

/** Every draft is copied to the page, so a large answer waits for the last. */
function isLarge({ trios }: Answer): boolean {
  return (
    trios.length > DRAFT.trios || trios.some(({ windows = [] }) => windows.length > DRAFT.windows)
  );
}

function readingSeries(scan: Scan): Series[] {
  const rescan = scan.rescanner();
  if (!rescan) return [];
  const part =
    rescan.share < 1 ? `the first ${formatPercent(rescan.share)} of the file` : "the whole file";
  return [{ variant: "whole-file", label: `Reading ${part}`, on: rescan.on }];
}

/** The variants come before the rest of the file, so that a verdict does not wait for its size. */
export async function runStudy(
  run: Run<Tasks>,
  files: readonly StudyFile[],
  params: Params,
): Promise<void> {
  run.stage("Opening the file");
  run.pool.start(run.pool.size);
  // Refuses a bad window before anything is read.
  windowingOf(params);
  const subject = await settleSubject(run, files, params, true);
  const { data } = subject;
  if (data) run.publish({ input: describeInput(data, files) });
  if ("message" in subject) {
    run.ask({ message: subject.message, detail: subject.detail });
    if (data) run.publish({ answer: await countRecords(run, data, params) });
    return;
  }

  const scan = new Scan(run, planScan(subject.data, subject, params, true));
  const slice = await scan.readSlice(subject.design.members.slice(0, 4));
  const race = new Race(run, slice, params.samples);
  const five = slice.sites > 0 ? await race.fiveStatistics() : [];
  run.publish({ variants: five });

  const distances = await scan.finish();
  const quicker = await scan.compareFormats();
  const { totals } = scan;
  const answer = await summarise(run, subject, { totals, distances }, params, true);
  run.results.detail = (): Detail => ({
    ...genomeOf(subject, totals, params),
    table: totals.table.store(),
    hasReference: subject.data.alleleOne !== "arbitrary",
  });
  const sites = totals.used;
  const input = {
    ...describeInput(subject.data, files),
    readSeconds: roundToDigits(scan.seconds, 3),
    ...(quicker && { quicker }),
  };
  run.publish({ input, ...(!isLarge(answer) && { answer }), variants: outOf(sites, five) });

  if (subject.design.trios > 1) {
    const trio = subject.design.names.slice(0, 3).join(", ");
    run.results.caveats.push(`The variants were timed on one trio, ${trio}, and without RNDmin.`);
  } else if (Object.values(answer.trios[0].statistics.RNDmin).includes(null)) {
    run.results.caveats.push("RNDmin was not timed, since it is undefined here.");
  } else {
    run.publish({ variants: outOf(sites, [...five, ...(await race.rndMin())]) });
  }
  const series = [...race.series(), ...readingSeries(scan)];
  run.publish({ answer, scaling: await run.sweep(series, params.samples) });
  await race.sizes();
}
