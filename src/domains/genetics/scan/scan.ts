import { shareOfRoot } from "../../../analysis/call-tree";
import { sum } from "../../../analysis/statistics";
import type { Run } from "../../../engine/run";
import type { Routine } from "../../../engine/sampling";
import { onEachWorker, runInOrder } from "../../../engine/schedule";
import { roundToDigits } from "../../../report/format";
import type { PartialDistances } from "../haplotypes/distances";
import type { GenotypeFile } from "../readers/table";
import type { GenotypeTasks } from "../tasks";
import { quickerFormat, type QuickerFormat } from "./format-timing";
import { SCAN_LABEL, SIDE_FRAMES, TRIOS_LABEL } from "./frames";
import type { ScanPlan, Step } from "./scanner";
import { joinSlice, sliceSites, type Slice, type SlicePart } from "./slice";
import { Totals } from "./totals";

/** After this long, a smaller slice will do: the first verdict should not wait for a sparse file. */
const SLICE_PATIENCE_MS = 2000;
const SMALLEST_SLICE = 1000;

const RESCAN_SECONDS = { least: 0.05, usual: 0.4, most: 2 };

/** The workers' seconds of reading, and a prediction of them in a format that is quicker to read. */
interface FormatComparison {
  format: QuickerFormat;
  measured: number;
  predicted: number;
}

/** Among several files, one that must be read in order is a single step, so that they overlap. */
function stepsOf(files: readonly GenotypeFile[]): Step[] {
  return files.flatMap(({ positions, pieceCount, splittable }, file): Step[] => {
    const whole = !splittable && files.length > 1;
    const pieces = whole
      ? [{ file, from: 0, to: pieceCount }]
      : Array.from({ length: pieceCount }, (_, from) => ({ file, from, to: from + 1 }));
    return positions && positions !== "own" ? [{ file, list: positions }, ...pieces] : pieces;
  });
}

/** The coordinator's side of reading a data set once, in as many stretches as it likes. */
export class Scan {
  readonly totals: Totals;
  /** Wall time spent reading so far. */
  seconds = 0;
  /** Each worker's share of the haplotype distances, once the reading has finished. */
  distances: PartialDistances[] = [];
  private readonly steps: Step[];
  private readonly workers: number;
  private next = 0;
  /** The workers' time in all. */
  private busySeconds = 0;

  constructor(
    private readonly run: Run<GenotypeTasks>,
    private readonly plan: ScanPlan,
  ) {
    for (const label of [SCAN_LABEL, TRIOS_LABEL]) run.spans.keep(label);
    this.totals = new Totals(plan);
    this.steps = stepsOf(plan.files);
    const parallel = plan.files.length > 1 || plan.files[0].splittable;
    this.workers = parallel ? Math.max(1, Math.min(run.pool.size, this.steps.length)) : 1;
  }

  private async advance(
    workers: number,
    slice?: { wanted(): number; add(parts: SlicePart[]): void; pause(): boolean },
  ): Promise<void> {
    const { pool } = this.run;
    const { steps, totals } = this;
    if (this.next === 0) {
      await onEachWorker(this.workers, (worker) =>
        pool.call(worker, "Set up", "beginScan", this.plan),
      );
    }
    const progress = this.run.stage("Reading the file", this.next / Math.max(1, steps.length));
    const before = { busy: sum(pool.busy), time: performance.now() };
    this.next = await runInOrder({
      from: this.next,
      to: steps.length,
      workers,
      run: (worker, step) =>
        pool.call(worker, SCAN_LABEL, "scanStep", steps[step], slice?.wanted() ?? 0),
      consume(results, step) {
        const { file } = steps[step];
        if (!Array.isArray(results)) return totals.addSiteList(file, results);
        for (const result of results) {
          totals.add(file, result);
          slice?.add(result.slice);
        }
        progress((step + 1) / steps.length);
      },
      pause: slice?.pause,
    });
    this.busySeconds += sum(pool.busy) - before.busy;
    this.seconds += (performance.now() - before.time) / 1000;
  }

  /** Reads until there are enough used sites to time the variants on, and returns them. */
  async readSlice(members: number[][]): Promise<Slice> {
    const parts: SlicePart[] = [];
    const start = performance.now();
    const wanted = (): number => Math.max(0, sliceSites(members) - this.totals.used);
    const impatient = (): boolean =>
      performance.now() - start > SLICE_PATIENCE_MS && this.totals.used >= SMALLEST_SLICE;
    // More workers would each unpack a slice's worth before the first result is back.
    await this.advance(Math.min(2, this.workers), {
      wanted,
      add: (more) => parts.push(...more),
      pause: () => wanted() === 0 || impatient(),
    });
    return this.run.pool.locally("Set up", () => joinSlice(parts, members));
  }

  /** Reads the rest. */
  async finish(): Promise<void> {
    await this.advance(this.workers);
    this.totals.end();
    const { pool } = this.run;
    this.distances = await onEachWorker(this.workers, (worker) =>
      pool.call(worker, SCAN_LABEL, "takeDistances"),
    );
  }

  /** Call it as soon as the reading has finished, while the flame graph's root holds nothing else. */
  async compareFormats(): Promise<FormatComparison | undefined> {
    const { pool } = this.run;
    const format = quickerFormat(this.plan.files[0]);
    if (!format) return undefined;
    const trace = pool.spans.trace();
    const aside = Object.values(SIDE_FRAMES).map(
      (name) => shareOfRoot(trace, SCAN_LABEL, name) ?? 0,
    );
    const each = await pool.call(0, "Timing another format", "secondsPerSite", this.plan, format);
    return {
      format,
      measured: roundToDigits(this.busySeconds * (1 - sum(aside)), 3),
      predicted: roundToDigits(each * this.totals.kept, 3),
    };
  }

  /**
   * For the scaling chart: reads the start of the file again and throws the results away. Null where
   * the file cannot be split, or is too small to time.
   */
  rescanner(): { share: number; on(workers: number): Routine } | null {
    const splittable = this.plan.files.every((file) => file.splittable);
    const pieceCount = this.steps.length;
    if (!splittable || this.busySeconds < RESCAN_SECONDS.least) return null;
    const piecesIn = (seconds: number): number =>
      Math.ceil((pieceCount * seconds) / this.busySeconds);
    const wanted = Math.max(piecesIn(RESCAN_SECONDS.usual), 4 * this.workers);
    const pieces = Math.min(pieceCount, wanted, Math.max(2, piecesIn(RESCAN_SECONDS.most)));
    return {
      share: pieces / pieceCount,
      on: (workers) => (repeats) =>
        runInOrder({
          from: 0,
          to: pieces * repeats,
          workers: Math.min(workers, this.workers),
          run: (worker, item) =>
            this.run.pool.call(
              worker,
              "Reading, for the scaling",
              "scanStep",
              this.steps[item % pieces],
              0,
            ),
          consume() {},
        }),
    };
  }
}
