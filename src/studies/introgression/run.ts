import type { Run, Series } from "../../engine/run";
import type { StudyFile } from "../claims";
import { formatPercent, roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import type { Input } from "./answer";
import type { Params } from "./params";
import type { GenotypeFile } from "./readers/reader";
import { Scan } from "./scan/scan";
import { countRecords } from "./stats";
import { planScan, settleSubject } from "./subject";
import { summarise } from "./summarise";
import type { Tasks } from "./tasks";
import { SCAN_LABEL } from "./variants/catalogue";
import { Race } from "./variants/race";

function describeInput(file: GenotypeFile, files: readonly StudyFile[]): Input {
  return {
    file: file.ref.name,
    populations: files.find(({ role }) => role === "population map")?.ref.name,
    format: file.description,
    bytes: file.ref.size,
    samples: file.samples.length,
    splittable: file.splittable,
  };
}

function outOf(sites: number, variants: readonly Variant[]): Variant[] {
  return variants.map((each) => ({ ...each, slice: each.slice && { ...each.slice, of: sites } }));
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
  const subject = await settleSubject(run, files, params);
  const { file } = subject;
  if (file) run.publish({ input: describeInput(file, files) });
  if ("message" in subject) {
    run.ask({ message: subject.message, detail: subject.choice });
    if (file) run.publish({ answer: await countRecords(run, file, params) });
    return;
  }

  const scan = new Scan(run, planScan(subject.file, subject, params));
  const slice = await scan.readSlice(subject.quartet.members);
  const race = new Race(run, slice, params.samples);
  const five = slice.sites > 0 ? await race.fiveStatistics() : [];
  run.publish({ variants: five });

  const distances = await scan.finish();
  const answer = run.pool.locally(SCAN_LABEL, (tracer) =>
    tracer.span("sums and jackknife", () =>
      summarise(subject, { totals: scan.totals, distances }, params, { bothDerived: true }),
    ),
  );
  const [{ sites, statistics }] = answer.trios;
  const input = {
    ...describeInput(subject.file, files),
    readSeconds: roundToDigits(scan.seconds, 3),
  };
  run.publish({ input, answer, variants: outOf(sites, five) });

  if (statistics.RNDmin.P2_P3 === null) {
    run.results.caveats.push("RNDmin was not timed, since it is undefined for P2 and P3 here.");
  } else {
    run.publish({ variants: outOf(sites, [...five, ...(await race.rndMin())]) });
  }
  const series = [...race.series(), ...readingSeries(scan)];
  run.publish({ scaling: await run.sweep(series, params.samples) });
}
