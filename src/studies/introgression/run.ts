import {
  countRecords,
  scanFor,
  setUp,
  storeCounts,
  summarise,
  type DataSet,
  type Scan,
} from "../../domains/genetics/analyse";
import type { Answer } from "../../domains/genetics/answer";
import {
  benchmarkOn,
  measureFiveStatistics,
  measureRndMin,
  sweepSites,
} from "../../domains/genetics/benchmark";
import type { Series } from "../../engine/run";
import { formatPercent, roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import type { RunStudy, StudyFile } from "../runner";
import type { Input } from "./schemas";
import type { Parts } from "./study";
import { READING } from "./summary";

const LARGE = { trios: 200, windows: 2000 };

function describeInput(data: DataSet, files: readonly StudyFile[]): Input {
  return {
    file: data.name,
    populations: files.find(({ role }) => role === "population map")?.ref.name,
    format: data.description,
    bytes: data.bytes,
    samples: data.samples.length,
    splittable: data.splittable,
    gzipped: data.gzipped,
  };
}

function outOf(sites: number, variants: readonly Variant[]): Variant[] {
  return variants.map((each) => ({ ...each, slice: each.slice && { ...each.slice, of: sites } }));
}

/** An event is copied to the page and drawn, so a large answer waits for the Report. */
function isLarge({ trios }: Answer): boolean {
  return (
    trios.length > LARGE.trios || trios.some(({ windows = [] }) => windows.length > LARGE.windows)
  );
}

function readingSeries(scan: Scan): Series[] {
  const rescan = scan.rescanner();
  if (!rescan) return [];
  const part =
    rescan.share < 1 ? `the first ${formatPercent(rescan.share)} of the file` : "the whole file";
  return [{ variant: READING, label: `Reading ${part}`, on: rescan.on }];
}

/** The variants come before the rest of the file, so that a verdict does not wait for its size. */
export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  run.stage("Opening the file");
  run.pool.start(run.pool.size);
  const setup = await setUp(run, files, params, { interactive: true });
  const { data } = setup;
  if (data) run.emit({ type: "input", input: describeInput(data, files) });
  if ("message" in setup) {
    const asked = run.ask({ message: setup.message, detail: setup.detail, stray: setup.stray });
    if (data) run.emit({ type: "answer", answer: await countRecords(run, data, params) });
    return asked;
  }

  const scan = scanFor(run, setup);
  const slice = await scan.readSlice(setup.design.members.slice(0, 4));
  const benchmark = await benchmarkOn(run, slice, params.samples);
  const five = slice.sites > 0 ? await measureFiveStatistics(benchmark) : [];

  await scan.finish();
  const quicker = await scan.compareFormats();
  const answer = await summarise(run, setup, scan);
  const sites = scan.totals.used;
  const input = {
    ...describeInput(setup.data, files),
    bytes: setup.data.bytes + scan.pipedBytes,
    readSeconds: roundToDigits(scan.seconds, 3),
    ...(quicker && { quicker }),
  };
  run.emit({ type: "input", input });
  run.emit({ type: "variants", variants: outOf(sites, five) });
  if (!isLarge(answer)) run.emit({ type: "answer", answer });

  if (setup.design.trios > 1) {
    const trio = setup.design.names.slice(0, 3).join(", ");
    run.caveat(`The variants were timed on one trio, ${trio}, and without RNDmin.`);
  } else if (Object.values(answer.trios[0].statistics.RNDmin).includes(null)) {
    run.caveat("RNDmin was not timed, since it is undefined here.");
  } else {
    run.emit({ type: "variants", variants: outOf(sites, await measureRndMin(benchmark)) });
  }
  await benchmark.sweepWorkers(["as-written", "tuned"], readingSeries(scan));
  if (run.machine.gpu) await sweepSites(benchmark);
  return { input, answer, detail: () => storeCounts(setup, scan) };
};
